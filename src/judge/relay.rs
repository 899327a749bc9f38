//! The job behind `POST /v1/judge`: claims and evidence in, verdicts out. Its client is the `veracade` provider.

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, Usage};
use crate::cascade::{Cascade, Question, Ruling};

/// Claims for the server's judge. The prompt, model and address are the server's alone.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JudgeRequest {
    /// Each claim, with the text to judge it by.
    pub claims: Vec<Question>,
}

/// The judge's answers. A quote is checked by the caller, who has the source.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JudgeResult {
    /// One for each claim, in order.
    pub verdicts: Vec<JudgeOutcome>,
    /// What the request cost.
    pub usage: Usage,
}

/// A ruling, or why there is none.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum JudgeOutcome {
    /// The judge answered.
    Ruled(Ruling),
    /// It did not.
    Failed {
        /// The cause.
        error: String,
    },
}

/// Passes the claims to the judge.
///
/// # Errors
/// If a claim is blank.
pub async fn verify(request: &JudgeRequest, cascade: &Cascade<'_>) -> Result<JudgeResult> {
    let is_blank = |text: &String| text.trim().is_empty();
    if let Some(index) = request.claims.iter().position(|question| is_blank(&question.claim)) {
        return Err(Error::input(format!("claims[{index}].claim: must not be blank")));
    }
    let rulings = cascade.ask_judge(&request.claims).await;
    let outcome = |ruling: std::result::Result<_, _>| {
        ruling.map_or_else(|error| JudgeOutcome::Failed { error }, JudgeOutcome::Ruled)
    };
    Ok(JudgeResult { verdicts: rulings.into_iter().map(outcome).collect(), usage: cascade.usage() })
}
