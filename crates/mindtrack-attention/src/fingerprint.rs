//! A number that tells one checkpoint from another, without reading either whole.

use crate::checkpoint::{Config, Weights};
use crate::error::Result;

const PARTS_OF_A_LAYER: [&str; 6] =
    ["ln_1", "attn.c_attn", "attn.c_proj", "ln_2", "mlp.c_fc", "mlp.c_proj"];

/// FNV-1a over the settings that bear on attention, and a sample of every tensor.
///
/// Training changes every row of a matrix that it touches, even through a low-rank adapter, so one
/// row stands for all. Values are hashed as f32, whatever the precision of the pass.
pub(crate) fn fingerprint(weights: &Weights, config: &Config) -> Result<u64> {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut mix = |bits: u64| hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3);
    let mut names = vec!["wte.weight".to_owned(), "wpe.weight".to_owned()];
    mix(config.n_head as u64);
    mix(config.layer_norm_epsilon.to_bits());
    for layer in 0..config.n_layer {
        mix(config.attention_scale(layer).to_bits());
        for part in PARTS_OF_A_LAYER {
            names.extend(["weight", "bias"].map(|kind| format!("h.{layer}.{part}.{kind}")));
        }
    }
    for name in names {
        weights.sample(&name)?.iter().for_each(|value| mix(value.to_bits().into()));
    }
    Ok(hash)
}
