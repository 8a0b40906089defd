//! Tensors across threads and as slices: all of this crate's `unsafe`.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ops::Range;

use tch::{Device, Kind, Tensor};

use crate::error::{Error, Result};

/// A tensor that is never written again, and so may be read by many threads.
pub(crate) struct Frozen(Tensor);

// SAFETY: libtorch allows concurrent reads of a tensor, and `Frozen` lends only the shared
// reference, through which this crate calls nothing that writes.
unsafe impl Sync for Frozen {}

impl From<Tensor> for Frozen {
    fn from(tensor: Tensor) -> Self {
        Self(tensor)
    }
}

impl std::ops::Deref for Frozen {
    type Target = Tensor;

    fn deref(&self) -> &Tensor {
        &self.0
    }
}

/// The values of a contiguous f32 tensor on the CPU.
pub(crate) fn values(tensor: &Tensor) -> Result<&[f32]> {
    if tensor.device() != Device::Cpu || tensor.f_kind()? != Kind::Float || !tensor.is_contiguous()
    {
        return Err(Error::Call("only a contiguous f32 tensor on the CPU is a slice"));
    }
    if tensor.numel() == 0 {
        return Ok(&[]);
    }
    // SAFETY: the checks above make the storage `numel` aligned floats, which live as long as the
    // borrow. This crate writes no tensor while it holds its values.
    Ok(unsafe { std::slice::from_raw_parts(tensor.data_ptr().cast(), tensor.numel()) })
}

/// A new `[rows, columns]` f32 tensor on the CPU. `multiply` fills it with integers, and `rescale`
/// then turns those into the bits of floats, in place.
pub(crate) fn from_integer_product(
    [rows, columns]: [usize; 2],
    multiply: impl FnOnce(&mut [MaybeUninit<i32>]) -> Result<&mut [i32]>,
    rescale: impl FnOnce(&mut [f32]),
) -> Result<Tensor> {
    let tensor = Tensor::f_empty([rows as i64, columns as i64], (Kind::Float, Device::Cpu))?;
    // SAFETY: the tensor is new and unshared, holds `rows * columns` aligned four-byte values (its
    // callers never ask for none), and outlives the slice.
    let cells = unsafe { std::slice::from_raw_parts_mut(tensor.data_ptr().cast(), rows * columns) };
    rescale(bytemuck::cast_slice_mut(multiply(cells)?));
    Ok(tensor)
}

/// A view of `range` along `dimension`.
pub(crate) fn part(tensor: &Tensor, dimension: i64, range: Range<usize>) -> Result<Tensor> {
    Ok(tensor.f_narrow(dimension, range.start as i64, range.len() as i64)?)
}
