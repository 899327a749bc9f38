//! Takes values apart into the smallest things that a translation must keep, since languages group them differently.

use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, Pair, Side};
use crate::value::{self, Date, Decimal, Hint, Kind, Measure, Mention, Period, Precision, Quantity, Time, Unit, Value};

const MAX_DENOMINATOR: i64 = 10;

/// What two facts must share to be the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Number(Decimal),
    Month(u8),
    Weekday(u8),
    /// Hour and minute.
    Time(u8, u8),
}

/// What part a fact plays. Only facts of one sort can replace each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Amount,
    Ordinal,
    Year,
    Day,
    Month,
    Weekday,
    Time,
    Identifier,
}

/// One number, month, weekday or time.
pub(super) struct Fact<'a> {
    pub sort: Sort,
    /// Its readings, the likelier first.
    pub keys: Vec<Key>,
    /// The value that it is part of.
    pub mention: &'a Mention,
    pub side: &'a Side<'a>,
}

impl Fact<'_> {
    pub fn span(&self) -> Span {
        self.mention.span
    }

    pub fn written(&self) -> &str {
        self.span().of(self.side.text)
    }

    pub fn measure(&self) -> Option<Measure> {
        if let Unit::Measure(measure) = self.quantity()?.unit { Some(measure) } else { None }
    }

    pub fn quantity(&self) -> Option<Quantity> {
        self.mention.quantity().filter(|_| self.sort == Sort::Amount)
    }

    pub fn number(&self) -> Option<Decimal> {
        if let Key::Number(number) = *self.keys.first()? { Some(number) } else { None }
    }

    pub fn is_calendar(&self) -> bool {
        !matches!(self.sort, Sort::Amount | Sort::Ordinal | Sort::Identifier)
    }

    /// The failure of changing, dropping or adding it.
    pub fn code(&self) -> FailureCode {
        if self.is_calendar() { FailureCode::HardDateChanged } else { FailureCode::HardNumberChanged }
    }

    /// Reports a change once, though one date may have several changed parts.
    pub fn became(&self, other: &Fact, pair: &Pair, findings: &mut Findings) {
        let (before, after) = (self.span(), other.span());
        if findings.found.last().is_none_or(|last| (last.source, last.target) != (Some(before), Some(after))) {
            findings.changed(self.code(), pair, before, after);
        }
    }
}

fn number(number: impl Into<i64>) -> Key {
    Key::Number(number.into().into())
}

/// The facts of a text, in order.
pub(super) fn facts<'a>(side: &'a Side) -> Vec<Fact<'a>> {
    let mut facts: Vec<Fact> = Vec::new();
    for mention in side.values().iter().flat_map(Mention::parts) {
        let first = facts.len();
        facts.extend(keys(&mention.value).into_iter().map(|(sort, key)| Fact { sort, keys: vec![key], mention, side }));
        let others = mention.alternative.as_deref().map(keys).unwrap_or_default();
        let is_parallel = others.len() == facts.len() - first;
        for (fact, (sort, key)) in facts[first..].iter_mut().zip(others).filter(|_| is_parallel) {
            fact.keys.push(key);
            fact.sort = if sort == Sort::Year { sort } else { fact.sort };
        }
    }
    facts
}

fn keys(value: &Value) -> Vec<(Sort, Key)> {
    match value {
        Value::Quantity(quantity) => vec![(Sort::Amount, Key::Number(quantity.amount))],
        Value::Ordinal(place) => vec![(Sort::Ordinal, number(*place))],
        Value::Date(date) => date_keys(*date),
        Value::Weekday(day) => vec![(Sort::Weekday, Key::Weekday(day.0))],
        Value::Time(time) => vec![time_key(*time)],
        Value::Code(code) => {
            let runs = code.split(|c: char| !c.is_ascii_digit() && c != '.').flat_map(digit_runs);
            runs.map(|digits| (Sort::Identifier, Key::Number(digits))).collect()
        }
        Value::Range(_) | Value::Pair(_) => Vec::new(),
    }
}

/// "2.1" as one number, and "2.1.3" as three.
fn digit_runs(digits: &str) -> Vec<Decimal> {
    Decimal::parse(digits).map_or_else(|| digits.split('.').filter_map(Decimal::parse).collect(), |whole| vec![whole])
}

fn time_key(time: Time) -> (Sort, Key) {
    (Sort::Time, Key::Time(time.hour, time.minute))
}

fn date_keys(date: Date) -> Vec<(Sort, Key)> {
    let year = date.year.map(|year| match date.period {
        Period::Century => (Sort::Ordinal, number(year / 100 + 1)),
        // "the 1990s" is often "the 90s".
        Period::Decade => (Sort::Year, number(year % 100)),
        _ => (Sort::Year, number(year.abs())),
    });
    let month = date.month.map(|month| match date.period {
        Period::Quarter => (Sort::Ordinal, number(month.div_ceil(3))),
        _ => (Sort::Month, Key::Month(month)),
    });
    [year, month, date.day.map(|day| (Sort::Day, number(day))), date.time.map(time_key)].into_iter().flatten().collect()
}

/// Everything in a text that could account for a fact of the other text, even if it is no fact itself.
pub(super) fn excuses(side: &Side, facts: &[Fact]) -> FxHashSet<Key> {
    let mut keys: FxHashSet<Key> = facts.iter().flat_map(renderings).collect();
    keys.extend(value::hints(side.text, side.locale()).into_iter().map(|hint| match hint {
        Hint::Number(number) => Key::Number(number),
        Hint::Month(month) => Key::Month(month),
        Hint::Weekday(day) => Key::Weekday(day),
    }));
    for mention in side.values() {
        keys.extend(mention.alternative.as_deref().into_iter().flat_map(self::keys).map(|(_, key)| key));
        keys.extend(digit_groups(mention.span.of(side.text)));
        if matches!(mention.kind(), Kind::Code | Kind::Time | Kind::Date) {
            let runs = mention.span.of(side.text).split(|c: char| !c.is_ascii_digit());
            keys.extend(runs.filter_map(Decimal::parse).map(Key::Number));
        }
    }
    keys
}

/// Other forms in which a fact may have been rendered without changing it.
pub(super) fn renderings(fact: &Fact) -> Vec<Key> {
    let mut keys = fact.keys.clone();
    match (fact.sort, fact.keys[0]) {
        (_, Key::Time(hour, 0)) => keys.extend([number(hour), number((hour + 11) % 12 + 1)]),
        (_, Key::Time(hour, minute)) => {
            let as_decimal = |hour: u8| Key::Number(Decimal::new(i128::from(hour) * 100 + i128::from(minute), -2));
            keys.extend([as_decimal(hour), as_decimal((hour + 11) % 12 + 1)]);
        }
        (Sort::Year, Key::Number(year)) => keys.extend(year.to_i64().map(|year| number(year % 100))),
        (Sort::Amount, Key::Number(amount)) if fact.quantity().is_some_and(|quantity| quantity.unit == Unit::None) => {
            // A fraction may be rendered as a percentage, and 1/3 as "third".
            let denominator = (2..=MAX_DENOMINATOR).find(|&parts| (amount.to_f64() * parts as f64 - 1.0).abs() < 0.001);
            let is_fraction = fact.quantity().is_some_and(|part| part.precision == Precision::Fraction);
            keys.extend(denominator.filter(|_| is_fraction).map(number));
            keys.extend((amount < 1.into() && !amount.is_negative()).then(|| Key::Number(amount.shift(2))));
        }
        _ => {}
    }
    keys
}

/// The groups of "555 010 4477", which another locale may join or part differently; none for any other form.
pub(super) fn digit_groups(written: &str) -> Vec<Key> {
    let groups = written.split(|c: char| c.is_whitespace() || "-+()".contains(c)).filter(|group| !group.is_empty());
    let whole = groups.map(|group| Decimal::parse(group).filter(|_| !group.contains('.')).map(Key::Number));
    whole.collect::<Option<Vec<_>>>().filter(|groups| groups.len() > 1).unwrap_or_default()
}
