use super::*;
use crate::testing::{Random, assert_close, reference_linear};

const MAX_TOKENS: usize = 150;
const POSITIONS: usize = 61;

/// Exact for near tokens and ever coarser for far ones, as in DeBERTa.
fn position_by_distance() -> Vec<u16> {
    let position = |distance: i32| 30 + distance.clamp(-12, 12) + distance / 8;
    (1 - MAX_TOKENS as i32..MAX_TOKENS as i32).map(|distance| position(distance) as u16).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Compares both kinds of attention with their definitions, on queries, keys and values made by `fill`.
fn check(heads: usize, head_width: usize, lengths: [usize; 2], mut fill: impl FnMut(usize) -> Vec<f32>) {
    for is_plain in [false, true] {
        check_kind(is_plain, [heads, head_width], lengths, &mut fill);
    }
}

fn check_kind(
    is_plain: bool,
    [heads, head_width]: [usize; 2],
    [queries, keys]: [usize; 2],
    fill: &mut impl FnMut(usize) -> Vec<f32>,
) {
    let mut random = Random::default();
    let width = heads * head_width;
    let (table, positions) = (position_by_distance(), random.values(POSITIONS * width, 1.0));
    let weights = [random.weights(width * width), random.weights(width * width)];
    let (scales, bias) = (random.values(width, 0.005), random.values(width, 0.5));
    let inputs = [queries, keys, keys].map(|rows| fill(rows * width));

    let [query, key] = weights.each_ref().map(|weights| Linear::new(weights, &scales, &bias));
    let mut output = vec![f32::NAN; queries * width];
    let attention =
        if is_plain { Attention::plain(heads, width) } else { Attention::new(heads, query, key, &positions, &table) };
    attention.apply(&inputs[0], &inputs[1], &inputs[2], &mut output);

    let [position_q, position_k] = weights.map(|weights| reference_linear(&positions, &weights, &scales, &bias));
    let [q, k, v] = inputs.map(|matrix| matrix.into_iter().map(f64::from).collect::<Vec<_>>());
    let mut expected = Vec::new();
    for (i, head) in (0..queries).flat_map(|i| (0..heads).map(move |head| (i, head))) {
        let row = |row: usize| row * width + head * head_width..row * width + (head + 1) * head_width;
        let place = if i == 0 { 0 } else { i + keys - queries };
        let score = |j: usize| {
            let (q, k, p) = (&q[row(i)], &k[row(j)], usize::from(table[MAX_TOKENS - 1 + place - j]));
            if is_plain {
                return dot(q, k) / (head_width as f64).sqrt();
            }
            (dot(q, k) + dot(q, &position_k[row(p)]) + dot(k, &position_q[row(p)])) / (3.0 * head_width as f64).sqrt()
        };
        let scores: Vec<f64> = (0..keys).map(score).collect();
        let highest = scores.iter().copied().fold(f64::MIN, f64::max);
        let weights: Vec<f64> = scores.iter().map(|score| (score - highest).exp()).collect();
        let mix = |column: usize| (0..keys).map(|j| weights[j] * v[row(j)][column]).sum::<f64>();
        expected.extend((0..head_width).map(|column| mix(column) / weights.iter().sum::<f64>()));
    }
    assert_close(&output, &expected, 3e-3 * v.iter().fold(1e-9, |largest, value| value.abs().max(largest)));
}

#[test]
fn matches_the_reference_at_odd_lengths() {
    let mut random = Random::default();
    for tokens in [1, 2, 3, 7, 8, 9, 31, 64, 65, 131, MAX_TOKENS] {
        check(2, 8, [tokens, tokens], |count| random.values(count, 2.0));
    }
    check(3, 24, [21, 21], |count| random.values(count, 2.0));
}

#[test]
fn the_first_and_last_tokens_can_be_queried_alone() {
    let mut random = Random::default();
    for shape in [[1, 2], [1, 77], [1, MAX_TOKENS], [2, 3], [5, 43], [13, MAX_TOKENS], [70, 131]] {
        check(2, 16, shape, |count| random.values(count, 2.0));
    }
}

#[test]
fn rows_at_full_range_do_not_overflow() {
    for value in [0.0, 3.0, -3.0] {
        check(1, 64, [MAX_TOKENS, MAX_TOKENS], |count| vec![value; count]);
    }
    let mut random = Random::default();
    let mut signed_row = move || [1.5_f32.copysign(random.values(1, 1.0)[0]); 64];
    check(1, 64, [37, 37], |count| (0..count / 64).flat_map(|_| signed_row()).collect());
}
