//! A retrieval-augmented answer against its passages: claims, grounding, citations and a verdict.

mod actions;
mod attribution;
mod chat;
mod citations;
mod confidence;
mod grounding;
mod notes;
mod report;
mod request;
mod review;
pub(crate) mod risk;
mod split;
mod verdict;

#[cfg(test)]
mod tests;

use jiff::civil;

use self::attribution::Attribution;
pub use self::chat::Message;
use self::chat::{Origin, Source};
use self::citations::CitationReader;
use self::grounding::Grounder;
pub use self::report::*;
pub use self::request::{AnswerRequest, RetrievedPassage};
use self::split::Piece;
use crate::base::limits::{require_at_most, require_total_length};
use crate::base::{Error, Result, Span, Tier, Utf16Map};
use crate::document::Document;
use crate::jobs::Context;
use crate::jobs::claims::check::{Check, Checker};
use crate::jobs::claims::grading::Grader;
use crate::jobs::claims::sources::Sources;
use crate::text::sentences;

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
    let sources = read(&evidence, cx);
    let grounder = grounder(&evidence, &sources, cx);
    let mut examination = Examination::new(request, &evidence.question, &grounder).await?;
    grounder.checker.escalate(examination.checks.iter_mut().collect(), &evidence.conversation).await?;

    let claims = examination.claims(&request.answer);
    let attribution = Attribution {
        grounder: &grounder,
        is_required: request.require_citations.unwrap_or(cx.options.require_citations),
        most_calls: (CALLS_PER_SENTENCE * sentences(&request.answer).len()) as u32,
    };
    let mut issues = Vec::new();
    for (index, (piece, check)) in examination.pieces.iter().zip(&examination.checks).enumerate() {
        issues.extend(attribution.issues(index, &claims[index].text, piece, check).await);
    }
    cx.step(Tier::Model, claims.len(), claims.len())?;
    Ok(examination.report(claims, issues))
}

/// The claims of an answer after Tier 2, each with its span, and whether their evidence is mostly records.
pub(crate) async fn check_all(request: &AnswerRequest, cx: &Context<'_>) -> Result<(Vec<(Span, Check)>, bool)> {
    let evidence = gather(request)?;
    let sources = read(&evidence, cx);
    let grounder = grounder(&evidence, &sources, cx);
    let examination = Examination::new(request, &evidence.question, &grounder).await?;
    let is_structured = examination.is_structured();
    Ok((examination.pieces.iter().map(|piece| piece.span).zip(examination.checks).collect(), is_structured))
}

/// The texts of a request, in an order that does not depend on the order in which they came.
struct Gathered {
    sources: Vec<Source>,
    origins: Vec<Origin>,
    question: String,
    /// What the user said, in order.
    conversation: Vec<String>,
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

    let mut sources = chat::sources(messages);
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
    sources.sort();
    Ok(Gathered {
        origins: sources.iter().map(|source| source.origin.clone()).collect(),
        sources,
        question,
        conversation,
    })
}

fn read<'a>(evidence: &'a Gathered, cx: &Context<'_>) -> Sources<'a> {
    let locale = cx.options.source_locale();
    let texts = evidence.sources.iter().map(|source| (source.text.as_str(), Some(source.id.clone())));
    let documents = cx.shelf.read(texts.collect(), locale).into_iter().zip(&evidence.sources);
    let documents = documents.map(|(document, source)| document.at_index(source.index));
    let turns = evidence.sources.iter().filter(|source| source.origin == Origin::User).map(|turn| turn.text.as_str());
    let said: Vec<&str> = turns.chain([evidence.question.as_str()]).collect();
    Sources::new(documents.collect(), &said.join("\n"), locale)
}

fn grounder<'a>(evidence: &'a Gathered, sources: &'a Sources<'a>, cx: &'a Context<'a>) -> Grounder<'a> {
    let calibration = &cx.options.calibration;
    let grader = Grader::new(calibration, &calibration.answers, cx.options.doubt_width);
    Grounder { checker: Checker { sources, cx, grader, may_look_twice: false }, origins: &evidence.origins }
}

/// An answer's statements, and what has been found about each.
struct Examination<'a> {
    grounder: &'a Grounder<'a>,
    question: &'a str,
    as_of: Option<civil::Date>,
    is_empty: bool,
    pieces: Vec<Piece>,
    checks: Vec<Check>,
}

impl<'a> Examination<'a> {
    /// Splits the answer and takes each statement through Tiers 1 and 2.
    async fn new(request: &AnswerRequest, question: &'a str, grounder: &'a Grounder<'a>) -> Result<Self> {
        let Checker { sources, cx, .. } = grounder.checker;
        let read_day = |text: &str| review::day(text, &sources.locale).ok_or_else(|| Error::input("as_of: not a date"));
        let as_of = request.as_of.as_deref().map(read_day).transpose()?;
        let pieces = pieces(request, question, sources);
        let checks = cx.each(&pieces, async |piece| grounder.ground(piece).await).await?;
        let is_empty = request.answer.trim().is_empty() && request.preceding.is_none();
        Ok(Self { grounder, question, as_of, is_empty, pieces, checks })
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

/// The statements of the answer, read after what precedes it, with spans in the answer alone.
fn pieces(request: &AnswerRequest, question: &str, sources: &Sources<'_>) -> Vec<Piece> {
    let preceding = request.preceding.as_deref().unwrap_or_default();
    let is_spaced = preceding.is_empty() || preceding.ends_with(char::is_whitespace);
    let text = format!("{preceding}{}{}", if is_spaced { "" } else { " " }, request.answer);
    let start = text.len() - request.answer.len();
    let citations = CitationReader::new(sources.documents.iter().filter_map(Document::id)).read(&text);
    let own = split::split(&text, &citations, question).into_iter().filter(|piece| piece.span.end > start);
    own.map(|piece| Piece { span: Span::new(piece.span.start.saturating_sub(start), piece.span.end - start), ..piece })
        .collect()
}
