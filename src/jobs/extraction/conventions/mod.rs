//! Fields that documents give by custom rather than by label: a bill's total, the letterhead, a contract's parties.
//!
//! Each reader lists every place that could be the field, with the chance that it is. They are decided together.

mod contract;
mod date;
mod letterhead;
mod total;

#[cfg(test)]
mod fit;

use std::cell::OnceCell;

use crate::base::{Decision, FaultCode, Span, Status, Tier};
use crate::document::Document;
use crate::field::concepts::{Class, class, is_one_of};
use crate::field::parts::Part;
use crate::field::{Claimed, Key, bill};
use crate::guard::{Objection, Qualifier};
use crate::jobs::binding::PRESENT;
use crate::text::quote;
use crate::value::{Kind, Mention};

/// From this chance a place is the field's, unless another value's is nearly as likely.
const LIKELY: f64 = 0.5;
const CLEAR_LEAD: f64 = 1.25;
/// From this chance it is surely the field's.
const SURE: f64 = 0.9;
/// Under this chance a place that agrees does not stand in the way of a sure one that does not.
const UNLIKELY: f64 = 0.05;
/// From this chance a label may make a sum the total, and may not rule it out.
const PLAUSIBLE: f64 = 0.15;

/// A place that could be the field.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    span: Span,
    chance: f64,
    /// It has the claimed value.
    agrees: bool,
}

/// The fields that have a custom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    Total,
    Date,
    Issuer,
    Address,
    Party,
    Law,
    Term,
}

/// What is read once for all the fields of a document.
pub(super) struct Conventions<'d> {
    document: &'d Document<'d>,
    figures: OnceCell<Vec<bill::Figure>>,
    values: OnceCell<Vec<Mention>>,
}

impl Convention {
    /// The custom of a key that says nothing more than it does.
    pub fn of(key: &Key) -> Option<Self> {
        let is_only = |words: &str| {
            let mut concepts = key.named.iter().chain(key.above.iter());
            concepts.all(|concept| class(concept) == Class::Document || is_one_of(concept, words))
        };
        let issuer = "vendor company sender provider";
        Some(match () {
            () if (key.named.has_any("total") || key.above.has_any("total"))
                && key.scale == 0
                && is_only("total grand amount price value") =>
            {
                Self::Total
            }
            () if key.own.has_any("date") && is_only("date effective") => Self::Date,
            () if key.mentions("party") && is_only("party name") => Self::Party,
            () if key.own.has_any("law jurisdiction") && is_only("law jurisdiction governing state") => Self::Law,
            () if key.words.last().is_some_and(|word| word == "term" || word == "duration")
                && is_only("term duration") =>
            {
                Self::Term
            }
            () if key.part == Some(Part::Address) && is_only(&format!("address {issuer}")) => Self::Address,
            () if key.mentions(issuer) && is_only(&format!("name {issuer}")) => Self::Issuer,
            () => return None,
        })
    }

    /// Whether an objection takes the field back. A contract's parties and term stand in sentences full of "not" and "if".
    fn heeds(self, qualifier: Qualifier) -> bool {
        match qualifier {
            Qualifier::Remarked | Qualifier::Failed | Qualifier::Unticked => true,
            Qualifier::Negated | Qualifier::Hedged | Qualifier::Asked | Qualifier::Disowned => {
                matches!(self, Self::Total | Self::Date | Self::Law)
            }
            _ => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Total => "the total, by its labels and sums",
            Self::Date => "the document's own date",
            Self::Issuer => "the name in its letterhead",
            Self::Address => "the address in its letterhead",
            Self::Party => "a party to it",
            Self::Law => "the law that governs it",
            Self::Term => "how long it lasts",
        }
    }
}

impl<'d> Conventions<'d> {
    pub fn new(document: &'d Document<'d>) -> Self {
        Self { document, figures: OnceCell::new(), values: OnceCell::new() }
    }

    /// The sums of the document, if it is a bill.
    pub fn figures(&self) -> &[bill::Figure] {
        self.figures.get_or_init(|| bill::figures(self.document))
    }

    /// The document's dates or durations. One may be wrapped over a line, and none spans a column.
    pub fn values(&self, kind: Kind) -> impl Iterator<Item = &Mention> {
        const LONGEST_READ: usize = 400_000;
        let all = self.values.get_or_init(|| {
            let text = self.document.text();
            let flowed = text[..text.floor_char_boundary(LONGEST_READ)].replace('\n', " ");
            let mut values = self.document.values_by_column(Span::new(0, flowed.len()));
            let wrapped = crate::value::read(&flowed, self.document.locale());
            let is_whole = |value: &Mention| value.date().is_some_and(|date| date.civil().is_some());
            let is_new = |value: &Mention| {
                let mut same_place = values[values.partition_point(|own| own.span.end <= value.span.start)..]
                    .iter()
                    .take_while(|own| own.span.overlaps(value.span));
                value.span.of(text).contains('\n')
                    && (is_whole(value) || value.kind() == Kind::Duration)
                    && !same_place.any(is_whole)
            };
            let wrapped: Vec<Mention> = wrapped.into_iter().filter(is_new).collect();
            values.extend(wrapped);
            values.retain(|value| matches!(value.kind(), Kind::Date | Kind::Duration));
            values.sort_by_key(|value| value.span);
            values
        });
        all.iter().filter(move |value| value.kind() == kind)
    }

    /// A label's verdict on a total, or a doubt if the bill's other figures point the other way.
    pub fn review_total(&self, claimed: &Claimed, labelled: Decision) -> Decision {
        let sightings = total::sightings(self.figures(), claimed);
        let Some(own) = sightings.iter().find(|sighting| sighting.agrees) else { return labelled };
        if labelled.is_supported() == (own.chance >= PLAUSIBLE) {
            return labelled;
        }
        let reason = "the source has this sum, but its labels and its arithmetic differ on whether it is the total";
        Decision::new(Status::Uncertain, Tier::Match, own.chance.max(PRESENT), reason)
            .citing([self.document.evidence(own.span)])
            .blaming(FaultCode::RoleUnknown, None)
    }

    /// What custom says of a value, or none if it says nothing.
    pub fn decide(
        &self,
        convention: Convention,
        claimed: &Claimed,
        objection: impl Fn(Span) -> Option<Objection>,
    ) -> Option<Decision> {
        let document = self.document;
        let mut sightings = match convention {
            Convention::Total => total::sightings(self.figures(), claimed),
            Convention::Date => date::sightings(document, self.values(Kind::Date), claimed),
            Convention::Issuer => letterhead::names(document, claimed),
            Convention::Address => letterhead::addresses(document, claimed),
            Convention::Party => contract::parties(document, claimed),
            Convention::Law => contract::laws(document, claimed),
            Convention::Term => contract::terms(document, self.values(Kind::Duration), claimed),
        };
        sightings.retain(|sighting| !document.structure().is_struck(sighting.span));
        let best = |agrees: bool| {
            sightings
                .iter()
                .rev()
                .filter(|sighting| sighting.agrees == agrees)
                .max_by(|a, b| a.chance.total_cmp(&b.chance))
        };
        let (own, other) = (best(true), best(false));
        let [own_chance, other_chance] = [own, other].map(|sighting| sighting.map_or(0.0, |sighting| sighting.chance));
        let written = |sighting: &Sighting| sighting.span.of(document.text());
        let decision = |status, sighting: &Sighting, ending: &str| {
            let reason = format!("the source has {} as {}{ending}", quote(written(sighting)), convention.name());
            Decision::new(status, Tier::Match, own_chance, reason).citing([document.evidence(sighting.span)])
        };
        if own_chance >= LIKELY && own_chance >= CLEAR_LEAD * other_chance {
            let own = own?;
            return Some(match objection(own.span).filter(|objection| convention.heeds(objection.qualifier)) {
                Some(objection) => Decision {
                    confidence: PRESENT,
                    ..decision(Status::Uncertain, own, &format!(", but {objection}"))
                        .blaming(objection.qualifier.code(), None)
                },
                None => decision(Status::Supported, own, ""),
            });
        }
        let other = other.filter(|_| other_chance >= LIKELY)?;
        let is_alone =
            |next: &Sighting| next.span == other.span || next.chance < LIKELY || written(next) == written(other);
        let actual = (other_chance >= SURE && sightings.iter().all(is_alone)).then(|| written(other));
        Some(match own {
            // Only a total has sums to bear it out. Elsewhere a custom is too loose to call a value wrong.
            _ if convention == Convention::Total && actual.is_some() && own_chance < UNLIKELY => {
                decision(Status::Contradicted, other, ", and not this value").blaming(FaultCode::ValueMismatch, actual)
            }
            Some(_) => Decision {
                confidence: own_chance.clamp(PRESENT, LIKELY),
                ..decision(Status::Uncertain, other, ", and this value elsewhere")
                    .blaming(FaultCode::RoleUnknown, actual)
            },
            None => {
                decision(Status::Unsupported, other, ", and not this value").blaming(FaultCode::ValueAbsent, actual)
            }
        })
    }
}

/// The folded words of a document on either side of a place, whatever lines and sentences they run over.
struct Around<'d> {
    document: &'d Document<'d>,
    run: std::ops::Range<usize>,
}

impl<'d> Around<'d> {
    fn new(document: &'d Document<'d>, span: Span) -> Self {
        Self { document, run: document.words().within(span) }
    }

    /// Up to `count` words before it, the nearest first.
    fn before(&self, count: usize) -> impl Iterator<Item = &'d str> + use<'d> {
        let words = self.document.words();
        (0..self.run.start).rev().take(count).filter_map(|position| words.term(position))
    }

    fn after(&self, count: usize) -> impl Iterator<Item = &'d str> + use<'d> {
        let words = self.document.words();
        (self.run.end..).take(count).map_while(|position| words.term(position))
    }
}

/// The text of a place's line before it and after it.
fn line_around(text: &str, span: Span) -> (&str, &str) {
    const REACH: usize = 200;
    let near = span.widen(text, REACH);
    (
        text[near.start..span.start].rsplit('\n').next().unwrap_or_default(),
        text[span.end..near.end].lines().next().unwrap_or_default(),
    )
}

/// The chance that some signs come to, each with its weight in log-odds.
fn chance(bias: f64, signs: &[(bool, f64)]) -> f64 {
    crate::base::logistic::sigmoid(
        bias + signs.iter().filter(|(is_seen, _)| *is_seen).map(|(_, weight)| weight).sum::<f64>(),
    )
}
