//! A map in each format. All but JSON are written from one [`Outline`].

pub(crate) mod dot;
pub(crate) mod markdown;
pub(crate) mod mermaid;
mod notes;
pub(crate) mod opml;
mod outline;
mod rows;
pub(crate) mod tree;

pub use notes::clock;
pub(crate) use notes::{Notes, Quote};
pub(crate) use outline::{Entry, Link, Outline, label, words};
