//! What speech recognisers write over silence: loops, dots, credits and sign-offs.

use super::cue::Cue;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::lexicon::Lexicon;
use crate::jobs::translation::meaning::repetition::find_loop;
use crate::jobs::translation::pair::{Reading, Side, words};
use crate::text::{quote, terms};

/// Cues in a row with the same words that make a loop.
const LOOPED_CUES: usize = 4;

static CREDITS: Lexicon = Lexicon::in_file("jobs/subtitles/credits.txt");

/// What the source or transcript has of these itself, in which case they were really said.
#[derive(Clone, Copy)]
pub(super) struct Precedent {
    has_credit: bool,
    has_loop: bool,
}

impl Precedent {
    /// Looks through all that the source says.
    pub fn of(text: &str) -> Self {
        let reading = Reading::new(Side { text, tag: "" });
        Self { has_credit: !CREDITS.find(&reading).is_empty(), has_loop: find_loop(&reading.words).is_some() }
    }
}

/// Reports cues that hold only dots, unless the source has such cues too. One ellipsis is a way to show a silence.
pub(super) fn check_blanks(cues: &[Cue], source: Option<&[Cue]>, findings: &mut Findings) {
    let is_dots =
        |cue: &Cue| !cue.text.is_empty() && cue.text.chars().all(|c| ".…。,·".contains(c) || c.is_whitespace());
    if source.unwrap_or_default().iter().any(is_dots) {
        return;
    }
    for run in cues.chunk_by(|a, b| is_dots(a) == is_dots(b)).filter(|run| is_dots(&run[0])) {
        if run.len() >= LOOPED_CUES {
            run[0].fail(
                findings,
                FailureCode::HardContentHallucinated,
                format!("{} cues in a row hold only dots", run.len()),
            );
        } else if run.len() > 1 || !matches!(run[0].text.as_str(), "..." | "…" | "……") {
            run[0].fail(findings, FailureCode::SoftSemanticDrift, "the cue holds only dots".to_owned());
        }
    }
}

/// Reports the invented cues, and gives the rest.
pub(super) fn sift<'a>(cues: &[&'a Cue], source: Option<Precedent>, findings: &mut Findings) -> Vec<&'a Cue> {
    let may_loop = source.is_some_and(|source| source.has_loop);
    let mut genuine = Vec::new();
    for run in cues.chunk_by(|a, b| terms(&a.speech) == terms(&b.speech)) {
        let first = run[0];
        let is_looped = |cue: &Cue| find_loop(&words(&cue.speech)).is_some();
        // One word called out again and again is ordinary, up to a point.
        let least = if words(&first.speech).len() > 1 { LOOPED_CUES } else { 2 * LOOPED_CUES };
        if may_loop || first.is_song() || run.len() < least && !is_looped(first) {
            genuine.extend(run.iter().filter(|cue| !is_invented_credit(cue, source, findings)));
        } else if run.len() < least {
            first.fail(
                findings,
                FailureCode::HardContentHallucinated,
                format!("the cue repeats itself: {}", quote(&first.speech)),
            );
        } else {
            let message = format!("{} is repeated in {} cues in a row", quote(&first.speech), run.len());
            run[1].fail(findings, FailureCode::HardContentHallucinated, message);
            genuine.push(first);
        }
    }
    genuine
}

/// With nothing to compare, a credit may be the subtitler's own, and is only pointed out.
fn is_invented_credit(cue: &Cue, source: Option<Precedent>, findings: &mut Findings) -> bool {
    if source.is_some_and(|source| source.has_credit)
        || CREDITS.find(&Reading::new(Side { text: &cue.unabridged, tag: "" })).is_empty()
    {
        return false;
    }
    let (code, remark) = match source {
        Some(_) => (FailureCode::HardContentHallucinated, "the source lacks"),
        None => (FailureCode::SoftSemanticDrift, "speech recognisers often invent"),
    };
    cue.fail(findings, code, format!("{} is a credit or sign-off that {remark}", quote(&cue.speech)));
    true
}
