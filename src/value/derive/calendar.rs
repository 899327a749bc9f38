//! Dates and times at a distance from others, and the distance between two.

use jiff::civil;

use super::{Derivation, Operand};
use crate::base::Span;
use crate::value::{Bound, Date, Decimal, Measure, Mention, Quantity, Time, Unit, Value, compare};

/// Stands in for an unstated year. It is no leap year.
const PLAIN_YEAR: i16 = 2001;
const MINUTES_IN_A_DAY: i64 = 24 * 60;
const MOST_WORKING_DAYS: i64 = 400;
/// A result within this many days of a wrong date may be what was meant.
const SLIP_DAYS: i64 = 20;

/// The first working that gives the claimed date, time or length of time.
pub fn derive(claimed: &Mention, operands: &[Operand]) -> Option<Derivation> {
    let exact = Mention { bound: Bound::Exact, ..claimed.clone() };
    let is_precise = match claimed.value {
        Value::Date(date) => date.day.is_some(),
        Value::Quantity(quantity) => matches!(quantity.unit, Unit::Measure(_)),
        _ => matches!(claimed.value, Value::Time(_) | Value::Weekday(_)),
    };
    let mut results = results(operands).filter(|_| is_precise);
    results.find(|(result, _)| compare(&exact, result).supports()).map(|(_, derivation)| derivation)
}

/// The date that the only two operands give, if it is near the claimed one.
pub fn intended(claimed: &Mention, operands: &[Operand]) -> Option<(Mention, Derivation)> {
    let wrong = claimed.date().filter(|_| operands.len() == 2)?;
    let is_near = |right: Date| {
        let days = day(Date { year: wrong.year.or(right.year), ..wrong })?.duration_since(day(right)?).as_hours() / 24;
        Some(days.abs() <= SLIP_DAYS)
    };
    let mut near = results(operands).filter(|(result, _)| result.date().and_then(is_near) == Some(true));
    near.next().filter(|_| near.next().is_none())
}

fn results(operands: &[Operand]) -> impl Iterator<Item = (Mention, Derivation)> {
    let pairs = (0..operands.len()).flat_map(|left| (0..operands.len()).map(move |right| (left, right)));
    pairs.filter(|(left, right)| left != right).flat_map(move |(left, right)| {
        let (from, by) = (&operands[left], &operands[right]);
        let results = [
            ("+", moved(&from.value.value, &by.value.value, 1)),
            ("−", moved(&from.value.value, &by.value.value, -1)),
            ("−", between(&by.value.value, &from.value.value)),
        ];
        results.into_iter().filter_map(move |(sign, result)| {
            let result = Mention::new(result?, Span::default());
            let working = format!("{} {sign} {}", from.written, by.written);
            Some((result, Derivation { working, operands: vec![left, right], is_fall: None }))
        })
    })
}

fn day(date: Date) -> Option<civil::Date> {
    Date { year: date.year.or(Some(PLAIN_YEAR)), ..date }.civil()
}

fn minutes(time: Time) -> i64 {
    i64::from(time.hour) * 60 + i64::from(time.minute)
}

fn moved(from: &Value, by: &Value, direction: i64) -> Option<Value> {
    let Value::Quantity(Quantity { amount, unit: Unit::Measure(unit), .. }) = *by else { return None };
    if matches!(unit.symbol(), "hour" | "minute")
        && let Value::Time(time) | Value::Date(Date { time: Some(time), .. }) = *from
    {
        let distance = unit.to_base(amount).to_i64()? / 60;
        let later = (minutes(time) + direction * distance).rem_euclid(MINUTES_IN_A_DAY);
        return Some(Value::Time(Time { hour: (later / 60) as u8, minute: (later % 60) as u8, ..time }));
    }
    let Value::Date(date) = *from else { return None };
    let (start, count, span) = (day(date)?, amount.to_i64()?.checked_mul(direction)?, jiff::Span::new());
    let end = match unit.symbol() {
        "day" => start.checked_add(span.try_days(count).ok()?).ok()?,
        "week" => start.checked_add(span.try_weeks(count).ok()?).ok()?,
        "month" => start.checked_add(span.try_months(count).ok()?).ok()?,
        "year" => start.checked_add(span.try_years(count).ok()?).ok()?,
        "working day" if date.year.is_some() && (1..=MOST_WORKING_DAYS).contains(&count) => {
            let days = start.series(span.days(1)).skip(1);
            days.filter(|day| day.weekday().to_monday_one_offset() <= 5).nth(count as usize - 1)?
        }
        _ => return None,
    };
    Some(Value::Date(Date { year: date.year.map(|_| end.year()), ..end.into() }))
}

fn between(earlier: &Value, later: &Value) -> Option<Value> {
    let (count, unit) = match (earlier, later) {
        (&Value::Time(earlier), &Value::Time(later)) => (minutes(later) - minutes(earlier), "minute"),
        (&Value::Date(earlier), &Value::Date(later)) if earlier.month.is_none() || later.month.is_none() => {
            (i64::from(later.year?) - i64::from(earlier.year?), "year")
        }
        (&Value::Date(earlier), &Value::Date(later)) => {
            let in_year = |date: Date| day(Date { year: date.year.or(earlier.year).or(later.year), ..date });
            let days = in_year(later)?.duration_since(in_year(earlier)?).as_hours() / 24;
            match earlier.time.zip(later.time).filter(|_| days <= 1) {
                Some((from, to)) => (days * MINUTES_IN_A_DAY + minutes(to) - minutes(from), "minute"),
                None => (days, "day"),
            }
        }
        _ => return None,
    };
    let unit = Unit::Measure(Measure::from_symbol(unit)?);
    (count > 0).then(|| Value::Quantity(Quantity::new(Decimal::from(count), unit)))
}
