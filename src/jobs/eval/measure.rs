//! One labelled row through Tiers 1 and 2, kept in a form that any calibration can be tried on.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::json::from_json;
use crate::base::{Error, ErrorCode, Result, Span, Status, Tier, Utf16Map};
use crate::jobs::Context;
use crate::jobs::answer::{self, AnswerRequest};
use crate::jobs::claims::{self, Check, ClaimsRequest, Reading, Ruling, text_of};

/// The parts into which rows are divided for cross-validation.
pub const FOLDS: u8 = 5;

/// `{source, claim, supported}`, or an answer request with `hallucinated` and perhaps `spans`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LabelledRow(serde_json::Map<String, Value>);

/// What was read of one row, and its labels.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RowMeasurement"))]
pub struct Measurement {
    /// Rows with the same source share a fold, so that none is judged by weights fitted on its source.
    pub fold: u8,
    /// For an answer, its label.
    pub hallucinated: Option<bool>,
    /// Its evidence is mostly records.
    pub is_structured: bool,
    /// It is a short reply to a question.
    #[serde(default)]
    pub is_reply: bool,
    /// Its claims.
    pub claims: Vec<MeasuredClaim>,
}

/// One claim of a row.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MeasuredClaim {
    /// What was read of it.
    pub reading: Reading,
    /// It has a number, date or name that the evidence lacks.
    pub invents: bool,
    /// Its label, unless it is in a hallucinated answer with no marked spans.
    pub supported: Option<bool>,
}

#[derive(Deserialize)]
struct ClaimLabel {
    source: Value,
    claim: String,
    supported: bool,
}

#[derive(Deserialize)]
struct AnswerLabel {
    hallucinated: bool,
    #[serde(default)]
    spans: Option<Vec<MarkedSpan>>,
}

#[derive(Deserialize)]
struct MarkedSpan {
    start: usize,
    end: usize,
    #[serde(default)]
    text: Option<String>,
}

/// Checks one row, with the judge if there is one.
///
/// # Errors
/// If it lacks a field or a label.
pub async fn measure(LabelledRow(fields): &LabelledRow, cx: &Context<'_>) -> Result<Measurement> {
    let row = || Value::Object(fields.clone());
    if fields.contains_key("answer") {
        measure_answer(&from_json(row(), ErrorCode::InvalidInput)?, from_json(row(), ErrorCode::InvalidInput)?, cx)
            .await
    } else if fields.contains_key("claim") {
        let ClaimLabel { source, claim, supported } = from_json(row(), ErrorCode::InvalidInput)?;
        let fold = fold_of(&text_of(&source));
        let checks = claims::check_all(&ClaimsRequest { source, claims: vec![claim] }, cx).await?;
        let claims = checks.into_iter().map(|check| measured(check, Some(supported))).collect();
        Ok(Measurement { fold, hallucinated: None, is_structured: false, is_reply: false, claims })
    } else {
        Err(Error::input("a row has source, claim and supported, or passages, answer and hallucinated"))
    }
}

async fn measure_answer(request: &AnswerRequest, label: AnswerLabel, cx: &Context<'_>) -> Result<Measurement> {
    let answer::Checked { checks, is_structured, is_reply } = answer::check_all(request, cx).await?;
    let utf16 = Utf16Map::new(&request.answer);
    let in_utf16 = |span: Span| Span::new(utf16.offset(span.start), utf16.offset(span.end));
    // Tools count offsets in different units, so a span's own text says best where it is.
    let locate = |marked: &MarkedSpan| {
        let places = marked.text.iter().flat_map(|text| request.answer.match_indices(text.as_str()));
        let spans = places.map(|(at, text)| in_utf16(Span::new(at, at + text.len())));
        spans.min_by_key(|span| span.start.abs_diff(marked.start)).unwrap_or(Span::new(marked.start, marked.end))
    };
    let marked: Vec<Span> = label.spans.iter().flatten().map(locate).collect();
    let is_labelled = !label.hallucinated || !marked.is_empty();
    let claim = |(span, check)| {
        measured(check, is_labelled.then(|| !marked.iter().any(|fault| fault.overlaps(in_utf16(span)))))
    };
    let source = request.passages.iter().flatten().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join("\n");
    Ok(Measurement {
        fold: fold_of(if source.is_empty() { &request.answer } else { &source }),
        hallucinated: Some(label.hallucinated),
        is_structured,
        is_reply,
        claims: checks.into_iter().map(claim).collect(),
    })
}

fn measured(check: Check, supported: Option<bool>) -> MeasuredClaim {
    // No calibration changes what a judge has ruled.
    let ruling = match (check.decision.tier, check.decision.status) {
        (Some(Tier::Judge), Status::Supported) => Ruling::Stated,
        (Some(Tier::Judge), Status::Contradicted) => Ruling::Conflicting,
        (Some(Tier::Judge), Status::Unsupported) => Ruling::Baseless,
        _ => check.reading.ruling,
    };
    MeasuredClaim { invents: check.invents, reading: Reading { ruling, ..check.reading }, supported }
}

/// By the source's opening letters alone, so that it is the same on every platform and however passages are joined.
fn fold_of(source: &str) -> u8 {
    const LETTERS: usize = 200;
    const MULTIPLIER: u32 = 31;
    let letters = source.bytes().filter(u8::is_ascii_alphabetic).take(LETTERS);
    let hash = letters
        .fold(source.len().min(LETTERS) as u32, |hash, byte| hash.wrapping_mul(MULTIPLIER).wrapping_add(byte.into()));
    (hash % u32::from(FOLDS)) as u8
}
