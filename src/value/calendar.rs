//! Dates, weekdays and times of day, any part of which may be unstated.

use std::ops::RangeInclusive;

use super::Decimal;

/// Bare numbers in this range may be years.
const LIKELY_YEARS: RangeInclusive<i16> = 1000..=2199;
/// Stands in for an unstated year, so that 29 February is a date.
const LEAP_YEAR: i16 = 2000;

/// A stretch of the calendar.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Date {
    /// Negative before the common era; below 100 for a decade with no century ("the '90s").
    pub year: Option<i16>,
    /// From 1.
    pub month: Option<u8>,
    /// From 1.
    pub day: Option<u8>,
    /// How far it runs from the year or month given.
    pub period: Period,
    /// The time of an ISO 8601 stamp. In prose, a time is a mention of its own.
    pub time: Option<Time>,
}

/// The length of a [`Date`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Period {
    /// One of its smallest stated part.
    #[default]
    Plain,
    /// Three months.
    Quarter,
    /// Ten years.
    Decade,
    /// A hundred years.
    Century,
}

/// A day of the week, from 1 for Monday to 7 for Sunday.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Weekday(pub u8);

/// A time of day on the 24-hour clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Time {
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
    /// From 0 to 59.
    pub second: u8,
    /// Its time zone, if stated.
    pub offset: Option<Offset>,
}

/// A time zone's distance from UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Offset {
    /// Minutes east of UTC; in winter, if it is seasonal.
    pub minutes: i16,
    /// Named without its season ("ET"), so an hour further east in summer.
    pub seasonal: bool,
}

impl Date {
    /// A date from its stated parts, if the calendar has it.
    pub fn new(year: Option<i16>, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let date = Self { year, month, day, ..Self::default() };
        let filled = Self { year: year.or(Some(LEAP_YEAR)), month: month.or(Some(1)), day: day.or(Some(1)), ..date };
        filled.civil().map(|_| date)
    }

    /// A whole year.
    pub fn from_year(year: i16) -> Self {
        Self { year: Some(year), ..Self::default() }
    }

    /// The year that a bare number may stand for.
    pub(super) fn from_likely_year(number: Decimal) -> Option<Self> {
        i16::try_from(number.to_i64()?).ok().filter(|year| LIKELY_YEARS.contains(year)).map(Self::from_year)
    }

    /// The day, if year, month and day are all stated.
    pub fn civil(self) -> Option<jiff::civil::Date> {
        jiff::civil::Date::new(self.year?, self.month?.try_into().ok()?, self.day?.try_into().ok()?).ok()
    }

    /// The day of the week, if year, month and day are all stated.
    pub fn weekday(self) -> Option<Weekday> {
        Some(Weekday(self.civil()?.weekday().to_monday_one_offset().unsigned_abs()))
    }
}

impl From<jiff::civil::Date> for Date {
    fn from(date: jiff::civil::Date) -> Self {
        let (month, day) = (date.month().unsigned_abs(), date.day().unsigned_abs());
        Self { month: Some(month), day: Some(day), ..Self::from_year(date.year()) }
    }
}

impl Weekday {
    /// Its English name.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
        NAMES[usize::from(self.0) % NAMES.len()]
    }
}

impl Time {
    /// A time with no zone, if the clock has it. 24:00 is midnight.
    pub fn new(hour: u32, minute: u32, second: u32) -> Option<Self> {
        let on_the_clock = (hour < 24 || (hour, minute, second) == (24, 0, 0)) && minute < 60 && second < 60;
        let (hour, minute, second) = ((hour % 24) as u8, minute as u8, second as u8);
        on_the_clock.then_some(Self { hour, minute, second, offset: None })
    }

    /// The time at which a 12-hour clock next looks the same.
    #[must_use]
    pub fn half_a_day_on(self) -> Self {
        Self { hour: (self.hour + 12) % 24, ..self }
    }
}
