//! Tiers 2 and 3 as every job uses them: budgets, usage, cancellation and escalation.

mod ahead;
mod encoder;
mod escalate;
mod excerpt;
#[cfg(test)]
pub(crate) mod fakes;
mod inquiry;
mod judge;
mod languages;
mod nli;
mod quote;
mod run;
mod settings;

pub use encoder::{Encoded, Encoder, Vector};
pub use escalate::{Doubt, Item};
pub use inquiry::{Inquiry, Step, Trial};
pub use judge::{Judge, JudgeReply, Question, Ruling, Verdict};
pub use languages::Languages;
pub use nli::{Inference, Nli};
pub use run::{Cascade, Host, Idle, Pending, Progress};
pub use settings::{Appeal, Settings};
