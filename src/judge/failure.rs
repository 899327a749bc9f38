//! Why a batch got no verdicts, and whether another attempt could help.

use super::transport::Interruption;
use crate::base::Cause;

/// A batch that got no verdicts.
#[derive(Debug, Clone, PartialEq)]
pub struct Failure {
    /// Its kind.
    pub cause: Cause,
    /// The cause in words, fit for a result once they are redacted.
    pub reason: String,
    /// What to do about it.
    pub outlook: Outlook,
}

/// How far a failure reaches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outlook {
    /// It may pass, after the provider's delay if it gave one.
    Passing { delay_ms: Option<f64> },
    /// This batch is lost; others may do better.
    Batch,
    /// Every batch would fail alike.
    Lasting,
}

impl Failure {
    /// A failure of any kind.
    pub fn new(cause: Cause, outlook: Outlook, reason: impl Into<String>) -> Self {
        Self { cause, reason: reason.into(), outlook }
    }

    /// A reply to this batch that holds no verdicts.
    pub fn of_batch(reason: impl Into<String>) -> Self {
        Self::new(Cause::BadReply, Outlook::Batch, reason)
    }

    /// A failure that makes sending the other batches pointless.
    pub fn lasting(cause: Cause, reason: impl Into<String>) -> Self {
        Self::new(cause, Outlook::Lasting, reason)
    }

    /// The model wrote up to its token cap.
    pub fn cut_off() -> Self {
        let reason = "the judge's reply was cut off (raise judge.max_output_tokens or lower judge.batch_size)";
        Self::new(Cause::CutOff, Outlook::Batch, reason)
    }

    /// The model stopped for a reason other than having finished.
    pub fn stopped(cause: Option<&str>) -> Self {
        let reason = format!("the judge gave no answer ({})", cause.unwrap_or("its reply was incomplete"));
        Self::new(if cause.is_some() { Cause::Refused } else { Cause::BadReply }, Outlook::Batch, reason)
    }

    /// No reply came. A timeout is not retried: the caller has waited long enough, and the provider may bill both.
    pub fn interrupted(interruption: Interruption, timeout_ms: u32) -> Self {
        match interruption {
            Interruption::TimedOut => {
                Self::lasting(Cause::Timeout, format!("the judge timed out after {timeout_ms} ms (judge.timeout_ms)"))
            }
            Interruption::Aborted => Self::lasting(Cause::Unavailable, "the request was aborted"),
            Interruption::Oversized => Self::of_batch("the judge's reply was too large to read"),
            Interruption::Failed(cause) => {
                let reason = format!("the judge could not be reached: {cause}");
                Self::new(Cause::Unavailable, Outlook::Passing { delay_ms: None }, reason)
            }
        }
    }
}
