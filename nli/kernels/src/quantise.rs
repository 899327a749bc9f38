//! Turns `f32` matrices into the 16-bit operands of a product.

use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, i16x8, i32x4};

use crate::elementwise::{ROUNDING_BIAS, load};
use crate::product::{PANEL_WIDTH, Panel, PerColumn, Step};

/// The largest magnitude of a 16-bit operand.
pub(crate) const FULL_RANGE: f32 = i16::MAX as f32;

/// Magnitudes below this count as zero, which keeps the reciprocal of a scale finite.
const NEGLIGIBLE: f32 = 1e-20;

/// The left-hand side of a product: rows of integers, each with its own scale.
#[derive(Default)]
pub(crate) struct QuantisedRows {
    values: Vec<i16>,
    scales: Vec<f32>,
    depth: usize,
}

impl QuantisedRows {
    /// Replaces the contents with `rows`, each scaled so that its largest magnitude is `limit`.
    pub fn fill<'a>(&mut self, rows: impl Iterator<Item = &'a [f32]>, limit: f32) {
        self.clear();
        for row in rows {
            let largest = largest_magnitude(row);
            self.push(row, limit / largest, largest / limit);
        }
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.scales.clear();
    }

    /// Appends `row × factor`, rounded, as a row in which 1 stands for `scale`.
    #[inline(never)]
    pub fn push(&mut self, row: &[f32], factor: f32, scale: f32) {
        self.depth = row.len();
        self.scales.push(scale);
        let start = self.values.len();
        self.values.resize(start + row.len(), 0);
        let factor = f32x4::splat(factor);
        let out: &mut [[i16; 8]] = cast_slice_mut(&mut self.values[start..]);
        for (out, values) in out.iter_mut().zip(cast_slice::<_, PerColumn>(row)) {
            *out = cast(i16x8::from_i32x8_saturate(cast(load(values).map(|half| round(half * factor)))));
        }
    }

    pub fn rows(&self, range: Range<usize>) -> &[i16] {
        &self.values[range.start * self.depth..range.end * self.depth]
    }

    pub fn scales(&self) -> &[f32] {
        &self.scales
    }

    pub fn len(&self) -> usize {
        self.scales.len()
    }
}

/// The right-hand side of a product: columns of integers, each with its own scale, padded with zeros to whole panels.
#[derive(Default)]
pub(crate) struct Panels {
    steps: Vec<Step>,
    scales: Vec<PerColumn>,
    steps_per_panel: usize,
}

impl Panels {
    /// Replaces the contents with the transpose of `rows`.
    #[inline(never)]
    pub fn fill_transposed(&mut self, rows: &QuantisedRows) {
        self.reset(rows.len().div_ceil(PANEL_WIDTH), rows.depth / 2);
        cast_slice_mut(&mut self.scales)[..rows.len()].copy_from_slice(&rows.scales);
        let steps: &mut [[[i16; 2]; PANEL_WIDTH]] = cast_slice_mut(&mut self.steps);
        for (column, row) in rows.values.chunks_exact(rows.depth).enumerate() {
            let panel = &mut steps[column / PANEL_WIDTH * self.steps_per_panel..];
            for (step, pair) in panel.iter_mut().zip(row.as_chunks().0) {
                step[column % PANEL_WIDTH] = *pair;
            }
        }
    }

    /// Replaces the contents with `columns` of `matrix` at full range, its rows padded to a multiple of eight.
    #[inline(never)]
    pub fn fill_columns(&mut self, matrix: &[f32], stride: usize, columns: Range<usize>) {
        let depth = (matrix.len() / stride).next_multiple_of(PANEL_WIDTH);
        self.reset(columns.len() / PANEL_WIDTH, depth / 2);
        let panels = self.steps.chunks_exact_mut(self.steps_per_panel).zip(&mut self.scales);
        for ((steps, scales), first) in panels.zip(columns.step_by(PANEL_WIDTH)) {
            let mut rows = matrix.chunks_exact(stride).map(|row| load(&row[first..].as_chunks().0[0]));
            let largest = rows.clone().fold([f32x4::splat(NEGLIGIBLE); 2], widest);
            *scales = cast(largest.map(|largest| largest / FULL_RANGE));
            let factors = largest.map(|largest| FULL_RANGE / largest);
            for step in steps {
                let [even, odd] = [rows.next(), rows.next()].map(Option::unwrap_or_default);
                *step = [0, 1].map(|half| pair_up(round(even[half] * factors[half]), round(odd[half] * factors[half])));
            }
        }
    }

    fn reset(&mut self, panels: usize, steps_per_panel: usize) {
        self.steps_per_panel = steps_per_panel;
        self.steps.clear();
        self.steps.resize(panels * steps_per_panel, Step::default());
        self.scales.clear();
        self.scales.resize(panels, PerColumn::default());
    }

    pub fn panel(&self, index: usize) -> Panel<'_> {
        let steps = &self.steps[index * self.steps_per_panel..][..self.steps_per_panel];
        Panel { steps, scales: &self.scales[index], bias: &[0.0; PANEL_WIDTH] }
    }

    pub fn len(&self) -> usize {
        self.scales.len()
    }
}

#[inline(never)]
fn largest_magnitude(row: &[f32]) -> f32 {
    // Magnitudes are ordered as their bits are, and engines compare integers in fewer instructions.
    let bits = cast_slice::<_, i32>(row).iter().map(|bits| bits & i32::MAX);
    cast(bits.fold(cast(NEGLIGIBLE), i32::max))
}

fn widest(so_far: [f32x4; 2], values: [f32x4; 2]) -> [f32x4; 2] {
    [so_far[0].fast_max(values[0].abs()), so_far[1].fast_max(values[1].abs())]
}

/// Rounds to the nearest integer in two instructions; WebAssembly's own conversion saturates, which takes many on x86-64.
fn round(values: f32x4) -> i32x4 {
    cast::<_, i32x4>(values + ROUNDING_BIAS) - i32x4::splat(ROUNDING_BIAS.to_bits().cast_signed())
}

fn pair_up(even: i32x4, odd: i32x4) -> i16x8 {
    cast((even & i32x4::splat(0xffff)) | (odd << 16))
}
