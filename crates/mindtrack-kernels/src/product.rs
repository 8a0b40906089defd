//! A few rows times a matrix in panels.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use crate::{LANES, Vector};

/// As many rows of one panel's sums as fit AVX2's registers.
pub const MOST_ROWS: usize = 6;
/// As many panels as AVX-512 multiplies at once.
pub(crate) const MOST_PANELS: usize = 4;

/// Writes `left[row] · panel` to `out[row × stride + the panel's index]`.
///
/// The panels have one length, and only so much of each left row is read. Each sum runs in the
/// order of its panel, so it does not depend on the other rows or panels.
///
/// # Panics
///
/// Unless there are 1 to [`MOST_ROWS`] rows, and they and `out` are long enough.
pub fn product<'a>(
    left: &[&[f32]],
    mut panels: impl Iterator<Item = &'a [Vector]>,
    out: &mut [Vector],
    stride: usize,
) {
    for first in (0..).step_by(MOST_PANELS) {
        let mut group: [&[Vector]; MOST_PANELS] = Default::default();
        let count = group.iter_mut().zip(&mut panels).map(|(slot, panel)| *slot = panel).count();
        if count == 0 {
            break;
        }
        tiles(left, &group[..count], &mut out[first..], stride);
    }
}

#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
fn tiles(left: &[&[f32]], panels: &[&[Vector]], out: &mut [Vector], stride: usize) {
    // Without the instruction, a fused multiply-add is a slow call.
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    const IS_WIDE: bool = target_cfg_f!(target_feature = "avx512f");
    let mut done = 0;
    while done < panels.len() {
        let (panels, out) = (&panels[done..], &mut out[done..]);
        done += match panels.len() {
            MOST_PANELS if IS_WIDE => by_rows::<MOST_PANELS, FUSED>(left, panels, out, stride),
            2.. if IS_WIDE => by_rows::<2, FUSED>(left, panels, out, stride),
            _ => by_rows::<1, FUSED>(left, panels, out, stride),
        };
    }
}

/// Multiplies by the first `PANELS` panels, and returns that number.
#[inline(always)]
fn by_rows<const PANELS: usize, const FUSED: bool>(
    left: &[&[f32]],
    panels: &[&[Vector]],
    out: &mut [Vector],
    stride: usize,
) -> usize {
    match left.len() {
        1 => tile::<1, PANELS, FUSED>(left, panels, out, stride),
        2 => tile::<2, PANELS, FUSED>(left, panels, out, stride),
        3 => tile::<3, PANELS, FUSED>(left, panels, out, stride),
        4 => tile::<4, PANELS, FUSED>(left, panels, out, stride),
        5 => tile::<5, PANELS, FUSED>(left, panels, out, stride),
        rows => {
            assert_eq!(rows, MOST_ROWS);
            tile::<MOST_ROWS, PANELS, FUSED>(left, panels, out, stride);
        }
    }
    PANELS
}

#[inline(always)]
fn tile<const ROWS: usize, const PANELS: usize, const FUSED: bool>(
    rows: &[&[f32]],
    panels: &[&[Vector]],
    out: &mut [Vector],
    stride: usize,
) {
    // Slices of one known length need no bounds checks.
    let length = panels[0].len();
    let (mut left, mut right) = ([&rows[0][..length]; ROWS], [panels[0]; PANELS]);
    for row in 0..ROWS {
        left[row] = &rows[row][..length];
    }
    for panel in 0..PANELS {
        right[panel] = &panels[panel][..length];
    }
    let mut sums = [[Vector::ZEROS; PANELS]; ROWS];
    for step in 0..length {
        for row in 0..ROWS {
            for panel in 0..PANELS {
                sums[row][panel] =
                    scaled_add::<FUSED>(sums[row][panel], left[row][step], right[panel][step]);
            }
        }
    }
    for row in 0..ROWS {
        out[row * stride..][..PANELS].copy_from_slice(&sums[row]);
    }
}

#[inline(always)]
fn scaled_add<const FUSED: bool>(mut sums: Vector, factor: f32, vector: Vector) -> Vector {
    for lane in 0..LANES {
        let (number, sum) = (vector.0[lane], sums.0[lane]);
        sums.0[lane] = if FUSED { factor.mul_add(number, sum) } else { factor * number + sum };
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_the_plain_product_for_any_number_of_rows_and_panels() {
        let (length, stride) = (37, 9);
        let scattered = |at: usize| (at as f64).powi(2).sin() as f32;
        let vector = |at: usize| Vector(std::array::from_fn(|lane| scattered(at * LANES + lane)));
        for (rows, panels) in (1..=MOST_ROWS).flat_map(|rows| (1..stride).map(move |n| (rows, n))) {
            let left = Vec::from_iter((0..rows * 40).map(scattered));
            let left = Vec::from_iter(left.chunks(40));
            let right = Vec::from_iter((0..panels * length).map(vector));
            let mut out = vec![Vector::ZEROS; rows * stride];
            product(&left, right.chunks(length), &mut out, stride);
            for (row, sums) in left.iter().zip(out.chunks(stride)) {
                for (column, sum) in Vector::flatten(&sums[..panels]).iter().enumerate() {
                    let panel = &right[column / LANES * length..][..length];
                    let terms = row.iter().zip(panel).map(|(a, b)| a * b.0[column % LANES]);
                    assert!((sum - terms.sum::<f32>()).abs() < 1e-5);
                }
            }
        }
    }
}
