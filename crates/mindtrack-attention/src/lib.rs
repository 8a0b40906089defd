//! An inference-only GPT-2 that reads out attention, for [mindtrack](https://docs.rs/mindtrack).
//!
//! [`Gpt2`] implements [`Attention`](mindtrack_core::Attention) for any checkpoint of the GPT-2
//! family. It loads only the layers that are asked for, stops at the last one's queries and keys,
//! and keeps a key/value cache, so that no sentence is computed twice within a window.
//!
//! It has two [back ends](Backend). The default is Rust alone, on the CPU, at int8 or f32. The
//! feature `libtorch` adds the other, which also has CUDA, bf16 and f16.
//!
//! ```no_run
//! use mindtrack_attention::{Device, Gpt2, Precision};
//! use mindtrack_core::attention::{Attention, Head, Piece, Plan};
//!
//! let model = Gpt2::load("models/gpt2", Device::Auto, Precision::Auto)?;
//! let tokens: Vec<u32> = model.tokenize(". Cats purr.")?.iter().map(|token| token.id).collect();
//! let plan = Plan { heads: vec![Head::new(11, 1)], ..Plan::default() };
//! let readouts = model.reader(&plan)?.read(&[Piece { tokens: &tokens, restart: true }])?;
//! println!("attention received: {}", readouts[0].global);
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod checkpoint;
mod error;
mod fingerprint;
mod gpt2;
mod hardware;
#[cfg(feature = "libtorch")]
mod libtorch;
mod reader;
mod rust;
mod threads;
mod tokenizer;

pub use error::Error;
pub use gpt2::{Gpt2, Options};
pub use hardware::{Backend, Device, Precision};
pub use threads::thread_pool;
