//! What a check can find, and the list that checks write to.

use serde::{Deserialize, Serialize};

use super::Pair;
use crate::base::{Span, Tier};

/// One of the six scores of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Component {
    /// The meaning is kept.
    Fidelity,
    /// The glossary is followed.
    Glossary,
    /// Names are kept.
    Entities,
    /// Numbers, dates, currencies and cue times are right.
    Numbers,
    /// The register fits, and subtitles can be read.
    Style,
    /// Placeholders and markup survive, and no link or script is added.
    Safety,
}

/// The kind of a failure. A `HARD_` code rejects the candidate; a `SOFT_` code lowers a score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum FailureCode {
    /// A name in the source is not in the translation.
    HardEntityMissing,
    /// A number is changed, dropped or added.
    HardNumberChanged,
    /// A date, weekday or time is changed, dropped or added.
    HardDateChanged,
    /// An amount is in another currency.
    HardCurrencyChanged,
    /// A required term is not used.
    HardGlossaryMissing,
    /// A forbidden term is used.
    HardGlossaryViolation,
    /// A placeholder or tag is lost, added or broken.
    HardPlaceholderChanged,
    /// Inline code or a code block is translated, lost or added.
    HardCodeChanged,
    /// A Markdown link is broken, lost or points elsewhere.
    HardLinkChanged,
    /// The text is in another language or script than was asked for.
    HardWrongLanguage,
    /// The source has text and the translation has none.
    HardTranslationMissing,
    /// A cue's times are unreadable or run backwards.
    HardTimingInvalid,
    /// A source cue has no counterpart.
    HardCueMissing,
    /// A cue says something that the source does not, or the translator's own remarks are in the text.
    HardContentHallucinated,
    /// Content is omitted, added or left untranslated.
    SoftSemanticDrift,
    /// The translation may say the opposite.
    SoftContradiction,
    /// The register is not the one asked for.
    SoftStyleMismatch,
    /// A link, address or script that the source lacks.
    SoftUnsafeContent,
    /// A cue starts before the last one ends, or too soon after.
    SoftCueOverlap,
    /// A cue is shown too briefly or too long.
    SoftCueDuration,
    /// A cue has too many characters for its time.
    SoftReadingSpeed,
    /// A cue has too many lines, or too long a line.
    SoftLineLength,
    /// A sentence is never finished.
    SoftSentenceIncomplete,
}

impl FailureCode {
    /// Whether it rejects the candidate.
    pub fn is_hard(self) -> bool {
        // The hard codes are declared first.
        (self as u8) < Self::SoftSemanticDrift as u8
    }

    /// The score that it lowers.
    pub fn component(self) -> Component {
        use FailureCode::*;
        match self {
            HardEntityMissing => Component::Entities,
            HardNumberChanged | HardDateChanged | HardCurrencyChanged | HardTimingInvalid => Component::Numbers,
            HardGlossaryMissing | HardGlossaryViolation => Component::Glossary,
            HardPlaceholderChanged | HardCodeChanged | HardLinkChanged | SoftUnsafeContent => Component::Safety,
            HardTranslationMissing | HardWrongLanguage | HardCueMissing | HardContentHallucinated => {
                Component::Fidelity
            }
            SoftSemanticDrift | SoftContradiction | SoftSentenceIncomplete => Component::Fidelity,
            SoftStyleMismatch | SoftCueOverlap | SoftCueDuration | SoftReadingSpeed | SoftLineLength => {
                Component::Style
            }
        }
    }
}

/// The share of its component that a soft failure costs, unless its check says otherwise.
const DEFAULT_PENALTY: f64 = 0.3;

/// A failure with everything that its check knows about it.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub code: FailureCode,
    pub message: String,
    /// The share of the component's score that it takes away.
    pub penalty: f64,
    pub tier: Tier,
    pub source: Option<Span>,
    pub target: Option<Span>,
    /// The line of the subtitle file, from 1.
    pub line: Option<usize>,
    /// It is a sign of changed meaning rather than proof, and the judge may overrule it.
    pub is_doubt: bool,
    /// It is a doubt that rests on length alone.
    pub is_of_length: bool,
}

impl Finding {
    /// Points at the words of the source.
    pub fn in_source(&mut self, span: Span) -> &mut Self {
        self.source = Some(span);
        self
    }

    /// Points at the words of the translation.
    pub fn in_target(&mut self, span: Span) -> &mut Self {
        self.target = Some(span);
        self
    }

    /// Points at a line of the subtitle file, and the words that start there.
    pub fn at_line(&mut self, line: usize, span: Span) -> &mut Self {
        self.line = Some(line);
        self.in_target(span)
    }

    /// Lets the judge overrule it.
    pub fn doubtful(&mut self) -> &mut Self {
        self.is_doubt = true;
        self
    }

    /// Lets the judge overrule it, and an encoder's comparison take its place.
    pub fn of_length(&mut self) -> &mut Self {
        self.is_of_length = true;
        self.doubtful()
    }

    /// Sets the share of its component that a soft failure costs.
    pub fn costing(&mut self, penalty: f64) -> &mut Self {
        self.penalty = penalty;
        self
    }
}

/// What the checks found, and what they could not tell.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub found: Vec<Finding>,
    pub limited: Vec<String>,
    /// The judge ruled on the meaning.
    pub judged: bool,
    /// The encoder, or the model with a back-translation, compared the meaning.
    pub compared: bool,
    /// The share of fidelity that is lost because the words match less than perfectly, though nothing need be wrong.
    pub unlikeness: f64,
}

impl Findings {
    /// Records a failure.
    pub fn fail(&mut self, code: FailureCode, message: impl Into<String>) -> &mut Finding {
        let penalty = if code.is_hard() { 1.0 } else { DEFAULT_PENALTY };
        let (index, message, tier) = (self.found.len(), message.into(), Tier::Match);
        let (source, target, line, is_doubt, is_of_length) = Default::default();
        self.found.push(Finding { code, message, penalty, tier, source, target, line, is_doubt, is_of_length });
        &mut self.found[index]
    }

    /// Records that words of the source have become other words.
    pub fn changed(&mut self, code: FailureCode, pair: &Pair, before: Span, after: Span) -> &mut Finding {
        let message = format!("{} became {}", pair.source.quote(before), pair.target.quote(after));
        self.fail(code, message).in_source(before).in_target(after)
    }

    /// Records something that could not be checked. Repeats are dropped from the report.
    pub fn limit(&mut self, note: impl Into<String>) {
        self.limited.push(note.into());
    }

    /// Whether the candidate is rejected.
    pub fn has_hard(&self) -> bool {
        self.found.iter().any(|finding| finding.code.is_hard())
    }
}
