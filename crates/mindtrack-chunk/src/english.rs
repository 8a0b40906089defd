//! Tells English from other languages.

use whatlang::{Lang, Script};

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
    let sample = sample(text);
    let words = || sample.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let markers = words().filter(|word| MARKERS.iter().any(|m| m.eq_ignore_ascii_case(word)));
    let letters: usize = words().map(str::len).sum();
    // English prose has a marker in every 30 bytes or so. One alone may be chance: "of" is Dutch too.
    if letters < ENOUGH_LETTERS || markers.count() * 150 >= letters.max(300) {
        return Ok(());
    }
    match whatlang::detect(&sample) {
        Some(info) if info.lang() != Lang::Eng && is_foreign(&info, &sample) => {
            Err(NotEnglish { language: info.lang().eng_name() })
        }
        _ => Ok(()),
    }
}

/// Function words of languages in the Latin script that are no English words.
const FOREIGN_MARKERS: &str = "aber auch auf das dem der des ein eine einen für ich ist mit nicht \
    sich sie sind und von wir wird zu au aux avec ce dans du elle est et il je la le les mais ne \
    nous pas qui que sont sur un une vous de el en es las los para pero por se una y che della di \
    è gli sono ao com dos em não os um uma dat een het niet te voor zijn att av det är och på som \
    er ikke og til się nie jest że na z w ve bir bu için ile yang dan untuk ini ja ei että az egy \
    hogy és în și cu este và của là";

/// Trigrams alone take lists of Latinate keywords for French, so function words must agree.
fn is_foreign(info: &whatlang::Info, sample: &str) -> bool {
    if info.script() != Script::Latin {
        // Greek letters that stand alone are a formula.
        return info.script() != Script::Greek
            || sample
                .split_whitespace()
                .any(|word| word.chars().filter(|c| ('α'..='ω').contains(c)).count() >= 5);
    }
    let words: Vec<_> =
        sample.split(|c: char| !c.is_alphabetic()).filter(|w| w.len() > 1).collect();
    let is_marker = |word: &str| FOREIGN_MARKERS.split_whitespace().any(|marker| marker == word);
    let is_accented = |word: &str| !word.is_ascii() && word.starts_with(char::is_lowercase);
    let foreign = words.iter().filter(|word| is_marker(word) || is_accented(word)).count();
    let lower_case = words.iter().filter(|word| word.starts_with(char::is_lowercase)).count();
    foreign >= 3 && foreign * 8 >= words.len() && lower_case * 2 >= words.len()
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
