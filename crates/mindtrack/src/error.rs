use std::path::PathBuf;

use mindtrack_core::attention::{ModelError, Shape};
use mindtrack_core::{Head, InvalidMap};

use crate::MAX_DOCUMENT_BYTES;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model file is missing or damaged, or could not be downloaded.
    #[error(transparent)]
    Files(#[from] mindtrack_files::Error),
    /// The attention model could not be loaded or run.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// nlprule's data could not be loaded.
    #[error(transparent)]
    Tagger(#[from] mindtrack_chunk::Error),
    /// WordNet could not be loaded.
    #[error(transparent)]
    WordNet(#[from] mindtrack_topicrank::Error),
    /// The fitted weights do not suit the model.
    #[cfg(feature = "tuned")]
    #[error(transparent)]
    Tuned(#[from] mindtrack_tuned::Error),
    /// The call needs an attention model, and there is none.
    #[error(
        "this needs an attention model; turn on mindtrack's `gpt2` feature, or give the builder your own"
    )]
    NoModel,
    /// A head was chosen that the model lacks.
    #[error("the model has no {head}; choose a layer from 1 to {} and a head from 1 to {}", shape.layers, shape.heads)]
    NoSuchHead {
        /// The head.
        head: Head,
        /// What the model has.
        shape: Shape,
    },
    /// A setting of the paper preset was made under another.
    #[error("choosing {0} is for the paper preset; choose that preset too")]
    PaperOnly(&'static str),
    /// A setting of the tuned preset was made under another.
    #[error("choosing {0} is for the tuned preset; choose that preset too")]
    TunedOnly(&'static str),
    /// A setting was given by a name that means nothing.
    #[error("`{given}` is not one of {}", choices.join(", "))]
    UnknownName {
        /// The name.
        given: String,
        /// The names that are known.
        choices: &'static [&'static str],
    },
    /// The text is in another language.
    #[error(transparent)]
    NotEnglish(#[from] mindtrack_chunk::NotEnglish),
    /// The text is longer than [`MAX_DOCUMENT_BYTES`].
    #[error(
        "the text has {bytes} bytes, and one document may have {MAX_DOCUMENT_BYTES}; split it into several"
    )]
    TooLong {
        /// Its length.
        bytes: usize,
    },
    /// A file could not be opened.
    #[error("cannot read {}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// Why not.
        source: std::io::Error,
    },
    /// A file's content is not a transcript or text that can be read.
    #[error(transparent)]
    Transcript(#[from] mindtrack_transcript::Error),
    /// A saved map is not the JSON that mindtrack writes.
    #[error("this looks like a saved map, but cannot be read as one; make it again from its text")]
    MapJson(#[source] serde_json::Error),
    /// A saved map contradicts itself, or comes from a later release.
    #[error(transparent)]
    InvalidMap(#[from] InvalidMap),
    /// Nothing in a map is [`about`](crate::about) the phrase that was asked for.
    #[error(transparent)]
    NoMatch(#[from] crate::NoMatch),
    /// The worker threads could not be started.
    #[error("cannot start the worker threads; ask for fewer")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// A [watcher](crate::MindTrack::watched) asked for the call to end.
    #[error("cancelled")]
    Cancelled,
}

#[cfg(feature = "gpt2")]
impl From<mindtrack_attention::Error> for Error {
    fn from(error: mindtrack_attention::Error) -> Self {
        Self::Model(error.into())
    }
}
