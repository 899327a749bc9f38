//! A retrieval-augmented answer against its passages: claims, grounding, citations and a verdict.

mod actions;
mod attribution;
mod chat;
mod citations;
mod confidence;
mod correction;
mod evidence;
mod grounding;
mod literals;
mod notes;
mod report;
mod request;
mod review;
pub(crate) mod risk;
mod split;
mod verdict;

#[cfg(test)]
mod tests;

use self::chat::Origin;
use self::citations::CitationReader;
use self::evidence::Gathered;
use self::grounding::Grounder;
use self::literals::Literals;
pub use self::report::*;
pub use self::request::{AnswerRequest, RetrievedPassage};
use self::split::Piece;
use crate::base::{Result, Span, Tier};
use crate::document::Document;
use crate::jobs::Context;
use crate::jobs::claims::{Check, Checker, Grader, Sources};
use crate::text::SpeechAct;

/// Checks an answer against its passages and its conversation.
///
/// # Errors
/// If the request is past a limit, has an unreadable `as_of`, or is aborted.
pub async fn verify(request: &AnswerRequest, cx: &Context<'_>) -> Result<AnswerResult> {
    let evidence = Gathered::new(request, cx)?;
    let documents = evidence.documents(cx);
    let examination = Examination::new(&request.answer, &evidence, &documents, cx).await?.escalated().await?;
    let mut result = examination.report().await?;
    if let Some(corrected) = correction::apply(&examination, &result.claims) {
        let is_right = Examination::new(&corrected, &evidence, &documents, cx).await?.report().await?.passed;
        (result.corrected_answer, result.usage) = (is_right.then_some(corrected), cx.usage());
    }
    Ok(result)
}

/// Checks an answer for `eval`.
pub(crate) async fn check_all(request: &AnswerRequest, cx: &Context<'_>) -> Result<Checked> {
    let evidence = Gathered::new(request, cx)?;
    let documents = evidence.documents(cx);
    let examination = Examination::new(&request.answer, &evidence, &documents, cx).await?.escalated().await?;
    let (is_structured, is_reply) = (examination.is_structured(), examination.grounder.checker.sources.is_reply());
    let checks = examination.checked.into_iter().map(|(piece, check)| (piece.span, check)).collect();
    Ok(Checked { checks, is_structured, is_reply })
}

/// The claims of an answer, each with its span, and what a calibration asks about the whole.
pub(crate) struct Checked {
    pub checks: Vec<(Span, Check)>,
    pub is_structured: bool,
    pub is_reply: bool,
}

/// One wording of an answer, and what has been found about each of its statements.
struct Examination<'a> {
    answer: &'a str,
    grounder: Grounder<'a>,
    checked: Vec<(Piece, Check)>,
    skipped: Vec<(Span, SpeechAct)>,
}

impl<'a> Examination<'a> {
    /// Takes each statement through Tiers 1 and 2.
    async fn new(
        answer: &'a str,
        evidence: &'a Gathered<'a>,
        documents: &'a [Document<'a>],
        cx: &'a Context<'a>,
    ) -> Result<Self> {
        // The answer is read after what precedes it.
        let preceding = evidence.request.preceding.as_deref().unwrap_or_default();
        let is_spaced = preceding.is_empty() || preceding.ends_with(char::is_whitespace);
        let text = format!("{preceding}{}{answer}", if is_spaced { "" } else { " " });
        let citations = CitationReader::new(documents.iter().filter_map(Document::id)).read(&text);
        let mut pieces = split::split(&text, &citations, &evidence.question, &cx.options.skip_phrases);

        let mut sources =
            Sources::new(documents, &evidence.turns.join("\n"), &evidence.question, cx.options.source_locale());
        let may_claim = |piece: &&Piece| {
            piece.act.is_none_or(|act| act != SpeechAct::Code && piece.statement.contains(char::is_numeric))
        };
        let statements = pieces.iter().filter(may_claim).map(|piece| &*piece.statement);
        sources.note_answer(statements, &|document| evidence.texts[document].origin != Origin::User);
        let calibration = &cx.options.calibration;
        let grader = Grader::new(calibration, calibration.for_answer(sources.is_reply()), cx.options.doubt_width);
        let checker = Checker { sources, cx, grader, may_look_twice: false };
        let grounder = Grounder { checker, evidence, literals: Literals::new(documents, &evidence.question) };

        let start = text.len() - answer.len();
        pieces.retain(|piece| piece.span.end > start);
        let count = pieces.iter().filter(|piece| piece.act.is_none()).count();
        let (mut checked, mut skipped) = (Vec::new(), Vec::new());
        for mut piece in pieces {
            piece.span = Span::new(piece.span.start.saturating_sub(start), piece.span.end - start);
            if piece.act.is_none() {
                cx.step(Tier::Model, checked.len().min(count), count)?;
            }
            match grounder.examine(&piece, piece.span.of(answer)).await {
                Ok(check) => checked.push((piece, check)),
                Err(act) => skipped.push((piece.span, act)),
            }
        }
        Ok(Self { answer, grounder, checked, skipped })
    }

    /// No reading of the evidence supplies an address or a flag that it lacks, so the judge does not hear those.
    async fn escalated(mut self) -> Result<Self> {
        let checks = self.checked.iter_mut().map(|(_, check)| check);
        let open = checks.filter(|check| check.blames.iter().all(|blame| blame.exact.is_none()));
        self.grounder.checker.escalate(open.collect(), &self.grounder.evidence.turns).await?;
        Ok(self)
    }

    fn checks(&self) -> impl Iterator<Item = &Check> {
        self.checked.iter().map(|(_, check)| check)
    }

    /// The document that bears most on each claim, where any does.
    fn documents_used(&self) -> impl Iterator<Item = usize> {
        self.checks().filter_map(|check| Some(check.passages.first()?.0))
    }

    /// Whether most claims rest on records.
    fn is_structured(&self) -> bool {
        let sources = &self.grounder.checker.sources;
        2 * self.documents_used().filter(|&document| sources.is_structured(document)).count() > self.checked.len()
    }
}
