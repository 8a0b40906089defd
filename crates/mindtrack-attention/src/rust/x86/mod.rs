//! The product of bytes and [`Panels`] on x86-64, which reads them as they lie in the cache.
#![allow(unsafe_code)]

mod avx2;
mod vnni;

use rayon::prelude::*;

use super::panels::{COLUMNS, PANELS_ABREAST, Panels, Step};

/// Enough work for a thread, even for one short sentence.
const PANELS_A_TASK: usize = 3 * PANELS_ABREAST;

type Sums = [i32; COLUMNS];

/// Takes `bytes [tokens, inputs]` and some panels, and writes each token's sums for those.
type Multiply = unsafe fn(&[u8], &[Step], &mut [&mut [Sums]]);

/// A kernel whose instructions this processor has.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Multiply);

impl Kernel {
    /// From the fastest to the slowest.
    pub fn available() -> impl Iterator<Item = Self> {
        let has_vnni =
            is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni");
        let has_avx2 = is_x86_feature_detected!("avx2");
        has_vnni
            .then_some(Self(vnni::panels))
            .into_iter()
            .chain(has_avx2.then_some(Self(avx2::panels)))
    }

    /// `bytes [tokens, inputs]` to `sums [tokens, columns]`.
    pub fn multiply(self, bytes: &[u8], Panels { inputs, steps }: &Panels, sums: &mut [i32]) {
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
        let run = |(steps, mut rows): (_, Vec<_>)| unsafe { self.0(bytes, steps, &mut rows) };
        tasks.into_par_iter().for_each(run);
    }
}
