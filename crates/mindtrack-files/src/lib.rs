//! Finds the model files that [mindtrack](https://docs.rs/mindtrack) needs: GPT-2, nlprule's
//! tagger and WordNet.
//!
//! [`Files`] looks in a folder that you name, then in the user's cache, and last fills that cache: from
//! the Hugging Face cache if GPT-2 is there, and else from the model's makers. A model that is
//! already on disk costs no network request.
//!
//! ```
//! use mindtrack_files::Files;
//!
//! let files = Files::default().offline(true);
//! match files.gpt2() {
//!     Ok(folder) => println!("GPT-2 is in {}", folder.display()),
//!     Err(error) => println!("{error}"), // what was sought, where, and how to get it
//! }
//! ```
//!
//! [`Files::default`] starts from these variables:
//!
//! | Variable | Meaning |
//! |---|---|
//! | `MINDTRACK_MODELS` | The folder to look in first |
//! | `MINDTRACK_CACHE` | The cache; else `$XDG_CACHE_HOME/mindtrack`, else `~/.cache/mindtrack` |
//! | `MINDTRACK_OFFLINE`, `HF_HUB_OFFLINE` | Set to `1`, either one forbids downloads |
//! | `HF_ENDPOINT` | A mirror of the Hugging Face hub |
//! | `HF_TOKEN` | Sent to the hub, or to `HF_ENDPOINT` in its place, and nowhere else |
//! | `HF_HUB_CACHE`, `HF_HOME` | Where the Hugging Face cache is |
//!
//! Downloads go through the proxy that `ALL_PROXY`, `HTTPS_PROXY` or `HTTP_PROXY` names. They are
//! retried and resumed, and wait out a rate limit for up to ten minutes a file.
//!
//! Without the default feature `download`, the crate holds no network code.

mod checksum;
#[cfg(feature = "download")]
mod download;
mod error;
mod files;
mod hub;
mod model;
mod seal;
mod store;
mod variables;

pub use error::Error;
pub use files::{Files, Progress};
pub use model::{GPT2_SHA256, Model};
