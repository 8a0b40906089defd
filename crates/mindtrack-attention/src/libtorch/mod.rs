//! The back end on libtorch, for the CPU and CUDA. It is also the default one's reference.

mod devices;
mod model;
mod pass;
mod threads;

pub(crate) use devices::{choose_device, choose_kind};
pub(crate) use model::Model;
pub(crate) use threads::confine;
