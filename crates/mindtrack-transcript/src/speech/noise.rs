//! What a transcript holds that nobody said.

use super::name::is_in;
use super::sentence::{self, word_count};
use super::time::Time;

/// Square brackets between sentences are a note, but a longer aside is kept for its words.
const MOST_WORDS_IN_BRACKETS: usize = 8;
const MOST_WORDS_IN_A_SOUND: usize = 3;
const MOST_BYTES: usize = 80;

const SOUNDS: &str = "\
    applause audio bang barking barks beep beeping beeps blank_audio bleep buzzes buzzing chatter \
    cheering cheers chimes chuckle chuckles chuckling clapping clears cough coughing coughs creaks \
    crying exhales gasps giggles groans grunts inhales knocking laugh laughing laughs laughter \
    mumbles music noise pause playing plays ringing rings scoffs screams sigh sighs silence slams \
    sneezes sniffs sobbing sound speaker_turn static throat typing whispering whispers";

/// Words that make a transcriber's note of whatever stands with them.
const NOTES: &str = "\
    cross-talk crosstalk foreign inaudible indiscernible indistinct overlapping ph phonetic sic \
    sp unclear unintelligible";

/// The speech alone, with single spaces.
pub(crate) fn remove(text: &str) -> String {
    let mut speech = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['[', '(', '*', '♪', '♫']) {
        speech.push_str(&rest[..at]);
        rest = &rest[at..];
        // The brackets of "items[0]" belong to the word.
        let is_free = !speech.ends_with(char::is_alphanumeric);
        if let Some(after) =
            after_noise(&speech, rest).filter(|_| is_free || !rest.starts_with('['))
        {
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

/// "[door slams]" and "[laughs nervously]" do, and "[the music budget]" does not.
pub(crate) fn names_a_sound(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic() && !"_-".contains(c));
    let words: Vec<_> = words.filter(|word| word.contains(char::is_alphabetic)).collect();
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
    let is_verb = is_in(SOUNDS, first) && first.ends_with(['s', 'S']);
    words.len() <= MOST_WORDS_IN_A_SOUND
        && (is_verb || is_in(SOUNDS, last) || is_in(NOTES, first) || is_in(NOTES, last))
}

/// What follows the sound or the note that `text` starts with.
fn after_noise<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    if let Some(after) = text.strip_prefix(['♪', '♫']) {
        return Some(after);
    }
    let (inside, after) = enclosed(text)?;
    let is_time = Time::whole(inside).is_some_and(|time| !time.is_of_day);
    let is_note = || {
        let next = after.trim_start();
        let is_between_sentences = (before.trim_end().is_empty() || sentence::is_finished(before))
            && !sentence::resumes(next)
            && !next.starts_with([',', '.', '?', '!']);
        let is_wordless = !inside.contains(char::is_alphanumeric);
        is_wordless || is_between_sentences && word_count(inside) <= MOST_WORDS_IN_BRACKETS
    };
    (names_a_sound(inside) || is_time || text.starts_with('[') && is_note()).then_some(after)
}

/// What stands between the bracket or star that starts `text` and its partner, and what follows.
pub(super) fn enclosed(text: &str) -> Option<(&str, &str)> {
    let closer = match text.bytes().next()? {
        b'[' => b']',
        b'(' => b')',
        b'*' => b'*',
        _ => return None,
    };
    let end = 1 + text.bytes().skip(1).take(MOST_BYTES).position(|byte| byte == closer)?;
    Some((text[1..end].trim(), &text[end + 1..]))
}
