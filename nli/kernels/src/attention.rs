//! BERT's attention, and DeBERTa's disentangled attention.
//!
//! The score of query `i` for key `j` is `qᵢ·kⱼ`. DeBERTa adds `qᵢ·K[p] + kⱼ·Q[p]`, where `p` is the relative position
//! for the distance `i − j`, and `K` and `Q` are the position embeddings projected as keys and as queries.

use std::ops::Range;

use wide::f32x4;

use crate::elementwise::exponentiate;
use crate::linear::Linear;
use crate::product::{PANEL_WIDTH, TILE_ROWS, multiply};
use crate::quantise::{FULL_RANGE, Panels, QuantisedRows};

/// Queries scored at a time, so that their scores stay in cache.
const QUERY_BLOCK: usize = 64;

/// The products that add up to a score with relative positions.
const DISENTANGLED_TERMS: usize = 3;

/// One layer's attention. It holds the projected position embeddings, which do not depend on the text.
pub struct Attention<'a> {
    heads: Vec<Head>,
    head_width: usize,
    position_by_distance: Option<&'a [u16]>,
}

#[derive(Default)]
struct Head {
    position_keys: Panels,
    position_queries: Panels,
}

impl<'a> Attention<'a> {
    /// Attention by content alone, for a model whose embeddings hold the positions.
    pub fn plain(heads: usize, width: usize) -> Self {
        let head_width = width / heads;
        Self { heads: (0..heads).map(|_| Head::default()).collect(), head_width, position_by_distance: None }
    }

    /// Projects `positions` with the layer's `query` and `key` weights. `position_by_distance` gives the row of
    /// `positions` for each distance from `1 − n` to `n − 1`, for at most `n` tokens, and never decreases.
    pub fn new(heads: usize, query: Linear, key: Linear, positions: &[f32], position_by_distance: &'a [u16]) -> Self {
        let head_width = key.outputs() / heads;
        let mut projected = vec![0.0; positions.len()];
        let mut project = |linear: Linear| -> Vec<Panels> {
            linear.apply(positions, &mut projected);
            let head_panels = |head| {
                let (mut rows, mut panels) = Default::default();
                quantise_head(&mut rows, &projected, key.outputs(), columns_of(head, head_width));
                Panels::fill_transposed(&mut panels, &rows);
                panels
            };
            (0..heads).map(head_panels).collect()
        };
        let heads = std::iter::zip(project(key), project(query))
            .map(|(position_keys, position_queries)| Head { position_keys, position_queries })
            .collect();
        Self { heads, head_width, position_by_distance: Some(position_by_distance) }
    }

    /// Values in a row of queries, keys, values or output.
    pub fn width(&self) -> usize {
        self.heads.len() * self.head_width
    }

    /// Writes a row of `output` for each row of `queries`. Its first row belongs to the first token, and the others to
    /// the last tokens.
    pub fn apply(&self, queries: &[f32], keys: &[f32], values: &[f32], output: &mut [f32]) {
        assert!(keys.len() == values.len() && queries.len() == output.len() && queries.len() <= keys.len());
        let width = self.width();
        let bands = self.bands(queries.len() / width, keys.len() / width);
        let mut workspaces: Vec<_> = bands.iter().map(Workspace::new).collect();
        let mut attended = Attended::default();
        let terms = if self.position_by_distance.is_some() { DISENTANGLED_TERMS } else { 1 };
        let sharpness = 1.0 / ((terms * self.head_width) as f32).sqrt();
        for (index, head) in self.heads.iter().enumerate() {
            let columns = columns_of(index, self.head_width);
            quantise_head(&mut attended.keys, keys, width, columns.clone());
            attended.key_panels.fill_transposed(&attended.keys);
            attended.values.fill_columns(values, width, columns.clone());
            let mut done = 0;
            for work in &mut workspaces {
                let count = work.band.queries;
                quantise_head(&mut work.queries, &queries[done * width..][..count * width], width, columns.clone());
                work.score_keys(head, &attended.keys);
                for first in (0..count).step_by(QUERY_BLOCK) {
                    let block = first..count.min(first + QUERY_BLOCK);
                    work.score(head, &attended.key_panels, block.clone());
                    work.weigh(block, sharpness);
                    let out = &mut output[(done + first) * width + columns.start..];
                    multiply_all(&work.weights, 0..work.weights.len(), &attended.values, out, width);
                }
                done += count;
            }
        }
    }

    /// A band for each unbroken run of the queries' tokens.
    fn bands(&self, queries: usize, keys: usize) -> Vec<Band> {
        let split = if queries == keys { keys } else { 1 };
        let band = |places: Range<usize>| match self.position_by_distance {
            Some(positions) => Band::new(positions, places, keys),
            None => Band::empty(places.len(), keys),
        };
        [0..split, keys + split - queries..keys].into_iter().filter(|places| !places.is_empty()).map(band).collect()
    }
}

fn columns_of(head: usize, head_width: usize) -> Range<usize> {
    head * head_width..(head + 1) * head_width
}

/// Quantises one head's columns so that the product of two such rows cannot overflow.
fn quantise_head(out: &mut QuantisedRows, matrix: &[f32], width: usize, columns: Range<usize>) {
    let limit = (i32::MAX as usize / columns.len()).isqrt() as f32;
    out.fill(matrix.chunks_exact(width).map(|row| &row[columns.clone()]), limit);
}

fn multiply_all(left: &QuantisedRows, rows: Range<usize>, right: &Panels, out: &mut [f32], stride: usize) {
    for index in 0..right.len() {
        multiply(left, rows.clone(), right.panel(index), &mut out[index * PANEL_WIDTH..], stride);
    }
}

/// Which positions each token needs. That is about half of those the text spans, so the rest are not computed.
struct Band {
    queries: usize,
    keys: usize,
    panels: Vec<BandPanel>,
    /// The column of a position score, for each distance from the greatest to the least.
    columns: Vec<usize>,
}

/// A panel of positions, and the tokens that need it.
struct BandPanel {
    index: usize,
    queries: Range<usize>,
    keys: Range<usize>,
}

impl Band {
    fn new(position_by_distance: &[u16], places: Range<usize>, keys: usize) -> Self {
        let (zero, queries) = (position_by_distance.len() / 2, places.len());
        let positions = &position_by_distance[zero + places.start + 1 - keys..zero + places.end];
        let panel_of = |position: &u16| usize::from(*position) / PANEL_WIDTH;
        let first_panel = panel_of(&positions[0]);
        let panel = |index| {
            // Query `i` and key `j` meet at `positions[i + (keys − 1 − j)]`.
            let [start, end] = [index, index + 1].map(|bound| positions.partition_point(|p| panel_of(p) < bound));
            BandPanel {
                index,
                queries: whole_tiles((start + 1).saturating_sub(keys)..end, queries),
                keys: whole_tiles(keys.saturating_sub(end)..keys + queries - 1 - start, keys),
            }
        };
        let panels = (first_panel..=panel_of(&positions[positions.len() - 1])).map(panel).collect();
        let columns = positions.iter().rev().map(|&position| usize::from(position) - first_panel * PANEL_WIDTH);
        Self { queries, keys, panels, columns: columns.collect() }
    }

    fn empty(queries: usize, keys: usize) -> Self {
        Self { queries, keys, panels: Vec::new(), columns: Vec::new() }
    }

    fn width(&self) -> usize {
        self.panels.len() * PANEL_WIDTH
    }

    fn padded_keys(&self) -> usize {
        self.keys.next_multiple_of(PANEL_WIDTH)
    }
}

fn whole_tiles(rows: Range<usize>, limit: usize) -> Range<usize> {
    rows.start / TILE_ROWS * TILE_ROWS..rows.end.next_multiple_of(TILE_ROWS).min(limit)
}

/// One head's keys and values.
#[derive(Default)]
struct Attended {
    keys: QuantisedRows,
    key_panels: Panels,
    values: Panels,
}

/// The buffers of one head and band, reused for the next head.
struct Workspace<'a> {
    band: &'a Band,
    queries: QuantisedRows,
    key_position_scores: Vec<f32>,
    query_position_scores: Vec<f32>,
    scores: Vec<f32>,
    weights: QuantisedRows,
}

impl<'a> Workspace<'a> {
    fn new(band: &'a Band) -> Self {
        let block = band.queries.min(QUERY_BLOCK);
        Self {
            band,
            queries: QuantisedRows::default(),
            key_position_scores: vec![0.0; band.keys * band.width()],
            query_position_scores: vec![0.0; block * band.width()],
            scores: vec![0.0; block * band.padded_keys()],
            weights: QuantisedRows::default(),
        }
    }

    /// Scores the keys against the positions.
    fn score_keys(&mut self, head: &Head, keys: &QuantisedRows) {
        let width = self.band.width();
        for (place, panel) in self.band.panels.iter().enumerate() {
            let out = &mut self.key_position_scores[panel.keys.start * width + place * PANEL_WIDTH..];
            multiply(keys, panel.keys.clone(), head.position_queries.panel(panel.index), out, width);
        }
    }

    /// Scores a block of queries against the keys and against the positions.
    fn score(&mut self, head: &Head, keys: &Panels, block: Range<usize>) {
        multiply_all(&self.queries, block.clone(), keys, &mut self.scores, self.band.padded_keys());
        let width = self.band.width();
        for (place, panel) in self.band.panels.iter().enumerate() {
            let rows = panel.queries.start.max(block.start)..panel.queries.end.min(block.end);
            if !rows.is_empty() {
                let out = &mut self.query_position_scores[(rows.start - block.start) * width + place * PANEL_WIDTH..];
                multiply(&self.queries, rows, head.position_keys.panel(panel.index), out, width);
            }
        }
    }

    /// Adds up a block's scores and takes their softmax. A row sums to the full range, so no product overflows.
    fn weigh(&mut self, block: Range<usize>, sharpness: f32) {
        let band = self.band;
        let rows = self.scores.chunks_exact_mut(band.padded_keys());
        self.weights.clear();
        for (row, (query, scores)) in block.zip(rows).enumerate() {
            if !band.panels.is_empty() {
                let columns = &band.columns[band.queries - 1 - query..][..band.keys];
                let own = &self.query_position_scores[row * band.width()..][..band.width()];
                add_position_scores(scores, columns, own, &self.key_position_scores);
            }
            scores[band.keys..].fill(f32::NEG_INFINITY);
            let sum = exponentiate(scores, sharpness);
            self.weights.push(scores, FULL_RANGE / sum, 1.0 / FULL_RANGE);
        }
    }
}

#[inline(never)]
fn add_position_scores(scores: &mut [f32], columns: &[usize], of_query: &[f32], of_keys: &[f32]) {
    let mut of_keys = of_keys.chunks_exact(of_query.len());
    let mut term = |column: usize| of_keys.next().map_or(0.0, |of_key| of_query[column] + of_key[column]);
    let (whole, rest) = columns.as_chunks::<4>();
    for (scores, columns) in scores.as_chunks_mut().0.iter_mut().zip(whole) {
        *scores = (f32x4::from_array(*scores) + f32x4::from_array(columns.map(&mut term))).to_array();
    }
    for (score, &column) in scores[4 * whole.len()..].iter_mut().zip(rest) {
        *score += term(column);
    }
}

#[cfg(test)]
mod tests;
