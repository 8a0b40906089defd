#![doc = include_str!("../README.md")]
// The guide shows whole files, such as a build script.
#![allow(clippy::needless_doctest_main)]

mod batch;
mod builder;
mod drawing;
mod engine;
mod error;
mod heatmap;
mod input;
mod keyphrases;
mod maps;
mod presets;
mod reading;
mod resources;
mod settings;
mod topics;
mod tracker;

pub use builder::Builder;
pub use drawing::{Drawing, draw};
pub use engine::{MindTrack, Progress};
pub use error::{Error, Result};
pub use heatmap::MAX_HEATMAP_TOKENS;
pub use input::{Input, read};
#[cfg(feature = "gpt2")]
pub use mindtrack_attention::{Backend, Device, Gpt2, Options as Gpt2Options, Precision};
pub use mindtrack_chunk::Grammar;
pub use mindtrack_core::*;
pub use mindtrack_files::Files;
pub use mindtrack_outline::{NoMatch, about};
pub use mindtrack_render::{Format, Style};
pub use mindtrack_samrank::FirstToken;
pub use mindtrack_topicrank::Senses;
pub use mindtrack_tree::{Keep, Movement, NamedNode, NewMention, Step, Update};
pub use reading::MAX_DOCUMENT_BYTES;
pub use settings::{Clustering, Grouping, Preset, Representative};
pub use tracker::Tracker;
pub use {
    mindtrack_chunk as chunk, mindtrack_driver as driver, mindtrack_files as files,
    mindtrack_outline as outline, mindtrack_render as render, mindtrack_samrank as samrank,
    mindtrack_topicrank as topicrank, mindtrack_transcript as transcript, mindtrack_tree as tree,
};

/// The weights of the tuned preset, for [`Builder::weights`].
#[cfg(feature = "tuned")]
pub mod tuned {
    pub use mindtrack_tuned::{Error, Weights};
}
