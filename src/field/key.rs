//! A key path, and the labels that it could go by.

use super::Aspect;
use super::concepts::{Class, Concepts, class, is_issuer, is_one_of};
use super::parts::Part;
use super::unit::{self, MONEY};
use crate::base::Span;
use crate::text::{english, key_words};
use crate::value::{Bound, Decimal, Kind, Mention, Quantity, Unit, Value};

/// What reading a value out of a larger one costs, against a label of its own.
const PART_COST: u32 = 16;
pub(super) const FALLBACK_COST: u32 = 30;
/// A longer description explains the field instead of naming it.
const MAX_TITLE_WORDS: usize = 6;
/// The words for sums that are paid as they stand, unlike a cover or a budget.
const ACTUAL_SUMS: &str = "salary price cost total fee rent discount bonus rate revenue profit paid";

/// The words that ask for a part of a range or an amount.
const BOUNDS_AND_UNITS: &str = "min max start end currency unit";

/// What a field of the data is called.
#[derive(Debug, Clone)]
pub struct Key {
    /// The concepts of the last step of the path, and of its titles.
    pub own: Concepts,
    /// The concepts of the last step alone.
    pub named: Concepts,
    /// The concepts of the steps before it.
    pub above: Concepts,
    /// The party that the field is about.
    pub role: Option<String>,
    /// The folded words of the last step, without those that give a scale or a unit.
    pub words: Vec<String>,
    /// The folded words of the steps before it.
    pub outer_words: Vec<String>,
    /// The unit that the key names, as in `notice_days`.
    pub unit: Option<Unit>,
    /// The power of ten that its figures are in: 6 for `revenue_millions`, -2 for `price_cents`.
    pub scale: i32,
    /// The words that give those two.
    pub unit_words: String,
    /// Which version of a figure it holds.
    pub aspect: Aspect,
    /// Which part of a name or address it asks for.
    pub part: Option<Part>,
    /// It says that something has been done, as `shipped_on` does.
    pub is_past: bool,
    pub(super) wordings: Vec<Wording>,
}

/// One label that a key could go by.
#[derive(Debug, Clone)]
pub(super) struct Wording {
    pub concepts: Concepts,
    pub cost: u32,
    /// The label is of a whole of which the key wants a part.
    pub is_whole: bool,
}

impl Key {
    /// Reads a path without its array indices. `titles` are other names for its last step.
    pub fn new(path: &[&str], titles: &[&str]) -> Self {
        let (leaf, parents) = path.split_last().map_or(("", &[][..]), |(leaf, parents)| (*leaf, parents));
        let all_words = key_words(leaf);
        let (length, scale, unit) = unit::read(&all_words);
        let (words, unit_words) = (all_words[..length].to_vec(), all_words[length..].join(" "));
        // A label tells a rate from a sum by "%", as a key does by "percent".
        let named = Concepts::of(&if unit == Some(Unit::Percent) { &all_words } else { &words }.join(" "));
        let part = Part::named_by(&named);
        let as_owner = |concepts| if part.is_some() { as_party(concepts) } else { concepts };
        let steps: Vec<Concepts> = parents.iter().map(|step| as_owner(Concepts::of(step))).collect();
        let named = as_owner(named);
        let above = steps.iter().fold(Concepts::default(), Concepts::with);

        let is_past =
            words.iter().any(|word| word.ends_with("ed") || matches!(word.as_str(), "paid" | "sent" | "actual"));
        // Over a date, `from` and `to` are a start and an end.
        let as_end =
            [("from", "start"), ("to", "end")].into_iter().find(|(word, _)| words == [*word]).map(|(_, end)| end);
        let is_new = |title: &&&str| Self::is_title(title) && !Self::is_same_name(title, leaf);
        let titles: Vec<_> = titles.iter().chain(&as_end).filter(is_new).map(|title| Concepts::of(title)).collect();
        let own = titles.iter().fold(named.clone(), Concepts::with);
        let role = named.role().or(own.role()).or(above.role()).map(str::to_owned);
        let outer_words = key_words(&parents.join(" "));
        let aspect = Aspect::of(&[&outer_words[..], &all_words[..]].concat());
        let wordings = Vec::new();
        let mut key = Self {
            own,
            named: named.clone(),
            above,
            words,
            outer_words,
            role,
            unit,
            scale,
            unit_words,
            aspect,
            part,
            is_past,
            wordings,
        };
        let parent = steps.iter().rfind(|step| !step.is_empty());
        for name in std::iter::once(&named).chain(&titles) {
            key.add_wordings(name, parent);
        }
        if !key.unit_words.is_empty() {
            key.add(Concepts::of(leaf), 0, false);
        }
        key
    }

    /// The key with the role that a schema gives an object above it, if its path names none.
    #[must_use]
    pub fn under(mut self, outer_names: &[&str]) -> Self {
        let mut names = outer_names.iter().rev().filter(|name| Self::is_title(name)).map(|name| Concepts::of(name));
        if let (None, Some(role)) = (&self.role, names.find_map(|name| name.role().map(Concepts::only))) {
            self.role = role.role().map(str::to_owned);
            self.above = self.above.with(&role);
            if self.part.is_some() {
                self.add(role.clone().with(&self.own), 0, false);
                self.add(role, PART_COST, true);
            }
        }
        self
    }

    /// Whether a schema's title or description is short and plain enough to name a field.
    pub fn is_title(title: &str) -> bool {
        let words = key_words(title);
        words.len() <= MAX_TITLE_WORDS && !words.iter().any(|word| word != "no" && english::is_negation(word))
    }

    /// Whether a title only spells out a key.
    pub fn is_same_name(title: &str, key: &str) -> bool {
        key_words(title) == key_words(key)
    }

    /// Whether the key or a step above it has any of the plain, space-separated words.
    pub fn mentions(&self, concepts: &str) -> bool {
        self.own.has_any(concepts) || self.above.has_any(concepts)
    }

    /// Whether the key is of a code, and `digits` are only the same number as the one in `line`: version 2.1 is not
    /// 2.10, postcode 1234 is not 01234, and invoice 2041 is not 2041-A.
    pub fn is_misspelt_code(&self, digits: &str, line: &str) -> bool {
        let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
        if digits.is_empty() || !digits.chars().all(is_numeral) {
            return false;
        }
        if self.own.has_any("version postcode") {
            let is_written = |line: &str| line.split(|c| !is_numeral(c)).any(|run| run.trim_matches('.') == digits);
            return !is_written(line) && !is_written(&line.replace([' ', '-'], ""));
        }
        let goes_on =
            |rest: &str| rest.strip_prefix(['-', '/']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        self.own.has_any("id") && line.split_once(digits).is_some_and(|(_, rest)| goes_on(rest))
    }

    /// Whether `stated` is only a limit on a sum that the key wants itself: "up to $100k" is no salary.
    pub fn outruns(&self, stated: &Mention) -> bool {
        matches!(stated.bound, Bound::AtLeast | Bound::AtMost)
            && matches!(stated.kind(), Kind::Money | Kind::Percent)
            && self.own.has_any(ACTUAL_SUMS)
            && !self.mentions("min max limit cap start")
    }

    /// Whether the key names one temperature scale, and `after`, which follows a number, opens with the other.
    pub fn is_other_scale(&self, after: &str) -> bool {
        let scale = after.trim_start_matches([' ', '°']).split(|c: char| !c.is_alphanumeric()).next();
        let own = self.unit.filter(|_| matches!(scale, Some("C" | "F")));
        let other = scale.and_then(|scale| unit::named(&scale.to_ascii_lowercase()));
        matches!((own, other), (Some(Unit::Measure(own)), Some(Unit::Measure(other))) if own != other && own.converts_to(other))
    }

    /// What a bare number stands for under the key, if that names a scale or a unit or one is `implied`.
    pub fn meaning(&self, number: &Mention, implied: Option<Unit>) -> Option<Mention> {
        let unit = self.unit.or(implied);
        let bare =
            number.quantity().filter(|quantity| quantity.unit == Unit::None && (self.scale != 0 || unit.is_some()))?;
        let amount = bare.amount.times(Decimal::new(1, self.scale));
        let value = Value::Quantity(Quantity::new(amount, unit.unwrap_or(Unit::None)));
        Some(Mention { bound: number.bound, ..Mention::new(value, Span::default()) })
    }

    /// The kind of value that it asks for, if its words show.
    pub fn kind(&self) -> Option<Kind> {
        match self.unit {
            Some(unit) => Some(Value::Quantity(Quantity::new(Decimal::from(0), unit)).kind()),
            None if self.own.has_any("date") => Some(Kind::Date),
            None if self.own.has_any("rate") => Some(Kind::Percent),
            None => self.own.iter().next_back().filter(|last| MONEY.has_stem(last)).map(|_| Kind::Money),
        }
    }

    /// How shorthand would write a key of several words: "HR" for `heart_rate`.
    pub fn initials(&self) -> Option<String> {
        let initials = self.words.iter().filter_map(|word| word.chars().next().filter(char::is_ascii_alphabetic));
        (self.words.len() > 1).then(|| initials.map(|initial| initial.to_ascii_uppercase()).collect())
    }

    /// Whether the field could be about whoever wrote the document.
    pub fn may_be_issuers(&self) -> bool {
        self.role.as_deref().is_none_or(is_issuer)
    }

    fn add(&mut self, concepts: Concepts, cost: u32, is_whole: bool) {
        if !concepts.is_empty() {
            self.wordings.push(Wording { concepts, cost, is_whole });
        }
    }

    fn add_wordings(&mut self, name: &Concepts, parent: Option<&Concepts>) {
        // `amount` alone says little: under `tax` it is the tax.
        let says_little = |concept| class(concept) == Class::Generic || is_one_of(concept, BOUNDS_AND_UNITS);
        let is_vague = !(name.has_any("unit") && name.has_any("price")) && name.iter().all(says_little);
        let name = parent.filter(|_| is_vague).map_or_else(|| name.clone(), |parent| parent.clone().with(name));
        let bare = name.keeping(|concept| !matches!(concept, "amount" | "name"));
        let fallbacks = if name.fallbacks().is_empty() { bare.fallbacks() } else { name.fallbacks() };
        for (fallback, rank) in fallbacks.iter().zip(0..) {
            self.add(fallback.clone(), FALLBACK_COST + rank, false);
        }
        if let Some(part) = self.part {
            self.add_wholes(&name, part);
        } else if name.has_any(BOUNDS_AND_UNITS) {
            let whole = name.keeping(|concept| !is_one_of(concept, BOUNDS_AND_UNITS) && !is_one_of(concept, "date"));
            self.add(whole.clone().with(&Concepts::stems("range")), PART_COST, true);
            self.add(whole.clone().with(&Concepts::stems("period")), PART_COST, true);
            self.add(whole, PART_COST, true);
        }
        self.add_counterpart();
        self.add(name, 0, false);
    }

    /// `bill_to.city` is found under "Bill to" or "Address", and `first_name` under "Name".
    fn add_wholes(&mut self, name: &Concepts, part: Part) {
        let rest = name.keeping(|concept| !Part::is_part_word(concept));
        let owner =
            if rest.is_empty() { self.role.as_deref().map(Concepts::only).unwrap_or_default() } else { rest.clone() };
        self.add(owner, PART_COST, true);
        if let Some(whole) = part.whole() {
            self.add(rest.with(&Concepts::stems(whole)), PART_COST - 1, true);
        }
        if part.is_of_address() {
            let topics = self.above.keeping(|concept| concept != "address" && class(concept) == Class::Topic);
            self.add(topics, FALLBACK_COST, true);
        }
    }

    /// An invoice may call its vendor "From" and its customer "To".
    fn add_counterpart(&mut self) {
        let is_party = self.part.is_some() || self.own.iter().all(|concept| class(concept) == Class::Role);
        if let Some(other) = self.role.as_deref().and_then(counterpart).filter(|_| is_party) {
            self.add(Concepts::stems(other), FALLBACK_COST, true);
        }
    }
}

/// The role that a source may use for `role` if it does not use that.
pub(super) fn counterpart(role: &str) -> Option<&'static str> {
    [("vendor", "sender"), ("customer", "recipient"), ("sender", "vendor"), ("recipient", "customer")]
        .into_iter()
        .find_map(|(own, other)| is_one_of(role, own).then_some(other))
}

/// Before a name or address, "shipping" and "billing" are parties.
fn as_party(concepts: Concepts) -> Concepts {
    let parties = [("ship delivery", "shipto"), ("bill", "customer")];
    let Some((words, role)) = parties.into_iter().find(|(words, _)| concepts.has_any(words)) else { return concepts };
    Concepts::stems(role).with(&concepts.keeping(|concept| !is_one_of(concept, words)))
}
