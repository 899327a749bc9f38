//! What the cascade needs from a multilingual sentence encoder.

use super::{Languages, Pending};
use crate::base::Span;

/// A model that gives texts and words that mean the same, in any of its languages, vectors that point the same way.
///
/// An error is a reason, fit for a result, why it cannot be used.
pub trait Encoder {
    /// Reads one text.
    fn encode<'a>(&'a self, text: &'a str) -> Pending<'a, Result<Encoded, String>>;
    /// The languages that it reads.
    fn languages(&self) -> Pending<'_, Result<Languages, String>>;
}

/// What an encoder makes of a text.
pub struct Encoded {
    /// The meaning of the whole.
    pub whole: Vector,
    /// Each token's place in the text, and its meaning there.
    pub tokens: Vec<(Span, Vector)>,
}

impl Encoded {
    /// Takes a row of `values` for the whole, then one for each span.
    pub fn new(spans: &[Span], values: &[f32]) -> Self {
        let mut rows = values.chunks_exact((values.len() / (spans.len() + 1)).max(1)).map(Vector::new);
        Self { whole: rows.next().unwrap_or_default(), tokens: spans.iter().copied().zip(rows).collect() }
    }
}

/// A direction, in a byte a value so that a long text's tokens fit in memory.
#[derive(Clone, Default)]
pub struct Vector {
    values: Box<[i8]>,
    /// What gives `values` a length of 1.
    scale: f32,
}

impl Vector {
    /// The direction of `values`.
    pub fn new(values: &[f32]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
        let values: Box<[i8]> =
            values.iter().map(|value| (value / largest * f32::from(i8::MAX)).round() as i8).collect();
        Self { scale: 1.0 / (dot(&values, &values).max(1) as f32).sqrt(), values }
    }

    /// The direction of a weighted sum.
    pub fn mean<'a>(terms: impl Iterator<Item = (&'a Self, f64)>) -> Self {
        let mut sum = Vec::new();
        for (vector, weight) in terms {
            sum.resize(vector.values.len(), 0.0);
            let factor = vector.scale * weight as f32;
            sum.iter_mut().zip(&vector.values).for_each(|(sum, &value)| *sum += f32::from(value) * factor);
        }
        Self::new(&sum)
    }

    /// From -1 to 1.
    pub fn cosine(&self, other: &Self) -> f64 {
        f64::from(dot(&self.values, &other.values) as f32 * self.scale * other.scale)
    }
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cosine_survives_rounding_and_ignores_length() {
        let [east, north, north_east, none] =
            [[3.0, 0.0], [0.0, 0.01], [5.0, 5.0], [0.0, 0.0]].map(|v| Vector::new(&v));
        assert!((east.cosine(&north_east) - 0.5_f64.sqrt()).abs() < 1e-3);
        assert!((Vector::mean([(&east, 2.0), (&north, 2.0)].into_iter()).cosine(&north_east) - 1.0).abs() < 1e-3);
        assert_eq!([east.cosine(&north), east.cosine(&none)], [0.0; 2]);
    }
}
