//! How many tokens a reply may take. Some servers count the cap against a context or a rate, used or not.

use super::options::JudgeOptions;
use crate::base::Cause;
use crate::cascade::Question;

/// A verdict, a sentence of grounds and a quote.
const TOKENS_PER_CLAIM: u32 = 80;
const TOKENS_FOR_THINKING: u32 = 512;
/// The most that is asked for, unless `max_output_tokens` says otherwise.
const DEFAULT_LIMIT: u32 = 8192;

/// The cap for a batch's first request: the one that was set, or else twice what the batch should need.
pub fn first(options: &JudgeOptions, batch: &[&Question]) -> u32 {
    options.max_output_tokens.unwrap_or(DEFAULT_LIMIT.min(2 * needed(batch)))
}

/// The cap for one more request, if another might mend the failure. A cap that was set is kept.
pub fn second(options: &JudgeOptions, batch: &[&Question], failure: Cause) -> Option<u32> {
    match failure {
        _ if options.max_output_tokens.is_some() => None,
        Cause::CutOff => Some(DEFAULT_LIMIT),
        Cause::TooLarge => Some(needed(batch)),
        _ => None,
    }
}

/// The cap for the caller's function, which is never called twice.
pub fn highest(options: &JudgeOptions) -> u32 {
    options.max_output_tokens.unwrap_or(DEFAULT_LIMIT)
}

fn needed(batch: &[&Question]) -> u32 {
    DEFAULT_LIMIT.min(TOKENS_PER_CLAIM.saturating_mul(batch.len() as u32).saturating_add(TOKENS_FOR_THINKING))
}
