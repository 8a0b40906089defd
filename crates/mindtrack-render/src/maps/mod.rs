//! A map in each format. All but JSON are written from one [`Outline`].

pub(crate) mod dot;
pub(crate) mod markdown;
pub(crate) mod mermaid;
pub(crate) mod opml;
mod outline;
mod rows;
pub(crate) mod tree;

pub use outline::clock;
pub(crate) use outline::{Entry, Link, Notes, Outline, label, words};
