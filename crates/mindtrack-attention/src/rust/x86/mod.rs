//! The product of bytes and [`Panels`] on x86-64, which reads them as they lie in the cache.
#![allow(unsafe_code)]

mod avx2;
mod vnni;

use rayon::prelude::*;

use super::panels::{COLUMNS, PANELS_ABREAST, Panels, Step};
use crate::error::Result;

/// Enough work for a thread, even for one short sentence.
const PANELS_A_TASK: usize = 3 * PANELS_ABREAST;

type Sums = [i32; COLUMNS];

/// Takes `bytes [tokens, inputs]` and some panels, and writes each token's sums for those.
type Multiply = unsafe fn(&[u8], &[Step], &mut [&mut [Sums]]);

/// A kernel whose instructions this processor has.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Multiply);

impl Kernel {
    /// From the fastest to the slowest. All give exactly the same sums.
    pub fn available() -> impl Iterator<Item = Self> {
        let has_vnni =
            is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni");
        let kernels: [(bool, Multiply); 3] = [
            (has_vnni, vnni::panels),
            (is_x86_feature_detected!("avx2"), avx2::panels),
            (true, plain),
        ];
        kernels.into_iter().filter_map(|(is_usable, kernel)| is_usable.then_some(Self(kernel)))
    }
}

pub(super) struct Weights {
    pub kernel: Kernel,
    pub panels: Panels,
}

impl Weights {
    pub fn new(panels: Panels) -> Self {
        Self { kernel: Kernel::available().next().unwrap_or(Kernel(plain)), panels }
    }

    /// `bytes [tokens, inputs]` to `sums [tokens, columns]`.
    pub fn multiply(&self, bytes: &[u8], sums: &mut [i32]) -> Result<()> {
        let Panels { inputs, steps } = &self.panels;
        let tokens = bytes.len() / inputs;
        let tasks = steps.chunks(PANELS_A_TASK * inputs / 4);
        let mut tasks: Vec<_> = tasks.map(|steps| (steps, Vec::with_capacity(tokens))).collect();
        for row in sums.as_chunks_mut().0.chunks_exact_mut(steps.len() / (inputs / 4)) {
            tasks
                .iter_mut()
                .zip(row.chunks_mut(PANELS_A_TASK))
                .for_each(|(task, part)| task.1.push(part));
        }
        // SAFETY: `available` found the instructions, and the kernels ask for nothing else.
        let run =
            |(steps, mut rows): (_, Vec<_>)| unsafe { self.kernel.0(bytes, steps, &mut rows) };
        tasks.into_par_iter().for_each(run);
        Ok(())
    }
}

/// For a processor without AVX2, on which f32 is the default.
fn plain(bytes: &[u8], steps: &[Step], sums: &mut [&mut [Sums]]) {
    let length = bytes.len() / sums.len() / 4;
    for (fours, sums) in bytes.as_chunks::<4>().0.chunks(length).zip(sums) {
        for (panel, sums) in steps.chunks(length).zip(sums.iter_mut()) {
            *sums = std::array::from_fn(|column| {
                let weights = panel.iter().flat_map(|step| step.0[column]);
                let pairs = fours.as_flattened().iter().zip(weights);
                pairs.map(|(&byte, weight)| i32::from(byte) * i32::from(weight)).sum()
            });
        }
    }
}
