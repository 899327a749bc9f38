//! What speech recognisers write over silence: loops, dots, credits and sign-offs.

use std::cell::LazyCell;

use super::cue::Cue;
use crate::jobs::translation::lexicon::Lexicon;
use crate::jobs::translation::meaning::repetition::find_loop;
use crate::jobs::translation::{FailureCode, Findings, Side};
use crate::text::quote;

/// Cues in a row with the same words that make a loop.
const LOOPED_CUES: usize = 4;

static CREDITS: Lexicon = Lexicon::in_file("jobs/subtitles/credits.txt");

/// Reports cues that hold only dots, unless the source has such cues too. One ellipsis is a way to show a silence.
pub(super) fn check_blanks(cues: &[Cue], source: &[Cue], findings: &mut Findings) {
    let is_dots =
        |cue: &Cue| !cue.text.is_empty() && cue.text.chars().all(|c| ".…。,·".contains(c) || c.is_whitespace());
    if source.iter().any(is_dots) {
        return;
    }
    for run in cues.chunk_by(|a, b| is_dots(a) == is_dots(b)).filter(|run| is_dots(&run[0])) {
        if run.len() >= LOOPED_CUES {
            let message = format!("{} cues in a row hold only dots", run.len());
            run[0].fail(findings, FailureCode::HardContentHallucinated, message);
        } else if run.len() > 1 || !matches!(run[0].text.as_str(), "..." | "…" | "……") {
            run[0].fail(findings, FailureCode::SoftSemanticDrift, "the cue holds only dots".to_owned());
        }
    }
}

/// Reports the invented cues, and gives the rest. A loop or a credit was really said if `source` has one too.
pub(super) fn sift<'a>(cues: &[&'a Cue], source: Option<&str>, findings: &mut Findings) -> Vec<&'a Cue> {
    let said = Side::new(source.unwrap_or_default(), "");
    let may_loop = LazyCell::new(|| find_loop(said.words()).is_some());
    let may_credit = LazyCell::new(|| CREDITS.first(&said).is_some());
    // With nothing to compare, a credit may be the subtitler's own, and is only pointed out.
    let (credit_code, remark) = match source {
        Some(_) => (FailureCode::HardContentHallucinated, "the source lacks"),
        None => (FailureCode::SoftSemanticDrift, "speech recognisers often invent"),
    };
    let read: Vec<(&Cue, Side)> = cues.iter().map(|&cue| (cue, Side::new(&cue.speech, ""))).collect();
    let mut genuine = Vec::new();
    for run in read.chunk_by(|(_, a), (_, b)| a.text == b.text || a.terms().eq(b.terms())) {
        let (first, words) = (run[0].0, run[0].1.words());
        // One word called out again and again is ordinary, up to a point.
        let is_repeated = run.len() >= if words.len() > 1 { LOOPED_CUES } else { 2 * LOOPED_CUES };
        if !is_repeated && find_loop(words).is_none() || first.is_song() || *may_loop {
            for (cue, speech) in run {
                if CREDITS.first(&speech.with_text(&cue.unabridged)).is_none() || *may_credit {
                    genuine.push(*cue);
                } else {
                    let message = format!("{} is a credit or sign-off that {remark}", quote(&cue.speech));
                    cue.fail(findings, credit_code, message);
                }
            }
        } else if is_repeated {
            let message = format!("{} is repeated in {} cues in a row", quote(&first.speech), run.len());
            run[1].0.fail(findings, FailureCode::HardContentHallucinated, message);
            genuine.push(first);
        } else {
            let message = format!("the cue repeats itself: {}", quote(&first.speech));
            first.fail(findings, FailureCode::HardContentHallucinated, message);
        }
    }
    genuine
}
