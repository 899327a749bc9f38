//! Every place in a source that could give a field's value, with the signs of how well it fits the field.

use super::claimed::{Claimed, Reading};
use super::concepts::{Class, Concepts, class};
use super::{Candidate, Cues, Fit, Signals, agree};
use crate::base::Span;
use crate::document::{Document, select};
use crate::value::{Kind, Mention};

/// Places of a value that are weighed, and mentions of a subject that are read around.
const MOST_PLACES: usize = 32;
const MOST_MENTIONS: usize = 200;
const PLACES_PER_MENTION: usize = 4;
/// Up to this many passages, all are searched for a value. Beyond, those that share its words or the key's are.
const SEARCHED_WHOLE: usize = 400;
const SEARCHED_BY_WORDS: usize = 24;
/// How many values on either side of one compete with it for the words between them.
const NEIGHBOURS: usize = 3;

/// A field that is looked for in prose.
#[derive(Clone, Copy)]
pub struct Query<'q> {
    /// The source.
    pub document: &'q Document<'q>,
    /// What points to the key.
    pub cues: &'q Cues,
    /// Where the source names the field's subject, in order, if it has one.
    pub mentions: &'q [Span],
}

/// Where to look.
#[derive(Clone, Copy)]
pub enum Scope<'q, 's, 'd> {
    /// Under the labels that fit the key.
    Labels(&'q [Fit<'s, 'd>]),
    /// At places that are known to have the value.
    Places(Query<'q>, &'q [Span]),
    /// Among the source's numbers and dates, for the value and its rivals.
    Values(Query<'q>),
}

/// The candidates for a value, the best fit first.
pub fn locate<'s, 'd>(claimed: &Claimed<'_>, scope: Scope<'_, 's, 'd>) -> Vec<Candidate<'s, 'd>> {
    let labelled = |fit: &Fit<'s, 'd>| Candidate {
        span: fit.slot.span,
        reading: claimed.against(fit.slot.cells_for(&claimed.text), fit.is_whole),
        fit: Some(*fit),
        signals: Signals::default(),
    };
    let mut candidates: Vec<_> = match scope {
        Scope::Labels(fits) => fits.iter().map(labelled).collect(),
        Scope::Places(query, places) => query.at_places(places),
        Scope::Values(query) => query.among_values(claimed),
    };
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight()));
    candidates
}

impl Query<'_> {
    /// The passages that name the subject, each with the next, which may call it "she" or "the company".
    pub fn about_subject(&self) -> Vec<usize> {
        let count = self.document.passages().len();
        let named =
            self.mentions.iter().take(MOST_MENTIONS).filter_map(|mention| self.document.passage_at(mention.start));
        in_order(named.flat_map(|passage| passage..count.min(passage + 2)).collect())
    }

    /// The passages that could hold a value of the key, written like `value`.
    pub fn about_key(&self, value: &str) -> Vec<usize> {
        let document = self.document;
        if document.passages().len() <= SEARCHED_WHOLE {
            return (0..document.passages().len()).collect();
        }
        let named = self.cues.names().flat_map(|stem| document.passages_with(stem).iter().take(MOST_PLACES));
        let alike = select(std::slice::from_ref(document), value, SEARCHED_BY_WORDS);
        in_order(named.map(|&passage| passage as usize).chain(alike.iter().map(|hit| hit.passage)).collect())
    }

    /// The other passage that names the subject, if this one does not: the last before it, or else the first.
    pub fn antecedent(&self, passage: usize) -> Option<usize> {
        let end = self.document.passages()[passage].span.end;
        let nearest =
            self.mentions.get(self.mentions.partition_point(|mention| mention.start < end).saturating_sub(1))?;
        self.document.passage_at(nearest.start).filter(|&naming| naming != passage)
    }

    fn among_values<'s, 'd>(&self, claimed: &Claimed<'_>) -> Vec<Candidate<'s, 'd>> {
        let document = self.document;
        let places_in = |passages: &[usize]| -> Vec<Span> {
            let most = MOST_PLACES + PLACES_PER_MENTION * self.mentions.len();
            passages.iter().flat_map(|&passage| claimed.places_among(document.values(passage))).take(most).collect()
        };
        let about_subject = self.about_subject();
        let (mut places, mut about_key) = (places_in(&about_subject), Vec::new());
        if places.is_empty() {
            about_key = self.about_key(&claimed.text);
            places = places_in(&about_key);
        }
        let searched = if self.mentions.is_empty() { about_key } else { about_subject };
        let cued = searched.into_iter().filter(|&at| document.record(at).is_none() && self.cues.are_in(document, at));
        let others = cued.flat_map(|passage| document.values(passage)).filter(|stated| is_rival(claimed, stated));
        let rivals = others.take(MOST_PLACES).filter_map(|stated| self.candidate(stated.span, Reading::Different));
        self.at_places(&places).into_iter().chain(rivals).collect()
    }

    /// Of a value that is everywhere, only the first few places after each mention of the subject are weighed.
    fn at_places<'s, 'd>(&self, places: &[Span]) -> Vec<Candidate<'s, 'd>> {
        let after = |mention: &Span| {
            let passage = self.document.passage_at(mention.start);
            let from = passage.map_or(mention.start, |passage| self.document.passages()[passage].span.start);
            let first = places.partition_point(|place| place.start < from).min(places.len() - 1);
            places[first..].iter().take(PLACES_PER_MENTION)
        };
        let likely = if places.len() <= 2 * PLACES_PER_MENTION || self.mentions.is_empty() {
            places.iter().take(MOST_PLACES).copied().collect()
        } else {
            in_order(self.mentions.iter().take(MOST_MENTIONS).flat_map(after).copied().collect())
        };
        likely.into_iter().filter_map(|place| self.candidate(place, Reading::Same)).collect()
    }

    fn candidate<'s, 'd>(&self, span: Span, reading: Reading) -> Option<Candidate<'s, 'd>> {
        let (document, cues) = (self.document, self.cues);
        let passage = document.passage_at(span.start)?;
        let mut signals = Signals {
            passage,
            is_cued: cues.are_in(document, passage),
            subject_distance: self.antecedent(passage).map_or(0, |naming| naming.abs_diff(passage)),
            is_in_name: span.is_in_any(self.mentions),
            ..Signals::default()
        };
        if document.record(passage).is_none() {
            signals.naming = cues.naming(document, passage, span);
            signals.rival_naming = self.best_neighbour(passage, span, signals.is_cued);
            let topic = |heading| Concepts::of(heading).keeping(|concept| class(concept) != Class::Document);
            signals.heading_cues = document.heading(passage).map_or(0, |heading| cues.count(&topic(heading)));
        }
        Some(Candidate { span, reading, fit: None, signals })
    }

    /// In "rent of $900 and a deposit of $1,200", how well $900 is named, for a place at $1,200.
    fn best_neighbour(&self, passage: usize, place: Span, is_cued: bool) -> i32 {
        let values = if is_cued { self.document.values(passage) } else { return 0 };
        let own = values.partition_point(|value| value.span.end <= place.start);
        let Some(kind) = values.get(own).filter(|value| value.span.overlaps(place)).map(Mention::kind) else {
            return 0;
        };
        let around = values[own.saturating_sub(NEIGHBOURS)..values.len().min(own + NEIGHBOURS + 1)].iter();
        let others = around.filter(|other| other.kind() == kind && !other.span.overlaps(place));
        others.map(|other| self.cues.naming(self.document, passage, other.span).worth).max().unwrap_or(0)
    }
}

/// Whether a stated value conflicts with the claimed one, and is of its kind: a year is no rival to a price.
fn is_rival(claimed: &Claimed<'_>, stated: &Mention) -> bool {
    let Some(own) = claimed.meaning() else { return false };
    let is_calendar = |mention: &Mention| mention.date().is_some();
    let wanted = claimed.key.kind().filter(|_| own.kind() == Kind::Number && !is_calendar(own));
    let is_alike = is_calendar(own) == is_calendar(stated) && wanted.is_none_or(|wanted| wanted == stated.kind());
    is_alike && !agree(own, stated).supports() && claimed.against_mention(stated) == Reading::Different
}

fn in_order<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
