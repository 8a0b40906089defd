//! Undoes line wrapping and typesetting.

use unicode_normalization::UnicodeNormalization;

use crate::Unescaped;
use crate::hyphenation::is_compound;

/// The characters that join the parts of a word.
pub const HYPHENS: [char; 3] = ['-', '‐', '‑'];

/// Marks where a word may be wrapped, and is no part of its spelling.
pub const SOFT_HYPHEN: char = '\u{ad}';

const LIGATURES: std::ops::RangeInclusive<char> = 'ﬀ'..='ﬆ';

/// `text` as it reads, whatever wrapped, typeset or encoded it: [`Unescaped`], [`unwrapped`], with
/// ligatures spelled out and accents composed (NFC).
///
/// ```
/// use mindtrack_core::single_spaced;
///
/// assert_eq!(single_spaced(" a self-\ndriving\ncar "), "a self-driving car");
/// assert_eq!(single_spaced("oﬃce&nbsp;mainte-\nnance"), "office maintenance");
/// ```
pub fn single_spaced(text: &str) -> String {
    let shown = Unescaped::new(text);
    if shown.text().is_ascii() {
        return unwrapped(shown.text());
    }
    let mut spelled = String::with_capacity(text.len());
    for c in shown.text().chars() {
        if LIGATURES.contains(&c) { spelled.extend(c.nfkc()) } else { spelled.push(c) }
    }
    unwrapped(&spelled.nfc().collect::<String>()).replace(SOFT_HYPHEN, "")
}

/// `text` on one line: each run of white space is one space, and there is none at either end. A
/// word that was wrapped at a hyphen is whole again, with the hyphen only if it is a compound.
pub fn unwrapped(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut rest = text.trim();
    while let Some(end) = rest.find(char::is_whitespace) {
        let (word, after) = rest.split_at(end);
        rest = after.trim_start();
        let half = word.strip_suffix(HYPHENS).or_else(|| word.strip_suffix(SOFT_HYPHEN));
        let half = half.filter(|half| {
            half.contains(char::is_alphanumeric)
                && !half.ends_with(HYPHENS)
                && wrap_length(after).is_some()
        });
        match half {
            Some(half) if word.ends_with(HYPHENS) && is_compound(half, rest) => {
                spaced.push_str(word)
            }
            Some(half) => spaced.push_str(half),
            None => spaced.extend([word, " "]),
        }
    }
    spaced + rest
}

/// Given what follows a word's hyphen, the bytes of line break and indent before the word goes on.
/// None if it is not wrapped there, or if the hyphen is suspended, as in "pre- and post-war".
pub fn wrap_length(after_hyphen: &str) -> Option<usize> {
    const BLANKS: [char; 2] = [' ', '\t'];
    let line_end = after_hyphen.trim_start_matches(BLANKS);
    let next_line =
        line_end.strip_prefix("\r\n").or_else(|| line_end.strip_prefix(['\n', '\r']))?;
    let next = next_line.trim_start_matches(BLANKS);
    let starts_with =
        |word| next.strip_prefix(word).is_some_and(|rest| rest.starts_with(char::is_whitespace));
    let goes_on =
        next.starts_with(char::is_alphanumeric) && !starts_with("and") && !starts_with("or");
    goes_on.then_some(after_hyphen.len() - next.len())
}
