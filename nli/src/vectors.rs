//! What an encoder makes of a text.

use tract_core::internal::TractResult;
use veracade_pack::{Pack, Token};

use crate::graph::Graph;

/// A row for the whole text, then one for each token, all of length 1. A long text is read in several parts.
pub fn of(tokens: &[Token], pack: &Pack, graph: &Graph) -> TractResult<Vec<f32>> {
    let width = pack.shape.width;
    let mut vectors = vec![0.0; width];
    for window in pack.tokenizer.windows(tokens) {
        let [by_token, last] = graph.states(&window)?;
        // The markers count towards the mean, as they did in training, but stand for no words.
        vectors.extend(&by_token[width..by_token.len() - width]);
        for row in last.chunks_exact(width) {
            vectors.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
    }
    for row in vectors.chunks_exact_mut(width) {
        let length = row.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        row.iter_mut().for_each(|value| *value /= length);
    }
    Ok(vectors)
}
