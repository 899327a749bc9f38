//! Pairs the sentences of a text with those of its translation, in order.

use std::ops::Range;

use super::piece::{Piece, meaning};
use crate::cascade::Vector;

/// Translators split and join sentences, up to this many at a time.
const MAX_JOINED: usize = 3;
/// The sentences of each side that one step may take.
const STEPS: [(usize, usize); 8] = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 0), (0, 1)];
/// The cosine below which two sentences are better left apart.
const UNRELATED: f64 = 0.25;
/// What it costs to leave a sentence without a partner.
const SKIP_COST: f64 = 0.1;
/// How far the pairing may stray from the diagonal, beyond the difference in the number of sentences.
const MAX_DRIFT: usize = 16;
/// A sentence with fewer letters, such as "Yes." or the tail of an abbreviation, is read with its neighbour.
const FRAGMENT_LETTERS: f64 = 20.0;

/// Sentences of the source and of the translation that belong together. Either range may be empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Bead {
    pub source: Range<usize>,
    pub target: Range<usize>,
}

impl Bead {
    /// Whether its sides are few enough sentences to be compared word by word.
    pub fn is_comparable(&self) -> bool {
        [&self.source, &self.target].iter().all(|side| (1..=2 * MAX_JOINED).contains(&side.len()))
    }

    fn is_one_sided(&self) -> bool {
        self.source.is_empty() || self.target.is_empty()
    }
}

/// Every sentence of both sides, in beads.
pub(super) fn beads(source: &[Piece], target: &[Piece]) -> Vec<Bead> {
    let steps = best_steps(&joined_meanings(source), &joined_meanings(target));
    // What is skipped on both sides at one place stands for each other, however badly.
    let gathered = merge(steps, |run, next| run.iter().chain([next]).all(Bead::is_one_sided));
    let is_fragment = |bead: &Bead| {
        let pieces = source[bead.source.clone()].iter().chain(&target[bead.target.clone()]);
        pieces.map(|piece| piece.length.letters).sum::<f64>() < FRAGMENT_LETTERS && bead.is_one_sided()
    };
    merge(gathered, |run, next| is_fragment(next) || run.iter().all(is_fragment))
}

/// Joins each bead to the run before it where `belongs` says so.
fn merge(beads: Vec<Bead>, belongs: impl Fn(&[Bead], &Bead) -> bool) -> Vec<Bead> {
    let (mut merged, mut first) = (Vec::new(), 0);
    for end in 1..=beads.len() {
        if beads.get(end).is_none_or(|next| !belongs(&beads[first..end], next)) {
            let (start, last) = (&beads[first], &beads[end - 1]);
            merged.push(Bead {
                source: start.source.start..last.source.end,
                target: start.target.start..last.target.end,
            });
            first = end;
        }
    }
    merged
}

/// For each sentence, the meaning of one, two and three sentences that end with it.
fn joined_meanings(pieces: &[Piece]) -> Vec<[Vector; MAX_JOINED]> {
    let ending_at = |last: usize| std::array::from_fn(|more| meaning(&pieces[last.saturating_sub(more)..=last]));
    (0..pieces.len()).map(ending_at).collect()
}

/// The steps whose cosines add up to most.
fn best_steps(source: &[[Vector; MAX_JOINED]], target: &[[Vector; MAX_JOINED]]) -> Vec<Bead> {
    let (columns, drift) = (target.len() + 1, source.len().abs_diff(target.len()) + MAX_DRIFT);
    let mut best = vec![(f32::NEG_INFINITY, 0_u8); (source.len() + 1) * columns];
    best[0].0 = 0.0;
    for row in 0..=source.len() {
        for column in row.saturating_sub(drift)..columns.min(row + drift + 1) {
            for (step, &(down, across)) in (0..).zip(&STEPS).filter(|(_, step)| step.0 <= row && step.1 <= column) {
                let gain = match (down, across) {
                    (0, _) | (_, 0) => -SKIP_COST,
                    _ => source[row - 1][down - 1].cosine(&target[column - 1][across - 1]) - UNRELATED,
                };
                let total = best[(row - down) * columns + column - across].0 + gain as f32;
                if total > best[row * columns + column].0 {
                    best[row * columns + column] = (total, step);
                }
            }
        }
    }
    let (mut row, mut column, mut beads) = (source.len(), target.len(), Vec::new());
    while row + column > 0 {
        let (down, across) = STEPS[usize::from(best[row * columns + column].1)];
        beads.push(Bead { source: row - down..row, target: column - across..column });
        (row, column) = (row - down, column - across);
    }
    beads.reverse();
    beads
}
