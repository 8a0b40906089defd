//! Cuts text into words and punctuation marks, in one pass.

use mindtrack_core::{HYPHENS, SOFT_HYPHEN, Span, wrap_length};
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::abbreviations::{Stop, full_stop};
use crate::opaque::{LONGEST_WORD, opaque_length};

/// Longer words are cut into equal parts, each still too long to pass for a real word.
const MAX_WORD_BYTES: usize = 4 * LONGEST_WORD;

const APOSTROPHES: [char; 2] = ['\'', '’'];
const CLITICS: [&str; 6] = ["s", "re", "ve", "ll", "d", "m"];

/// What stands between a token and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Space,
    Line,
    BlankLine,
}

/// A word or punctuation mark of the scanned text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub span: Span,
    pub gap: Gap,
    /// Whether it is an abbreviation whose full stop also ends the sentence.
    pub is_final: bool,
}

/// The tokens of `text`, in order. The first has [`Gap::BlankLine`].
pub(crate) fn scan(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(skipped) = text[at..].find(|c| !is_gap(c)) {
        let gap = if tokens.is_empty() { Gap::BlankLine } else { gap(&text[at..at + skipped]) };
        at += skipped;
        let (rest, first) = (&text[at..], tokens.len());
        let mut push = |length: usize, is_final: bool| {
            tokens.push(Token { span: Span::new(at, at + length), gap: Gap::None, is_final });
            at += length;
        };
        if let Some(length) = opaque_length(rest) {
            parts(&rest[..length]).for_each(|part| push(part, false));
        } else if starts_word(rest, gap) {
            let word = &rest[..word_length(rest)];
            let after =
                rest[word.len()..].strip_prefix('.').filter(|after| !after.starts_with('.'));
            if word.len() > LONGEST_WORD {
                parts(word).for_each(|part| push(part, false));
            } else {
                match after.map_or(Stop::Sentence, |after| full_stop(word, after)) {
                    Stop::Sentence => split_clitics(word, &mut |length| push(length, false)),
                    stop => push(word.len() + 1, stop == Stop::Both),
                }
            }
        } else {
            parts(&rest[..mark_length(rest)]).for_each(|part| push(part, false));
        }
        tokens[first].gap = gap;
    }
    tokens
}

/// Whether `c` is white space or invisible.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control() || is_format(c)
}

fn is_format(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::Format
}

fn is_combining(c: char) -> bool {
    !c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Mark
}

fn gap(between: &str) -> Gap {
    let breaks = between.matches(['\n', '\r', '\u{85}', '\u{2028}']).count();
    match breaks {
        _ if between.is_empty() => Gap::None,
        _ if between.contains('\u{2029}') => Gap::BlankLine,
        0 => Gap::Space,
        _ if breaks - between.matches("\r\n").count() == 1 => Gap::Line,
        _ => Gap::BlankLine,
    }
}

/// The lengths of the equal parts that keep `token` within [`MAX_WORD_BYTES`].
fn parts(token: &str) -> impl Iterator<Item = usize> {
    let count = token.len().div_ceil(MAX_WORD_BYTES);
    let end = move |part: usize| token.floor_char_boundary(part * token.len() / count);
    (0..count).map(move |part| end(part + 1) - end(part))
}

fn starts_word(text: &str, gap: Gap) -> bool {
    let dotted = text.strip_prefix('.').filter(|_| gap != Gap::None).unwrap_or_default();
    // `.NET`, `.csv` and `.5` are words, but ` .Next` is a misplaced full stop.
    let is_dotted = dotted.starts_with(char::is_alphanumeric) && !is_capitalised(dotted)
        || dotted.starts_with("Net") && !dotted[3..].starts_with(char::is_alphabetic);
    is_dotted || text.starts_with(char::is_alphanumeric)
}

/// Whether `text` starts with a capital and then a small letter.
fn is_capitalised(text: &str) -> bool {
    text.strip_prefix(char::is_uppercase).is_some_and(|rest| rest.starts_with(char::is_lowercase))
}

/// The length of the word that `text` starts with, without a final full stop.
fn word_length(text: &str) -> usize {
    let mut end = usize::from(text.starts_with('.'));
    loop {
        let is_part = |c: char| c.is_alphanumeric() || is_combining(c);
        end += text[end..].find(|c| !is_part(c)).unwrap_or(text.len() - end);
        let (word, rest) = text.split_at(end);
        end += suffix_length(word, rest);
        match joint_length(&text[..end], &text[end..]) {
            Some(joint) => end += joint,
            None => return end,
        }
    }
}

/// The signs that end `C++`, `C#` and the spelled-out `L_C_D_`.
fn suffix_length(word: &str, rest: &str) -> usize {
    let ends_in_letter = word
        .strip_suffix(|c: char| c.is_ascii_alphabetic())
        .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
    let goes_on = rest.get(1..).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    if rest.starts_with("++") && word.ends_with(char::is_alphabetic) {
        2
    } else {
        usize::from(ends_in_letter && rest.starts_with(['#', '_']) && !goes_on)
    }
}

/// The length of what joins `word` to more of itself at the start of `rest`.
fn joint_length(word: &str, rest: &str) -> Option<usize> {
    let joint = rest.chars().next()?;
    let after = &rest[joint.len_utf8()..];
    if (HYPHENS.contains(&joint) || joint == SOFT_HYPHEN)
        && let Some(wrap) = wrap_length(after)
    {
        return Some(joint.len_utf8() + wrap);
    }
    if joint.is_ascii_digit() && word.ends_with("++") {
        return Some(0);
    }
    if joint == '.' && after.starts_with(HYPHENS) && full_stop(word, after) == Stop::Abbreviation {
        // As in "U.S.-based".
        let hyphen = 1 + after.chars().next()?.len_utf8();
        let length = hyphen + wrap_length(&rest[hyphen..]).unwrap_or(0);
        return rest[length..].starts_with(char::is_alphanumeric).then_some(length);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let joins = match joint {
        _ if !after.starts_with(char::is_alphanumeric) => false,
        // A missing space, as in "ended.The", is likelier than a name.
        '.' => !is_capitalised(after) || after.starts_with("Net"),
        ',' => {
            word.ends_with(is_digit)
                && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
        }
        ':' => word.ends_with(is_digit) && after.starts_with(is_digit),
        '/' => {
            let is_short = |c: Option<char>| !c.is_some_and(char::is_alphanumeric);
            // As in "24/7" and "I/O".
            word.ends_with(is_digit) && after.starts_with(is_digit)
                || is_short(word.chars().nth_back(1)) && is_short(after.chars().nth(1))
        }
        '_' | '&' | '@' | SOFT_HYPHEN | '\u{200c}' | '\u{200d}' | '\u{2060}' => true,
        _ => HYPHENS.contains(&joint) || APOSTROPHES.contains(&joint),
    };
    joins.then_some(joint.len_utf8())
}

/// Where the clitic that ends `word` starts, as in *do|n't* and *it|'s*.
pub(crate) fn clitic_start(word: &str) -> Option<usize> {
    let (host, clitic) = word.rsplit_once(APOSTROPHES)?;
    let start = if clitic.eq_ignore_ascii_case("t") {
        host.strip_suffix(['n', 'N'])?.len()
    } else {
        is_clitic(clitic).then_some(host.len())?
    };
    (start > 0).then_some(start)
}

fn is_clitic(letters: &str) -> bool {
    CLITICS.iter().any(|clitic| clitic.eq_ignore_ascii_case(letters))
}

/// Reports the lengths of the host and of each clitic of `word`, which is short.
fn split_clitics(word: &str, push: &mut dyn FnMut(usize)) {
    let start = clitic_start(word).unwrap_or(0);
    if start > 0 {
        split_clitics(&word[..start], push);
    }
    push(word.len() - start);
}

/// The length of the punctuation mark, symbol or detached clitic that `text` starts with.
fn mark_length(text: &str) -> usize {
    let run =
        |text: &str, test: &dyn Fn(char) -> bool| text.find(|c| !test(c)).unwrap_or(text.len());
    let Some(first) = text.chars().next() else { return 0 };
    let rest = &text[first.len_utf8()..];
    let letters = if APOSTROPHES.contains(&first) { run(rest, &char::is_alphanumeric) } else { 0 };
    let more = match first {
        _ if is_clitic(&rest[..letters]) && !rest[letters..].starts_with(APOSTROPHES) => letters,
        '.' | '?' | '!' => run(rest, &|c| ".?!".contains(c)),
        '-' | '#' | '*' | '=' | '_' | '`' | '\'' | '~' => run(rest, &|c| c == first),
        _ => 0,
    };
    first.len_utf8() + more + run(&rest[more..], &is_combining)
}
