//! Whether words that were found are also asserted.
//!
//! Matching and the model both take "Shipping is free" from "Shipping is free for orders over $50". An [`Objection`]
//! says why the evidence may not mean what the claim does; Tiers 1 and 2 then leave the claim to the judge.

mod aside;
mod context;
mod mood;
mod scope;
mod statement;

#[cfg(test)]
mod tests;

use std::fmt;

use self::statement::Statement;
use crate::base::Span;
use crate::document::Document;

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
    fn new(qualifier: Qualifier, cue: &str) -> Self {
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
        };
        write!(f, "the evidence {fault} (\"{}\")", self.cue)
    }
}

/// Why the words at `focus` do not assert `claim`, if they do not. A qualifier that the claim keeps is no objection.
pub fn objection(document: &Document<'_>, focus: Span, claim: &str) -> Option<Objection> {
    if document.structure().is_struck(focus) {
        return Some(Objection::new(Qualifier::Struck, focus.of(document.text())));
    }
    let passage = document.passage_at(focus.start)?;
    let claim = Statement::new(claim, Span::new(0, claim.len()));
    in_passage(document, passage, focus, &claim)
}

/// The same for a whole passage, of which the clauses that share words with the claim count.
pub fn objection_to_passage(document: &Document<'_>, passage: usize, claim: &str) -> Option<Objection> {
    let claim = Statement::new(claim, Span::new(0, claim.len()));
    let span = document.passages()[passage].span;
    let evidence = Statement::new(document.text(), span);
    // A word counts as struck out only if the passage does not also have it standing.
    let (struck, standing): (Vec<_>, Vec<_>) =
        evidence.words_shared_with(&claim).partition(|word| document.structure().is_struck(word.span));
    if let Some(word) = struck.iter().find(|word| standing.iter().all(|other| other.term != word.term)) {
        return Some(Objection::new(Qualifier::Struck, word.span.of(document.text())));
    }
    in_passage(document, passage, evidence.closest_to(&claim).unwrap_or(span), &claim)
}

fn in_passage(document: &Document<'_>, passage: usize, focus: Span, claim: &Statement<'_>) -> Option<Objection> {
    let whole = document.passages()[passage].span;
    let own = match document.record(passage) {
        Some(record) => context::in_record(record, whole, focus, claim).or_else(|| {
            let own = record.cells.iter().find(|cell| cell.span.contains(focus));
            let cell = own.or_else(|| record.cells.iter().find(|cell| cell.span.end >= focus.end))?;
            let words = Statement::new(document.text(), cell.span);
            if own.is_some() {
                in_words(&words, focus, claim)
            } else {
                // A yes or no is claimed by its label alone.
                aside::remark(&words, 0..0, claim).filter(|_| whole.overlaps(cell.span))
            }
        }),
        None => in_words(&Statement::new(document.text(), whole), focus, claim),
    };
    own.or_else(|| context::around(document, passage, claim))
}

fn in_words(evidence: &Statement<'_>, focus: Span, claim: &Statement<'_>) -> Option<Objection> {
    let focus = evidence.positions(focus)?;
    mood::objection(evidence, focus.clone(), claim)
        .or_else(|| scope::objection(evidence, focus.clone(), claim))
        .or_else(|| aside::objection(evidence, focus, claim))
}
