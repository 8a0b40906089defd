//! Regular expressions over word classes.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use mindtrack_core::{Candidate, Sentence, Tag};
use regex_automata::meta::Regex;
use regex_automata::{Anchored, Input, MatchKind};

use crate::Error;

const KEYPHRASES: &str = "<ADJ|NOUN|PROPN>*<NOUN|PROPN>";
const MENTIONS: &str = "<ADJ|NOUN|PROPN>*<NOUN|PROPN>|<PRON>";
const RELATIONS: &str = "<AUX|VERB>(<ADV|PART>*<AUX|VERB>)*<PART>?(<ADV>?<ADP>+)?|<ADP>+";

/// A regular expression over word classes, which finds phrases in a tagged sentence.
///
/// `<NOUN>` matches one word with that [`Tag`], `<ADJ|NOUN>` one with either, and `<.>` any word.
/// `*`, `+`, `?`, `{m,n}`, `|` and round brackets mean what they do in any regular expression.
/// White space is ignored.
///
/// ```
/// let with_prepositions: mindtrack_chunk::Grammar = "<ADJ>*<NOUN>+ (<ADP><NOUN>+)?".parse()?;
/// # Ok::<(), mindtrack_chunk::Error>(())
/// ```
#[derive(Clone)]
pub struct Grammar {
    pattern: String,
    regex: Regex,
}

macro_rules! built_in {
    ($pattern:expr) => {{
        static GRAMMAR: LazyLock<Grammar> =
            LazyLock::new(|| Grammar::new($pattern).expect("the built-in grammars are valid"));
        GRAMMAR.clone()
    }};
}

impl Grammar {
    /// Compiles `pattern`.
    pub fn new(pattern: &str) -> Result<Self, Error> {
        // Without a preference among alternatives, an anchored search finds the longest match.
        let config = Regex::config().match_kind(MatchKind::All);
        let regex = Regex::builder().configure(config).build(&translate(pattern)?);
        let regex = regex.map_err(|error| {
            // The parser's own message quotes the translated pattern, and ends with the reason.
            let message = error.syntax_error().map(ToString::to_string).unwrap_or_default();
            invalid(pattern, message.rsplit_once("error: ").map_or("it is too large", |end| end.1))
        })?;
        Ok(Self { pattern: pattern.to_owned(), regex })
    }

    /// Adjectives and nouns that end in a noun: "cheap lithium battery".
    pub fn keyphrases() -> Self {
        built_in!(KEYPHRASES)
    }

    /// The same as [`keyphrases`](Self::keyphrases), or one pronoun.
    pub fn mentions() -> Self {
        built_in!(MENTIONS)
    }

    /// Verb and preposition phrases: "is eating", "loves to play in", "does not support", "of".
    pub fn relations() -> Self {
        built_in!(RELATIONS)
    }

    /// The matches in `sentence`: leftmost first, each as long as it can be, none overlapping
    /// another and none empty.
    pub fn find(&self, sentence: &Sentence) -> Vec<Candidate> {
        let letters: Vec<u8> = sentence.words.iter().map(|word| letter(word.tag)).collect();
        let mut candidates = Vec::new();
        let mut start = 0;
        while start < letters.len() {
            let input = Input::new(&letters).range(start..).anchored(Anchored::Yes);
            let end = self.regex.search_half(&input).map_or(start, |end| end.offset());
            if end > start {
                candidates
                    .push(Candidate { span: sentence.span_of(start..end), words: start..end });
            }
            start = end.max(start + 1);
        }
        candidates
    }
}

fn letter(tag: Tag) -> u8 {
    b'a' + tag as u8
}

fn invalid(pattern: &str, problem: impl Into<String>) -> Error {
    Error::Pattern { pattern: pattern.to_owned(), problem: problem.into() }
}

/// The same expression over one letter for each tag.
fn translate(pattern: &str) -> Result<String, Error> {
    let mut regex = String::new();
    let mut in_count = false;
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        match c {
            '<' => {
                let tags = chars.as_str().split_once('>');
                let (names, rest) = tags.ok_or_else(|| invalid(pattern, "a < is never closed"))?;
                regex += &class(names)?;
                chars = rest.chars();
            }
            '(' => regex += "(?:",
            ')' | '|' | '*' | '+' | '?' => regex.push(c),
            '{' | '}' => {
                in_count = c == '{';
                regex.push(c);
            }
            '0'..='9' | ',' if in_count => regex.push(c),
            _ if c.is_whitespace() => {}
            _ => return Err(invalid(pattern, format!("{c:?} stands outside < and >"))),
        }
    }
    if regex.contains('[') { Ok(regex) } else { Err(invalid(pattern, "it names no tag")) }
}

fn class(names: &str) -> Result<String, Error> {
    let mut letters = Vec::new();
    for name in names.split('|').map(str::trim) {
        match Tag::from_name(name) {
            Some(tag) => letters.push(tag),
            None if name == "." => letters.extend(Tag::ALL),
            None => return Err(Error::UnknownTag { name: name.to_owned() }),
        }
    }
    Ok(format!("[{}]", letters.into_iter().map(|tag| char::from(letter(tag))).collect::<String>()))
}

impl FromStr for Grammar {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        Self::new(pattern)
    }
}

impl fmt::Display for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pattern)
    }
}

impl fmt::Debug for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grammar").field(&self.pattern).finish()
    }
}
