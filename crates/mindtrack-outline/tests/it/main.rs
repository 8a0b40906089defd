//! The outline and the overview, through the public API.

mod maps;
mod overview;
mod properties;
mod scripted;
mod segments;
mod steady;
mod threads;
