//! Whether a stated value bears out a claimed one.

mod calendar;
mod interval;
mod quantity;

use super::{Bound, Date, Decimal, Kind, Mention, Unit, Value};
use crate::base::work;

/// The fewest digits by which a phone number is known without its country code.
const MIN_NATIONAL_DIGITS: usize = 8;
/// A longer code is only tested for being the same, so that no comparison costs as much as reading it did.
const MAX_CODE_BYTES: usize = 128;
const MAX_COUNTRY_CODE_DIGITS: usize = 3;

/// How a claimed value stands to a stated one, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Agreement {
    /// They are different sorts of thing.
    Unrelated,
    /// They cannot both be true of the same thing.
    Conflict,
    /// Both could be true, but the stated value does not show the claimed one.
    Compatible,
    /// The claim is a bound, rounding or part of the stated value.
    Implied,
    /// They are equal, however written.
    Same,
}

impl Agreement {
    /// Whether the stated value shows the claimed one.
    pub fn supports(self) -> bool {
        self >= Self::Implied
    }

    fn from_equality(equal: bool) -> Self {
        if equal { Self::Same } else { Self::Conflict }
    }
}

/// One reading of a mention.
#[derive(Clone, Copy)]
struct Reading<'a> {
    mention: &'a Mention,
    value: &'a Value,
}

impl Reading<'_> {
    /// A number from data has no words of its own, so it fits any unit.
    fn is_data(self) -> bool {
        self.mention.span.is_empty()
    }
}

/// Compares two values. An ambiguous form agrees if either of its readings does.
pub fn compare(claimed: &Mention, stated: &Mention) -> Agreement {
    work::spend(1);
    let mut best = Agreement::Unrelated;
    for (claimed_index, claim) in claimed.readings().enumerate() {
        for (stated_index, fact) in stated.readings().enumerate() {
            let agreement =
                compare_readings(Reading { mention: claimed, value: claim }, Reading { mention: stated, value: fact });
            // That "in 1962" could be a count does not set it against "3 children", nor inside "more than 3".
            let is_likely = claimed_index + stated_index == 0 || is_same_sort(claim, fact);
            if is_likely || agreement == Agreement::Same {
                best = best.max(agreement);
            }
        }
    }
    best
}

fn is_same_sort(claim: &Value, fact: &Value) -> bool {
    claim.kind() == fact.kind() && claim.kind() != Kind::Number
}

/// The index of the stated value that agrees best, and how well; none if all are unrelated.
///
/// Unlike [`compare`], this also finds a claim whose parts are stated apart: the ends of a range, or a date and its time.
pub fn best_match(claimed: &Mention, stated: &[Mention]) -> Option<(usize, Agreement)> {
    let whole = best_single(claimed, stated)?;
    let part = |value| Mention::new(value, claimed.span);
    let apart = match &claimed.value {
        _ if whole.1.supports() => None,
        Value::Range(ends) | Value::Pair(ends) => stated_in_turn(&ends[0], &ends[1], stated),
        &Value::Date(date @ Date { time: Some(time), .. }) => {
            let (day, time) = (part(Value::Date(Date { time: None, ..date })), part(Value::Time(time)));
            let day = best_single(&day, stated).filter(|(_, agreement)| agreement.supports());
            day.zip(best_single(&time, stated)).map(|((index, _), (_, agreement))| (index, agreement))
        }
        _ => None,
    };
    Some(apart.unwrap_or(whole)).filter(|&(_, agreement)| agreement != Agreement::Unrelated)
}

fn best_single(claimed: &Mention, stated: &[Mention]) -> Option<(usize, Agreement)> {
    stated.iter().map(|fact| compare(claimed, fact)).enumerate().rev().max_by_key(|&(_, agreement)| agreement)
}

fn stated_in_turn(first: &Mention, second: &Mention, stated: &[Mention]) -> Option<(usize, Agreement)> {
    let found = |two: &[Mention]| compare(first, &two[0]).supports() && compare(second, &two[1]).supports();
    stated.windows(2).position(found).map(|index| (index, Agreement::Implied))
}

fn compare_readings(claimed: Reading<'_>, stated: Reading<'_>) -> Agreement {
    let (claim_bound, fact_bound) = (claimed.mention.bound, stated.mention.bound);
    match (claimed.value, stated.value) {
        (Value::Quantity(claim), Value::Quantity(fact)) => quantity::compare((claimed, *claim), (stated, *fact)),
        (Value::Date(claim), Value::Date(fact)) => calendar::dates((*claim, claim_bound), (*fact, fact_bound)),
        (Value::Time(claim), Value::Time(fact)) => calendar::times((*claim, claim_bound), (*fact, fact_bound)),
        (Value::Time(claim), Value::Date(Date { time: Some(fact), .. })) => {
            calendar::times((*claim, claim_bound), (*fact, fact_bound)).min(Agreement::Implied)
        }
        (Value::Weekday(claim), Value::Weekday(fact)) => Agreement::from_equality(claim == fact),
        (Value::Weekday(claim), Value::Date(fact)) if fact_bound == Bound::Exact => {
            let agreement = fact.weekday().map(|day| Agreement::from_equality(*claim == day));
            agreement.unwrap_or(Agreement::Unrelated).min(Agreement::Implied)
        }
        (Value::Ordinal(claim), Value::Ordinal(fact)) => Agreement::from_equality(claim == fact),
        (Value::Ordinal(claim), Value::Date(fact)) if fact.day.map(u32::from) == Some(*claim) => Agreement::Implied,
        (Value::Ordinal(place), Value::Quantity(count)) | (Value::Quantity(count), Value::Ordinal(place)) => {
            let is_equal = count.amount == i64::from(*place).into() && count.unit == Unit::None;
            match (is_equal, claimed.is_data() || stated.is_data()) {
                (equal, true) => Agreement::from_equality(equal),
                (true, false) => Agreement::Compatible,
                (false, false) => Agreement::Unrelated,
            }
        }
        (Value::Code(claim), Value::Code(fact)) => codes(claim, fact),
        (Value::Code(code), Value::Quantity(count)) | (Value::Quantity(count), Value::Code(code)) => {
            let digits = count.amount.to_string();
            let same = count.unit == Unit::None && (*code == digits || is_same_phone(code, &digits));
            if same { Agreement::Same } else { Agreement::Unrelated }
        }
        (Value::Range(own) | Value::Pair(own), Value::Range(fact) | Value::Pair(fact)) => two_ends(own, fact, claimed),
        (Value::Range(ends) | Value::Pair(ends), _) => {
            // "between 1960 and 1965" is a bound, but "1960–65" claims both its ends.
            let is_bound = claimed.mention.extent != claimed.mention.span;
            against_ends(stated, ends, claimed).min(if is_bound { Agreement::Implied } else { Agreement::Compatible })
        }
        (_, Value::Range(ends) | Value::Pair(ends)) => {
            against_ends(claimed, ends, stated).min(Agreement::Compatible).max(covers(claimed, ends, stated))
        }
        _ => Agreement::Unrelated,
    }
}

fn two_ends(claim: &[Mention; 2], fact: &[Mention; 2], claimed: Reading<'_>) -> Agreement {
    let in_order = compare(&claim[0], &fact[0]).min(compare(&claim[1], &fact[1]));
    // A score may be given from either side.
    let reversed = compare(&claim[0], &fact[1]).min(compare(&claim[1], &fact[0]));
    let is_turned = claimed.value.kind() == Kind::Pair && reversed.supports();
    if is_turned { in_order.max(Agreement::Compatible) } else { in_order }
}

/// How a single value stands to a range, or to the two numbers of a pair: implied if it lies within.
fn against_ends(single: Reading<'_>, ends: &[Mention; 2], whole: Reading<'_>) -> Agreement {
    let single = Mention { value: single.value.clone(), alternative: None, ..single.mention.clone() };
    let against = |end: &Mention, bound| compare(&Mention { bound, ..end.clone() }, &single);
    let within = against(&ends[0], Bound::AtLeast).min(against(&ends[1], Bound::AtMost));
    if whole.value.kind() != Kind::Pair {
        return within.min(Agreement::Implied);
    }
    let is_an_end = ends.iter().any(|end| compare(end, &single).supports());
    if is_an_end || within.supports() { Agreement::Compatible } else { Agreement::Unrelated }
}

/// Implied, if a claimed bound holds all of a range: "up to 10 days" of "5–10 days".
fn covers(claimed: Reading<'_>, ends: &[Mention; 2], whole: Reading<'_>) -> Agreement {
    let holds = whole.value.kind() != Kind::Pair && ends.iter().all(|end| compare(claimed.mention, end).supports());
    if holds { Agreement::Implied } else { Agreement::Unrelated }
}

/// Identifiers conflict only if they are of one family: "A17" and "A18", but not "A17" and "v2.1".
fn codes(claim: &str, fact: &str) -> Agreement {
    let family = |code: &str| code.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    if claim == fact || is_same_phone(claim, fact) {
        Agreement::Same
    } else if claim.len().max(fact.len()) <= MAX_CODE_BYTES && family(claim) == family(fact) {
        Agreement::Conflict
    } else {
        Agreement::Unrelated
    }
}

/// Whether the two are one phone number, of which one side may lack the country code.
fn is_same_phone(left: &str, right: &str) -> bool {
    let international = |code: &str| code.starts_with('+') || code.starts_with("00");
    fn dialled(code: &str) -> &str {
        code.trim_start_matches(['+', '0'])
    }
    let is_local_form = |local: &str, full: &str| {
        let prefix = dialled(full).strip_suffix(dialled(local));
        let fits =
            |prefix: &str| prefix.is_empty() || (prefix.len() <= MAX_COUNTRY_CODE_DIGITS && !international(local));
        international(full) && dialled(local).len() >= MIN_NATIONAL_DIGITS && prefix.is_some_and(fits)
    };
    left.len().max(right.len()) <= MAX_CODE_BYTES
        && (is_local_form(left, right) || is_local_form(right, left))
        && Decimal::parse(left).is_some()
}
