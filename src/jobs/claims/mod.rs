//! Claims against a source: quotations and values at Tier 1, then words, values and the model weighed together.

mod blame;
pub(crate) mod calibration;
mod cells;
mod check;
mod claim;
mod dissent;
mod excerpt;
mod figures;
mod findings;
mod foreign;
mod framing;
mod grading;
mod joins;
mod overlap;
mod placing;
mod premise;
mod quote;
mod rivals;
mod ruling;
mod schedule;
pub(crate) mod signals;
mod sources;
mod states;
pub(crate) mod subject;
mod switches;
mod tally;
mod wording;
mod working;

#[cfg(test)]
pub(crate) mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use self::blame::{Blame, Grounds};
pub use self::calibration::Calibration;
pub(crate) use self::check::{Check, Checker, LONGEST_CLAIM};
pub(crate) use self::claim::Claim;
pub(crate) use self::dissent::dissenter;
use self::excerpt::Excerpt;
pub(crate) use self::framing::{is_framing, without_lead};
pub(crate) use self::grading::{Grader, Reading, STATED_SUPPORT};
use self::premise::Premise;
pub(crate) use self::ruling::Ruling;
use self::sources::Place;
pub(crate) use self::sources::{Scope, Scoped, Sources, text_of};
pub(crate) use self::subject::{capitalised, in_place_of_pronoun, subject};
use self::wording::Wording;
use crate::base::limits::{require_at_most, require_length, require_total_length};
use crate::base::{Evidence, Fault, Result, Span, Status, Tier, Usage, Utf16Map};
use crate::jobs::Context;

/// The most claims in one request.
const MAX_CLAIMS: usize = 10_000;

/// Statements, and the source to check them against.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClaimsRequest {
    /// Text, or any JSON. Offsets into JSON count in `JSON.stringify(source)`.
    pub source: serde_json::Value,
    /// The statements, each of which should stand alone.
    pub claims: Vec<String>,
}

/// What the source says about each claim.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClaimsResult {
    /// Whether every claim is supported.
    pub passed: bool,
    /// The claims, in order.
    pub claims: Vec<ClaimResult>,
    /// What the request cost.
    pub usage: Usage,
}

/// The outcome for one claim.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClaimResult {
    /// The claim as it was given.
    pub text: String,
    /// What the source says.
    pub status: Status,
    /// The tier that decided, or null if the claim was not checked.
    pub tier: Option<Tier>,
    /// The probability that the source supports it, among claims of which half are false.
    pub support: f64,
    /// The grounds, in a sentence.
    pub reason: String,
    /// The text that the decision rests on.
    pub evidence: Vec<Evidence>,
    /// What is wrong with it, unless it is supported.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub faults: Vec<Fault>,
    /// The working of the values that it derives: `12 × $15 = $180`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<String>,
}

/// Checks each claim against the source.
///
/// # Errors
/// If the request is past a limit or is aborted.
pub async fn verify(request: &ClaimsRequest, cx: &Context<'_>) -> Result<ClaimsResult> {
    let result = |(text, check): (&String, Check)| ClaimResult {
        faults: check.faults_in(text, Span::new(0, text.len()), &Utf16Map::new(text)),
        derivation: check.derivation.clone().filter(|_| check.decision.is_supported()),
        text: text.clone(),
        status: check.decision.status,
        tier: check.decision.tier,
        support: check.decision.confidence,
        reason: check.decision.reason,
        evidence: check.decision.evidence,
    };
    let claims: Vec<_> = request.claims.iter().zip(check_all(request, cx).await?).map(result).collect();
    let passed = claims.iter().all(|claim| claim.status == Status::Supported);
    Ok(ClaimsResult { passed, claims, usage: cx.usage() })
}

pub(crate) async fn check_all(request: &ClaimsRequest, cx: &Context<'_>) -> Result<Vec<Check>> {
    let options = cx.options;
    let text = text_of(&request.source);
    require_at_most("claims", request.claims.len(), MAX_CLAIMS, "claims")?;
    require_total_length("claims", &request.claims)?;
    require_length("source", &text)?;

    let locale = options.source_locale();
    let documents = [cx.shelf.read_one(&text, locale)];
    let grader = Grader::new(&options.calibration, &options.calibration.claims, options.doubt_width);
    let checker = Checker { sources: Sources::new(&documents, "", "", locale), cx, grader, may_look_twice: true };
    let mut checks = cx.each(&request.claims, async |claim| checker.check(claim, &|_| true).await).await?;
    checker.escalate(checks.iter_mut().collect(), &[]).await?;
    Ok(checks)
}
