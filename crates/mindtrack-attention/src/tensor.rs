//! Tensors across threads and as slices: all of this crate's `unsafe`.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ops::Range;

use rten_tensor::NdTensorView;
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
    if !tensor.is_contiguous() {
        return Err(Error::Call("only a contiguous tensor is a slice"));
    }
    storage(tensor)
}

/// The values of a contiguous f32 tensor on the CPU, to be changed. No view of it may be in use.
pub(crate) fn values_mut(tensor: &mut Tensor) -> Result<&mut [f32]> {
    let length = values(tensor)?.len();
    if length == 0 {
        return Ok(&mut []);
    }
    // SAFETY: as in `storage`. This crate passes only tensors that it made itself, and of which it
    // holds no other slice.
    Ok(unsafe { std::slice::from_raw_parts_mut(tensor.data_ptr().cast(), length) })
}

/// An f32 tensor of three dimensions on the CPU, as rten sees it.
pub(crate) fn stack_of_matrices(tensor: &Tensor) -> Result<NdTensorView<'_, f32, 3>> {
    let three = |numbers: Vec<i64>| {
        <[i64; 3]>::try_from(numbers).ok().map(|numbers| numbers.map(|number| number as usize))
    };
    let storage = storage(tensor)?;
    let layout = three(tensor.size()).zip(three(tensor.stride()));
    let view = layout.and_then(|(shape, strides)| {
        NdTensorView::from_slice_with_strides(shape, storage, strides).ok()
    });
    view.ok_or(Error::Call("a product needs three dimensions"))
}

/// A tensor's storage, from its first value to its last.
fn storage(tensor: &Tensor) -> Result<&[f32]> {
    if tensor.device() != Device::Cpu || tensor.f_kind()? != Kind::Float {
        return Err(Error::Call("only an f32 tensor on the CPU is a slice"));
    }
    let shape = tensor.size();
    if shape.contains(&0) {
        return Ok(&[]);
    }
    let last: i64 =
        shape.iter().zip(tensor.stride()).map(|(size, stride)| (size - 1) * stride).sum();
    // SAFETY: libtorch's strides are never negative, so these are aligned floats of one storage,
    // which lives as long as the borrow. This crate leaves no storage partly unwritten, and writes
    // no tensor while it holds its values.
    Ok(unsafe { std::slice::from_raw_parts(tensor.data_ptr().cast(), last as usize + 1) })
}

/// A new f32 tensor on the CPU. `fill` writes every cell with the bits of a float, and hands them
/// back to show it.
pub(crate) fn filled<T: bytemuck::Pod>(
    shape: &[i64],
    fill: impl FnOnce(&mut [MaybeUninit<T>]) -> Result<&mut [T]>,
) -> Result<Tensor> {
    const { assert!(size_of::<T>() == size_of::<f32>()) };
    let tensor = Tensor::f_empty(shape, (Kind::Float, Device::Cpu))?;
    if !shape.contains(&0) {
        // SAFETY: the tensor is new and unshared, holds `numel` aligned four-byte values, and
        // outlives the slice.
        fill(unsafe { std::slice::from_raw_parts_mut(tensor.data_ptr().cast(), tensor.numel()) })?;
    }
    Ok(tensor)
}

/// A view of `range` along `dimension`.
pub(crate) fn part(tensor: &Tensor, dimension: i64, range: Range<usize>) -> Result<Tensor> {
    Ok(tensor.f_narrow(dimension, range.start as i64, range.len() as i64)?)
}
