//! Why an upper tier failed, for programs. An item's `reason` has the same in words.

use serde::{Deserialize, Serialize};

/// A kind of failure of the model or the judge. The names are stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FailureCause"))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It could not be loaded or reached, or it broke down.
    Unavailable,
    /// It did not answer in time.
    Timeout,
    /// It refused the key.
    Unauthorised,
    /// The model is unknown or retired, or the address is wrong.
    NotFound,
    /// A daily quota or a spending limit is used up.
    Quota,
    /// Its rate limit outlasted the retries.
    RateLimited,
    /// The request does not fit its context or its plan.
    TooLarge,
    /// It would not take the request, or would not answer it.
    Refused,
    /// The reply reached its cap on tokens.
    CutOff,
    /// The reply lacks some verdicts or all.
    BadReply,
}
