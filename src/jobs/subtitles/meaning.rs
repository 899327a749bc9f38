//! Cues that say something other than their source, or what a neighbouring cue should, by an encoder's vectors.

use std::ops::Range;
use std::slice;

use super::passage::{Passage, Setting};
use crate::base::{Result, Span, Tier};
use crate::cascade::Vector;
use crate::jobs::Context;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::meaning::alignment::comparison::{Comparison, Remoteness};
use crate::jobs::translation::meaning::alignment::piece::{self, MAX_PIECE_BYTES, Piece};
use crate::jobs::translation::meaning::alignment::{self, can_read};
use crate::jobs::translation::pair::{Pair, Side, primary_language};
use crate::text::quote;

/// Subtitlers condense and rephrase, so a doubt needs this much more log-odds than in prose.
const LICENCE: f64 = 1.0;
/// A cue so far from its source is doubted, and so much further is called invented.
const DOUBTED: Remoteness = Remoteness { closeness: 0.55, letters: 7.0 };
const INVENTED: Remoteness = Remoteness { closeness: 0.35, letters: 20.0 };

/// How many passages away a cue's source is looked for.
const STEPS: [isize; 6] = [1, -1, 2, -2, 3, -3];
/// What each passage must gain in cosine from being moved, and a run in all, to be called shifted.
const GAIN_PER_PASSAGE: f64 = 0.1;
const CONVINCING_GAIN: f64 = 0.8;
/// The cosine from which a cue is the translation of a source.
const TRANSLATES: f64 = 0.65;

/// Adds to the findings of each passage, whose cues say `targets`. Those of the whole file go to `findings`.
pub(super) async fn check(
    (passages, targets, local): (&[Passage<'_>], &[String], &mut [Findings]),
    setting: Setting<'_>,
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<()> {
    let languages = [setting.source_tag, setting.target_tag].map(primary_language);
    if passages.is_empty() || !can_read(languages, cx, findings).await {
        return Ok(());
    }
    let mut short = Vec::new();
    for ((passage, target), local) in passages.iter().zip(targets).zip(local) {
        let source = Side { text: &passage.source, tag: setting.source_tag };
        let texts = Pair { source, target: Side { text: target, tag: setting.target_tag } };
        if passage.source.len().max(target.len()) <= MAX_PIECE_BYTES && passages.len() > 1 {
            short.push(Stretch { passage, texts, findings: local });
        } else {
            alignment::check(texts, cx, local).await?;
            findings.aligned |= local.aligned;
        }
    }
    let sides = short.iter().flat_map(|stretch| [stretch.texts.source, stretch.texts.target]);
    let wanted: Vec<_> = sides.map(|side| (side, Span::new(0, side.text.len()))).collect();
    let pieces = alignment::read(&wanted, cx, findings).await?;
    findings.aligned |= !pieces.is_empty() && pieces.len() == wanted.len();
    compare(&mut short, pieces.as_chunks().0, findings);
    Ok(())
}

/// A passage that the encoder can read whole.
struct Stretch<'a> {
    passage: &'a Passage<'a>,
    texts: Pair<'a>,
    findings: &'a mut Findings,
}

fn compare(stretches: &mut [Stretch], pieces: &[[Piece; 2]], findings: &mut Findings) {
    let meanings: Vec<[Vector; 2]> =
        pieces.iter().map(|pair| pair.each_ref().map(|piece| piece::meaning(slice::from_ref(piece)))).collect();
    let shifts = shifted_runs(&meanings);
    for (run, step) in &shifts {
        report_shift(&stretches[run.clone()], *step, findings);
    }
    for (at, (stretch, [source, target])) in stretches.iter_mut().zip(pieces).enumerate() {
        let Some(comparison) = Comparison::of(slice::from_ref(source), slice::from_ref(target)) else { continue };
        let is_sung = stretch.passage.cues.iter().any(|cue| cue.is_song());
        let is_reported = stretch.findings.found.iter().any(|found| found.code == FailureCode::HardContentHallucinated);
        if is_sung || is_reported || shifts.iter().any(|(run, _)| run.contains(&at)) {
            continue;
        }
        let (said, shown) = (quote(stretch.texts.source.text), quote(stretch.texts.target.text));
        let owner = STEPS.iter().filter_map(|&step| at.checked_add_signed(step)).find(|&other| {
            let cosine = meanings.get(other).map_or(0.0, |[source, _]| source.cosine(&meanings[at][1]));
            cosine >= TRANSLATES && cosine - comparison.cosine >= CONVINCING_GAIN / 2.0
        });
        if let Some(other) = owner {
            let place = if other > at { "later" } else { "earlier" };
            let message = format!("{shown} translates what is said {place}, not {said}");
            stretch.findings.fail(FailureCode::SoftSemanticDrift, message).doubtful().tier = Tier::Model;
        } else if comparison.is_unrelated(INVENTED) {
            let message = format!("{shown} has nothing to do with the source's {said}");
            stretch.findings.fail(FailureCode::HardContentHallucinated, message).tier = Tier::Model;
        } else if comparison.drift >= alignment::threshold(1) + LICENCE || comparison.is_unrelated(DOUBTED) {
            comparison.report(stretch.texts, stretch.findings);
        }
        alignment::drop_length_doubts(stretch.findings);
    }
}

/// The runs of passages that fit the source some steps away far better than their own, with that step.
fn shifted_runs(meanings: &[[Vector; 2]]) -> Vec<(Range<usize>, isize)> {
    let mut runs = Vec::new();
    for step in STEPS {
        let gain = |(at, [source, target]): (usize, &[Vector; 2])| {
            let moved = at.checked_add_signed(step).and_then(|other| meanings.get(other));
            moved.map_or(0.0, |[moved, _]| moved.cosine(target) - source.cosine(target)) - GAIN_PER_PASSAGE
        };
        let gains: Vec<f64> = meanings.iter().enumerate().map(gain).collect();
        runs.extend(convincing_runs(&gains).into_iter().map(|(sum, run)| (sum, run, step)));
    }
    runs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<(Range<usize>, isize)> = Vec::new();
    for (_, run, step) in runs {
        if kept.iter().all(|(other, _)| other.end <= run.start || run.end <= other.start) {
            kept.push((run, step));
        }
    }
    kept
}

/// The runs of several gains that add up to enough, each with its sum. A run ends once as much is lost again.
fn convincing_runs(gains: &[f64]) -> Vec<(f64, Range<usize>)> {
    let mut runs = Vec::new();
    let (mut sum, mut best) = (0.0, (0.0, 0..0));
    for (at, gain) in gains.iter().chain([&f64::NEG_INFINITY]).enumerate() {
        sum += gain;
        if sum > best.0 {
            best = (sum, best.1.start..at + 1);
        } else if sum <= 0.0 || best.0 - sum > CONVINCING_GAIN {
            runs.push(std::mem::replace(&mut best, (0.0, at + 1..at + 1)));
            sum = 0.0;
        }
    }
    runs.retain(|(sum, run)| *sum >= CONVINCING_GAIN && run.len() > 1);
    runs
}

fn report_shift(run: &[Stretch], step: isize, findings: &mut Findings) {
    let mut cues = run.iter().flat_map(|stretch| &stretch.passage.cues);
    let (Some(first), Some(last)) = (cues.next(), cues.next_back()) else { return };
    // Tier 1 finds a long shift by the cues' lengths.
    let is_known = findings.found.iter().any(|found| {
        found.code == FailureCode::HardCueMissing
            && found.tier == Tier::Match
            && found.line.is_some_and(|line| line <= last.line)
    });
    if !is_known {
        let direction = if step > 0 { "early" } else { "late" };
        let message = format!("from here to line {}, the text comes too {direction}", last.line);
        first.fail(findings, FailureCode::HardCueMissing, message).in_source(run[0].passage.source_span).tier =
            Tier::Model;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_outlasts_one_poor_passage_but_one_passage_is_no_run() {
        let runs = |gains: &[f64]| convincing_runs(gains).into_iter().map(|(_, run)| run).collect::<Vec<_>>();
        assert_eq!(runs(&[-0.6, 0.5, -0.2, 0.6, -0.6, -0.6, 0.5, 0.5]), [1..4, 6..8]);
        assert!(runs(&[-0.6, 0.9, -0.6, 0.2, 0.2]).is_empty());
    }
}
