//! Word classes from nlprule's data, without a language model.

mod data;
mod maxent;
mod universal;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use mindtrack_core::{Sentence, Tag, Tagger};

use self::maxent::Maxent;
use self::universal::universal;
use crate::{Error, is_opaque};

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

    /// `word` as the Penn Treebank would write it.
    fn spelling<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match word {
            "(" | "[" | "{" => "-LRB-".into(),
            ")" | "]" | "}" => "-RRB-".into(),
            "“" | "‘" => "``".into(),
            "”" => "''".into(),
            "—" | "–" => "--".into(),
            "i" => "I".into(),
            _ if word.contains('’') => word.replace('’', "'").into(),
            _ if word.starts_with(char::is_uppercase) && !self.model.knows(word) => word.into(),
            _ => word.into(),
        }
    }
}

impl Tagger for RuleTagger {
    fn tag(&self, text: &str, sentence: &mut Sentence) {
        let spelled: Vec<_> =
            sentence.words.iter().map(|word| self.spelling(word.span.of(text))).collect();
        let penn = self.model.tag(&spelled.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        let lower: Vec<_> = (sentence.words.iter())
            .map(|word| word.span.of(text).to_lowercase().replace('’', "'"))
            .collect();
        let tagged: Vec<_> = lower.iter().map(String::as_str).zip(penn).collect();
        for (at, word) in sentence.words.iter_mut().enumerate() {
            word.tag =
                if is_opaque(word.span.of(text)) { Tag::Other } else { universal(&tagged[at..]) };
        }
    }
}

impl fmt::Debug for RuleTagger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleTagger").finish_non_exhaustive()
    }
}
