//! The kernel for AVX-512 VNNI, on which one instruction multiplies a whole [`Step`].

use std::arch::x86_64::{
    __m512i, _MM_HINT_T1, _mm_prefetch, _mm512_dpbusd_epi32, _mm512_set1_epi32,
    _mm512_setzero_si512,
};

use super::Sums;
use crate::rust::panels::{PANELS_ABREAST, Step};

/// Six rows of four panels' sums take 24 of the 32 registers.
const ROWS: usize = 6;

#[target_feature(enable = "avx512f,avx512vnni")]
pub(super) fn panels(bytes: &[u8], steps: &[Step], sums: &mut [&mut [Sums]]) {
    let inputs = bytes.len() / sums.len();
    for (group, panels) in steps.chunks_exact(PANELS_ABREAST * inputs / 4).enumerate() {
        let tiles = bytes.chunks(ROWS * inputs).zip(sums.chunks_mut(ROWS));
        for (index, (bytes, sums)) in tiles.enumerate() {
            // Each tile fetches one of the next panels, so that no tile waits for memory.
            let ahead = panels.as_ptr_range().end.wrapping_add(index % PANELS_ABREAST * inputs / 4);
            match sums.len() {
                1 => tile::<1>(bytes, panels, ahead, sums, group),
                2 => tile::<2>(bytes, panels, ahead, sums, group),
                3 => tile::<3>(bytes, panels, ahead, sums, group),
                4 => tile::<4>(bytes, panels, ahead, sums, group),
                5 => tile::<5>(bytes, panels, ahead, sums, group),
                _ => tile::<ROWS>(bytes, panels, ahead, sums, group),
            }
        }
    }
}

/// Inlined beside its other sizes, it loses registers and a quarter of its speed.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512vnni")]
fn tile<const ROWS: usize>(
    bytes: &[u8],
    steps: &[Step],
    ahead: *const Step,
    out: &mut [&mut [Sums]],
    group: usize,
) {
    // Slices of one known length need no bounds checks.
    let (fours, length) = (bytes.as_chunks::<4>().0, steps.len() / PANELS_ABREAST);
    let (mut rows, mut panels) = ([&fours[..length]; ROWS], [&steps[..length]; PANELS_ABREAST]);
    for row in 0..ROWS {
        rows[row] = &fours[row * length..][..length];
    }
    for panel in 0..PANELS_ABREAST {
        panels[panel] = &steps[panel * length..][..length];
    }
    let mut sums = [[_mm512_setzero_si512(); PANELS_ABREAST]; ROWS];
    for step in 0..length {
        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(step).cast());
        for row in 0..ROWS {
            let four = _mm512_set1_epi32(i32::from_le_bytes(rows[row][step]));
            for panel in 0..PANELS_ABREAST {
                let weights: __m512i = bytemuck::cast(panels[panel][step]);
                sums[row][panel] = _mm512_dpbusd_epi32(sums[row][panel], four, weights);
            }
        }
    }
    for row in 0..ROWS {
        out[row].as_chunks_mut::<PANELS_ABREAST>().0[group] = bytemuck::cast(sums[row]);
    }
}
