//! Stretches of subtitles set against the same stretch of their source, and the checks on each.

use super::completeness::ends_sentence;
use super::cue::Cue;
use super::meaning;
use crate::base::{Result, Span};
use crate::jobs::Context;
use crate::jobs::translation::glossary::Rule;
use crate::jobs::translation::meaning::judge::{self, Case};
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::meaning::{negation, untranslated};
use crate::jobs::translation::{Component, FailureCode, Finding, Findings, Pair, Side, blank, check_kept, safety};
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
pub(super) struct Passage<'a> {
    pub source: String,
    /// The source with what it has in brackets.
    pub unabridged: String,
    pub source_span: Span,
    pub cues: Vec<&'a Cue>,
    /// What the cues say.
    pub target: String,
    pub findings: Findings,
}

/// What all the passages of a file share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub source_tag: &'a str,
    pub target_tag: &'a str,
    pub glossary: &'a [Rule<'a>],
}

impl<'a> Setting<'a> {
    pub fn pair(self, source: &'a str, target: &'a str) -> Pair<'a> {
        Pair { source: Side::new(source, self.source_tag), target: Side::new(target, self.target_tag) }
    }
}

/// The speech of some cues as one text.
pub(super) fn joined(cues: &[&Cue]) -> String {
    cues.iter().map(|cue| cue.speech.as_str()).collect::<Vec<_>>().join(" ")
}

/// The same with what they have in brackets.
pub(super) fn unabridged(cues: &[&Cue]) -> String {
    cues.iter().map(|cue| cue.unabridged.as_str()).collect::<Vec<_>>().join(" ")
}

impl<'a> Passage<'a> {
    pub fn new(source: String, unabridged: String, source_span: Span, cues: Vec<&'a Cue>) -> Self {
        Self { source, unabridged, source_span, target: joined(&cues), cues, findings: Findings::default() }
    }

    /// What is in brackets may be a description or speech. It counts on both sides if that shows a changed value,
    /// and on either if that accounts for a fault.
    fn compare(&self, setting: Setting) -> Findings {
        let (source, target, whole) = (&self.source, &self.target, &unabridged(&self.cues));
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

    /// The two as one, if their faults are only text that has moved between them.
    fn joined_to(&self, next: &Self, setting: Setting) -> Option<Self> {
        let (before, after) = (self.cues.last()?, next.cues.first()?);
        let all = || self.findings.found.iter().chain(&next.findings.found);
        // What one lost the other must have gained, unless a sentence runs from one into the other.
        let is_moved = match (self.findings.found.is_empty(), next.findings.found.is_empty()) {
            (true, true) => false,
            (false, false) => true,
            _ => {
                !ends_sentence(&before.speech) && all().all(|found| found.code != FailureCode::HardContentHallucinated)
            }
        };
        let is_near = after.start_ms - before.end_ms <= MAX_MOVE_GAP_MS && self.cues.len() < MAX_MERGED_CUES;
        if !is_moved || !is_near || all().any(is_change) {
            return None;
        }
        let (source, whole) = ([&*self.source, &next.source], [&*self.unabridged, &next.unabridged]);
        let span = self.source_span.join(next.source_span);
        let mut both = Self::new(source.join(" "), whole.join(" "), span, [&*self.cues, &*next.cues].concat());
        both.findings = both.compare(setting);
        both.findings.found.is_empty().then_some(both)
    }
}

fn is_change(finding: &Finding) -> bool {
    finding.source.is_some() && finding.target.is_some()
}

/// Compares the two sides of each passage, and puts the doubtful ones to the judge.
pub(super) async fn check(
    mut passages: Vec<Passage<'_>>,
    setting: Setting<'_>,
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<()> {
    passages.iter_mut().for_each(|passage| passage.findings = passage.compare(setting));
    passages.dedup_by(|next, last| last.joined_to(next, setting).map(|both| *last = both).is_some());
    meaning::check(&mut passages, setting, cx, findings).await?;
    if !findings.has_hard() && !passages.iter().any(|passage| passage.findings.has_hard()) {
        let cases =
            passages.iter_mut().map(|Passage { source, target, findings, .. }| Case { source, target, findings });
        judge::settle(cases.collect(), cx).await?;
    }
    for Passage { source_span, cues, findings: local, .. } in passages {
        let starts: Vec<usize> =
            cues.iter().scan(0, |at, cue| Some(std::mem::replace(at, *at + cue.speech.len() + 1))).collect();
        for mut finding in local.found {
            let offset = finding.target.map_or(0, |span| span.start);
            let cue = cues.get(starts.partition_point(|&start| start <= offset).saturating_sub(1));
            (finding.source, finding.target, finding.line) =
                (Some(source_span), cue.map(|cue| cue.span), cue.map(|cue| cue.line));
            findings.found.push(finding);
        }
        findings.limited.extend(local.limited);
        findings.judged |= local.judged;
    }
    Ok(())
}

fn compare(source: &str, target: &str, setting: Setting) -> Findings {
    let mut findings = Findings::default();
    let written = setting.pair(source, target);
    safety::check(&written, &mut findings);
    let [source, target] = [source, target].map(|text| blank(text, &safety::links(text)));
    let pair = written.with_texts(&source, &target);
    check_kept(&pair, setting.glossary, &mut findings);
    if !untranslated::is_one_language(&pair) {
        untranslated::check(&pair, &mut findings);
    }
    if !untranslated::is_copy(&pair) {
        negation::check(&pair, &mut findings);
        check_length(&pair, &mut findings);
    }
    findings
}

fn check_length(Pair { source, target }: &Pair, findings: &mut Findings) {
    let (said, shown) = (Length::of(source.text, source.tag), Length::of(target.text, target.tag));
    let excess = said.excess(shown);
    let comparison = if excess > 0.0 { "longer" } else { "shorter" };
    let message = || format!("{} is far {comparison} than the source's {}", quote(target.text), quote(source.text));
    if excess > INVENTED_EXCESS && shown.letters - said.letters > INVENTED_LETTERS {
        findings.fail(FailureCode::HardContentHallucinated, message());
    } else if excess.abs() > DOUBTFUL_EXCESS {
        findings.fail(FailureCode::SoftSemanticDrift, message()).of_length();
    }
}
