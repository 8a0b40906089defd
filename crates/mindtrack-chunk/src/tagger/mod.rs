//! Word classes from nlprule's data, without a language model.

mod data;
mod maxent;
mod universal;

use std::fmt;
use std::path::Path;

use mindtrack_core::{Sentence, Tag, Tagger, single_spaced};

use self::maxent::Maxent;
use self::universal::universal;
use crate::{Error, is_opaque, is_stop_word};

/// Tags words with the part-of-speech model in [nlprule](https://docs.rs/nlprule)'s English data,
/// and turns its Penn Treebank tags into [`Tag`]s by rule.
///
/// It starts no threads, and its time is linear in a sentence's length.
///
/// ```no_run
/// use mindtrack_core::{Document, Tagger};
///
/// let tagger = mindtrack_chunk::RuleTagger::load("en_tokenizer.bin")?;
/// let document = Document::from_text("Alice is eating a burger.");
/// for mut sentence in mindtrack_chunk::split(&document) {
///     tagger.tag(document.text(), &mut sentence);
/// }
/// # Ok::<(), mindtrack_chunk::Error>(())
/// ```
pub struct RuleTagger {
    model: Maxent,
}

impl RuleTagger {
    /// Loads `en_tokenizer.bin` of nlprule's release 0.6.4.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes =
            std::fs::read(path).map_err(|source| Error::Read { path: path.into(), source })?;
        let model = data::parse(&bytes).and_then(Maxent::new);
        Ok(Self { model: model.map_err(|source| Error::Damaged { path: path.into(), source })? })
    }

    /// `written` as the newspapers that the model was trained on would spell it.
    fn spelling<'a>(&self, written: &'a str, plain: &'a str, place: Place) -> &'a str {
        let is_capitalised = written.starts_with(char::is_uppercase);
        // In a title "US" is still a name, but not where every letter is a capital.
        let is_acronym = !written.contains(char::is_lowercase) && written.len() <= 3;
        let capital_means_nothing = match place.case {
            Case::Upper => true,
            Case::Title => !is_acronym,
            Case::Sentence => place.is_first && !self.model.knows(written),
        };
        match plain {
            "(" | "[" | "{" => "-LRB-",
            ")" | "]" | "}" => "-RRB-",
            "\"" if place.follows_gap => "``",
            "“" | "‘" => "``",
            "”" | "\"" => "''",
            "—" | "–" => "--",
            "i" => "I",
            _ if is_capitalised && capital_means_nothing && self.model.knows(plain) => plain,
            _ if written.contains('’') => plain,
            _ => written,
        }
    }
}

/// How a sentence uses capitals.
#[derive(Clone, Copy)]
enum Case {
    Sentence,
    Title,
    Upper,
}

impl Case {
    fn of(words: &[&str]) -> Self {
        let is_small = |word: &&str| word.starts_with(char::is_lowercase) && !is_stop_word(word);
        let capitalised = words.iter().filter(|word| word.starts_with(char::is_uppercase));
        if words.iter().any(is_small) || capitalised.count() < 3 {
            Self::Sentence
        } else if words.iter().any(|word| word.contains(char::is_lowercase)) {
            Self::Title
        } else {
            Self::Upper
        }
    }
}

/// Where a word stands.
#[derive(Clone, Copy)]
struct Place {
    case: Case,
    /// Whether it opens a sentence of several words.
    is_first: bool,
    follows_gap: bool,
}

impl Tagger for RuleTagger {
    fn tag(&self, text: &str, sentence: &mut Sentence) {
        let words = &mut sentence.words;
        let unwrapped: Vec<_> =
            words.iter().map(|word| single_spaced(word.span.of(text))).collect();
        let written: Vec<_> = unwrapped.iter().map(String::as_str).collect();
        let plain: Vec<_> =
            written.iter().map(|word| word.to_lowercase().replace('’', "'")).collect();
        let case = Case::of(&written);
        let first = written.iter().position(|word| word.starts_with(char::is_alphabetic));
        let spelled = (0..words.len()).map(|at| {
            let is_first = Some(at) == first && at + 1 < words.len();
            let follows_gap = at == 0 || words[at - 1].span.end < words[at].span.start;
            self.spelling(written[at], &plain[at], Place { case, is_first, follows_gap })
        });
        let penn = self.model.tag(&spelled.collect::<Vec<_>>());
        let tagged: Vec<_> = plain.iter().map(String::as_str).zip(penn).collect();
        for (at, word) in words.iter_mut().enumerate() {
            word.tag = if is_opaque(written[at]) { Tag::Other } else { universal(&tagged, at) };
        }
    }
}

impl fmt::Debug for RuleTagger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleTagger").finish_non_exhaustive()
    }
}
