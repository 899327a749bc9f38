//! Runs every check on one candidate.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::glossary::{self, GlossaryEntry, Rule};
use super::markup::{self, Message, MessageSyntax};
use super::meaning::judge::{self, Case};
use super::meaning::{self, alignment, remarks, round_trip, untranslated, wrong_language};
use super::{FailureCode, Findings, Pair, Side, Style, TaskId, TranslationReport};
use super::{blank, language_tag, preserve, safety, style};
use crate::base::Result;
use crate::base::limits::require_length;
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
    let mut candidate =
        Candidate::examine(request, &request.hypothesis_text, request.back_translation.as_deref(), cx).await?;
    judge::settle(vec![candidate.case()], cx).await?;
    Ok(candidate.report(cx))
}

/// A translation that has been through Tiers 1 and 2.
pub(super) struct Candidate<'a> {
    request: &'a TranslationRequest,
    pub target: &'a str,
    tags: [String; 2],
    findings: Findings,
}

impl<'a> Candidate<'a> {
    /// Checks `target` and its back-translation by the rest of the request.
    pub async fn examine(
        request: &'a TranslationRequest,
        target: &'a str,
        back: Option<&str>,
        cx: &Context<'_>,
    ) -> Result<Self> {
        let (source, back) = (&request.source_text, back.unwrap_or_default());
        let rules = glossary::rules(request.glossary.as_deref())?;
        require_length("source_text", source)?;
        require_length("hypothesis_text", target)?;
        require_length("back_translation", back)?;
        let source_lang = request.source_lang.as_deref();
        let messages = Message::read_pair(source, target, source_lang.unwrap_or_default(), request.syntax);
        let [source_prose, target_prose] = messages.each_ref().map(|message| message.prose("other"));
        let source_tag = language_tag("source_lang", source_lang, &source_prose)?;
        let target_tag = language_tag("target_lang", request.target_lang.as_deref(), &target_prose)?;
        let written = Pair { source: Side::new(source, &source_tag), target: Side::new(target, &target_tag) };
        let prose = written.with_texts(&source_prose, &target_prose);

        let mut findings = Findings::default();
        if target.trim().is_empty() && !source.trim().is_empty() {
            findings.fail(FailureCode::HardTranslationMissing, "the translation is empty");
        } else {
            markup::check(&messages[0], &messages[1], &target_tag, &mut findings);
            remarks::check(&written, &mut findings);
            check_prose(request, &prose, &rules, &mut findings);
            check_branches(&messages, &prose, &rules, &mut findings);
            safety::check(&written, &mut findings);
        }
        if !findings.has_hard() {
            alignment::check(&prose, cx, &mut findings).await?;
            round_trip::check(&written.source, back, cx, &mut findings).await?;
        }
        Ok(Self { request, target, tags: [source_tag, target_tag], findings })
    }

    pub fn case(&mut self) -> Case<'_> {
        Case { source: &self.request.source_text, target: self.target, findings: &mut self.findings }
    }

    pub fn report(self, cx: &Context) -> TranslationReport {
        let Self { request, target, tags, mut findings } = self;
        if !findings.judged && !findings.compared {
            findings.limit("meaning: only negation, length and untranslated text were compared");
        }
        let texts = Pair { source: Side::new(&request.source_text, &tags[0]), target: Side::new(target, &tags[1]) };
        TranslationReport::new(VERIFIER_ID, request.task_id.clone(), &texts, findings, cx)
    }
}

fn check_prose(request: &TranslationRequest, pair: &Pair, rules: &[Rule], findings: &mut Findings) {
    let is_asked_for = request.target_lang.is_some();
    // Every other check would read the text by the wrong language's rules.
    if is_asked_for && let Some(fault) = wrong_language::fault(&pair.target, pair.source.words()) {
        findings.fail(FailureCode::HardWrongLanguage, format!("the translation is {fault}"));
        return;
    }
    check_kept(pair, rules, findings);
    if let Some(style) = request.style {
        style::check(style, pair, findings);
    }
    // A detected language that is the source's own is no excuse for a copy.
    if !untranslated::is_one_language(pair) || !is_asked_for && untranslated::is_copy(pair) {
        untranslated::check(pair, findings);
    }
    meaning::check(pair, findings);
}

/// The hard checks: terms, then values and names. A name whose translation the glossary dictates is not looked for.
pub(crate) fn check_kept(pair: &Pair, rules: &[Rule], findings: &mut Findings) {
    let mut dictated = glossary::check(rules, pair, findings);
    dictated.retain(|span| !span.of(pair.source.text).contains(char::is_numeric));
    preserve::check(&pair.with_texts(&blank(pair.source.text, &dictated), pair.target.text), findings);
}

/// Runs the hard checks on the other cases of ICU choices.
fn check_branches([source, target]: &[Message; 2], pair: &Pair, rules: &[Rule], findings: &mut Findings) {
    let selectors = target.selectors();
    if selectors.len() > MAX_SELECTORS {
        findings.limit(format!("values: compared in the first {MAX_SELECTORS} cases of the ICU choices only"));
    }
    for selector in selectors.iter().take(MAX_SELECTORS) {
        check_kept(&pair.with_texts(&source.prose(selector), &target.prose(selector)), rules, findings);
    }
    if !selectors.is_empty() {
        let mut seen = FxHashSet::default();
        findings.found.retain(|finding| seen.insert(finding.message.clone()));
    }
}
