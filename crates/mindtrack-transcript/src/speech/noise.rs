//! What a transcript holds that nobody said.

use super::name::is_in;
use super::sentence::word_count;
use super::time::Time;

/// By convention square brackets are not speech, but a longer aside is kept for its words.
const MOST_WORDS_IN_BRACKETS: usize = 8;
const MOST_WORDS_IN_A_SOUND: usize = 3;
const MOST_BYTES: usize = 80;

const SOUNDS: &str = "\
    applause audio barking beep beeping beeps blank_audio chatter cheering cheers chuckle \
    chuckles chuckling clapping clears cough coughing coughs crosstalk crying exhales gasps \
    giggles groans inaudible indistinct inhales laugh laughing laughs laughter mumbles music \
    noise overlapping pause phonetic ringing rings screams sigh sighs silence slams sneezes \
    sniffs sobbing static typing unintelligible whispering whispers";

/// The speech alone, with single spaces.
pub(crate) fn remove(text: &str) -> String {
    let mut speech = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['[', '(', '*', '♪', '♫']) {
        speech.push_str(&rest[..at]);
        rest = &rest[at..];
        // The brackets of "items[0]" belong to the word.
        let is_free = !speech.ends_with(char::is_alphanumeric);
        if let Some(after) = after_noise(rest).filter(|_| is_free || !rest.starts_with('[')) {
            rest = after;
            speech.truncate(speech.trim_end().len());
            if !rest.starts_with([',', '.', '?', '!']) {
                speech.push(' ');
            } else if !speech.ends_with(char::is_alphanumeric) {
                rest = &rest[1..];
            }
        } else {
            speech.push_str(&rest[..1]);
            rest = &rest[1..];
        }
    }
    speech.push_str(rest);
    if !speech.contains(char::is_alphanumeric) {
        return String::new();
    }
    speech.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a whole line is one sound cue, such as "[Applause]".
pub(crate) fn is_sound(line: &str) -> bool {
    enclosed(line).is_some_and(|(inside, after)| after.is_empty() && names_a_sound(inside))
}

pub(crate) fn names_a_sound(text: &str) -> bool {
    word_count(text) <= MOST_WORDS_IN_A_SOUND
        && text.split([' ', ',']).any(|word| is_in(SOUNDS, word))
}

fn after_noise(text: &str) -> Option<&str> {
    if let Some(after) = text.strip_prefix(['♪', '♫']) {
        return Some(after);
    }
    let (inside, after) = enclosed(text)?;
    let is_noise = if text.starts_with('[') {
        word_count(inside) <= MOST_WORDS_IN_BRACKETS
    } else {
        names_a_sound(inside)
            || Time::take(inside).is_some_and(|(time, rest)| rest.is_empty() && !time.is_of_day)
    };
    is_noise.then_some(after)
}

/// What stands between the bracket or star that starts `text` and its partner, and what follows.
fn enclosed(text: &str) -> Option<(&str, &str)> {
    let closer = match text.bytes().next()? {
        b'[' => b']',
        b'(' => b')',
        b'*' => b'*',
        _ => return None,
    };
    let end = 1 + text.bytes().skip(1).take(MOST_BYTES).position(|byte| byte == closer)?;
    Some((text[1..end].trim(), &text[end + 1..]))
}
