//! How well a label fits a key. Each word that only one of them has adds a cost, or rules the label out.

use super::concepts::{Class, Concepts, class, is_issuer, is_one_of, is_principal, is_scale};
use super::key::{FALLBACK_COST, Key, Wording, counterpart};
use super::parts::{Block, Part};
use super::slots::Slot;
use crate::text::english;
use crate::value::{self, Locale};

/// The cost of a label that is word for word the key. Matching context takes a little off it.
const EXACT: u32 = 20;
/// Up to this cost, a label is so surely the key's that another value under it is a contradiction.
const SURE: u32 = EXACT + 40;
const CONTEXT_BONUS: u32 = 4;
const GENERIC_COST: u32 = 3;
const IMPLIED_COST: u32 = 12;
const TOPIC_COST: u32 = 24;
const PARAPHRASE_COST: u32 = 36;
/// Words that share this many opening letters are taken as one in a question: "smoker" and "smoke".
const SHARED_PREFIX: usize = 4;

/// Words of a yes-or-no key that its question need not have.
const ASSENTING: &str = "accept agree allow consent include need opt request require want";
/// What any party has.
const PARTICULARS: &str =
    "address city company contact country email fax id mobile name phone postcode state street website";

/// A slot that could hold a key's value.
#[derive(Clone, Copy)]
pub struct Fit<'s, 'd> {
    /// The slot.
    pub slot: &'s Slot<'d>,
    /// Lower is better.
    pub cost: u32,
    /// The key wants only a part of what the slot holds.
    pub is_whole: bool,
}

impl Fit<'_, '_> {
    /// Whether the label is so surely the key's that what it holds settles the matter either way.
    pub fn is_sure(&self) -> bool {
        self.cost <= SURE
    }

    /// What the slot has for the key, if anything.
    pub fn stated(&self, key: &Key) -> Option<String> {
        if let Some(part) = key.part.filter(|_| self.is_whole) {
            return Block::of(&self.slot.cells).readings(part).into_iter().next();
        }
        let text = &self.slot.cells.iter().find(|cell| cell.is_asserted())?.text;
        let is_range = || value::read(text, &Locale::default()).first().is_some_and(|first| first.parts().len() == 2);
        (!self.is_whole || (key.own.has_any("min max start end") && is_range())).then(|| text.clone())
    }
}

/// Whether the slot's row is already known to be the right one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowChoice {
    /// It is.
    Made,
    /// The key has to name it.
    Open,
}

/// How the slot fits the key, if it does.
pub fn fit<'s, 'd>(key: &Key, slot: &'s Slot<'d>, rows: RowChoice) -> Option<Fit<'s, 'd>> {
    let named_row = slot.row.as_deref().filter(|_| rows == RowChoice::Open);
    if named_row.is_some_and(|row| !row.iter().next().is_some_and(|first| key.mentions(first))) {
        return None;
    }
    let in_row = named_row.map(|row| row.clone().with(&slot.label));
    let label = in_row.as_ref().unwrap_or(&slot.label);
    let cost_of = |wording: &Wording| Some((wording.cost + label_cost(key, wording, label, slot)?, wording.is_whole));
    let by_initials = || key.initials().filter(|initials| **initials == *slot.name).map(|_| PARAPHRASE_COST);
    let in_other_words = || Some((question_cost(key, slot).or_else(by_initials)?, false));
    let (cost, is_whole) = key.wordings.iter().filter_map(cost_of).min().or_else(in_other_words)?;
    // A company's number is not its name, and the "Released Parties" that a contract defines are not its parties.
    let is_number_of = slot.label.has_any("id") && key.part == Some(Part::Name);
    if is_number_of || slot.is_defined_term && !is_whole && (TOPIC_COST..FALLBACK_COST).contains(&cost) {
        return None;
    }
    let shared =
        key.above.iter().filter(|concept| label.has(concept) || slot.context.has(concept)).count().min(3) as u32;
    let grand = u32::from(label.has_any("grand"));
    Some(Fit { slot, cost: EXACT + cost + owner_cost(key, slot)? - CONTEXT_BONUS * (shared + grand), is_whole })
}

/// The cost of the words on one side only. Words of the same sort on both sides make it another field.
fn label_cost(key: &Key, wording: &Wording, label: &Concepts, slot: &Slot) -> Option<u32> {
    let name = &wording.concepts;
    let shared = name.keeping(|concept| label.has(concept));
    let missing = name.keeping(|concept| !label.has(concept) && !slot.context.has(concept));
    let extra = label
        .keeping(|concept| !name.has(concept) && !key.above.has(concept) && concept != "grand" && !is_scale(concept));
    let is_generic = |concept: &str| class(concept) == Class::Generic;
    let differ_in =
        |generic: bool| [&missing, &extra].iter().all(|side| side.iter().any(|concept| is_generic(concept) == generic));
    let is_sum = |side: &Concepts| side.has_any("amount price value result");
    if shared.is_empty() || differ_in(false) || (differ_in(true) && !(is_sum(&missing) && is_sum(&extra))) {
        return None;
    }
    let is_specific = !shared.iter().all(is_generic);
    let of_missing = missing.iter().map(|concept| match class(concept) {
        Class::Generic => generic_cost(concept, &shared, slot),
        Class::Document => Some(IMPLIED_COST),
        Class::Role => (key.role.as_deref() == Some(concept)).then_some(0),
        _ if is_specific && Concepts::of(&slot.cells[0].text).has(concept) => Some(GENERIC_COST),
        _ if concept == "total" => is_specific.then_some(IMPLIED_COST),
        _ => matches!(concept, "period" | "contact" | "item" | "current").then_some(IMPLIED_COST),
    });
    let of_extra = extra.iter().map(|concept| match class(concept) {
        Class::Generic => generic_cost(concept, &shared, slot),
        Class::Document => Some(IMPLIED_COST),
        Class::Role => is_principal(concept).then_some(IMPLIED_COST).or(is_specific.then_some(TOPIC_COST)),
        Class::Contrast => {
            (matches!(concept, "month" | "year") && shared.has_any("rent salary premium")).then_some(TOPIC_COST)
        }
        // The last word is what a label is about: "Rent review" is no rent.
        Class::Topic => {
            (is_specific && (label.iter().next_back() != Some(concept) || concept == "period")).then_some(TOPIC_COST)
        }
    });
    of_missing.chain(of_extra).sum()
}

/// "Invoice" may label a number or a date, and "VAT" a sum, a rate or a registration: the value shows which.
fn generic_cost(concept: &str, shared: &Concepts, slot: &Slot) -> Option<u32> {
    let words = &slot.cells[0].text;
    let is_possible = match concept {
        "id" => {
            shared.role().is_none() && !shared.has_any("tax") && words.contains(char::is_numeric) && !slot.holds_date()
        }
        "date" => slot.holds_date(),
        "time" => words.contains(':'),
        "rate" => !shared.has_any("tax discount interest") || (words.contains('%') && !slot.label.has_any("rate")),
        _ => true,
    };
    is_possible.then_some(GENERIC_COST)
}

/// A question or tick box words a yes-or-no field freely: "Do you smoke?" for `smoker`.
fn question_cost(key: &Key, slot: &Slot) -> Option<u32> {
    let is_question = slot.name.ends_with('?') || slot.is_yes_or_no();
    let is_reversed = |side: &Concepts| {
        side.iter().any(|concept| english::is_negation(concept) || is_one_of(concept, "out decline free"))
    };
    if !is_question || slot.row.is_some() || is_reversed(&slot.label) || is_reversed(&key.own) {
        return None;
    }
    let are_alike =
        |a: &str, b: &str| a == b || (a.len().min(b.len()) >= SHARED_PREFIX && (a.starts_with(b) || b.starts_with(a)));
    let wanted = key.own.keeping(|concept| !is_one_of(concept, ASSENTING));
    let is_named = |concept: &str| slot.label.iter().chain(slot.context.iter()).any(|word| are_alike(word, concept));
    let is_another =
        slot.label.iter().any(|word| !key.own.has(word) && (word == "previous" || class(word) == Class::Role));
    (!wanted.is_empty() && wanted.iter().all(is_named) && !is_another).then_some(PARAPHRASE_COST)
}

/// The cost of whose value it is. One party's value is never another's.
fn owner_cost(key: &Key, slot: &Slot) -> Option<u32> {
    if key.mentions("previous") != (slot.label.has_any("previous") || slot.context.has_any("previous")) {
        return None;
    }
    let owner = slot.label.role().or(slot.context.role());
    match (key.role.as_deref(), owner) {
        (Some(wanted), Some(owner)) if wanted == owner || (key.above.has(owner) && key.own.role().is_none()) => Some(0),
        // In an email, the customer is as likely to be the sender.
        (Some(wanted), Some(owner)) => (counterpart(wanted).is_some_and(|other| is_one_of(owner, other))
            && !slot.is_mail_header())
        .then_some(IMPLIED_COST),
        (Some(wanted), None) => unowned_cost(wanted, slot),
        (None, Some(owner)) => Some(if is_principal(owner) { GENERIC_COST } else { IMPLIED_COST }),
        (None, None) => Some(0),
    }
}

/// A bare "Phone" belongs to the party named beside it, or else to whoever wrote the document.
fn unowned_cost(wanted: &str, slot: &Slot) -> Option<u32> {
    if !slot.label.has_any(PARTICULARS) {
        return Some(GENERIC_COST);
    }
    let is_owned = match &slot.neighbour {
        Some(neighbour) => **neighbour == *wanted,
        None => is_issuer(wanted) || (is_principal(wanted) && (!slot.is_in_letterhead || slot.label.has_any("name"))),
    };
    is_owned.then_some(IMPLIED_COST)
}
