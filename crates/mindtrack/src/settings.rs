//! The choices that a [`Builder`](crate::Builder) offers by name.

use crate::Error;

/// Defines an enum whose values parse from, and print as, their lower-case names.
macro_rules! named {
    ($(#[$meta:meta])* $kind:ident { $($(#[$doc:meta])* $value:ident $name:literal $(if $feature:literal)?,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $(#[cfg(feature = $feature)])? $value,)*
        }

        impl $kind {
            /// The names that [`str::parse`] takes.
            pub const NAMES: &[&str] = &[$($(#[cfg(feature = $feature)])? $name,)*];
        }

        impl std::str::FromStr for $kind {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                match name.to_ascii_lowercase().as_str() {
                    $($(#[cfg(feature = $feature)])? $name => Ok(Self::$value),)*
                    _ => Err(Error::UnknownName { given: name.to_owned(), choices: Self::NAMES }),
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self {
                    $($(#[cfg(feature = $feature)])? Self::$value => $name,)*
                })
            }
        }
    };
}

named! {
    /// How keyphrases and links are read from the model. The default is `Tuned`, where it is built.
    Preset {
        /// Many heads of six layers, weighted by small tables that were fitted once on public data.
        Tuned "tuned" if "tuned",
        /// The MindTrack paper exactly: single heads of layer 11, with nothing fitted.
        Paper "paper",
    }
}

impl Default for Preset {
    fn default() -> Self {
        #[cfg(feature = "tuned")]
        return Self::Tuned;
        #[cfg(not(feature = "tuned"))]
        Self::Paper
    }
}

named! {
    /// Which phrases become one node of a map.
    #[derive(Default)]
    Grouping {
        /// Those with the same words, and in the tuned preset those linked as the same thing.
        #[default]
        Text "text",
        /// Also synonyms by WordNet: "red car" and "red automobile", but not "blue car". This
        /// numbers the nodes anew, so a tracker's updates keep the numbers of `Text`.
        WordNet "wordnet",
    }
}

named! {
    /// What puts two phrases in one topic.
    #[derive(Default)]
    Clustering {
        /// Shared stems, as in TopicRank.
        #[default]
        Form "form",
        /// Synonyms, hypernyms and hyponyms, as in Semantic TopicRank.
        WordNet "wordnet",
    }
}

named! {
    /// Which phrase stands for a topic.
    #[derive(Default)]
    Representative {
        /// The one that occurs first.
        #[default]
        First "first",
        /// The one that occurs most often.
        Frequent "frequent",
        /// The one with the highest keyphrase score, which needs the attention model.
        Attention "attention",
    }
}
