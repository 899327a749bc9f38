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

use self::date::Calendar;
use super::ask::objection;
use crate::base::logistic::sigmoid;
use crate::base::{Decision, FaultCode, Span, Status, Tier};
use crate::document::Document;
use crate::document::names::affixes::legal_form;
use crate::field::concepts::{Class, class, is_one_of};
use crate::field::parts::Part;
use crate::field::{Claimed, Key, bill};
use crate::guard::Qualifier;
use crate::jobs::binding::PRESENT;
use crate::text::{quote, terms};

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
struct Sighting {
    span: Span,
    chance: f64,
    /// It has the claimed value.
    agrees: bool,
}

impl Sighting {
    /// A place with the chance that some signs come to, each with its weight in log-odds.
    fn new(span: Span, agrees: bool, bias: f64, signs: &[(bool, f64)]) -> Self {
        let seen = signs.iter().filter(|(is_seen, _)| *is_seen).map(|(_, weight)| weight);
        Self { span, agrees, chance: sigmoid(bias + seen.sum::<f64>()) }
    }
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
    calendar: OnceCell<Calendar>,
}

impl Convention {
    /// The custom of a key that says nothing more than it does.
    pub fn of(key: &Key) -> Option<Self> {
        let is_total = (key.named.has_any("total") || key.above.has_any("total")) && key.scale == 0;
        let is_term = key.words.last().is_some_and(|word| word == "term" || word == "duration");
        let customs = [
            (Self::Total, is_total, "total grand amount price value"),
            (Self::Date, key.own.has_any("date"), "date effective"),
            (Self::Party, key.mentions("party"), "party name"),
            (Self::Law, key.own.has_any("law jurisdiction"), "law jurisdiction governing state"),
            (Self::Term, is_term, "term duration"),
            (Self::Address, key.part == Some(Part::Address), "address vendor company sender provider"),
            (Self::Issuer, key.mentions("vendor company sender provider"), "name vendor company sender provider"),
        ];
        let concepts = || key.named.iter().chain(key.above.iter()).filter(|concept| class(concept) != Class::Document);
        let is_only = |words| concepts().all(|concept| is_one_of(concept, words));
        customs.into_iter().find(|&(_, is_named, words)| is_named && is_only(words)).map(|(custom, ..)| custom)
    }

    /// Whether an objection takes the field back. A contract's parties and term stand in sentences full of "not" and "if".
    fn heeds(self, qualifier: Qualifier) -> bool {
        use Qualifier::{Asked, Disowned, Failed, Hedged, Negated, Remarked, Unticked};
        matches!(qualifier, Remarked | Failed | Unticked)
            || matches!(qualifier, Negated | Hedged | Asked | Disowned)
                && matches!(self, Self::Total | Self::Date | Self::Law)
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
        Self { document, figures: OnceCell::new(), calendar: OnceCell::new() }
    }

    pub fn calendar(&self) -> &Calendar {
        self.calendar.get_or_init(|| Calendar::new(self.document))
    }

    /// What custom says of a value, unless it says nothing or what its label says stands.
    pub fn decide(&self, claimed: &Claimed, labelled: Option<&Decision>) -> Option<Decision> {
        let (document, convention) = (self.document, Convention::of(claimed.key)?);
        let mut sightings = match convention {
            // A bill has many labels with "total" in them, so there its sums come first.
            Convention::Total => total::sightings(self.figures.get_or_init(|| bill::figures(document)), claimed),
            _ if labelled.is_some_and(Decision::is_supported) => return None,
            Convention::Date => date::sightings(document, &self.calendar().dates, claimed),
            Convention::Issuer => Vec::from_iter(letterhead::name(document, claimed)),
            Convention::Address => Vec::from_iter(letterhead::address(document, claimed)),
            Convention::Party => contract::parties(document, claimed),
            Convention::Law => contract::laws(document, claimed),
            Convention::Term => contract::terms(document, &self.calendar().durations, claimed),
        };
        sightings.retain(|sighting| !document.structure().is_struck(sighting.span));
        if let Some(custom) = self.weigh(convention, claimed, &sightings) {
            let is_contradicted = labelled.is_some_and(|label| label.status == Status::Contradicted);
            return (custom.status != Status::Unsupported || !is_contradicted).then_some(custom);
        }
        let own = sightings.iter().find(|sighting| sighting.agrees && convention == Convention::Total)?;
        let reason = "the source has this sum, but its labels and its arithmetic differ on whether it is the total";
        let doubt = Decision::new(Status::Uncertain, Tier::Match, own.chance.max(PRESENT), reason);
        (labelled?.is_supported() != (own.chance >= PLAUSIBLE))
            .then(|| doubt.citing([document.evidence(own.span)]).blaming(FaultCode::RoleUnknown, None))
    }

    /// The decision of the sightings, if one of them is likely.
    fn weigh(&self, convention: Convention, claimed: &Claimed, sightings: &[Sighting]) -> Option<Decision> {
        let document = self.document;
        let likeliest = |a: &&Sighting, b: &&Sighting| b.chance.total_cmp(&a.chance);
        let [own, other] =
            [true, false].map(|agrees| sightings.iter().filter(|at| at.agrees == agrees).min_by(likeliest));
        let [own_chance, other_chance] = [own, other].map(|sighting| sighting.map_or(0.0, |sighting| sighting.chance));
        let written = |sighting: &Sighting| sighting.span.of(document.text());
        let decision = |status, confidence, sighting: &Sighting, ending: &str| {
            let reason = format!("the source has {} as {}{ending}", quote(written(sighting)), convention.name());
            Decision::new(status, Tier::Match, confidence, reason).citing([document.evidence(sighting.span)])
        };
        if let Some(own) = own.filter(|_| own_chance >= LIKELY.max(CLEAR_LEAD * other_chance)) {
            return Some(match objection(document, claimed, own.span, |qualifier| convention.heeds(qualifier)) {
                Some(why) => decision(Status::Uncertain, PRESENT, own, &format!(", but {why}"))
                    .blaming(why.qualifier.code(), None),
                None => decision(Status::Supported, own_chance, own, ""),
            });
        }
        let other = other.filter(|_| other_chance >= LIKELY)?;
        let is_alone = |next: &Sighting| next.chance < LIKELY || written(next) == written(other);
        let actual = (other_chance >= SURE && sightings.iter().all(is_alone)).then(|| written(other));
        // Only a total has sums to bear it out. Elsewhere a custom is too loose to call a value wrong.
        let is_wrong = convention == Convention::Total && actual.is_some() && own_chance < UNLIKELY;
        let (status, confidence, ending, code) = match own {
            _ if is_wrong => (Status::Contradicted, own_chance, ", and not this value", FaultCode::ValueMismatch),
            Some(_) => (
                Status::Uncertain,
                own_chance.clamp(PRESENT, LIKELY),
                ", and this value elsewhere",
                FaultCode::RoleUnknown,
            ),
            None => (Status::Unsupported, 0.0, ", and not this value", FaultCode::ValueAbsent),
        };
        Some(decision(status, confidence, other, ending).blaming(code, actual))
    }
}

/// Up to `count` folded words before a place, the nearest first, whatever lines and sentences they run over.
fn words_before<'d>(document: &'d Document<'_>, span: Span, count: usize) -> impl Iterator<Item = &'d str> {
    (0..document.words().within(span).start).rev().take(count).filter_map(|at| document.words().term(at))
}

/// The same after it.
fn words_after<'d>(document: &'d Document<'_>, span: Span, count: usize) -> impl Iterator<Item = &'d str> {
    (document.words().within(span).end..).take(count).map_while(|at| document.words().term(at))
}

/// The text of a place's line before it and after it.
fn line_around(text: &str, span: Span) -> (&str, &str) {
    const REACH: usize = 200;
    let near = span.widen(text, REACH);
    let before = text[near.start..span.start].rsplit('\n').next().unwrap_or_default();
    (before, text[span.end..near.end].lines().next().unwrap_or_default())
}

/// Whether a name has a legal form, such as "Ltd".
fn is_firm(name: &str) -> bool {
    terms(name).iter().skip(1).any(|word| legal_form(word).is_some())
}
