//! Why evidence that has a claim's words may not mean what the claim does.

use std::fmt;

use crate::base::FaultCode;
use crate::text::quote;

/// How evidence falls short of asserting a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    /// It is negated.
    Negated,
    /// It is struck out.
    Struck,
    /// It is an option that is not ticked.
    Unticked,
    /// It is a record of something that failed.
    Failed,
    /// It is a question.
    Asked,
    /// It is an order or a supposition.
    Ordered,
    /// It is a plan or a forecast.
    Planned,
    /// It is only possible or alleged.
    Hedged,
    /// It is denied, or called a myth.
    Disowned,
    /// It holds under a condition.
    Conditional,
    /// It is a rate.
    Rate,
    /// It holds under a heading.
    Heading,
    /// Something beside it changes it.
    Remarked,
    /// It only looks the same: "AB-" for "AB", version 2.10 for 2.1, or degrees on another scale.
    Lookalike,
    /// The value is one end of a range, or only a limit.
    Bounded,
    /// The value goes with another subject or key.
    Anothers,
    /// The claim has a name that the source never does.
    UnknownName,
}

impl Qualifier {
    /// The fault that it makes of a claim.
    pub fn code(self) -> FaultCode {
        match self {
            Self::Negated | Self::Disowned => FaultCode::Negated,
            Self::Struck | Self::Unticked | Self::Failed => FaultCode::NotAsserted,
            Self::Asked | Self::Ordered | Self::Planned | Self::Hedged => FaultCode::NotAsserted,
            Self::Conditional | Self::Rate | Self::Heading | Self::Remarked | Self::Bounded => {
                FaultCode::QualifierDropped
            }
            Self::Lookalike => FaultCode::Lookalike,
            Self::Anothers => FaultCode::WrongSubject,
            Self::UnknownName => FaultCode::NameAbsent,
        }
    }

    /// Whether it lies in marks and not in wording, so that no paraphrase could keep it.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Failed | Self::Struck | Self::Unticked | Self::Remarked | Self::Lookalike)
    }
}

/// Why a stretch of evidence does not assert a claim. It displays as a clause for a result's reason.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Objection {
    /// The kind of shortfall.
    pub qualifier: Qualifier,
    /// The source's words that show it.
    pub cue: String,
}

impl Objection {
    /// An objection that rests on these words.
    pub fn new(qualifier: Qualifier, cue: &str) -> Self {
        Self { qualifier, cue: cue.to_owned() }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.qualifier {
            Qualifier::Negated => "is negated",
            Qualifier::Struck => "is struck out",
            Qualifier::Unticked => "is not ticked",
            Qualifier::Failed => "records a failure",
            Qualifier::Asked => "is a question",
            Qualifier::Ordered => "is an instruction",
            Qualifier::Planned => "is a plan or forecast",
            Qualifier::Hedged => "is hedged",
            Qualifier::Disowned => "is denied or called untrue",
            Qualifier::Conditional => "has a condition that the claim drops",
            Qualifier::Rate => "is a rate that the claim drops",
            Qualifier::Heading => "stands under a heading that the claim drops",
            Qualifier::Remarked => "has a mark or remark that the claim drops",
            Qualifier::Bounded => "is only a range or a limit",
            Qualifier::Anothers => "gives the value with another subject or key",
            Qualifier::Lookalike => return write!(f, "the evidence has {}, which is not the same", quote(&self.cue)),
            Qualifier::UnknownName => return write!(f, "the source never has {}", quote(&self.cue)),
        };
        write!(f, "the evidence {fault} (\"{}\")", self.cue)
    }
}
