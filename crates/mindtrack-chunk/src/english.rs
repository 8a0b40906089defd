//! Tells English from other languages.

use mindtrack_core::single_spaced;
use whatlang::{Lang, Script};

use crate::stop_words::is_listed;
use crate::{is_hesitation, is_stop_word};

/// A long text is judged by this many samples, evenly spread.
const SAMPLES: usize = 4;
const SAMPLE_BYTES: usize = 600;
/// Less than this, in bytes of letters, is too little to judge.
const ENOUGH_LETTERS: usize = 60;

/// Frequent in English, and rare as words of other languages.
const MARKERS: &[&str] = &[
    "the", "and", "of", "that", "with", "this", "it", "you", "they", "from", "which", "be", "not",
    "what", "but", "were", "she", "there", "would", "their", "our", "yeah",
];

/// A text is in another language than English.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this text looks like {language}, and mindtrack reads English only; translate it first")]
pub struct NotEnglish {
    /// The English name of the language that it seems to be in.
    pub language: &'static str,
}

/// Refuses a text that is clearly in another language.
///
/// Whatever is in doubt passes: a few words, a list of keywords, a formula, or English with foreign
/// names and quotations. The work is bounded, however long the text is.
///
/// ```
/// use mindtrack_chunk::check_english;
///
/// assert!(check_english("The Bundestag met in Berlin, and Müller said “genug ist genug”.").is_ok());
/// let german = "Der Ausschuss hat gestern lange über den Haushalt beraten und sich nicht geeinigt.";
/// assert_eq!(check_english(german).unwrap_err().language, "German");
/// ```
pub fn check_english(text: &str) -> Result<(), NotEnglish> {
    let sample = single_spaced(&sample(text));
    let words: Vec<_> =
        sample.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let markers = words.iter().filter(|word| is_listed(MARKERS, word));
    let letters: usize = words.iter().map(|word| word.len()).sum();
    // English prose has a marker in every 30 bytes or so. One alone may be chance: "of" is Dutch too.
    if letters < ENOUGH_LETTERS || markers.count() * 150 >= letters.max(300) {
        return Ok(());
    }
    match whatlang::detect(&sample) {
        Some(info) if info.lang() != Lang::Eng && is_foreign(info.script(), &words) => {
            Err(NotEnglish { language: info.lang().eng_name() })
        }
        _ => Ok(()),
    }
}

/// A conversation that has run this long in English may quote what it likes.
pub const OPENING_BYTES: usize = 1000;

/// Refuses `turns` that would make the opening of a conversation foreign, after its `known` text.
///
/// Turns pass together if they pass one at a time, so a conversation can always be replayed. They
/// also pass if they would as a file.
pub fn check_opening<'a>(
    known: &str,
    turns: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), NotEnglish> {
    if known.len() >= OPENING_BYTES {
        return Ok(());
    }
    let extend = |mut text: String, turn: &str| {
        text.extend([if text.is_empty() { "" } else { "\n" }, turn]);
        text
    };
    let one_at_a_time = turns.clone().try_fold(known.to_owned(), |text, turn| {
        if text.len() >= OPENING_BYTES {
            return Ok(text);
        }
        let text = extend(text, turn);
        check_english(&text).map(|()| text)
    });
    one_at_a_time.map(drop).or_else(|_| check_english(&turns.fold(known.to_owned(), extend)))
}

/// Function words of languages in the Latin script that are no English words.
const FOREIGN_MARKERS: &str = "aber auch auf das dem der des ein eine einen für ich ist mit nicht \
    sich sie sind und von wir wird zu au aux avec ce dans du elle est et il je la le les mais ne \
    nous pas qui que sont sur un une vous de el en es las los para pero por se una y che della di \
    è gli sono ao com dos não os uma dat een het niet te voor zijn att av det är och på som \
    er ikke og til się nie jest że na z w ve bir bu için ile yang dan untuk ini ja ei että az egy \
    hogy és în și cu este và của là";

/// They stand within names, as in "Oscar de la Renta".
const PARTICLES: &[&str] = &[
    "al", "da", "das", "de", "del", "della", "dem", "den", "der", "des", "di", "do", "dos", "du",
    "el", "en", "et", "la", "las", "le", "les", "los", "sur", "te", "und", "van", "von", "zu",
];

/// English function words that are frequent in other languages too.
const FALSE_FRIENDS: &[&str] = &[
    "also", "am", "an", "as", "at", "by", "ca", "do", "for", "had", "has", "he", "her", "in", "is",
    "me", "my", "no", "of", "on", "over", "so", "to", "was", "we", "will", "wo",
];

/// Trigrams alone take lists of Latinate keywords for French, so the words must agree. Names,
/// hesitations and lone letters belong to no language.
fn is_foreign(script: Script, words: &[&str]) -> bool {
    let words = words.iter().copied().filter(|word| word.chars().nth(1).is_some());
    let words = without_particles(&words.filter(|word| !is_hesitation(word)).collect::<Vec<_>>());
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let english = count(&|word| is_stop_word(word) && !is_listed(FALSE_FRIENDS, word));
    if script != Script::Latin {
        // Fewer Greek letters together are a formula.
        let shortest = if script == Script::Greek { 5 } else { 0 };
        let is_native = |word: &str| !word.is_ascii() && word.chars().count() >= shortest;
        return count(&|word| is_native(word) && !is_name(word)) > english;
    }
    let is_small = |word: &str| word.starts_with(char::is_lowercase);
    let is_marker = |word: &str| FOREIGN_MARKERS.split_whitespace().any(|marker| marker == word);
    let foreign = count(&|word| is_marker(word) || is_small(word) && !word.is_ascii());
    // English has borrowed "café", "crème" and "piñata", so such accents alone show nothing.
    let is_unborrowed = |c: char| !c.is_ascii() && !"àâçèéêëîïñôû".contains(c);
    let certain = count(&|word| is_marker(word) || is_small(word) && word.contains(is_unborrowed));
    certain > english
        && foreign >= 3
        && foreign * 8 >= words.len()
        && count(&is_small) * 2 >= words.len()
}

/// `words` without each run of particles that leads from one name to another.
fn without_particles<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let runs: Vec<_> =
        words.chunk_by(|a, b| PARTICLES.contains(a) == PARTICLES.contains(b)).collect();
    let is_in_name = |at: usize| {
        let before = at.checked_sub(1).and_then(|before| runs[before].last());
        let after = runs.get(at + 1).and_then(|after| after.first());
        PARTICLES.contains(&runs[at][0])
            && [before, after].into_iter().all(|word| word.is_some_and(|word| is_name(word)))
    };
    (0..runs.len()).filter(|&at| !is_in_name(at)).flat_map(|at| runs[at]).copied().collect()
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

fn sample(text: &str) -> String {
    if text.len() <= SAMPLES * SAMPLE_BYTES {
        return text.to_owned();
    }
    let part = |number: usize| {
        let start = number * (text.len() / SAMPLES);
        &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + SAMPLE_BYTES)]
    };
    (0..SAMPLES).map(part).collect::<Vec<_>>().join(" ")
}
