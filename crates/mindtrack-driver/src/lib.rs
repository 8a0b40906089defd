//! Feeds sentences through a causal language model, for [mindtrack](https://docs.rs/mindtrack).
//!
//! One [`Driver`] serves a live conversation, a long document and a batch of short ones: they
//! differ only in how many [`Line`]s arrive at once. It decides where the model's window restarts,
//! and an [`Analyst`] makes sense of what the model read.
//!
//! **No look-ahead.** A sentence is tokenised alone, the window restarts on account of the past
//! alone, and an analyst is shown nothing after its sentence. So the results are the same however
//! the lines are fed.

mod analyst;
mod driver;
mod line;
mod window;

pub use analyst::{Analyst, Noted, Placed, Scene};
pub use driver::Driver;
pub use line::{Line, pad_token};
pub use window::Window;
