//! A retrieval-augmented answer against its passages: claims, grounding, citations and a verdict.

mod actions;
mod attribution;
mod chat;
mod citations;
mod confidence;
mod correction;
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
mod reply_tests;
#[cfg(test)]
mod tests;

use jiff::civil;

use self::attribution::Attribution;
pub use self::chat::Message;
use self::chat::{Conversation, Origin, Source};
use self::citations::CitationReader;
use self::grounding::Grounder;
use self::literals::Literals;
pub use self::report::*;
pub use self::request::{AnswerRequest, RetrievedPassage};
use self::split::Piece;
use crate::base::limits::{require_at_most, require_total_length};
use crate::base::{Error, Result, Span, Tier, Utf16Map};
use crate::document::Document;
use crate::jobs::Context;
use crate::jobs::claims::blame::Blame;
use crate::jobs::claims::check::{Check, Checker};
use crate::jobs::claims::grading::Grader;
use crate::jobs::claims::sources::Sources;
use crate::text::{SpeechAct, sentences};

const MAX_PASSAGES: usize = 1000;
const MAX_MESSAGES: usize = 1000;
const MAX_ANSWER_BYTES: usize = 1 << 20;
/// An answer costs at most this many calls of the model for each of its sentences, or one for each claim.
const CALLS_PER_SENTENCE: usize = 2;

/// Checks an answer against its passages and its conversation.
///
/// # Errors
/// If the request is past a limit, has an unreadable `as_of`, or is aborted.
pub async fn verify(request: &AnswerRequest, cx: &Context<'_>) -> Result<AnswerResult> {
    let evidence = gather(request)?;
    let (mut result, corrected) = report_on(request, &request.answer, &evidence, cx, true).await?;
    if let Some(corrected) = corrected {
        let is_right = report_on(request, &corrected, &evidence, cx, false).await?.0.passed;
        (result.corrected_answer, result.usage) = (is_right.then_some(corrected), cx.usage());
    }
    result.unread_evidence = evidence.unread;
    Ok(result)
}

/// The report on one wording of the answer, and that wording with its sure corrections.
async fn report_on(
    request: &AnswerRequest,
    answer: &str,
    evidence: &Gathered,
    cx: &Context<'_>,
    may_escalate: bool,
) -> Result<(AnswerResult, Option<String>)> {
    let (sources, pieces) = read(request, answer, evidence, cx);
    let grounder = grounder(evidence, &sources, cx);
    let mut examination = Examination::new(request, answer, pieces, &grounder).await?;
    if may_escalate {
        examination.escalate(&evidence.conversation).await?;
    }

    let claims = examination.claims(answer);
    let corrected = correction::apply(answer, &claims, &examination.checks);
    let attribution = Attribution {
        grounder: &grounder,
        is_required: request.require_citations.unwrap_or(cx.options.require_citations),
        most_calls: (CALLS_PER_SENTENCE * sentences(answer).len()) as u32,
    };
    let mut issues = Vec::new();
    for (index, (piece, check)) in examination.pieces.iter().zip(&examination.checks).enumerate() {
        issues.extend(attribution.issues(index, &claims[index].text, piece, check).await);
    }
    cx.step(Tier::Model, claims.len(), claims.len())?;
    Ok((examination.report(claims, issues), corrected))
}

/// Checks an answer for `eval`.
pub(crate) async fn check_all(request: &AnswerRequest, cx: &Context<'_>) -> Result<Checked> {
    let evidence = gather(request)?;
    let (sources, pieces) = read(request, &request.answer, &evidence, cx);
    let grounder = grounder(&evidence, &sources, cx);
    let mut examination = Examination::new(request, &request.answer, pieces, &grounder).await?;
    examination.escalate(&evidence.conversation).await?;
    let is_structured = examination.is_structured();
    let checks = examination.pieces.iter().map(|piece| piece.span).zip(examination.checks).collect();
    Ok(Checked { checks, is_structured, is_reply: sources.is_reply() })
}

/// The claims of an answer, each with its span, and what a calibration asks about the whole.
pub(crate) struct Checked {
    pub checks: Vec<(Span, Check)>,
    pub is_structured: bool,
    pub is_reply: bool,
}

/// The texts of a request, in an order that does not depend on the order in which they came.
struct Gathered {
    sources: Vec<Source>,
    origins: Vec<Origin>,
    question: String,
    /// What the user said, in order.
    conversation: Vec<String>,
    unread: Vec<String>,
}

fn gather(request: &AnswerRequest) -> Result<Gathered> {
    if request.passages.is_none() && request.messages.is_none() {
        return Err(Error::input("missing field `passages`: an answer needs passages, messages or both"));
    }
    let (passages, messages) =
        (request.passages.as_deref().unwrap_or_default(), request.messages.as_deref().unwrap_or_default());
    require_at_most("passages", passages.len(), MAX_PASSAGES, "passages")?;
    require_at_most("messages", messages.len(), MAX_MESSAGES, "messages")?;
    for (field, text) in [
        ("answer", Some(&request.answer)),
        ("preceding", request.preceding.as_ref()),
        ("question", request.question.as_ref()),
    ] {
        require_at_most(field, text.map_or(0, String::len), MAX_ANSWER_BYTES, "bytes")?;
    }

    let Conversation { mut sources, unread, .. } = Conversation::read(messages)?;
    let last_turn = sources.iter().rfind(|source| source.origin == Origin::User).map(|source| &source.text);
    let question = request.question.as_ref().or(last_turn).cloned().unwrap_or_default();
    let turns = sources.iter().filter(|source| source.origin == Origin::User && source.text != question);
    let conversation =
        turns.map(|turn| &turn.text).chain([&question]).filter(|turn| !turn.is_empty()).cloned().collect();
    sources.extend(passages.iter().enumerate().map(|(index, passage)| Source {
        text: passage.text.clone(),
        id: passage.id.clone().unwrap_or_else(|| (index + 1).to_string()),
        origin: Origin::Passage(passage.date.clone()),
        index: Some(index),
    }));
    let field = if messages.is_empty() { "passages" } else { "passages and messages" };
    require_total_length(field, sources.iter().map(|source| &source.text))?;
    sources.sort_unstable();
    Ok(Gathered {
        origins: sources.iter().map(|source| source.origin.clone()).collect(),
        sources,
        question,
        conversation,
        unread,
    })
}

/// The evidence, and the pieces of the answer.
fn read<'a>(
    request: &AnswerRequest,
    answer: &str,
    evidence: &'a Gathered,
    cx: &Context<'_>,
) -> (Sources<'a>, Vec<Piece>) {
    let locale = cx.options.source_locale();
    let texts = evidence.sources.iter().map(|source| (source.text.as_str(), Some(source.id.clone())));
    let documents = cx.shelf.read(texts.collect(), locale).into_iter().zip(&evidence.sources);
    let documents = documents.map(|(document, source)| document.at_index(source.index));
    let mut sources = Sources::new(documents.collect(), &evidence.conversation.join("\n"), locale);

    // The answer is read after what precedes it, and its pieces have spans in the answer alone.
    let preceding = request.preceding.as_deref().unwrap_or_default();
    let is_spaced = preceding.is_empty() || preceding.ends_with(char::is_whitespace);
    let text = format!("{preceding}{}{answer}", if is_spaced { "" } else { " " });
    let start = text.len() - answer.len();
    let citations = CitationReader::new(sources.documents.iter().filter_map(Document::id)).read(&text);
    let pieces = split::split(&text, &citations, &evidence.question, &cx.options.skip_phrases);
    let may_claim = |piece: &&Piece| {
        piece.act.is_none_or(|act| act != SpeechAct::Code && piece.statement.contains(char::is_numeric))
    };
    let statements: Vec<&str> = pieces.iter().filter(may_claim).map(|piece| &*piece.statement).collect();
    sources.note_answer(&evidence.question, &statements, &|document| evidence.origins[document] != Origin::User);
    let own = pieces.into_iter().filter(|piece| piece.span.end > start);
    let in_answer = |piece: Piece| Piece {
        span: Span::new(piece.span.start.saturating_sub(start), piece.span.end - start),
        ..piece
    };
    (sources, own.map(in_answer).collect())
}

fn grounder<'a>(evidence: &'a Gathered, sources: &'a Sources<'a>, cx: &'a Context<'a>) -> Grounder<'a> {
    let calibration = &cx.options.calibration;
    let grader = Grader::new(calibration, calibration.for_answer(sources.is_reply()), cx.options.doubt_width);
    Grounder {
        checker: Checker { sources, cx, grader, may_look_twice: false },
        origins: &evidence.origins,
        question: &evidence.question,
        literals: Literals::new(&sources.documents, &evidence.question),
    }
}

/// An answer's statements, and what has been found about each.
struct Examination<'a> {
    grounder: &'a Grounder<'a>,
    as_of: Option<civil::Date>,
    is_empty: bool,
    pieces: Vec<Piece>,
    checks: Vec<Check>,
    skipped: Vec<Skipped>,
}

impl<'a> Examination<'a> {
    /// Takes each statement through Tiers 1 and 2.
    async fn new(request: &AnswerRequest, answer: &str, all: Vec<Piece>, grounder: &'a Grounder<'a>) -> Result<Self> {
        let Checker { sources, cx, .. } = grounder.checker;
        let read_day = |text: &str| review::day(text, &sources.locale).ok_or_else(|| Error::input("as_of: not a date"));
        let as_of = request.as_of.as_deref().map(read_day).transpose()?;
        let (mut pieces, mut checks, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        let (utf16, count) = (Utf16Map::new(answer), all.iter().filter(|piece| piece.act.is_none()).count());
        for piece in all {
            if piece.act.is_none() {
                cx.step(Tier::Model, checks.len().min(count), count)?;
            }
            match grounder.examine(&piece, piece.span.of(answer)).await {
                Ok(check) => {
                    checks.push(check);
                    pieces.push(piece);
                }
                Err(kind) => skipped.push(Skipped {
                    start: utf16.offset(piece.span.start),
                    end: utf16.offset(piece.span.end),
                    kind,
                }),
            }
        }
        let is_empty = answer.trim().is_empty() && request.preceding.is_none();
        Ok(Self { grounder, as_of, is_empty, pieces, checks, skipped })
    }

    /// No reading of the evidence supplies an address or a flag that it lacks, so the judge does not hear those.
    async fn escalate(&mut self, conversation: &[String]) -> Result<()> {
        let open = self.checks.iter_mut().filter(|check| !check.blames.iter().any(Blame::is_exact));
        self.grounder.checker.escalate(open.collect(), conversation).await
    }

    fn claims(&self, answer: &str) -> Vec<AnswerClaim> {
        let utf16 = Utf16Map::new(answer);
        let claim = |(piece, check @ Check { decision, .. }): (&Piece, &Check)| AnswerClaim {
            text: piece.span.of(answer).to_owned(),
            start: utf16.offset(piece.span.start),
            end: utf16.offset(piece.span.end),
            statement: piece.statement.clone(),
            grounding: decision.status.into(),
            status: decision.status,
            tier: decision.tier,
            support: decision.confidence,
            citations: piece.citations.clone(),
            reason: decision.reason.clone(),
            evidence: decision.evidence.clone(),
            faults: check.faults_in(answer, piece.span, &utf16),
            derivation: check.derivation.clone().filter(|_| decision.is_supported()),
        };
        self.pieces.iter().zip(&self.checks).map(claim).collect()
    }

    /// Whether most claims rest on records.
    fn is_structured(&self) -> bool {
        let documents = self.checks.iter().filter_map(|check| Some(check.passages.first()?.0));
        2 * documents.filter(|&document| self.grounder.checker.sources.is_structured(document)).count()
            > self.checks.len()
    }
}
