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

/// A contiguous f32 tensor on the CPU of which there is no view or clone. A `&mut Tensor` does not
/// promise that, as any `&Tensor` can be cloned without its storage.
pub(crate) struct Unshared(Tensor);

impl Unshared {
    pub fn values_mut(&mut self) -> &mut [f32] {
        match self.0.numel() {
            0 => &mut [],
            // SAFETY: only `filled` makes this type, with every value written, and it never lends
            // the tensor. So nothing else reaches the storage while `self` is borrowed.
            length => unsafe { std::slice::from_raw_parts_mut(self.0.data_ptr().cast(), length) },
        }
    }

    pub fn into_tensor(self) -> Tensor {
        self.0
    }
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
/// back to show it. Any other slice is an error.
pub(crate) fn filled<T: bytemuck::Pod>(
    shape: &[i64],
    fill: impl FnOnce(&mut [MaybeUninit<T>]) -> Result<&mut [T]>,
) -> Result<Unshared> {
    const { assert!(size_of::<T>() == size_of::<f32>()) };
    let tensor = Tensor::f_empty(shape, (Kind::Float, Device::Cpu))?;
    if !shape.contains(&0) {
        let (start, length) = (tensor.data_ptr(), tensor.numel());
        // SAFETY: the tensor is new and unshared, holds `length` aligned four-byte values, and
        // outlives the slice.
        let written = fill(unsafe { std::slice::from_raw_parts_mut(start.cast(), length) })?;
        if (written.as_mut_ptr().cast(), written.len()) != (start, length) {
            return Err(Error::Call("a new tensor was left partly unwritten"));
        }
    }
    Ok(Unshared(tensor))
}

/// A view of `range` along `dimension`.
pub(crate) fn part(tensor: &Tensor, dimension: i64, range: Range<usize>) -> Result<Tensor> {
    Ok(tensor.f_narrow(dimension, range.start as i64, range.len() as i64)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tensor_is_made_only_if_every_cell_was_written() {
        let write = |count: usize| {
            filled(&[2, 2], |cells| Ok(cells[..count].write_copy_of_slice(&[1.0_f32; 4][..count])))
        };
        assert!(write(3).is_err());
        assert!(filled(&[2, 2], |_| Ok(vec![1.0_f32; 4].leak())).is_err());

        let mut whole = write(4).unwrap();
        whole.values_mut()[3] = 2.0;
        assert_eq!(values(&whole.into_tensor()).unwrap(), [1.0, 1.0, 1.0, 2.0]);
    }
}
