//! GPT-2 itself, against transformers, against plain formulas, and against its own slower paths.

mod cache;
mod checkpoints;
mod hardware;
#[cfg(feature = "libtorch")]
mod libtorch;
mod readouts;
mod tokens;
mod transformers;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use mindtrack_attention::{Backend, Device, Gpt2, Options, Precision};
use mindtrack_core::attention::{Attention, Head, Piece, Plan, Readout};
use ndarray::{Array, Array3, Dimension};

static FOLDER: LazyLock<PathBuf> =
    LazyLock::new(|| mindtrack_files::Files::default().gpt2().unwrap());

const BACKENDS: &[Backend] = &[
    Backend::Rust,
    #[cfg(feature = "libtorch")]
    Backend::Libtorch,
];

/// Each back end at f32.
static EACH_EXACT: LazyLock<Vec<Gpt2>> =
    LazyLock::new(|| BACKENDS.iter().map(|&backend| on_cpu(backend, Precision::F32)).collect());

static EXACT: LazyLock<Gpt2> = LazyLock::new(|| EACH_EXACT[0].clone());

const STORY: [&str; 4] = [
    ". The harbour crane broke down on Monday.",
    " Its motor had overheated twice during the summer, and nobody had ordered a new one.",
    " Yes",
    " Three ships now wait outside the port with a cargo of fresh fruit.",
];

fn on_cpu(backend: Backend, precision: Precision) -> Gpt2 {
    let options = Options { backend, device: Device::Cpu, precision, cache: None };
    Gpt2::load_with(&*FOLDER, &options).unwrap()
}

fn tokens(text: &str) -> Vec<u32> {
    EXACT.tokenize(text).unwrap().iter().map(|token| token.id).collect()
}

/// Reads out everything about these heads.
fn plan(heads: impl Into<Vec<Head>>) -> Plan {
    let heads: Vec<Head> = heads.into();
    Plan { states: heads.last().map(|head| head.layer), heads, pooling: true }
}

/// The sentences as one window.
fn pieces(sentences: &[Vec<u32>]) -> Vec<Piece<'_>> {
    sentences.iter().enumerate().map(|(at, tokens)| Piece { tokens, restart: at == 0 }).collect()
}

fn read(model: &Gpt2, plan: &Plan, pieces: &[Piece<'_>]) -> Vec<Readout> {
    model.reader(plan).unwrap().read(pieces).unwrap()
}

fn each(positions: Range<usize>) -> Vec<Range<usize>> {
    positions.map(|position| position..position + 1).collect()
}

/// `[from, to, head]`: the whole attention map of tokens that are read as one piece.
fn whole_map(model: &Gpt2, plan: &Plan, tokens: &[u32]) -> Array3<f32> {
    let (mut reader, all) = (model.reader(plan).unwrap(), each(0..tokens.len()));
    reader.read(&[Piece { tokens, restart: true }]).unwrap();
    reader.pool(0, &all, &all).unwrap()
}

/// Infinite if either holds a NaN.
fn largest_difference<D: Dimension>(a: &Array<f32, D>, b: &Array<f32, D>) -> f32 {
    assert_eq!(a.shape(), b.shape());
    (a - b).fold(0.0, |most, gap| if gap.is_nan() { f32::INFINITY } else { most.max(gap.abs()) })
}

#[track_caller]
fn assert_close<D: Dimension>(a: &Array<f32, D>, b: &Array<f32, D>, tolerance: f32) {
    let difference = largest_difference(a, b);
    assert!(difference <= tolerance, "they differ by {difference}");
}

#[track_caller]
fn assert_same(found: &[Readout], wanted: &[Readout]) {
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(wanted) {
        assert_close(&found.global, &wanted.global, 1e-3);
        assert_close(&found.proportional, &wanted.proportional, 1e-3);
        assert_close(&found.states, &wanted.states, 1e-3);
    }
}
