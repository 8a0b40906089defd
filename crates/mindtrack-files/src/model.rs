//! What each model consists of, and where its makers publish it.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::Error;
use crate::store::{Check, Store};

/// The SHA-256 of GPT-2's `model.safetensors`, in hexadecimal.
pub const GPT2_SHA256: &str = "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707";

pub(crate) const HUB: &str = "https://huggingface.co";
/// The hub's client caches a repository under whichever of its names was asked for.
pub(crate) const GPT2_REPOSITORIES: [&str; 2] = ["openai-community/gpt2", "gpt2"];
pub(crate) const NLPRULE_FILE: &str = "en_tokenizer.bin";

/// A set of files that one stage needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// GPT-2 small, from OpenAI: 549 MB.
    Gpt2,
    /// The English tokenizer, tagger and chunker of nlprule 0.6.4: 12 MB.
    Nlprule,
    /// WordNet 3.0, from Princeton University: 28 MB.
    WordNet,
}

impl Model {
    /// Every model.
    pub const ALL: [Self; 3] = [Self::Gpt2, Self::Nlprule, Self::WordNet];

    /// The name of its folder: `gpt2`, `nlprule` or `wordnet`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gpt2 => "gpt2",
            Self::Nlprule => "nlprule",
            Self::WordNet => "wordnet",
        }
    }

    /// Reads every byte of the model in `folder`, as [`Files::find`](crate::Files::find) returns
    /// it, and checks it as a download is checked. For GPT-2 that takes about a second.
    pub fn verify(self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let store = Store { model: self, folder: folder.as_ref().into(), check: Check::Content };
        store.require(&self.sources(HUB), "only `mindtrack fetch` adds to that folder")
    }

    pub(crate) fn is_on_hub(self) -> bool {
        self == Self::Gpt2
    }

    pub(crate) fn sources(self, hub: &str) -> Vec<Source> {
        match self {
            Self::Gpt2 => gpt2(hub),
            Self::Nlprule => vec![nlprule()],
            Self::WordNet => vec![wordnet()],
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gpt2 => "GPT-2",
            Self::Nlprule => "nlprule's English data",
            Self::WordNet => "WordNet",
        })
    }
}

/// One download, and the files that come out of it.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "download"), expect(dead_code))]
pub(crate) struct Source {
    pub url: String,
    pub packing: Packing,
    pub parts: Vec<Part>,
}

#[cfg(feature = "download")]
impl Source {
    pub fn file_name(&self) -> &str {
        self.url.rsplit('/').next().unwrap_or(&self.url)
    }
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(feature = "download"), expect(dead_code))]
pub(crate) enum Packing {
    Plain,
    Gzip,
    TarGz { folder: &'static str, sha256: &'static str },
}

/// A file of a model, and how to tell that it is whole.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub name: &'static str,
    pub bytes: RangeInclusive<u64>,
    /// Without one, any text passes.
    pub sha256: Option<&'static str>,
}

impl Part {
    pub fn exactly(name: &'static str, bytes: u64, sha256: &'static str) -> Self {
        Self { name, bytes: bytes..=bytes, sha256: Some(sha256) }
    }

    /// For files that packagers patch or rebuild, so that honest copies differ a little.
    pub fn about(name: &'static str, bytes: u64, percent: u64) -> Self {
        let slack = (bytes * percent).div_ceil(100);
        Self { name, bytes: bytes - slack..=bytes + slack, sha256: None }
    }
}

fn gpt2(hub: &str) -> Vec<Source> {
    const COMMIT: &str = "607a30d783dfa663caf39e06633721c8d4cfcd7e";
    const CONFIG: &str = "0daed7749b4f02b8f76240d5444551d7b08712dab4d0adb8239c56ba823bb7b4";
    const TOKENIZER: &str = "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6";
    let hub = hub.trim_end_matches('/');
    let source = |name, bytes, sha256| Source {
        url: format!("{hub}/{}/resolve/{COMMIT}/{name}", GPT2_REPOSITORIES[0]),
        packing: Packing::Plain,
        parts: vec![Part::exactly(name, bytes, sha256)],
    };
    vec![
        source("config.json", 665, CONFIG),
        source("tokenizer.json", 1_355_256, TOKENIZER),
        source("model.safetensors", 548_105_171, GPT2_SHA256),
    ]
}

fn nlprule() -> Source {
    const UNPACKED: &str = "e2b51e506aede495268ee05dee0b97956e768107f5bb5891585144a5ff2fd773";
    let release = "https://github.com/bminixhofer/nlprule/releases/download/0.6.4";
    Source {
        url: format!("{release}/{NLPRULE_FILE}.gz"),
        packing: Packing::Gzip,
        // The loose size lets a copy that the user rebuilt load, though it is never fetched.
        parts: vec![Part { sha256: Some(UNPACKED), ..Part::about(NLPRULE_FILE, 11_590_973, 10) }],
    }
}

fn wordnet() -> Source {
    let parts = [
        ("data.adj", 3_155_427),
        ("data.adv", 516_696),
        ("data.noun", 15_300_280),
        ("data.verb", 2_772_517),
        ("index.adj", 824_127),
        ("index.adv", 162_816),
        ("index.noun", 4_786_655),
        ("index.verb", 523_980),
        ("adj.exc", 23_019),
        ("adv.exc", 85),
        ("noun.exc", 38_301),
        ("verb.exc", 38_033),
    ];
    Source {
        url: "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz".into(),
        packing: Packing::TarGz {
            folder: "WordNet-3.0/dict",
            sha256: "640db279c949a88f61f851dd54ebbb22d003f8b90b85267042ef85a3781d3a52",
        },
        parts: parts.map(|(name, bytes)| Part::about(name, bytes, 1)).into(),
    }
}
