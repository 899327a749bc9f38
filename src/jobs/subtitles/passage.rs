//! Stretches of subtitles set against the same stretch of their source, and the checks on each.

use super::cue::Cue;
use super::meaning;
use crate::base::{Result, Span};
use crate::jobs::Context;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::markup::blank;
use crate::jobs::translation::meaning::judge::{self, Case};
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::meaning::{negation, untranslated};
use crate::jobs::translation::pair::{Pair, Reading, Side};
use crate::jobs::translation::verify::check_kept;
use crate::jobs::translation::{GlossaryEntry, safety};
use crate::text::quote;

/// Standard deviations of length from which a cue holds more than its source could have said.
const INVENTED_EXCESS: f64 = 4.0;
/// The same for a doubt, in either direction. Subtitlers condense, so this is wider than for prose.
const DOUBTFUL_EXCESS: f64 = 3.0;
/// An invention is at least a short sentence, in letters.
const INVENTED_LETTERS: f64 = 25.0;

/// Some cues, and what the source says in their time.
pub(super) struct Passage<'a> {
    pub source: String,
    pub source_span: Span,
    pub cues: Vec<&'a Cue>,
}

/// What all the passages of a file share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub source_tag: &'a str,
    pub target_tag: &'a str,
    pub glossary: &'a [GlossaryEntry],
}

/// The speech of some cues as one text.
pub(super) fn joined(cues: &[&Cue]) -> String {
    cues.iter().map(|cue| cue.speech.as_str()).collect::<Vec<_>>().join(" ")
}

/// Compares the two sides of each passage, and puts the doubtful ones to the judge.
pub(super) async fn check(
    passages: &[Passage<'_>],
    setting: Setting<'_>,
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<()> {
    let targets: Vec<String> = passages.iter().map(|passage| joined(&passage.cues)).collect();
    let mut all: Vec<Findings> =
        passages.iter().zip(&targets).map(|(passage, target)| compare(&passage.source, target, setting)).collect();
    meaning::check((&passages, &targets, &mut all), setting, cx, findings).await?;
    if !findings.has_hard() && !all.iter().any(Findings::has_hard) {
        let cases = passages.iter().zip(&targets).zip(&mut all);
        judge::settle(
            cases.map(|((passage, target), findings)| Case { source: &passage.source, target, findings }).collect(),
            cx,
        )
        .await?;
    }
    for (passage, local) in passages.iter().zip(all) {
        let starts: Vec<usize> =
            passage.cues.iter().scan(0, |at, cue| Some(std::mem::replace(at, *at + cue.speech.len() + 1))).collect();
        for mut finding in local.found {
            let offset = finding.target.map_or(0, |span| span.start);
            let cue = passage.cues.get(starts.partition_point(|&start| start <= offset).saturating_sub(1));
            (finding.source, finding.target, finding.line) =
                (Some(passage.source_span), cue.map(|cue| cue.span), cue.map(|cue| cue.line));
            findings.found.push(finding);
        }
        findings.limited.extend(local.limited);
        findings.judged |= local.judged;
    }
    Ok(())
}

fn compare(source: &str, target: &str, setting: Setting) -> Findings {
    let mut findings = Findings::default();
    safety::check(source, Side { text: target, tag: setting.target_tag }, &mut findings);
    let (source, target) = (blank(source, safety::links(source)), blank(target, safety::links(target)));
    let pair = Pair {
        source: Side { text: &source, tag: setting.source_tag },
        target: Side { text: &target, tag: setting.target_tag },
    };
    let (source, target) = (Reading::new(pair.source), Reading::new(pair.target));
    check_kept(pair, (&source, &target), setting.glossary, &mut findings);
    untranslated::check(&source, &target, &mut findings);
    if !untranslated::is_copy(&source, &target) {
        negation::check(&source, &target, &mut findings);
        check_length(&source, &target, &mut findings);
    }
    findings
}

fn check_length(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (said, shown) = (Length::of(source), Length::of(target));
    let excess = said.excess(shown);
    let message =
        |comparison| format!("{} is far {comparison} than the source's {}", quote(target.text), quote(source.text));
    if excess > INVENTED_EXCESS && shown.letters - said.letters > INVENTED_LETTERS {
        findings.fail(FailureCode::HardContentHallucinated, message("longer"));
    } else if excess.abs() > DOUBTFUL_EXCESS {
        findings
            .fail(FailureCode::SoftSemanticDrift, message(if excess > 0.0 { "longer" } else { "shorter" }))
            .of_length();
    }
}
