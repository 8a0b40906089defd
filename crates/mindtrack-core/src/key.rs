//! Normal forms, which decide when two phrases are the same.

use std::sync::LazyLock;

use nltk_porter::{Mode, PorterStemmer};

use crate::{HYPHENS, single_spaced};

const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("analyses", "analysis"),
    ("appendices", "appendix"),
    ("axes", "axis"),
    ("bacteria", "bacterium"),
    ("calves", "calf"),
    ("children", "child"),
    ("corpora", "corpus"),
    ("crises", "crisis"),
    ("criteria", "criterion"),
    ("diagnoses", "diagnosis"),
    ("echoes", "echo"),
    ("feet", "foot"),
    ("fungi", "fungus"),
    ("geese", "goose"),
    ("halves", "half"),
    ("heroes", "hero"),
    ("hypotheses", "hypothesis"),
    ("indices", "index"),
    ("knives", "knife"),
    ("leaves", "leaf"),
    ("lives", "life"),
    ("loaves", "loaf"),
    ("matrices", "matrix"),
    ("men", "man"),
    ("mice", "mouse"),
    ("nuclei", "nucleus"),
    ("phenomena", "phenomenon"),
    ("potatoes", "potato"),
    ("quizzes", "quiz"),
    ("shelves", "shelf"),
    ("spectra", "spectrum"),
    ("stimuli", "stimulus"),
    ("syntheses", "synthesis"),
    ("teeth", "tooth"),
    ("theses", "thesis"),
    ("thieves", "thief"),
    ("tomatoes", "tomato"),
    ("vertices", "vertex"),
    ("volcanoes", "volcano"),
    ("wives", "wife"),
    ("wolves", "wolf"),
    ("women", "woman"),
];

/// Singulars that end in *s* where no rule would guess it; their plurals, if any, add *es*.
const SINGULARS_IN_S: &[&str] = &[
    "alias",
    "atlas",
    "bias",
    "bonus",
    "bus",
    "campus",
    "canvas",
    "census",
    "chaos",
    "diabetes",
    "economics",
    "electronics",
    "ethics",
    "focus",
    "gas",
    "lens",
    "mathematics",
    "news",
    "physics",
    "politics",
    "series",
    "species",
    "status",
    "surplus",
    "virus",
];

/// Acronyms and names that end in *s*, and are known in any case.
const NAMES_IN_S: &str = "aws cms cors dds dns gps https iaas ios irs macos nfs nhs paas rds saas \
    sms tls vps athens brussels charles christmas dallas james jenkins kansas kubernetes \
    netherlands philippines postgres texas thomas vegas wales";

/// Singulars whose plural only adds *s*, although it looks as if more had changed.
const PLAIN_SINGULARS: &[&str] = &[
    "ache",
    "api",
    "avalanche",
    "brownie",
    "bureau",
    "cache",
    "calorie",
    "cookie",
    "emoji",
    "guru",
    "headache",
    "menu",
    "movie",
    "niche",
    "rookie",
    "selfie",
    "ski",
    "smoothie",
    "taxi",
    "wiki",
    "zombie",
];

/// A phrase's normal form, the same in every document: lower case, single spaces, and the last
/// word in the singular, unless it is an acronym.
///
/// ```
/// assert_eq!(mindtrack_core::phrase_key("Lithium\nBatteries"), "lithium battery");
/// ```
pub fn phrase_key(phrase: &str) -> String {
    let (mut key, phrase) = (name_key(phrase), single_spaced(phrase));
    let last = key.rfind([' ', '-']).map_or(0, |gap| gap + 1);
    // "GPUs" is a plural, although "gpus" ends like "campus".
    let is_acronym_plural = phrase.strip_suffix('s').is_some_and(|acronym| {
        acronym.chars().rev().take_while(char::is_ascii_uppercase).count() >= 2
    });
    if is_acronym_plural {
        key.pop();
    } else if let Some(singular) = singular(&key[last..])
        && !ends_in_acronym(&phrase)
    {
        key.replace_range(last.., &singular);
    }
    key
}

/// The normal form of a proper name, such as "Evans": as [`phrase_key`], with no word taken for a
/// plural.
pub fn name_key(name: &str) -> String {
    let key = single_spaced(name).to_lowercase();
    if key.is_ascii() { key } else { key.replace('’', "'").replace(HYPHENS, "-") }
}

/// Whether the last word is like "AWS" or "HTTPS", and not merely shouted, like "PUMPS".
fn ends_in_acronym(phrase: &str) -> bool {
    let start = phrase.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let word = &phrase[start.len()..];
    // Among other words in capitals, only the shortest are taken for acronyms.
    let longest = if start.contains(char::is_alphabetic) { 3 } else { 4 };
    word.len() > 1
        && (word.len() <= longest
            || start.contains(char::is_lowercase)
            || !word.contains(['A', 'E', 'I', 'O', 'U', 'Y']))
}

/// The singular of a lower-case word, if it is a plural.
fn singular(word: &str) -> Option<String> {
    if let Ok(at) = IRREGULAR_PLURALS.binary_search_by_key(&word, |(plural, _)| plural) {
        return Some(IRREGULAR_PLURALS[at].1.to_owned());
    }
    let bare = word.strip_suffix('s')?;
    if PLAIN_SINGULARS.contains(&bare) {
        return Some(bare.to_owned());
    }
    let is_plural = word.len() > 2
        && word.chars().all(char::is_alphabetic)
        && !bare.ends_with(['s', 'u', 'i'])
        && !SINGULARS_IN_S.contains(&word)
        && !NAMES_IN_S.split(' ').any(|name| name == word);
    if !is_plural {
        return None;
    }
    let takes_es = |stem: &&str| {
        ["ss", "sh", "ch", "x", "zz"].iter().any(|ending| stem.ends_with(ending))
            || SINGULARS_IN_S.contains(stem)
    };
    Some(match word.strip_suffix("ies") {
        Some(stem) if stem.len() > 1 => format!("{stem}y"),
        _ => word.strip_suffix("es").filter(takes_es).unwrap_or(bare).to_owned(),
    })
}

/// The Porter stem of a word, in lower case, as NLTK computes it.
pub fn word_stem(word: &str) -> String {
    static STEMMER: LazyLock<PorterStemmer> = LazyLock::new(|| PorterStemmer::new(Mode::Nltk));
    STEMMER.stem(&single_spaced(word).to_lowercase())
}

/// The Porter stems of a phrase's words: coarser than [`phrase_key`], and not fit to show.
pub fn phrase_stem(phrase: &str) -> String {
    single_spaced(phrase).split_whitespace().map(word_stem).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plural_has_the_key_of_its_singular() {
        for (plural, singular) in [
            ("Batteries", "battery"),
            ("boxes", "box"),
            ("classes", "class"),
            ("houses", "house"),
            ("movies", "movie"),
            ("ties", "tie"),
            ("buses", "bus"),
            ("menus", "menu"),
            ("GPUs", "gpu"),
            ("wall shelves", "wall shelf"),
            ("set-ups", "set-up"),
        ] {
            assert_eq!(phrase_key(plural), singular);
            assert_eq!(phrase_key(singular), singular);
        }
    }

    #[test]
    fn a_singular_in_s_is_left_alone() {
        for word in ["zeolite synthesis", "news", "glass", "campus", "node.js", "us", "s", ""] {
            assert_eq!(phrase_key(word), word);
        }
    }

    #[test]
    fn an_acronym_is_no_plural() {
        for name in ["HTTPS", "GPS", "AWS", "SARS", "Amazon EKS", "the HDFS", "Kubernetes", "gps"] {
            assert_eq!(phrase_key(name), name.to_lowercase());
        }
        for (plural, key) in [("APIs", "api"), ("PUMPS", "pump"), ("RED CARS", "red car")] {
            assert_eq!(phrase_key(plural), key);
        }
    }

    #[test]
    fn irregular_plurals_are_sorted_for_the_search() {
        assert!(IRREGULAR_PLURALS.is_sorted());
    }
}
