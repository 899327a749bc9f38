//! Matches the tokens of a stretch of the source with those of its translation.

use super::piece::{self, Piece, Token};
use crate::base::{Span, Tier};
use crate::jobs::translation::{FailureCode, Finding, Findings, Pair};
use crate::text::words;

/// A token whose match is weaker than this has no counterpart.
const MATCHED: f64 = 0.3;

/// The log-odds that the meaning has changed: a logistic regression, whose data docs/accuracy.md describes.
const BIAS: f64 = -1.65;
const GAP_WEIGHT: f64 = 1.59;
const LENGTH_WEIGHT: f64 = 0.29;
const COSINE_WEIGHT: f64 = -2.64;
/// A label has no context and is put freely, so the log-odds are lower by up to this much under so many letters.
const BREVITY_WEIGHT: f64 = -3.0;
const BRIEF_LETTERS: f64 = 40.0;
/// In standard deviations. The fit saw no greater difference in length.
const MAX_EXCESS: f64 = 6.0;

/// The log-odds from which the judge is not needed.
const SURE: f64 = 3.0;
/// The share of fidelity that a certain change costs.
pub(super) const PENALTY: f64 = 0.8;
/// Below this cosine the two sides are about different things.
const OFF_TOPIC: f64 = 0.35;
/// A gap that weighs less is not worth pointing at, nor one under this share of the other side's.
const TELLING_GAP: f64 = 0.3;
const COMPARABLE_GAP: f64 = 0.5;

/// How two stretches compare.
pub(crate) struct Comparison {
    /// Of their whole meanings.
    pub cosine: f64,
    /// The mean strength of their tokens' matches, up to 1.
    pub likeness: f64,
    /// The log-odds that the meaning has changed.
    pub drift: f64,
    /// The translation's size.
    letters: f64,
    source: Coverage,
    target: Coverage,
}

/// A bound for [`Comparison::is_unrelated`].
#[derive(Clone, Copy)]
pub(crate) struct Remoteness {
    pub closeness: f64,
    pub letters: f64,
}

/// How well one side's tokens are matched on the other.
struct Coverage {
    whole: Span,
    mean: f64,
    /// The run of tokens that falls furthest short of a match, and by how much, summed over its letters.
    gap: Span,
    gap_weight: f64,
}

impl Comparison {
    /// None if a side has no words.
    pub fn of(source: &[Piece], target: &[Piece]) -> Option<Self> {
        let (originals, translations) = (piece::tokens(source), piece::tokens(target));
        let [forward, backward] = match_strengths(&originals, &translations);
        let cosine = piece::meaning(source).cosine(&piece::meaning(target));
        let lengths = [piece::length(source)?, piece::length(target)?];
        let excess = lengths[0].excess(lengths[1]).abs().min(MAX_EXCESS);
        let brevity = (1.0 - lengths[0].letters.max(lengths[1].letters) / BRIEF_LETTERS).max(0.0);
        let source = Coverage::of(piece::extent(source)?, &originals, &forward)?;
        let target = Coverage::of(piece::extent(target)?, &translations, &backward)?;
        let gap = source.gap_weight.max(target.gap_weight).sqrt();
        let drift =
            BIAS + GAP_WEIGHT * gap + LENGTH_WEIGHT * excess + COSINE_WEIGHT * cosine + BREVITY_WEIGHT * brevity;
        let likeness = ((source.mean + target.mean) / 2.0).clamp(0.0, 1.0);
        Some(Self { cosine, likeness, drift, letters: lengths[1].letters, source, target })
    }

    /// Whether the translation has at least `letters`, and its cosine and likeness add up to less than `closeness`.
    pub fn is_unrelated(&self, Remoteness { closeness, letters }: Remoteness) -> bool {
        self.cosine + self.likeness < closeness && self.letters >= letters
    }

    /// Reports the difference, and points at the words that make it. `texts` are those that the pieces are of.
    pub fn report<'a>(&self, texts: &Pair, findings: &'a mut Findings) -> &'a mut Finding {
        let least = TELLING_GAP.max(COMPARABLE_GAP * self.source.gap_weight.max(self.target.gap_weight));
        let gap = |side: &Coverage, text: &str| {
            (side.gap_weight >= least && self.cosine >= OFF_TOPIC).then(|| whole_words(side.gap, side.whole, text))
        };
        let (omitted, added) = (gap(&self.source, texts.source.text), gap(&self.target, texts.target.text));
        let (source, target) = (omitted.unwrap_or(self.source.whole), added.unwrap_or(self.target.whole));
        let (original, translation) = (texts.source.quote(source), texts.target.quote(target));
        let message = match (omitted, added) {
            (Some(_), None) => format!("{original} may be omitted: nothing in the translation matches it"),
            (None, Some(_)) => format!("{translation} may be added: nothing in the source matches it"),
            _ => format!("{translation} may not mean {original}"),
        };
        let probability = 1.0 / (1.0 + libm::exp(-self.drift));
        let finding = findings.fail(FailureCode::SoftSemanticDrift, message).in_source(source).in_target(target);
        (finding.tier, finding.is_doubt) = (Tier::Model, self.drift < SURE);
        finding.costing(PENALTY * probability.max(1.0 - self.cosine - self.likeness))
    }
}

impl Coverage {
    fn of(whole: Span, tokens: &[Token], strengths: &[f64]) -> Option<Self> {
        let mut coverage = Self { whole, mean: 0.0, gap: tokens.first()?.span, gap_weight: 0.0 };
        let letters: f64 = tokens.iter().map(|token| token.letters).sum();
        let (mut start, mut weight) = (0, 0.0);
        for (token, strength) in tokens.iter().zip(strengths) {
            coverage.mean += strength * token.letters / letters;
            if weight <= 0.0 {
                (start, weight) = (token.span.start, 0.0);
            }
            weight += (MATCHED - strength) * token.letters;
            if weight > coverage.gap_weight {
                (coverage.gap, coverage.gap_weight) = (Span::new(start, token.span.end), weight);
            }
        }
        Some(coverage)
    }
}

/// For each token of each side, its best cosine on the other side, less what that partner has better elsewhere. So
/// words that were left out cannot lean on the translation of their neighbours.
fn match_strengths(source: &[Token], target: &[Token]) -> [Vec<f64>; 2] {
    let pairs = || (0..source.len()).flat_map(|from| (0..target.len()).map(move |to| (from, to)));
    let cosines: Vec<f64> = pairs().map(|(from, to)| source[from].vector.cosine(target[to].vector)).collect();
    let mut best = [vec![-1.0_f64; source.len()], vec![-1.0; target.len()]];
    let mut strengths = best.clone();
    for ((from, to), &cosine) in pairs().zip(&cosines) {
        (best[0][from], best[1][to]) = (cosine.max(best[0][from]), cosine.max(best[1][to]));
    }
    for ((from, to), &cosine) in pairs().zip(&cosines) {
        strengths[0][from] = strengths[0][from].max(2.0 * cosine - best[1][to]);
        strengths[1][to] = strengths[1][to].max(2.0 * cosine - best[0][from]);
    }
    strengths
}

/// `part` of `whole`, widened to the words that it cuts.
fn whole_words(part: Span, whole: Span, text: &str) -> Span {
    let spans = words(whole.of(text)).into_iter().map(|word| word.span.shift(whole.start));
    spans.filter(|word| word.overlaps(part)).fold(part, Span::join)
}
