//! Whether words that were found are also asserted.
//!
//! Matching and the model both take "Shipping is free" from "Shipping is free for orders over $50". An [`Objection`]
//! says why the evidence may not mean what the claim does; Tiers 1 and 2 then leave the claim to the judge.

mod aside;
mod context;
mod misreading;
mod mood;
mod objection;
mod ownership;
mod scope;
mod waiver;

#[cfg(test)]
mod tests;

pub use objection::{Objection, Qualifier};
pub use ownership::Owner;

use crate::base::Span;
use crate::document::Document;
use crate::field::Claimed;
use crate::text::{Sentence, lookalike};

/// What evidence is asked to assert.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    /// The claim as a sentence.
    pub text: &'a str,
    /// All the evidence that is read for it, where that is more than one passage.
    pub read: Option<&'a str>,
    /// The key and value that the sentence was made from.
    pub field: Option<&'a Claimed<'a>>,
    /// Whose that value is said to be.
    pub owner: Option<Owner<'a>>,
    /// The field fills a slot of a form, so a plan or an order gives it too.
    pub is_tenseless: bool,
    /// The caller's policy: whether an objection counts.
    pub stands: &'a dyn Fn(&Objection) -> bool,
}

/// The part of a document that is offered as evidence.
#[derive(Clone, Copy)]
pub enum Focus {
    /// These very words.
    Words(Span),
    /// A passage, of which the clauses that share words with the claim count.
    Passage(usize),
}

impl<'a> Claim<'a> {
    /// A sentence, against which every objection counts.
    pub fn new(text: &'a str) -> Self {
        Self { text, read: None, field: None, owner: None, is_tenseless: false, stands: &|_| true }
    }

    fn upholds(&self, objection: &Objection) -> bool {
        !waiver::is_waived(objection, self) && (self.stands)(objection)
    }

    fn lookalike(&self, evidence: &str) -> Option<Objection> {
        let own = self.field.map(Claimed::with_unit);
        let word = lookalike(self.read.unwrap_or(evidence), own.as_deref().unwrap_or(self.text))?;
        Some(Objection::new(Qualifier::Lookalike, word)).filter(|objection| self.upholds(objection))
    }
}

/// Why the evidence does not assert `claim`, if it does not. A qualifier that the claim keeps is no objection.
pub fn objection(document: &Document<'_>, focus: Focus, claim: &Claim<'_>) -> Option<Objection> {
    let claimed = Sentence::whole(claim.text);
    let upheld = |objection: &Objection| claim.upholds(objection);
    let struck = |span: Span| Some(Objection::new(Qualifier::Struck, span.of(document.text()))).filter(upheld);
    let (passage, words) = match focus {
        Focus::Words(span) if document.structure().is_struck(span) => return struck(span),
        Focus::Words(span) => (document.passage_at(span.start)?, span),
        Focus::Passage(passage) => {
            let span = document.passages()[passage].span;
            let evidence = document.sentence(span);
            // A word counts as struck out only if the passage does not also have it standing.
            let (deleted, standing): (Vec<_>, Vec<_>) =
                evidence.words_shared_with(&claimed).partition(|word| document.structure().is_struck(word.span));
            if let Some(word) = deleted.iter().find(|word| standing.iter().all(|other| other.term != word.term)) {
                return struck(word.span);
            }
            (passage, evidence.closest_to(&claimed).unwrap_or(span))
        }
    };
    let of_value = || match focus {
        Focus::Words(span) => (claim.owner.and_then(|owner| owner.objection(document, passage, span)).filter(upheld))
            .or_else(|| misreading::objection(document, passage, span, claim.field?)),
        Focus::Passage(_) => misreading::unknown_name(document, claim.field?),
    };
    (claim.lookalike(document.wording(passage)))
        .or_else(|| in_passage(document, passage, words, &claimed, &upheld))
        .or_else(|| context::around(document, passage, &claimed).filter(upheld))
        .or_else(|| of_value().filter(upheld))
}

/// The same for a sentence that is read alone, with no layout around it.
pub fn objection_in(evidence: &Sentence<'_>, focus: Span, claim: &Claim<'_>) -> Option<Objection> {
    let clause = evidence.quote(evidence.clauses(evidence.positions(focus)?));
    let in_words = || in_words(evidence, focus, &Sentence::whole(claim.text), &|objection| claim.upholds(objection));
    claim.lookalike(clause).or_else(in_words)
}

/// Whether an objection counts. One that does not must not hide another.
type Upheld<'a> = &'a dyn Fn(&Objection) -> bool;

fn in_passage(document: &Document, passage: usize, focus: Span, claim: &Sentence, upheld: Upheld) -> Option<Objection> {
    let whole = document.passages()[passage].span;
    let Some(record) = document.record(passage) else {
        return in_words(&document.sentence(whole), focus, claim, upheld);
    };
    context::in_record(record, whole, focus, claim).filter(upheld).or_else(|| {
        let cell = record.cells.get(record.cells.partition_point(|cell| cell.span.end < focus.end))?;
        let words = document.sentence(cell.span);
        if cell.span.contains(focus) {
            in_words(&words, focus, claim, upheld)
        } else {
            // A yes or no is claimed by its label alone.
            aside::remark(&words, 0..0, claim).filter(|objection| whole.overlaps(cell.span) && upheld(objection))
        }
    })
}

fn in_words(evidence: &Sentence<'_>, focus: Span, claim: &Sentence<'_>, upheld: Upheld<'_>) -> Option<Objection> {
    let focus = evidence.positions(focus)?;
    mood::objection(evidence, focus.clone(), claim, upheld)
        .or_else(|| scope::dropped_condition(evidence, &focus, claim).filter(upheld))
        .or_else(|| scope::dropped_rate(evidence, focus.clone(), claim, upheld))
        .or_else(|| aside::objection(evidence, focus, claim).filter(upheld))
}
