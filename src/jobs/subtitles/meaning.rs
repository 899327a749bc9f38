//! Cues that say something other than their source, or what a neighbouring cue should, by an encoder's vectors.

use std::slice;

use super::passage::{Passage, Setting};
use super::shift::Shifts;
use crate::base::{Result, Span, Tier};
use crate::cascade::Vector;
use crate::jobs::Context;
use crate::jobs::translation::meaning::alignment::comparison::{Comparison, Remoteness};
use crate::jobs::translation::meaning::alignment::piece::{self, MAX_PIECE_BYTES, Piece};
use crate::jobs::translation::meaning::alignment::{self, can_read};
use crate::jobs::translation::{FailureCode, Findings, primary_language};
use crate::text::quote;

/// Subtitlers condense and rephrase, so a doubt needs this much more log-odds than in prose.
const LICENCE: f64 = 1.0;
/// A cue so far from its source is doubted, and so much further is called invented.
const DOUBTED: Remoteness = Remoteness { closeness: 0.55, letters: 7.0 };
const INVENTED: Remoteness = Remoteness { closeness: 0.35, letters: 20.0 };

/// A cue's source is looked for three passages away. The gains are in cosine.
const SHIFTS: Shifts = Shifts { steps: &[1, -1, 2, -2, 3, -3], gain_per_item: 0.1, convincing_gain: 0.8 };
/// The cosine from which a cue is the translation of a source.
const TRANSLATES: f64 = 0.65;

/// Adds to the findings of each passage. Those of the whole file go to `findings`.
pub(super) async fn check(
    passages: &mut [Passage<'_>],
    setting: Setting<'_>,
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<()> {
    let languages = [setting.source_tag, setting.target_tag].map(primary_language);
    if passages.is_empty() || !can_read(languages, cx, findings).await {
        return Ok(());
    }
    let is_alone = passages.len() == 1;
    let is_short =
        |passage: &&mut Passage| passage.source.len().max(passage.target.len()) <= MAX_PIECE_BYTES && !is_alone;
    let (mut short, long): (Vec<_>, Vec<_>) = passages.iter_mut().partition(is_short);
    for passage in long {
        alignment::check(&setting.pair(&passage.source, &passage.target), cx, &mut passage.findings).await?;
        findings.compared |= passage.findings.compared;
    }
    let texts: Vec<_> = short.iter().map(|passage| setting.pair(&passage.source, &passage.target)).collect();
    let sides = texts.iter().flat_map(|texts| [&texts.source, &texts.target]);
    let wanted: Vec<_> = sides.map(|side| (side, Span::new(0, side.text.len()))).collect();
    let pieces = alignment::read(&wanted, cx, findings).await?;
    findings.compared |= !pieces.is_empty() && pieces.len() == wanted.len();
    compare(&mut short, pieces.as_chunks().0, setting, findings);
    Ok(())
}

/// Compares passages that the encoder has read whole.
fn compare(passages: &mut [&mut Passage], pieces: &[[Piece; 2]], setting: Setting, findings: &mut Findings) {
    let meanings: Vec<[Vector; 2]> =
        pieces.iter().map(|pair| pair.each_ref().map(|piece| piece::meaning(slice::from_ref(piece)))).collect();
    let shifts = SHIFTS.find(meanings.len(), |source, target| meanings[source][0].cosine(&meanings[target][1]));
    for (run, step) in &shifts {
        report_shift(&passages[run.clone()], *step, findings);
    }
    for (at, (passage, [source, target])) in passages.iter_mut().zip(pieces).enumerate() {
        let Some(comparison) = Comparison::of(slice::from_ref(source), slice::from_ref(target)) else { continue };
        let Passage { source, target, cues, findings, .. } = passage;
        let is_reported = findings.found.iter().any(|found| found.code == FailureCode::HardContentHallucinated);
        if is_reported || cues.iter().any(|cue| cue.is_song()) || shifts.iter().any(|(run, _)| run.contains(&at)) {
            continue;
        }
        let (said, shown) = (quote(source), quote(target));
        let owner = SHIFTS.steps.iter().filter_map(|&step| at.checked_add_signed(step)).find(|&other| {
            let cosine = meanings.get(other).map_or(0.0, |[source, _]| source.cosine(&meanings[at][1]));
            cosine >= TRANSLATES && cosine - comparison.cosine >= SHIFTS.convincing_gain / 2.0
        });
        if let Some(other) = owner {
            let place = if other > at { "later" } else { "earlier" };
            let message = format!("{shown} translates what is said {place}, not {said}");
            findings.fail(FailureCode::SoftSemanticDrift, message).doubtful().tier = Tier::Model;
        } else if comparison.is_unrelated(INVENTED) {
            let message = format!("{shown} has nothing to do with the source's {said}");
            findings.fail(FailureCode::HardContentHallucinated, message).tier = Tier::Model;
        } else if comparison.drift >= alignment::threshold(1) + LICENCE || comparison.is_unrelated(DOUBTED) {
            comparison.report(&setting.pair(source, target), findings);
        }
        alignment::drop_length_doubts(findings);
    }
}

fn report_shift(run: &[&mut Passage], step: isize, findings: &mut Findings) {
    let mut cues = run.iter().flat_map(|passage| &passage.cues);
    let (Some(first), Some(last)) = (cues.next(), cues.next_back()) else { return };
    // Tier 1 finds a long shift by the cues' lengths.
    let mut missing = findings.found.iter().filter(|found| found.code == FailureCode::HardCueMissing);
    let is_known = missing.any(|found| found.tier == Tier::Match && found.line.is_some_and(|line| line <= last.line));
    if !is_known {
        let direction = if step > 0 { "early" } else { "late" };
        let message = format!("from here to line {}, the text comes too {direction}", last.line);
        first.fail(findings, FailureCode::HardCueMissing, message).in_source(run[0].source_span).tier = Tier::Model;
    }
}
