//! Stretches of subtitles set against the same stretch of their source, and the checks on each.

use super::completeness::ends_sentence;
use super::cue::Cue;
use super::meaning;
use crate::base::{Result, Span};
use crate::jobs::Context;
use crate::jobs::translation::failure::{Component, FailureCode, Finding, Findings};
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
/// Text is not moved across a longer silence, nor through more cues.
const MAX_MOVE_GAP_MS: i64 = 3000;
const MAX_MERGED_CUES: usize = 12;

/// Some cues, and what the source says in their time.
#[derive(Clone)]
pub(super) struct Passage<'a> {
    pub source: String,
    /// The source with what it has in brackets.
    pub unabridged: String,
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

/// The same with what they have in brackets.
pub(super) fn unabridged(cues: &[&Cue]) -> String {
    cues.iter().map(|cue| cue.unabridged.as_str()).collect::<Vec<_>>().join(" ")
}

impl Passage<'_> {
    /// What is in brackets may be a description or speech. It counts on both sides if that shows a changed value,
    /// and on either if that accounts for a fault.
    fn compare(&self, setting: Setting) -> Findings {
        let (source, target, whole) = (&self.source, &joined(&self.cues), &unabridged(&self.cues));
        let bare = compare(source, target, setting);
        if *source == self.unabridged && target == whole {
            return bare;
        }
        let both = compare(&self.unabridged, whole, setting);
        if both.found.iter().any(|finding| is_change(finding) && finding.code.component() == Component::Numbers) {
            return both;
        }
        let readings = [bare, both, compare(source, whole, setting), compare(&self.unabridged, target, setting)];
        readings.into_iter().min_by_key(|findings| (findings.has_hard(), findings.found.len())).unwrap_or_default()
    }

    fn joined_to(&self, next: &Self) -> Self {
        Self {
            source: format!("{} {}", self.source, next.source),
            unabridged: format!("{} {}", self.unabridged, next.unabridged),
            source_span: self.source_span.join(next.source_span),
            cues: [&*self.cues, &*next.cues].concat(),
        }
    }
}

fn is_change(finding: &Finding) -> bool {
    finding.source.is_some() && finding.target.is_some()
}

/// Compares each passage, and reads two as one where text has only moved between them.
fn compared<'a>(passages: &[Passage<'a>], setting: Setting) -> (Vec<Passage<'a>>, Vec<Findings>) {
    let mut done: Vec<(Passage, Findings)> = Vec::new();
    for passage in passages {
        let findings = passage.compare(setting);
        let merged = done.last().and_then(|(last, earlier)| {
            let (before, after) = (last.cues.last()?, passage.cues.first()?);
            let all = || earlier.found.iter().chain(&findings.found);
            // What one lost the other must have gained, unless a sentence runs from one into the other.
            let is_moved = !earlier.found.is_empty() && !findings.found.is_empty()
                || all().count() > 0
                    && !ends_sentence(&before.speech)
                    && all().all(|finding| finding.code != FailureCode::HardContentHallucinated);
            let is_near = after.start_ms - before.end_ms <= MAX_MOVE_GAP_MS && last.cues.len() < MAX_MERGED_CUES;
            let merged = (is_moved && is_near && !all().any(is_change)).then(|| last.joined_to(passage))?;
            Some((merged.compare(setting), merged)).filter(|(findings, _)| findings.found.is_empty())
        });
        done.pop_if(|_| merged.is_some());
        done.push(merged.map_or_else(|| (passage.clone(), findings), |(findings, merged)| (merged, findings)));
    }
    done.into_iter().unzip()
}

/// Compares the two sides of each passage, and puts the doubtful ones to the judge.
pub(super) async fn check(
    passages: &[Passage<'_>],
    setting: Setting<'_>,
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<()> {
    let (passages, mut all) = compared(passages, setting);
    let targets: Vec<String> = passages.iter().map(|passage| joined(&passage.cues)).collect();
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
