#![doc = include_str!("../README.md")]

mod backend;
mod check;
mod error;
mod features;
mod file;
mod layer;
mod math;
mod network;

pub use backend::{Backend, Groups, Pooling};
pub use check::Checker;
pub use error::Error;
pub use features::{Count, Feature, Layout, Log, OneHot, Rows};
pub use file::Networks;
pub use layer::Layer;
pub use math::{argmax, rough_log, sigmoid, softmax};
pub use network::Network;
