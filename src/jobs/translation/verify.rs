//! Runs every check on one candidate.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::failure::{FailureCode, Findings};
use super::glossary::{self, GlossaryEntry};
use super::markup::{self, Message, MessageSyntax, blank};
use super::meaning::judge::{self, Case};
use super::meaning::untranslated::is_copy;
use super::meaning::{self, alignment, remarks, round_trip, wrong_language};
use super::pair::{Pair, Reading, Side, language_tag};
use super::report::{Subject, TaskId, TranslationReport};
use super::style::{self, Style};
use super::{preserve, safety};
use crate::base::limits::require_length;
use crate::base::{Result, Span};
use crate::jobs::Context;

const VERIFIER_ID: &str = "veracade_translation";
/// Cases of an ICU choice, besides `other`, whose values are compared.
const MAX_SELECTORS: usize = 16;

/// A translation to check.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TranslationRequest {
    /// Repeated in the report.
    pub task_id: Option<TaskId>,
    /// The original.
    pub source_text: String,
    /// The translation.
    pub hypothesis_text: String,
    /// The original's language, such as `en`. Detected if left out.
    pub source_lang: Option<String>,
    /// The translation's language, such as `pt-BR`. Detected if left out.
    pub target_lang: Option<String>,
    /// Required and forbidden terms.
    pub glossary: Option<Vec<GlossaryEntry>>,
    /// The register to check for.
    pub style: Option<Style>,
    /// The rules by which the app reads the string. Guessed from the source if left out.
    pub syntax: Option<MessageSyntax>,
    /// The translation put back into the source's language, for the model to compare with the source.
    pub back_translation: Option<String>,
}

/// Checks a translation against its source.
///
/// # Errors
/// If a language tag or glossary entry is malformed, a text is past the limit, or the request is aborted.
pub async fn verify(request: &TranslationRequest, cx: &Context<'_>) -> Result<TranslationReport> {
    let mut candidate = Candidate::examine(request, cx).await?;
    judge::settle(vec![candidate.case()], cx).await?;
    Ok(candidate.report(cx))
}

/// A translation that has been through Tiers 1 and 2.
pub(super) struct Candidate {
    task_id: Option<TaskId>,
    source: String,
    target: String,
    source_tag: String,
    target_tag: String,
    findings: Findings,
    round_trip_done: bool,
}

impl Candidate {
    pub async fn examine(request: &TranslationRequest, cx: &Context<'_>) -> Result<Self> {
        let (source, target) = (&request.source_text, &request.hypothesis_text);
        let glossary = request.glossary.as_deref().unwrap_or_default();
        glossary::validate(glossary)?;
        require_length("source_text", source)?;
        require_length("hypothesis_text", target)?;
        require_length("back_translation", request.back_translation.as_deref().unwrap_or_default())?;
        let source_lang = request.source_lang.as_deref();
        let messages = Message::read_pair(source, target, source_lang.unwrap_or_default(), request.syntax);
        let (source_prose, target_prose) = (prose(&messages.0, "other"), prose(&messages.1, "other"));
        let source_tag = language_tag("source_lang", source_lang, &source_prose)?;
        let target_tag = language_tag("target_lang", request.target_lang.as_deref(), &target_prose)?;
        let pair = Pair {
            source: Side { text: &source_prose, tag: &source_tag },
            target: Side { text: &target_prose, tag: &target_tag },
        };

        let mut findings = Findings::default();
        let mut round_trip_done = false;
        if target.trim().is_empty() && !source.trim().is_empty() {
            findings.fail(FailureCode::HardTranslationMissing, "the translation is empty");
        } else {
            markup::check(&messages.0, &messages.1, &target_tag, &mut findings);
            remarks::check(
                Pair { source: Side { text: source, ..pair.source }, target: Side { text: target, ..pair.target } },
                &mut findings,
            );
            check_prose(request, pair, &mut findings);
            check_branches(&messages, pair, glossary, &mut findings);
            safety::check(source, Side { text: target, tag: &target_tag }, &mut findings);
            if !findings.has_hard() {
                alignment::check(pair, cx, &mut findings).await?;
            }
            if let Some(back) =
                request.back_translation.as_deref().filter(|back| !back.trim().is_empty() && !findings.has_hard())
            {
                round_trip_done =
                    round_trip::check(Side { text: source, ..pair.source }, back, cx, &mut findings).await?;
            }
        }
        let (task_id, source, target) = (request.task_id.clone(), source.clone(), target.clone());
        Ok(Self { task_id, source, target, source_tag, target_tag, findings, round_trip_done })
    }

    pub fn case(&mut self) -> Case<'_> {
        Case { source: &self.source, target: &self.target, findings: &mut self.findings }
    }

    pub fn report(mut self, cx: &Context) -> TranslationReport {
        if !self.round_trip_done && !self.findings.judged && !self.findings.aligned {
            self.findings.limit("meaning: only negation, length and untranslated text were compared");
        }
        let texts = Pair {
            source: Side { text: &self.source, tag: &self.source_tag },
            target: Side { text: &self.target, tag: &self.target_tag },
        };
        TranslationReport::new(
            &Subject { task_id: self.task_id.as_ref(), verifier_id: VERIFIER_ID, texts },
            self.findings,
            cx,
        )
    }
}

/// What a reader sees of an app string when its choices take `selector`, without links.
fn prose(message: &Message, selector: &str) -> String {
    let mut syntax = message.syntax(selector);
    syntax.extend(safety::links(message.text));
    blank(message.text, syntax)
}

fn check_prose(request: &TranslationRequest, pair: Pair, findings: &mut Findings) {
    let (source, mut target) = (Reading::new(pair.source), Reading::new(pair.target));
    // Every other check would read the text by the wrong language's rules.
    if let Some(message) = request.target_lang.as_ref().and_then(|_| wrong_language::fault(pair.target, &source.words))
    {
        findings.fail(FailureCode::HardWrongLanguage, format!("the translation is {message}"));
        return;
    }
    check_kept(pair, (&source, &target), request.glossary.as_deref().unwrap_or_default(), findings);
    if let Some(style) = request.style {
        style::check(style, &source, &target, findings);
    }
    // A detected language that is the source's own is no excuse for a copy.
    if request.target_lang.is_none() && source.language == target.language && is_copy(&source, &target) {
        target.language = "";
    }
    meaning::check(&source, &target, findings);
}

/// The hard checks: terms, then values and names. A name whose translation the glossary dictates is not looked for.
pub(crate) fn check_kept(
    pair: Pair,
    readings: (&Reading, &Reading),
    glossary: &[GlossaryEntry],
    findings: &mut Findings,
) {
    let is_plain = |span: &Span| !span.of(pair.source.text).contains(char::is_numeric);
    let dictated = glossary::check(glossary, readings.0, readings.1, findings).into_iter().filter(is_plain).collect();
    preserve::check(
        Pair { source: Side { text: &blank(pair.source.text, dictated), ..pair.source }, ..pair },
        findings,
    );
}

/// Runs the hard checks on the other cases of ICU choices.
fn check_branches(messages: &(Message, Message), pair: Pair, glossary: &[GlossaryEntry], findings: &mut Findings) {
    let selectors = messages.1.selectors();
    if selectors.len() > MAX_SELECTORS {
        findings.limit(format!("values: compared in the first {MAX_SELECTORS} cases of the ICU choices only"));
    }
    for selector in selectors.iter().take(MAX_SELECTORS) {
        let (source, target) = (prose(&messages.0, selector), prose(&messages.1, selector));
        let pair =
            Pair { source: Side { text: &source, ..pair.source }, target: Side { text: &target, ..pair.target } };
        check_kept(pair, (&Reading::new(pair.source), &Reading::new(pair.target)), glossary, findings);
    }
    if !selectors.is_empty() {
        let mut seen = FxHashSet::default();
        findings.found.retain(|finding| seen.insert(finding.message.clone()));
    }
}
