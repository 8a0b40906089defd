//! Tells a compound's own hyphen from one that a typesetter added at the end of a line.

use random_word::Lang;

use crate::HYPHENS;

/// Shorter words are too often mere syllables to show a compound by themselves.
const TELLING_LETTERS: usize = 4;

/// Whether the hyphen between `before`, which ends a line, and `after` belongs to the word.
///
/// The word alone decides, so it has the same spelling in every text, and later text changes
/// nothing.
pub(crate) fn is_compound(before: &str, after: &str) -> bool {
    let earlier = before.trim_end_matches(char::is_alphabetic);
    let later = after.trim_start_matches(char::is_alphabetic);
    let (first, second) = (&before[earlier.len()..], &after[..after.len() - later.len()]);

    // A typesetter leaves two letters or more on each side, and they agree in case.
    let is_short = |half: &str| half.chars().nth(1).is_none();
    let changes_case =
        first.ends_with(char::is_uppercase) != second.starts_with(char::is_uppercase);
    // Dictionaries close "set-up" and "follow-up", but most writers do not.
    if is_short(first) || is_short(second) || changes_case || matches!(second, "up" | "ups") {
        return true;
    }
    let has_more_parts = earlier.ends_with(HYPHENS)
        || later.strip_prefix(HYPHENS).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let is_closed = is_word(&format!("{first}{second}"));
    if has_more_parts {
        !is_closed || is_word(first) && is_word(second)
    } else {
        !is_closed && is_word(second) && (second.len() >= TELLING_LETTERS || is_word(first))
    }
}

/// The dictionary is unpacked when the first text with a wrapped word comes.
fn is_word(letters: &str) -> bool {
    random_word::all(Lang::En).binary_search(&&*letters.to_lowercase()).is_ok()
}

#[test]
fn the_dictionary_is_sorted_for_the_search() {
    assert!(random_word::all(Lang::En).is_sorted());
}
