//! Compares dates and times as far as both sides state them.

use super::Agreement;
use super::interval::Interval;
use crate::value::{Bound, Date, Decimal, Offset, Period, Time};

/// Days are numbered as if every month had this many, which keeps their order.
const MONTH: i64 = 31;
const YEAR: i64 = 12 * MONTH;
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// How far "about" reaches: two of a date's smallest part, or a quarter of an hour.
const ABOUT_PARTS: i64 = 2;
const ABOUT_SECONDS: i64 = 900;

pub(super) fn dates((claim, claim_bound): (Date, Bound), (fact, fact_bound): (Date, Bound)) -> Agreement {
    let Some((shared_claim, shared_fact)) = shared_parts(claim, fact) else { return Agreement::Unrelated };
    let agreement =
        limits(days(shared_claim, claim_bound).against(days(shared_fact, fact_bound)), claim_bound, fact_bound);
    let agreement = match agreement {
        Agreement::Compatible if fact_bound == Bound::About && shared_claim == shared_fact => Agreement::Implied,
        _ if shared_claim != claim => agreement.min(Agreement::Compatible),
        _ if shared_fact != fact => agreement.min(Agreement::Implied),
        _ => agreement,
    };
    match (claim.time, fact.time) {
        (Some(left), Some(right)) => {
            instants((claim, left), (fact, right)).filter(|_| claim_bound == fact_bound).unwrap_or(agreement)
        }
        // Data often holds a day as its midnight.
        (Some(time), None) if seconds(time) != 0 => agreement.min(Agreement::Compatible),
        (None, None) => agreement,
        _ => agreement.min(Agreement::Implied),
    }
}

/// The two dates without the leading parts that either lacks; none if nothing is left to compare.
fn shared_parts(mut claim: Date, mut fact: Date) -> Option<(Date, Date)> {
    let lacks_century = |date: Date| date.period == Period::Decade && date.year.is_some_and(|year| year < 100);
    if lacks_century(claim) || lacks_century(fact) {
        (claim.year, fact.year) = (claim.year.map(|year| year % 100), fact.year.map(|year| year % 100));
    }
    if claim.year.is_none() || fact.year.is_none() {
        (claim.year, fact.year) = (None, None);
        if claim.month.is_none() || fact.month.is_none() {
            (claim.month, fact.month) = (None, None);
            claim.day.and(fact.day)?;
        }
    }
    Some((claim, fact))
}

fn days(date: Date, bound: Bound) -> Interval {
    let (month, day) = (date.month.map_or(0, i64::from) - 1, date.day.map_or(0, i64::from) - 1);
    let first = date.year.map_or(0, i64::from) * YEAR + month.max(0) * MONTH + day.max(0);
    let length = match (date.period, date.month, date.day) {
        (Period::Century, ..) => 100 * YEAR,
        (Period::Decade, ..) => 10 * YEAR,
        (Period::Quarter, ..) => 3 * MONTH,
        (Period::Plain, None, None) => YEAR,
        (Period::Plain, Some(_), None) => MONTH,
        (Period::Plain, _, Some(_)) => 1,
    };
    Interval::new(first.into(), (first + length - 1).into(), bound, (ABOUT_PARTS * length.min(YEAR)).into())
}

/// One deadline does not imply another.
fn limits(agreement: Agreement, claim: Bound, fact: Bound) -> Agreement {
    if claim.is_limit() && fact.is_limit() && agreement == Agreement::Implied {
        Agreement::Compatible
    } else {
        agreement
    }
}

fn seconds(time: Time) -> i64 {
    i64::from(time.hour) * HOUR + i64::from(time.minute) * 60 + i64::from(time.second)
}

/// What may have to be added to the stated clock to read it in the claim's zone.
fn zone_shifts(claim: Time, fact: Time) -> Vec<i64> {
    let Some((to, from)) = claim.offset.zip(fact.offset).filter(|(to, from)| to != from) else { return vec![0] };
    let east =
        |offset: Offset, summer: bool| i64::from(offset.minutes) * 60 + i64::from(summer && offset.seasonal) * HOUR;
    [false, true].map(|summer| east(to, summer) - east(from, summer)).to_vec()
}

fn instants((claim, claim_time): (Date, Time), (fact, fact_time): (Date, Time)) -> Option<Agreement> {
    let apart = claim.civil()?.duration_since(fact.civil()?).as_secs() + seconds(claim_time) - seconds(fact_time);
    Some(Agreement::from_equality(zone_shifts(claim_time, fact_time).contains(&apart)))
}

pub(super) fn times((claim, claim_bound): (Time, Bound), (fact, fact_bound): (Time, Bound)) -> Agreement {
    let stretch =
        |seconds: i64, bound| Interval::new(seconds.into(), seconds.into(), bound, Decimal::from(ABOUT_SECONDS));
    let against = |shift: i64| {
        let stated = (seconds(fact) + shift).rem_euclid(DAY);
        let drops_seconds = claim.second == 0 && stated - stated % 60 == seconds(claim) && claim_bound == fact_bound;
        match stretch(seconds(claim), claim_bound).against(stretch(stated, fact_bound)) {
            Agreement::Conflict if drops_seconds => Agreement::Implied,
            Agreement::Compatible if fact_bound == Bound::About && stated == seconds(claim) => Agreement::Implied,
            agreement => limits(agreement, claim_bound, fact_bound),
        }
    };
    zone_shifts(claim, fact).into_iter().map(against).max().unwrap_or(Agreement::Unrelated)
}
