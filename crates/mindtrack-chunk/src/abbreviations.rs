//! Which full stops belong to the word before them.

use crate::stop_words::{is_listed, is_stop_word};

/// They lead into something, so they never end a sentence.
const LEADING: &[&str] = &[
    "approx", "capt", "cf", "dr", "e.g", "eg", "esp", "gov", "i.e", "ie", "incl", "lt", "messrs",
    "mr", "mrs", "mt", "prof", "sgt", "v", "viz", "vs",
];

/// They are titles when capitalised, and otherwise words or units.
const TITLES: &[&str] = &["Col", "Gen", "Hon", "Ms", "Rep", "Rev", "Sen"];

/// They may stand last in a sentence.
const TRAILING: &[&str] = &[
    "al", "assn", "ave", "blvd", "bros", "co", "corp", "dept", "esq", "etc", "inc", "jr", "ltd",
    "resp", "sr", "st", "univ",
];

/// They are abbreviations only before a number.
const BEFORE_NUMBERS: &[&str] = &[
    "apr", "art", "aug", "ca", "ch", "chap", "dec", "eq", "eqn", "eqs", "feb", "fig", "figs",
    "jan", "jul", "jun", "mar", "no", "nos", "nov", "oct", "pp", "ref", "refs", "sec", "sect",
    "sep", "sept", "tab", "vol",
];

/// Those of them that are no words when written like this.
const REFERENCES: &[&str] = &["Eq", "Eqn", "Eqs", "Fig", "Figs", "Vol", "pp"];

/// How far past a full stop the next word is looked for, in characters.
const LOOK_AHEAD: usize = 32;

/// What a full stop does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It ends the sentence.
    Sentence,
    /// It ends an abbreviation, and the sentence goes on.
    Abbreviation,
    /// It ends an abbreviation and the sentence too.
    Both,
}

/// Whether a full stop after `word` more likely shortens it than ends a sentence, when what follows
/// is not known. The word may come with that full stop or without.
///
/// ```
/// use mindtrack_chunk::is_abbreviation;
///
/// assert!(["Dr", "vs.", "U.S.", "Fig"].into_iter().all(is_abbreviation));
/// assert!(!["no", "fig.", "etc.", "Node.js"].into_iter().any(is_abbreviation));
/// ```
pub fn is_abbreviation(word: &str) -> bool {
    let word = word.strip_suffix('.').unwrap_or(word);
    REFERENCES.contains(&word) || word != "etc" && full_stop(word, "") == Stop::Abbreviation
}

/// Reads the full stop between `word` and the text `after` it.
pub(crate) fn full_stop(word: &str, after: &str) -> Stop {
    let is_in = |list: &[&str]| is_listed(list, word);
    let (next, next_is_initial) = next_word(after);
    let next_is_capital = next.starts_with(char::is_uppercase);
    // As in "et al. US 2015" and "Dept. IT".
    let next_is_acronym =
        next.len() > 1 && !next.contains(char::is_lowercase) && word.contains(char::is_lowercase);
    let next_is_function = is_stop_word(next) && !next_is_initial && !next_is_acronym;
    let next_is_number = next.starts_with(|c: char| c.is_ascii_digit());

    if is_in(LEADING) && word != "V" || TITLES.contains(&word) {
        Stop::Abbreviation
    } else if is_in(BEFORE_NUMBERS) {
        if next_is_number { Stop::Abbreviation } else { Stop::Sentence }
    } else if is_in(TRAILING) || is_dotted(word) {
        let cites = after.trim_start_matches(' ').starts_with(['(', '[']);
        let opens = next_is_capital && (next_is_function && !cites || word == "etc");
        if opens { Stop::Both } else { Stop::Abbreviation }
    } else if is_letter(word) {
        let is_variable = word.starts_with(char::is_lowercase) && next_is_capital;
        let is_pronoun = word.eq_ignore_ascii_case("i") && !next_is_initial;
        let ends = next.is_empty() || next_is_function || is_variable || is_pronoun;
        if ends { Stop::Sentence } else { Stop::Abbreviation }
    } else {
        Stop::Sentence
    }
}

/// The letters and digits that come next, and whether they are an initial themselves.
fn next_word(after: &str) -> (&str, bool) {
    let is_filler = |c: char| c.is_whitespace() || "([\"“‘".contains(c);
    let near = &after[..after.floor_char_boundary(LOOK_AHEAD)];
    let rest = near.trim_start_matches(is_filler);
    let (word, rest) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    (word, is_letter(word) && rest.starts_with('.'))
}

fn is_letter(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(char::is_alphabetic) && chars.next().is_none()
}

/// Whether it is like `U.S`, `a.m`, `Ph.D` or `non-U.S`, and unlike `Node.js`.
fn is_dotted(word: &str) -> bool {
    let last = word.rsplit('-').next().unwrap_or(word);
    let is_short = |part: &str| part.len() <= 2 && part.chars().all(char::is_alphabetic);
    last.contains('.') && last.split('.').all(is_short) && last.split('.').any(is_letter)
}
