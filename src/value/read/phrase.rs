//! Puts single values together into ranges and pairs, and reads the words that bound them.

use super::atoms::{Gap, Shape};
use super::{Reader, Step};
use crate::value::lexicon::{Meaning, Role};
use crate::value::{Bound, Date, Kind, Mention, Precision, Quantity, Time, Unit, Value};

/// What stands between two values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Dash,
    /// "to", or "and" after "between".
    Words,
    /// "of", "out of", a colon or a slash.
    Share,
}

fn bound(meaning: &Meaning) -> Bound {
    match meaning.text {
        "nearly" => Bound::Nearly,
        "over" => Bound::Over,
        "at-least" => Bound::AtLeast,
        "under" => Bound::Under,
        "at-most" => Bound::AtMost,
        _ => Bound::About,
    }
}

impl Reader<'_> {
    /// The whole mention that starts at `at`.
    pub(super) fn phrase(&self, at: usize) -> Step<Mention> {
        let atom = &self.atoms[at];
        if atom.shape == Shape::Word && atom.term.roles.is_empty() {
            return if self.opens_code(at) { self.code(at) } else { None };
        }
        if !self.may_open_value(at) {
            return None;
        }
        let (first, next) = self.single(at)?;
        let (mention, next) = self.joined(at, &first, next).unwrap_or((first, next));
        Some(self.with_bound(at, mention, next))
    }

    /// A quick refusal of the marks and small words that fill most prose.
    fn may_open_value(&self, at: usize) -> bool {
        const INNER: [Role; 6] = [Role::Of, Role::And, Role::To, Role::When, Role::From, Role::Bound];
        const OPENING: [Role; 6] =
            [Role::Cardinal, Role::Ordinal, Role::Article, Role::Month, Role::DecadeBefore, Role::HalfDayBefore];
        let has = |roles: [Role; 6]| roles.iter().any(|&role| self.is(at, role));
        match self.atoms[at].shape {
            Shape::Mark('.') => self.touches(at + 1),
            Shape::Mark(mark) if self.atoms[at].term.roles.is_empty() => {
                matches!(mark, '(' | '+' | '-' | '−' | '–' | '\'') || self.vulgar_fraction(at).is_some()
            }
            Shape::Word => self.touches(at + 1) || !has(INNER) || has(OPENING),
            _ => true,
        }
    }

    fn single(&self, at: usize) -> Step<Mention> {
        let whole = self.date(at).or_else(|| self.phone(at)).or_else(|| self.time(at));
        if let Some(found) = whole.or_else(|| self.accounting_loss(at)) {
            return Some(found);
        }
        let ordinal = || self.ordinal(at).and_then(|(place, next)| self.found(Value::Ordinal(place), None, at, next));
        let found = self.padded_code(at).or_else(|| self.slashed_quantity(at));
        match found.or_else(ordinal).or_else(|| self.quantity(at)) {
            Some((_, next)) if self.mark(at).is_none() && self.runs_on(next) => self.code(at),
            None if self.is_digits(at) || self.opens_code(at) => self.code(at),
            found => found,
        }
    }

    /// "3/4", which may also be a day and a month.
    fn slashed_quantity(&self, at: usize) -> Step<Mention> {
        let (amount, next) = self.slashed_fraction(at)?;
        let (unit, next) =
            self.unit(next, Precision::Fraction).map_or((Unit::None, next), |(unit, _, next)| (unit, next));
        let day = if unit == Unit::None { self.day_and_month(at) } else { None };
        self.found(Value::Quantity(Quantity { amount, unit, precision: Precision::Fraction }), day, at, next)
    }

    fn joint(&self, start: usize, at: usize) -> Step<Joint> {
        if let Some(mark) = self.mark(at).filter(|_| self.follows(at) && self.follows(at + 1)) {
            // In "5 -3" the dash is a sign.
            let balanced = self.touches(at) == self.touches(at + 1);
            let worded = self.skip_hyphen(at + 2);
            return match mark {
                '-' if worded > at + 2 && self.is(at + 1, Role::OutOf) => Some((Joint::Share, worded)),
                '-' if worded > at + 2 && self.is(at + 1, Role::To) => Some((Joint::Words, worded)),
                '-' | '–' | '~' | '—' if balanced => Some((Joint::Dash, at + 1)),
                ':' | '/' if self.link(at).is_some() => Some((Joint::Share, at + 1)),
                _ => None,
            };
        }
        let closes_between = self.then(at, Role::And).is_some() && self.before(start, Role::Between).is_some();
        let joint = if closes_between || self.then(at, Role::To).is_some() {
            Joint::Words
        } else {
            self.then(at, Role::OutOf).filter(|word| word.number == 0).map(|_| Joint::Share)?
        };
        self.follows(at + 1).then_some((joint, at + 1))
    }

    /// The range or pair that `first` opens.
    fn joined(&self, start: usize, first: &Mention, at: usize) -> Step<Mention> {
        let (joint, second_at) = self.joint(start, at).filter(|_| first.kind() != Kind::Code)?;
        let (mut second, mut next) = self.single(second_at)?;
        let mut first = first.clone();
        let bare = first.kind() == Kind::Number && second.kind() == Kind::Number;
        let is_chain = self.link(at) == Some('-') && self.link(next) == Some('-') && self.is_digits(start);
        if bare && joint == Joint::Dash && is_chain {
            return self.code(start);
        }
        if joint == Joint::Share {
            let day = if self.mark(at) == Some('/') { self.day_and_month(start) } else { None };
            return self.found(Value::Pair(Box::new([first, second])), day, start, next).filter(|_| bare);
        }
        // A range that ends on the 24-hour clock starts on it too.
        let ends_on_long_clock = self.integer(second_at, 1..=2).is_some_and(|hour| !(1..=12).contains(&hour));
        if first.kind() == Kind::Time && second.kind() == Kind::Time && ends_on_long_clock {
            first.alternative = None;
        }
        if share_calendar(&mut first, &mut second) {
            next = self.close_with_year([&mut first, &mut second], next);
        } else if bare && joint == Joint::Dash && !is_scaled(&second) && self.touches(at) {
            return self.found(Value::Pair(Box::new([first, second])), None, start, next);
        } else {
            let scales = [Role::Scale, Role::ShortScale, Role::MoneyScale];
            let scale = (second_at..next).rev().find_map(|at| scales.iter().find_map(|&role| self.meaning(at, role)));
            let scale = scale.filter(|_| is_scaled(&second)).map(|scale| scale.number);
            share_unit(&mut first, &mut second, scale);
        }
        // "from 5 to 10" is as often a change, so its ends stay apart.
        let is_change = self.before(start, Role::From).is_some() && joint == Joint::Words;
        if is_change || !is_range(&first, &second) {
            return Some((first, at)).filter(|_| is_change);
        }
        let (mut range, next) = self.found(Value::Range(Box::new([first, second])), None, start, next)?;
        if self.before(start, Role::Between).is_some() {
            range.extent = self.span(start - 1, next);
        }
        Some((range, next))
    }

    /// Gives both ends of "March 3–5, 2026" their year.
    fn close_with_year(&self, ends: [&mut Mention; 2], at: usize) -> usize {
        let open = ends.iter().all(|end| end.date().is_some_and(|date| date.year.is_none()));
        let Some((year, next)) = self.closing_year(at).filter(|_| open) else { return at };
        for end in ends {
            if let Value::Date(date) = &mut end.value {
                date.year = Some(year as i16);
            }
        }
        next
    }

    fn with_bound(&self, start: usize, mut mention: Mention, next: usize) -> (Mention, usize) {
        if matches!(mention.kind(), Kind::Code | Kind::Weekday | Kind::Ordinal) || mention.parts().len() > 1 {
            return (mention, next);
        }
        // Next to a date, "over" and "about" are mostly plain prepositions.
        let is_moment = matches!(mention.kind(), Kind::Date | Kind::Time);
        let before = self.before(start, if is_moment { Role::TimeBound } else { Role::Bound });
        // A ">" that opens a line quotes it, and one that touches a word closes a tag.
        let is_markup = || self.mark(start - 1) == Some('>') && matches!(self.gap(start - 1), Gap::None | Gap::Line);
        if let Some(meaning) = before.filter(|_| !is_markup() || (start == 1 && self.touches(start))) {
            (mention.bound, mention.extent) = (bound(meaning), self.span(start - 1, next));
        } else if let Some(meaning) = self.then(next, Role::BoundAfter).filter(|_| self.closes_phrase(next)) {
            (mention.bound, mention.extent) = (bound(meaning), self.span(start, next + 1));
            return (mention, next + 1);
        }
        (mention, next)
    }

    /// Whether the bound at `at` belongs to the value before it: "18+", but not "2+2" or "5 and over 10".
    fn closes_phrase(&self, at: usize) -> bool {
        let opens_value = self.follows(at + 1) && (self.is_digits(at + 1) || self.is(at + 1, Role::Sign));
        !opens_value && (self.mark(at).is_none() || self.touches(at))
    }
}

fn is_scaled(mention: &Mention) -> bool {
    matches!(mention.quantity(), Some(Quantity { precision: Precision::Scaled(_), .. }))
}

/// Whether the two can be the ends of one range.
fn is_range(first: &Mention, second: &Mention) -> bool {
    let (Value::Quantity(low), Value::Quantity(high)) = (&first.value, &second.value) else {
        return first.kind() == second.kind() && first.kind() != Kind::Code;
    };
    match (low.unit, high.unit) {
        (Unit::Measure(from), Unit::Measure(to)) => {
            from.converts_to(to) && from.to_base(low.amount) < to.to_base(high.amount)
        }
        (from, to) => from == to && low.amount < high.amount,
    }
}

/// Gives each end of "5–10 million dollars" or "$5–10" what only the other states.
fn share_unit(first: &mut Mention, second: &mut Mention, scale: Option<i32>) {
    let is_year = first.date().is_some();
    let (Value::Quantity(low), Value::Quantity(high)) = (&mut first.value, &mut second.value) else { return };
    match (low.unit, high.unit) {
        (Unit::None, unit) if !is_year || low.amount < high.amount => low.unit = unit,
        (unit @ Unit::Money(_), Unit::None) => high.unit = unit,
        _ => {}
    }
    // In "from 500 to 2 million" the scale is the second number's alone.
    if let (Precision::Digits(place), Some(scale)) = (low.precision, scale)
        && low.amount.shift(scale) < high.amount.shift(1)
    {
        first.alternative = Some(Box::new(Value::Quantity(*low)));
        (low.amount, low.precision) = (low.amount.shift(scale), Precision::Scaled(place + scale));
    }
}

/// Completes the ends of "1990–95", "3–5 March" or "9–11 am" from each other, if that is what they are.
fn share_calendar(first: &mut Mention, second: &mut Mention) -> bool {
    let count = |end: &Mention| match end.value {
        Value::Ordinal(day) => day.try_into().ok(),
        Value::Quantity(Quantity { amount, unit: Unit::None, .. }) => amount.to_i64()?.try_into().ok(),
        _ => None,
    };
    let (from, to): (Option<u8>, Option<u8>) = (count(first), count(second));
    let tight = second.span.start - first.span.end <= '–'.len_utf8() && second.span.len() == 2;
    let on_day = |date: Date, day| Date::new(date.year, date.month, day).map(Value::Date);
    let ends = match (first.date(), second.date(), &second.value) {
        (Some(start), Some(end), _) if start.year < end.year || start.year.is_none() || end.month.is_some() => {
            let year = start.year.or(end.year.filter(|_| start.month <= end.month));
            Some((Value::Date(Date { year, ..start }), Value::Date(end)))
        }
        (None, Some(end), _) if from.is_some() && from < end.day => on_day(end, from).zip(Some(Value::Date(end))),
        (Some(start), None, _) if start.year.is_none() && start.day.is_some() && start.day < to => {
            Some(Value::Date(start)).zip(on_day(start, to))
        }
        (Some(start @ Date { year: Some(year), month: None, .. }), None, _) if tight => to.map(|short| {
            let end = year + (i16::from(short) - year).rem_euclid(100);
            (Value::Date(start), Value::Date(Date::from_year(end)))
        }),
        (None, None, &Value::Time(end)) => {
            start_time(first, from, end).map(|start| (Value::Time(start), Value::Time(end)))
        }
        _ => None,
    };
    let Some((start, end)) = ends else { return false };
    for (mention, value) in [(first, start), (second, end)] {
        let earlier = std::mem::replace(&mut mention.value, value);
        if earlier.kind() != mention.kind() {
            mention.alternative = Some(Box::new(earlier));
        }
    }
    true
}

/// The start of a range of times: of its two readings, the last before the end.
fn start_time(first: &Mention, hour: Option<u8>, end: Time) -> Option<Time> {
    let start = match first.value {
        Value::Time(time) if first.alternative.is_none() => return Some(time),
        Value::Time(time) => time,
        _ => Time::new(hour?.into(), 0, 0)?,
    };
    let later = start.half_a_day_on();
    let is_later = later.hour > start.hour && (later.hour, later.minute) < (end.hour, end.minute);
    Some(if is_later { later } else { start })
}
