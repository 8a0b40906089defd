//! The part of WordNet that clustering reads.

use std::fmt;
use std::path::{Path, PathBuf};

use mindtrack_core::phrase_key;
use rustc_hash::FxHashMap;
use wordnet_db::LoadMode;
use wordnet_types::{Pos, SynsetId};

/// WordNet 3.0 has a few hundred more of each, and later releases more still.
const FEWEST_SYNSETS: usize = 117_000;
const FEWEST_WORDS: usize = 155_000;

/// WordNet could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot load WordNet from {}; that folder must hold the whole data.*, index.* and noun.exc of \
     WordNet 3, from https://wordnet.princeton.edu/ or Debian's wordnet-base",
    folder.display()
)]
pub struct Error {
    /// Where it was sought.
    pub folder: PathBuf,
    source: Box<dyn std::error::Error + Send + Sync>,
}

/// Princeton's [WordNet](https://wordnet.princeton.edu/). Load it once, and share it.
pub struct WordNet {
    database: wordnet_db::WordNet,
    /// The singulars of each irregular plural.
    singulars: FxHashMap<String, Vec<String>>,
}

/// One meaning, which a set of synonyms share.
pub(crate) type Sense = SynsetId;

/// What WordNet says of one [`Sense`].
#[derive(Default)]
pub(crate) struct Entry<'a> {
    /// The synonyms, with `_` between the words of a compound.
    pub words: Vec<&'a str>,
    /// The definition and its examples.
    pub gloss: &'a str,
    pub hypernyms: Vec<Sense>,
    pub hyponyms: Vec<Sense>,
}

impl WordNet {
    /// Loads the `data.*`, `index.*` and `noun.exc` files of WordNet 3 from `folder`.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        Self::read(folder).map_err(|source| Error { folder: folder.into(), source })
    }

    fn read(folder: &Path) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let exceptions = std::fs::read_to_string(folder.join("noun.exc"))?;
        let mut singulars: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for (plural, forms) in exceptions.lines().filter_map(|line| line.split_once(' ')) {
            let forms = forms.split_whitespace().map(str::to_owned);
            singulars.entry(plural.to_owned()).or_default().extend(forms);
        }
        // A mapped file that changed on disk would end the process.
        let database = wordnet_db::WordNet::load_with_mode(folder, LoadMode::Owned)?;
        if database.synset_count() < FEWEST_SYNSETS || database.index_count() < FEWEST_WORDS {
            return Err("its files are cut short".into());
        }
        Ok(Self { database, singulars })
    }

    /// The forms that a word or compound may be listed under, the likeliest first, in lower case.
    pub(crate) fn forms(&self, word: &str) -> Vec<String> {
        let written = word.to_lowercase();
        let mut forms = vec![phrase_key(word)];
        for form in self.singulars.get(&written).into_iter().flatten().chain([&written]) {
            if !forms.contains(form) {
                forms.push(form.clone());
            }
        }
        forms
    }

    /// The senses of these forms, the most frequent of each first.
    pub(crate) fn senses(&self, forms: &[String], is_adjective: bool) -> Vec<Sense> {
        let class = if is_adjective { Pos::Adj } else { Pos::Noun };
        forms
            .iter()
            .flat_map(|form| self.database.synsets_for_lemma(class, form))
            .copied()
            .collect()
    }

    pub(crate) fn entry(&self, sense: Sense) -> Entry<'_> {
        let Some(synset) = self.database.get_synset(sense) else { return Entry::default() };
        let targets = |symbol: &str| {
            let pointers = synset.pointers.iter().filter(|pointer| pointer.symbol == symbol);
            pointers.map(|pointer| pointer.target).collect()
        };
        // An adjective may carry a note on its position, as in "galore(ip)".
        let words = synset.words.iter().filter_map(|word| word.text.split('(').next());
        Entry {
            words: words.collect(),
            gloss: synset.gloss.raw,
            hypernyms: targets("@"),
            hyponyms: targets("~"),
        }
    }
}

impl fmt::Debug for WordNet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordNet").field("synsets", &self.database.synset_count()).finish()
    }
}
