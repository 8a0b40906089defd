use std::io;
use std::path::{Path, PathBuf};

use crate::Model;

/// Why a model's files could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is absent, and downloading it was ruled out.
    #[error(
        "{model} is missing: there is no {path}, and {reason}. Run `mindtrack fetch` on a machine \
         with a network and point MINDTRACK_MODELS at a copy of the folder that it fills, or get \
         the file from {url}"
    )]
    Missing {
        /// The model that was sought.
        model: Model,
        /// The file that is absent.
        path: PathBuf,
        /// Why it was not downloaded.
        reason: &'static str,
        /// Where its makers publish it.
        url: String,
    },

    /// A file has a size that the real one cannot have.
    #[error(
        "{path} is damaged, or is not {model}: it has {bytes} bytes instead of about {expected}. \
         Run `mindtrack fetch` to replace it, or get it from {url}"
    )]
    Damaged {
        /// The model that was sought.
        model: Model,
        /// The damaged file.
        path: PathBuf,
        /// Its size.
        bytes: u64,
        /// The size of a whole one.
        expected: u64,
        /// Where its makers publish it.
        url: String,
    },

    /// A file has the right size, but other content than the real one.
    #[error(
        "{path} is damaged, or is not {model}: its content is not what was published. Run \
         `mindtrack fetch` with a network to replace it, or get it from {url}"
    )]
    Altered {
        /// The model that was sought.
        model: Model,
        /// The damaged file.
        path: PathBuf,
        /// Where its makers publish it.
        url: String,
    },

    /// A file is damaged, in a folder that cannot be written to.
    #[error(
        "{path} is damaged, and cannot be replaced. Run `mindtrack fetch` as a user who may write \
         there, or name another place with MINDTRACK_CACHE or MINDTRACK_MODELS"
    )]
    Unreplaceable {
        /// The damaged file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },

    /// The folder of models that the user named is not there.
    #[error(
        "the folder of models {0} does not exist. Correct its name (it may come from \
         MINDTRACK_MODELS), or fill it with `mindtrack fetch`"
    )]
    NoFolder(PathBuf),

    /// The user has no home folder to keep a cache in.
    #[error("there is no home folder to keep models in. Set MINDTRACK_CACHE to a folder")]
    NoCache,

    /// A download failed, or was not what its makers published. What arrived before a broken
    /// connection is kept for the next try to go on from, and is never used unchecked.
    #[error(
        "could not download {model} from {url}. Try again, or put its files in {folder} yourself"
    )]
    Download {
        /// The model that was sought.
        model: Model,
        /// What was asked for.
        url: String,
        /// Where its files belong.
        folder: PathBuf,
        /// What went wrong.
        source: io::Error,
    },

    /// A file or folder could not be read or written.
    #[error("could not use {path}. MINDTRACK_CACHE or MINDTRACK_MODELS can name another place")]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
