use std::path::PathBuf;

use mindtrack_core::Tag;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a tagger could not be loaded or a grammar compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tagger's data could not be read.
    #[error(
        "cannot read nlprule's data at {}; it is en_tokenizer.bin of nlprule's release 0.6.4",
        path.display()
    )]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        source: std::io::Error,
    },
    /// The tagger's data is damaged, or is some other file.
    #[error(
        "{} is damaged or is not nlprule's data; replace it with en_tokenizer.bin of nlprule's \
         release 0.6.4",
        path.display()
    )]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What was wrong with it.
        source: Cause,
    },
    /// A grammar names a tag that does not exist.
    #[error("the grammar names the unknown tag {name:?}; use {}", Tag::ALL.map(Tag::name).join(", "))]
    UnknownTag {
        /// The name as written.
        name: String,
    },
    /// A grammar is not a regular expression over tags.
    #[error("the grammar {pattern:?} is not valid: {problem}; write it like <ADJ>*<NOUN|PROPN>+")]
    Pattern {
        /// The grammar as written.
        pattern: String,
        /// What is wrong with it.
        problem: String,
    },
}
