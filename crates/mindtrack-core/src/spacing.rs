//! Undoes line wrapping.

/// The characters that join the parts of a word.
pub const HYPHENS: [char; 3] = ['-', '‐', '‑'];

/// `text` on one line: each run of white space is one space, and there is none at either end or
/// where a word was wrapped after its hyphen.
///
/// ```
/// assert_eq!(mindtrack_core::single_spaced(" a self-\ndriving\ncar "), "a self-driving car");
/// ```
pub fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut rest = text.trim();
    while let Some(end) = rest.find(char::is_whitespace) {
        let (word, after) = rest.split_at(end);
        spaced.push_str(word);
        let may_go_on = word
            .strip_suffix(HYPHENS)
            .is_some_and(|part| part.contains(char::is_alphanumeric) && !part.ends_with(HYPHENS));
        if !may_go_on || wrap_length(after).is_none() {
            spaced.push(' ');
        }
        rest = after.trim_start();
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
