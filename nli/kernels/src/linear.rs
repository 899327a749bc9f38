//! A linear layer with 8-bit weights.

use bytemuck::cast;
use wide::{i8x16, i16x16};

use crate::product::{PANEL_WIDTH, Panel, PerColumn, Step, TILE_ROWS, multiply};
use crate::quantise::{FULL_RANGE, QuantisedRows};

/// Input values quantised at a time: 256 KiB, so that they stay in the second-level cache while the weights pass.
const BLOCK_VALUES: usize = 128 * 1024;

/// Two consecutive weights of each of eight outputs.
type NarrowStep = [i8; 2 * PANEL_WIDTH];

/// `input × weights + bias`, on weights borrowed from a model pack.
#[derive(Clone, Copy)]
pub struct Linear<'a> {
    steps: &'a [NarrowStep],
    scales: &'a [PerColumn],
    bias: &'a [PerColumn],
}

impl<'a> Linear<'a> {
    /// Takes a scale and a bias for each output, and weights ordered by panel of eight outputs, then pair of inputs,
    /// then output.
    pub fn new(weights: &'a [i8], scales: &'a [f32], bias: &'a [f32]) -> Self {
        assert!(scales.len() == bias.len() && weights.len().is_multiple_of(scales.len() * PANEL_WIDTH));
        let [scales, bias] = [scales, bias].map(bytemuck::cast_slice);
        Self { steps: bytemuck::cast_slice(weights), scales, bias }
    }

    /// The width of an input row.
    pub fn inputs(&self) -> usize {
        self.steps.len() / self.scales.len() * 2
    }

    /// The width of an output row.
    pub fn outputs(&self) -> usize {
        self.scales.len() * PANEL_WIDTH
    }

    /// Writes a row of `output` for each row of `input`.
    pub fn apply(&self, input: &[f32], output: &mut [f32]) {
        let (inputs, outputs) = (self.inputs(), self.outputs());
        assert_eq!(input.len() / inputs * outputs, output.len());
        let blocks = input.len().div_ceil(BLOCK_VALUES).max(1);
        let block_rows = (input.len() / inputs).div_ceil(blocks).max(1).next_multiple_of(TILE_ROWS);
        let mut rows = QuantisedRows::default();
        let mut steps = vec![Step::default(); inputs / 2];
        for (input, output) in input.chunks(block_rows * inputs).zip(output.chunks_mut(block_rows * outputs)) {
            rows.fill(input.chunks_exact(inputs), self.input_limit());
            for (index, narrow) in self.steps.chunks_exact(steps.len()).enumerate() {
                widen(narrow, &mut steps);
                let panel = Panel { steps: &steps, scales: &self.scales[index], bias: &self.bias[index] };
                multiply(&rows, 0..rows.len(), panel, &mut output[index * PANEL_WIDTH..], outputs);
            }
        }
    }

    /// The largest quantised input for which no sum can overflow, whatever the weights.
    fn input_limit(&self) -> f32 {
        let heaviest_column = self.inputs() * usize::from(i8::MIN.unsigned_abs());
        ((i32::MAX as usize / heaviest_column) as f32).min(FULL_RANGE)
    }
}

#[inline(never)]
fn widen(narrow: &[NarrowStep], wide: &mut [Step]) {
    const STEPS_AT_ONCE: usize = PANEL_WIDTH / 2;
    for (wide, narrow) in wide.as_chunks_mut::<STEPS_AT_ONCE>().0.iter_mut().zip(narrow.as_chunks().0) {
        *wide = narrow.map(|step| cast(i16x16::from(i8x16::from_array(step))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Random, assert_close, reference_linear};

    fn check(input: &[f32], weights: &[i8], scales: &[f32], bias: &[f32]) {
        let expected = reference_linear(input, weights, scales, bias);
        let mut output = vec![f32::NAN; expected.len()];
        Linear::new(weights, scales, bias).apply(input, &mut output);
        let largest = expected.iter().fold(0.0, |largest, value| value.abs().max(largest));
        assert_close(&output, &expected, 3e-4 * largest);
    }

    #[test]
    fn matches_the_reference_on_odd_shapes() {
        let mut random = Random::default();
        for (rows, inputs, outputs) in [(0, 8, 8), (1, 8, 8), (2, 24, 40), (7, 384, 24), (13, 40, 8), (91, 1536, 16)] {
            let (input, weights) = (random.values(rows * inputs, 5.0), random.weights(inputs * outputs));
            check(&input, &weights, &random.values(outputs, 0.01), &random.values(outputs, 1.0));
        }
    }

    #[test]
    fn the_heaviest_weights_and_inputs_do_not_overflow() {
        for inputs in [8, 512, 520, 1536, 4096] {
            for (value, weight) in [(1.0, i8::MAX), (-1.0, i8::MIN), (3e20, i8::MIN), (1e-15, i8::MAX)] {
                check(&vec![value; 5 * inputs], &vec![weight; 8 * inputs], &[1.0; 8], &[0.0; 8]);
            }
        }
    }

    #[test]
    fn a_row_of_zeros_gives_the_bias() {
        check(&[0.0; 16], &Random::default().weights(16 * 8), &[1.0; 8], &[0.25; 8]);
    }
}
