//! The default back end: Rust alone, on plain row-major buffers.
//!
//! Every sum runs in an order that depends only on its own token, so no result depends on the
//! batch, the threads, or whether a text comes whole or a sentence at a time.

mod cache;
mod float;
mod hadamard;
mod head;
mod int8;
#[cfg(any(test, not(target_arch = "x86_64")))]
mod library;
mod model;
mod panels;
mod pass;
mod room;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use float::Float;
pub(crate) use int8::Int8;
pub(crate) use model::Model;

/// Numbers between −1 and 1 without a pattern.
#[cfg(test)]
fn scattered(rows: usize, columns: usize) -> ndarray::Array2<f32> {
    let number = |(row, column)| ((row * columns + column + rows) as f64).powi(2).sin() as f32;
    ndarray::Array2::from_shape_fn((rows, columns), number)
}
