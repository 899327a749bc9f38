//! The integer matrix product that linear layers and attention share.

use std::ops::Range;

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use crate::quantise::QuantisedRows;

/// Output columns computed together: two vectors of four sums.
pub const PANEL_WIDTH: usize = 8;

/// Rows computed together. Eight sums and six operands fill the registers that V8 has on x86-64.
pub(crate) const TILE_ROWS: usize = 4;

/// Two consecutive entries of each of a panel's columns, column by column.
pub(crate) type Step = [i16x8; 2];

/// One value for each of a panel's columns.
pub(crate) type PerColumn = [f32; PANEL_WIDTH];

/// Eight columns of a right-hand matrix.
#[derive(Clone, Copy)]
pub(crate) struct Panel<'a> {
    pub steps: &'a [Step],
    pub scales: &'a PerColumn,
    pub bias: &'a PerColumn,
}

/// Writes `left[rows] × panel + bias` to the first eight values of each `stride` of `out`.
// Engines optimise a function only between calls, so the hot loop must not be inlined into a long-running caller.
#[inline(never)]
pub(crate) fn multiply(left: &QuantisedRows, rows: Range<usize>, panel: Panel, out: &mut [f32], stride: usize) {
    let mut row = rows.start;
    while row < rows.end {
        let out = &mut out[(row - rows.start) * stride..];
        row += match rows.end - row {
            1 => tile::<1>(left, row, panel, out, stride),
            2 => tile::<2>(left, row, panel, out, stride),
            3 => tile::<3>(left, row, panel, out, stride),
            _ => tile::<TILE_ROWS>(left, row, panel, out, stride),
        };
    }
}

/// Computes `ROWS` rows from `first` on, and returns how many that was.
#[inline(always)]
fn tile<const ROWS: usize>(left: &QuantisedRows, first: usize, panel: Panel, out: &mut [f32], stride: usize) -> usize {
    let sums = sum_products::<ROWS>(left.rows(first..first + ROWS), panel.steps);
    let row_scales = &left.scales()[first..first + ROWS];
    let scales: [f32x4; 2] = cast(*panel.scales);
    let bias: [f32x4; 2] = cast(*panel.bias);
    for row in 0..ROWS {
        let row_scale = f32x4::splat(row_scales[row]);
        let half = |half: usize| sums[row][half].round_float() * row_scale * scales[half] + bias[half];
        out[row * stride..][..PANEL_WIDTH].copy_from_slice(&cast::<_, PerColumn>([half(0), half(1)]));
    }
    ROWS
}

/// The inner loop. It advances pointers, so that a step has no bounds check or index arithmetic.
#[inline(always)]
#[allow(unsafe_code)]
fn sum_products<const ROWS: usize>(left: &[i16], steps: &[Step]) -> [[i32x4; 2]; ROWS] {
    let depth = steps.len() * 2;
    assert_eq!(left.len(), ROWS * depth);
    let mut cursors: [*const i32; ROWS] = std::array::from_fn(|row| left[row * depth..].as_ptr().cast());
    let mut sums = [[i32x4::ZERO; 2]; ROWS];
    for &[low, high] in steps {
        for (cursor, sums) in cursors.iter_mut().zip(&mut sums) {
            // SAFETY: a cursor starts at a row of `2 * steps.len()` values (asserted above) and passes two a step.
            let pair: i16x8 = cast(i32x4::splat(unsafe { cursor.read_unaligned() }));
            *cursor = cursor.wrapping_add(1);
            sums[0] += pair.dot(low);
            sums[1] += pair.dot(high);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn sums_are_exact_for_every_tile_height_and_depth() {
        fn check<const ROWS: usize>(random: &mut Random, depth: usize) {
            let left: Vec<i16> = random.values(ROWS * depth, 32767.0).iter().map(|&v| v as i16).collect();
            let right: Vec<i16> = random.values(depth * PANEL_WIDTH, 127.0).iter().map(|&v| v as i16).collect();
            let steps: Vec<Step> = right.as_chunks::<16>().0.iter().map(|&step| cast(step)).collect();
            for (row, sums) in sum_products::<ROWS>(&left, &steps).into_iter().enumerate() {
                let term = |column: usize, k: usize| {
                    i32::from(left[row * depth + k]) * i32::from(right[k / 2 * 16 + column * 2 + k % 2])
                };
                let expected = std::array::from_fn(|column| (0..depth).map(|k| term(column, k)).sum());
                assert_eq!(cast::<_, [i32; PANEL_WIDTH]>(sums), expected);
            }
        }
        let mut random = Random::default();
        for depth in [0, 2, 6, 34, 386] {
            check::<1>(&mut random, depth);
            check::<2>(&mut random, depth);
            check::<3>(&mut random, depth);
            check::<4>(&mut random, depth);
        }
    }
}
