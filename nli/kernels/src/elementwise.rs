//! Layer normalisation, GELU and the exponentials of softmax.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, i32x4};

use crate::product::PerColumn;

/// 1.5 × 2²³. Adding it to a small number leaves the nearest integer in the low bits of the sum.
pub(crate) const ROUNDING_BIAS: f32 = 12_582_912.0;

/// The parameters of a layer normalisation.
#[derive(Clone, Copy)]
pub struct Norm<'a> {
    /// The factor for each column.
    pub gain: &'a [f32],
    /// The offset for each column.
    pub bias: &'a [f32],
    /// Added to the variance.
    pub epsilon: f32,
}

impl Norm<'_> {
    /// Normalises each row of `rows` in place.
    pub fn apply(&self, rows: &mut [f32]) {
        rows.chunks_exact_mut(self.gain.len()).for_each(|row| self.normalise(row));
    }

    /// Adds `residual` to `rows` and normalises each row in place.
    pub fn apply_to_sum(&self, rows: &mut [f32], residual: &[f32]) {
        assert_eq!(rows.len(), residual.len());
        let width = self.gain.len();
        for (row, residual) in rows.chunks_exact_mut(width).zip(residual.chunks_exact(width)) {
            row.iter_mut().zip(residual).for_each(|(value, residual)| *value += residual);
            self.normalise(row);
        }
    }

    #[inline(never)]
    fn normalise(&self, row: &mut [f32]) {
        let width = row.len() as f32;
        let mean = sum_of(row, |values| values) / width;
        let variance = sum_of(row, |values| (values - mean) * (values - mean)) / width;
        let factor = 1.0 / (variance + self.epsilon).sqrt();
        for ((value, gain), bias) in row.iter_mut().zip(self.gain).zip(self.bias) {
            *value = (*value - mean) * factor * gain + bias;
        }
    }
}

/// Applies GELU in place, to within 10⁻⁵.
#[inline(never)]
pub fn gelu(values: &mut [f32]) {
    /// erfc(x/√2) ≈ p(x)⁻¹⁶: formula 7.1.28 of Abramowitz and Stegun, with the √2 folded in.
    const TAIL: [f32; 7] = [1.0, 4.986_735e-2, 2.114_100_6e-2, 3.277_626_3e-3, 3.800_36e-5, 4.889_06e-5, 5.383e-6];
    /// The tail is nothing beyond this, and its sixteenth power would overflow.
    const TAIL_END: f32 = 8.0;
    update(values, |x| {
        let magnitude = x.abs().fast_min(f32x4::splat(TAIL_END));
        let power = (0..4).fold(polynomial(&TAIL, magnitude), |power, _| power * power);
        x.fast_max(f32x4::ZERO) - magnitude * 0.5 / power
    });
}

/// Replaces each score with `exp(sharpness × (score − highest))`, and returns the sum.
#[inline(never)]
pub(crate) fn exponentiate(scores: &mut [f32], sharpness: f32) -> f32 {
    let [low, high] = cast_slice(scores)
        .iter()
        .map(load)
        .fold([f32x4::splat(f32::MIN); 2], |[low, high], next| [low.fast_max(next[0]), high.fast_max(next[1])]);
    let highest = f32x4::splat(low.fast_max(high).fast_reduce_max());
    let factor = f32x4::splat(sharpness * std::f32::consts::LOG2_E);
    let mut sum = f32x4::ZERO;
    update(scores, |score| {
        let weight = exp2((score - highest) * factor);
        sum += weight;
        weight
    });
    sum.reduce_add()
}

/// 2ˣ for x ≤ 0, to a relative error of 10⁻⁴.
#[inline(always)]
fn exp2(x: f32x4) -> f32x4 {
    /// The Taylor series of 2ˣ, used on ±½.
    const SERIES: [f32; 5] = [1.0, std::f32::consts::LN_2, 0.240_226_5, 0.055_504_11, 0.009_618_129];
    /// Far below the resolution of an attention weight, and far above the slow subnormal numbers.
    const FLOOR: f32 = -60.0;
    const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let x = x.fast_max(f32x4::splat(FLOOR));
    let biased = x + ROUNDING_BIAS;
    let fraction = polynomial(&SERIES, x - (biased - ROUNDING_BIAS));
    cast(cast::<_, i32x4>(fraction) + (cast::<_, i32x4>(biased) << MANTISSA_BITS))
}

#[inline(always)]
fn polynomial<const TERMS: usize>(coefficients: &[f32; TERMS], x: f32x4) -> f32x4 {
    let highest = f32x4::splat(coefficients[TERMS - 1]);
    coefficients[..TERMS - 1].iter().rev().fold(highest, |sum, &coefficient| sum * x + coefficient)
}

#[inline(always)]
pub(crate) fn load(values: &PerColumn) -> [f32x4; 2] {
    cast(*values)
}

#[inline(always)]
fn update(values: &mut [f32], mut function: impl FnMut(f32x4) -> f32x4) {
    for values in cast_slice_mut::<_, PerColumn>(values) {
        let [low, high] = load(values);
        *values = cast([function(low), function(high)]);
    }
}

#[inline(always)]
fn sum_of(values: &[f32], term: impl Fn(f32x4) -> f32x4) -> f32 {
    let [low, high] = cast_slice(values)
        .iter()
        .map(load)
        .fold([f32x4::ZERO; 2], |[low, high], next| [low + term(next[0]), high + term(next[1])]);
    (low + high).reduce_add()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Random, assert_close};

    /// x·Φ(x), by the midpoint rule.
    fn reference_gelu(x: f32) -> f64 {
        const SLICES: u32 = 2000;
        let step = f64::from(x.clamp(-9.0, 9.0)) / f64::from(SLICES);
        let area: f64 = (0..SLICES).map(|i| (-((f64::from(i) + 0.5) * step).powi(2) / 2.0).exp() * step).sum();
        f64::from(x) * (0.5 + area / std::f64::consts::TAU.sqrt())
    }

    #[test]
    fn gelu_follows_the_normal_distribution() {
        let mut values: Vec<f32> = (-200..200).map(|i| i as f32 / 16.0).collect();
        let expected: Vec<f64> = values.iter().map(|&x| reference_gelu(x)).collect();
        gelu(&mut values);
        assert_close(&values, &expected, 1e-5);
    }

    #[test]
    fn gelu_is_finite_at_the_extremes() {
        let mut values = [f32::MAX, f32::MIN, 1e10, -1e10, 0.0, -0.0, f32::MIN_POSITIVE, 1e-45];
        gelu(&mut values);
        assert_close(&values, &[f32::MAX.into(), 0.0, 1e10, 0.0, 0.0, 0.0, 0.0, 0.0], 1e-9);
    }

    #[test]
    fn exponentials_match_the_standard_library() {
        for range in [0.0, 1.0, 40.0, 1e30] {
            let mut scores = Random::default().values(104, range);
            scores[5] = f32::NEG_INFINITY;
            let highest = scores.iter().copied().fold(f32::MIN, f32::max);
            let expected: Vec<f64> = scores.iter().map(|&score| (f64::from(score - highest) * 0.3).exp()).collect();
            let sum = exponentiate(&mut scores, 0.3);
            assert_close(&scores, &expected, 1e-4);
            assert_close(&[sum], &[expected.iter().sum()], 1e-4 * f64::from(sum));
        }
    }

    #[test]
    fn normalisation_matches_its_definition() {
        let mut random = Random::default();
        for (width, range) in [(8, 1.0), (24, 1e12), (384, 30.0), (40, 0.0)] {
            let (gain, bias) = (random.values(width, 2.0), random.values(width, 1.0));
            let (mut rows, residual) = (random.values(3 * width, range), random.values(3 * width, range));
            let sums: Vec<f64> = rows.iter().zip(&residual).map(|(a, b)| f64::from(a + b)).collect();
            let mut expected = Vec::new();
            for row in sums.chunks(width) {
                let mean = row.iter().sum::<f64>() / width as f64;
                let deviation = (row.iter().map(|v| (v - mean).powi(2)).sum::<f64>() / width as f64 + 1e-7).sqrt();
                expected.extend((0..width).map(|i| (row[i] - mean) / deviation * gain[i] as f64 + bias[i] as f64));
            }
            Norm { gain: &gain, bias: &bias, epsilon: 1e-7 }.apply_to_sum(&mut rows, &residual);
            assert_close(&rows, &expected, 1e-4);
        }
    }
}
