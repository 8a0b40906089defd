//! Sounds and words that keep a conversation going, and say nothing of its subject.

use mindtrack_core::HYPHENS;

use crate::stop_words::is_listed;

const SOUNDS: &[&str] = &[
    "ah", "aha", "eh", "em", "er", "erm", "ha", "hm", "huh", "mhm", "mm", "oh", "ooh", "uh", "uhm",
    "um",
];

/// They are interjections wherever they stand.
const INTERJECTIONS: &[&str] = &[
    "alright", "bye", "hello", "hey", "hi", "nah", "nope", "ok", "okay", "oops", "whoa", "wow",
    "yeah", "yep", "yes", "yup",
];

/// They have other classes too, as in "thanks to" and "a sorry state".
const OTHER_FILLERS: &[&str] = &["kay", "kinda", "sorry", "sorta", "thanks"];

/// Whether `word` is a sound that fills a pause, in any case and however long it is held.
///
/// ```
/// use mindtrack_chunk::is_hesitation;
///
/// assert!(["um", "Uhhh", "MM-HMM"].into_iter().all(is_hesitation) && !is_hesitation("okay"));
/// ```
pub fn is_hesitation(word: &str) -> bool {
    let is_sound = |part: &str| {
        SOUNDS.iter().any(|sound| {
            part.split_at_checked(sound.len()).is_some_and(|(start, held)| {
                let is_held = |c: char| matches!(c, 'h' | 'm') && sound.ends_with(c);
                start.eq_ignore_ascii_case(sound)
                    && held.chars().all(|c| is_held(c.to_ascii_lowercase()))
            })
        })
    };
    !word.is_empty() && word.split_terminator(HYPHENS).all(is_sound)
}

/// Whether `word` is a [hesitation](is_hesitation), or a word such as "okay", "yeah" or "thanks",
/// in any case.
pub fn is_filler(word: &str) -> bool {
    is_interjection(word) || is_listed(OTHER_FILLERS, word)
}

/// Whether `word` is a filler that is never anything else.
pub(crate) fn is_interjection(word: &str) -> bool {
    is_hesitation(word) || is_listed(INTERJECTIONS, word)
}
