//! Repeatable inputs and plain references for the kernels' tests.

use crate::PANEL_WIDTH;

/// A linear congruential generator.
#[derive(Default)]
pub struct Random(u32);

impl Random {
    /// `count` values spread evenly over ±`range`.
    pub fn values(&mut self, count: usize, range: f32) -> Vec<f32> {
        let next = |_| {
            self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.0.cast_signed() as f32 / i32::MAX as f32 * range
        };
        (0..count).map(next).collect()
    }

    pub fn weights(&mut self, count: usize) -> Vec<i8> {
        self.values(count, 129.0).into_iter().map(|value| value as i8).collect()
    }
}

pub fn reference_linear(input: &[f32], weights: &[i8], scales: &[f32], bias: &[f32]) -> Vec<f64> {
    let inputs = weights.len() / scales.len();
    let weight = |output: usize, k: usize| {
        let (panel, column) = (output / PANEL_WIDTH, output % PANEL_WIDTH);
        f64::from(weights[(panel * inputs + k / 2 * 2) * PANEL_WIDTH + column * 2 + k % 2])
    };
    let value = |row: &[f32], output: usize| {
        let sum: f64 = (0..inputs).map(|k| f64::from(row[k]) * weight(output, k)).sum();
        sum * f64::from(scales[output]) + f64::from(bias[output])
    };
    input.chunks(inputs).flat_map(|row| (0..scales.len()).map(move |output| value(row, output))).collect()
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (index, (&actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((f64::from(actual) - expected).abs() <= tolerance, "value {index} is {actual}, not {expected}");
    }
}
