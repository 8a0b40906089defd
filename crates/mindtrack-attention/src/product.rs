//! Products of stacked f32 matrices.
//!
//! On the CPU they are rten-gemm's. libtorch's go through MKL, which for matrices this small, or on
//! processors that are not Intel's, is several times slower.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions};
use tch::Tensor;

use crate::error::{Error, Result};
use crate::tensor::{Unshared, filled, stack_of_matrices};

thread_local! {
    static GEMM: GemmExecutor = GemmExecutor::new();
}

/// `[N, rows, depth]` times `[N, depth, columns]`.
pub(crate) fn product(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    if left.device().is_cuda() {
        return Ok(left.f_bmm(right)?);
    }
    cpu_product(left, right).map(Unshared::into_tensor)
}

/// The same, for tensors on the CPU.
pub(crate) fn cpu_product(left: &Tensor, right: &Tensor) -> Result<Unshared> {
    let ((count, rows, _), (_, _, columns)) = (left.size3()?, right.size3()?);
    let (left, right) = (stack_of_matrices(left)?, stack_of_matrices(right)?);
    let lefts = (0..count as usize).map(|index| left.slice(index));
    // A lone row takes another kernel unless it is packed, and would round differently in a block.
    let pack = |row| GEMM.with(|gemm| gemm.prepack_a(row));
    let packed: Vec<_> = lefts.clone().filter(|_| rows == 1).map(pack).collect();
    let lefts: Vec<_> = match rows {
        1 => packed.iter().map(GemmInputA::Packed).collect(),
        _ => lefts.map(GemmInputA::Unpacked).collect(),
    };
    let rights: Vec<_> =
        (0..count as usize).map(|index| GemmInputB::Unpacked(right.slice(index))).collect();
    filled(&[count, rows, columns], |cells| {
        GEMM.with(|gemm| {
            gemm.batched_gemm_uninit(cells, &lefts, &rights, GemmUninitOptions::default())
        })
        .map_err(|_| Error::Call("a product's sizes do not match"))
    })
}

#[cfg(test)]
mod tests {
    use tch::{Device, Kind};

    use super::*;

    #[test]
    fn is_libtorchs_product_whatever_the_strides() {
        tch::manual_seed(1);
        let random = |shape: [i64; 3]| Tensor::randn(shape, (Kind::Float, Device::Cpu));
        for rows in [1, 7, 70] {
            let (left, right) =
                (random([rows, 3, 300]).transpose(0, 1), random([3, 400, 50]).narrow(1, 9, 300));
            for right in [right.transpose(1, 2).contiguous().transpose(1, 2), right] {
                assert!(product(&left, &right).unwrap().allclose(
                    &left.bmm(&right),
                    1e-4,
                    1e-4,
                    false
                ));
            }
        }
    }
}
