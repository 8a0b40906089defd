#![doc = include_str!("../README.md")]

mod matrix;
mod product;
mod rows;

use bytemuck::{Pod, Zeroable};
pub use matrix::Matrix;
pub use product::{MOST_ROWS, product};
pub use rows::{add, dot, gelu, largest_magnitude, layer_norm, round_to_bytes, softmax};

/// How many numbers fill the widest vector register.
pub const LANES: usize = 16;

/// One register's worth of numbers, within one line of the processor's cache.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    /// All zeros.
    pub const ZEROS: Self = Self([0.0; LANES]);

    /// The numbers of some vectors, end to end.
    #[inline]
    pub fn flatten(vectors: &[Self]) -> &[f32] {
        bytemuck::cast_slice(vectors)
    }
}
