//! The kernel for AVX2, with most sums in 16 bits.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T1, _mm_prefetch, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_set1_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
};

use super::Sums;
use crate::rust::panels::{RUN, Step};

/// Four rows' sums, 16-bit and 32-bit, are about what the registers hold.
const ROWS: usize = 4;

#[target_feature(enable = "avx2")]
pub(super) fn panels(bytes: &[u8], steps: &[Step], sums: &mut [&mut [Sums]]) {
    let inputs = bytes.len() / sums.len();
    for (column, panel) in steps.chunks_exact(inputs / 4).enumerate() {
        let tiles = bytes.chunks(ROWS * inputs).zip(sums.chunks_mut(ROWS));
        for (index, (bytes, sums)) in tiles.enumerate() {
            // Each tile fetches a quarter of the next panel, so that no tile waits for memory.
            let ahead = panel.as_ptr_range().end.wrapping_add(index % 4 * panel.len() / 4);
            match sums.len() {
                1 => tile::<1>(bytes, panel, ahead, sums, column),
                2 => tile::<2>(bytes, panel, ahead, sums, column),
                3 => tile::<3>(bytes, panel, ahead, sums, column),
                _ => tile::<ROWS>(bytes, panel, ahead, sums, column),
            }
        }
    }
}

#[target_feature(enable = "avx2")]
fn tile<const ROWS: usize>(
    bytes: &[u8],
    panel: &[Step],
    ahead: *const Step,
    out: &mut [&mut [Sums]],
    column: usize,
) {
    let runs = panel.as_chunks::<RUN>().0;
    let fours = bytes.as_chunks::<4>().0.as_chunks::<RUN>().0;
    let mut rows = [&fours[..runs.len()]; ROWS];
    for row in 0..ROWS {
        rows[row] = &fours[row * runs.len()..][..runs.len()];
    }
    let mut wide = [[_mm256_setzero_si256(); 2]; ROWS];
    for (at, run) in runs.iter().enumerate() {
        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(2 * at).cast());
        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(2 * at + 1).cast());
        let mut narrow = [[_mm256_setzero_si256(); 2]; ROWS];
        for step in 0..RUN {
            let weights: [__m256i; 2] = bytemuck::cast(run[step]);
            for row in 0..ROWS {
                let four = _mm256_set1_epi32(i32::from_le_bytes(rows[row][at][step]));
                for half in 0..2 {
                    let products = _mm256_maddubs_epi16(four, weights[half]);
                    narrow[row][half] = _mm256_add_epi16(narrow[row][half], products);
                }
            }
        }
        for row in 0..ROWS {
            for half in 0..2 {
                let widened = _mm256_madd_epi16(narrow[row][half], _mm256_set1_epi16(1));
                wide[row][half] = _mm256_add_epi32(wide[row][half], widened);
            }
        }
    }
    for row in 0..ROWS {
        out[row][column] = bytemuck::cast(wide[row]);
    }
}
