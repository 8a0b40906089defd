//! Addresses and markup, which are read as text but never make a phrase.

use mindtrack_core::Unescaped;

/// No real word is longer, in bytes.
pub(crate) const LONGEST_WORD: usize = 64;

const TOP_LEVEL_DOMAINS: &[&str] = &["com", "edu", "gov", "org", "uk"];

/// Whether `word` is a URL, an e-mail address, markup such as `<|endoftext|>`, or longer than any
/// real word. A tagger gives such a word [`Tag::Other`](mindtrack_core::Tag::Other), which keeps it
/// out of every candidate.
///
/// ```
/// use mindtrack_chunk::is_opaque;
///
/// assert!(is_opaque("https://example.org/a") && is_opaque("ana@example.org"));
/// assert!(!is_opaque("Node.js"));
/// ```
pub fn is_opaque(word: &str) -> bool {
    let shown = Unescaped::new(word);
    let word = shown.text();
    word.len() > LONGEST_WORD || opaque_length(word).is_some()
}

/// The length of the address or markup that `text` starts with.
pub(crate) fn opaque_length(text: &str) -> Option<usize> {
    markup(text).or_else(|| email(text)).or_else(|| url(text))
}

/// How many leading bytes pass `test`, up to [`LONGEST_WORD`], so that scanning stays linear.
fn run(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().take(LONGEST_WORD).take_while(|&byte| test(byte)).count()
}

/// A special token, an HTML tag without attributes, or a transcriber's note such as `{gap}`.
fn markup(text: &str) -> Option<usize> {
    const BRACKETS: [(&str, &str); 5] =
        [("<|", "|>"), ("</", ">"), ("<", "/>"), ("<", ">"), ("{", "}")];
    BRACKETS.into_iter().find_map(|(open, close)| {
        let inner = text.strip_prefix(open)?;
        let name = run(inner, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_named = inner.starts_with(|c: char| c.is_ascii_alphabetic());
        (is_named && inner[name..].starts_with(close)).then_some(open.len() + name + close.len())
    })
}

/// The dotted name that `text` starts with.
fn host(text: &str) -> &str {
    let length = run(text, |byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    text[..length].trim_end_matches(['.', '-'])
}

fn email(text: &str) -> Option<usize> {
    let local = run(text, |byte| byte.is_ascii_alphanumeric() || b"._%+-".contains(&byte));
    let host = host(text[local..].strip_prefix('@')?);
    let is_address = text.starts_with(char::is_alphanumeric)
        && host.rsplit_once('.').is_some_and(|(_, top)| top.starts_with(char::is_alphabetic));
    is_address.then_some(local + 1 + host.len())
}

fn url(text: &str) -> Option<usize> {
    let host = host(text);
    let rest = &text[host.len()..];
    let is_url = text.starts_with(char::is_alphabetic)
        && (rest.starts_with("://")
            || host == "mailto" && rest.starts_with(':')
            || host.rsplit_once('.').is_some_and(|(name, top)| {
                let is_lower = top.len() > 1 && top.bytes().all(|byte| byte.is_ascii_lowercase());
                name.starts_with("www.")
                    || TOP_LEVEL_DOMAINS.contains(&top)
                    || is_lower && rest.starts_with('/') && top != "js"
            }));
    if !is_url {
        return None;
    }
    if !rest.starts_with([':', '/', '?', '#']) {
        return Some(host.len());
    }
    // Brackets belong to the address only in pairs, and punctuation not at its end.
    let (mut depth, mut length) = (0_usize, host.len());
    for (at, c) in rest.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' if depth > 0 => depth -= 1,
            ')' | ']' | '<' | '>' | '"' | '“' | '”' | '`' => break,
            _ if crate::scanner::is_gap(c) => break,
            _ => {}
        }
        if !".,;:!?'’*([".contains(c) {
            length = host.len() + at + c.len_utf8();
        }
    }
    Some(length)
}
