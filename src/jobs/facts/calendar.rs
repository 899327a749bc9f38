//! A point in time from a record, and the weekdays, dates and clock times that a text may give for it.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use jiff::{SignedDuration, civil};

use super::{Check, FactCode, Fault};
use crate::base::Span;
use crate::text::fold;
use crate::value::{self, Date, Locale, Mention, Offset, Time, Value, Weekday};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const EPOCH: civil::Date = civil::date(1970, 1, 1);
/// Seconds since the epoch from 1973 to 2286. Larger numbers are taken for milliseconds.
const EPOCH_SECONDS: RangeInclusive<i64> = 100_000_000..=9_999_999_999;
/// Letters that tell the weekdays apart.
pub const SHORT_WEEKDAY: usize = 3;
const US_EASTERN: i64 = -5 * HOUR;
const US_ZONES: RangeInclusive<i64> = -9 * HOUR..=US_EASTERN;

/// A day, with a time and a zone where the record gives them.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// Seconds since the epoch, on the local clock.
    local: i64,
    has_time: bool,
    /// Seconds east of UTC.
    offset: Option<i64>,
}

impl Moment {
    /// Reads a date, or a date and time.
    pub fn parse(text: &str) -> Option<Self> {
        let mentions = value::read(text, &Locale::default());
        let date = mentions.iter().find_map(Mention::date)?;
        let apart =
            mentions.iter().find_map(|mention| if let Value::Time(time) = mention.value { Some(time) } else { None });
        let time = date.time.or(apart);
        let midnight = date.civil()?.duration_since(EPOCH).as_secs();
        let offset = time.and_then(|time| time.offset).map(|zone| offsets_of(zone, midnight + DAY / 2)[0]);
        let seconds =
            |time: Time| i64::from(time.hour) * HOUR + i64::from(time.minute) * MINUTE + i64::from(time.second);
        Some(Self { local: midnight + time.map_or(0, seconds), has_time: time.is_some(), offset })
    }

    /// Reads a text, or seconds or milliseconds since the epoch.
    pub fn from_json(json: &serde_json::Value) -> Option<Self> {
        let Some(count) = json.as_i64() else { return Self::parse(json.as_str()?) };
        let local = [count, count / 1000].into_iter().find(|seconds| EPOCH_SECONDS.contains(seconds))?;
        Some(Self { local, has_time: true, offset: Some(0) })
    }

    /// Seconds since the epoch. A time without a zone counts as UTC.
    pub fn instant(self) -> i64 {
        self.local - self.offset.unwrap_or(0)
    }

    /// The same instant on the clock of New York, if its own is UTC's.
    #[must_use]
    pub fn in_us_eastern(self) -> Self {
        let offset = US_EASTERN + if is_us_summer(self.instant() + US_EASTERN) { HOUR } else { 0 };
        if self.offset == Some(0) { Self { local: self.local + offset, offset: Some(offset), ..self } } else { self }
    }

    /// The hour on its own clock, if it has a time.
    pub fn hour(self) -> Option<u8> {
        self.has_time.then_some(clock_at(self.local).hour)
    }

    /// The name of its weekday.
    pub fn weekday(self) -> &'static str {
        self.date().weekday().map_or("", Weekday::name)
    }

    /// How many days after `now` it falls, on its own calendar.
    pub fn days_after(self, now: &Self) -> i64 {
        let now = self.offset.filter(|_| now.offset.is_some()).map_or(now.local, |offset| now.instant() + offset);
        self.local.div_euclid(DAY) - now.div_euclid(DAY)
    }

    /// Whether `claimed` is this moment, as far as both are stated.
    pub fn is_given_by(self, claimed: Self) -> bool {
        match (claimed.has_time, self.offset.and(claimed.offset)) {
            (false, _) => self.date() == claimed.date(),
            (true, Some(_)) => self.instant() == claimed.instant(),
            (true, None) => self.local == claimed.local,
        }
    }

    /// Its day.
    pub fn date(self) -> Date {
        day_at(self.local).into()
    }

    /// Its day and time as a value.
    pub fn mention(self) -> Mention {
        let time = self.has_time.then_some(clock_at(self.local));
        Mention::new(Value::Date(Date { time, ..self.date() }), Span::default())
    }

    /// Whether a weekday, date or time is this moment's.
    pub fn has(self, mention: &Mention) -> bool {
        let own = Mention::new(Value::Date(self.date()), mention.span);
        match mention.value {
            Value::Time(_) => self.has_time && self.is_at(mention),
            _ => value::compare(mention, &own).supports(),
        }
    }

    /// Compares the weekday, date or time that the terms give. `path` is where the record holds this moment.
    pub fn check(self, check: &mut Check, terms: Range<usize>, path: &str) {
        let Some(mention) = check.sentence.value(terms.start) else { return };
        let (span, parts) = (check.sentence.span(terms.clone()), mention.parts());
        let mention = parts.iter().find(|part| part.span.overlaps(span)).unwrap_or(mention);
        let written = span.of(check.sentence.text);
        let (code, actual, fix) = match (&mention.value, mention.date()) {
            (Value::Weekday(_), _) => return self.check_weekday(check, terms, path),
            (Value::Time(time), _) if self.has_time && parts.first() == Some(mention) => {
                let clock = self.clocks_in(time.offset)[0];
                (FactCode::TimeMismatch, clock.to_string(), restyle_time(written, clock))
            }
            (Value::Time(_), _) | (_, None) => return,
            (_, Some(date)) => {
                (FactCode::DateMismatch, day_at(self.local).to_string(), restyle_date(written, date, self.date()))
            }
        };
        let fault = Fault::new(code, path, actual.into(), format!("the record has {self}"));
        check.assert(terms, self.has(mention), fault.fixed_by(fix));
    }

    /// Compares the weekday, full or short, that the terms give.
    pub fn check_weekday(self, check: &mut Check, terms: Range<usize>, path: &str) {
        let (written, name) = (fold(check.sentence.written(terms.clone())), self.weekday());
        let short = name.get(..SHORT_WEEKDAY).unwrap_or(name);
        let fix = if written.contains("day") { name } else { short };
        let fault = Fault::new(FactCode::DayMismatch, path, name.into(), format!("the record has {self}"));
        check.assert(terms, written.starts_with(&fold(short)), fault.fixed_by(Some(fix.to_owned())));
    }

    fn is_at(self, mention: &Mention) -> bool {
        let on_clock = |time| Mention::new(Value::Time(Time { offset: None, ..time }), mention.span);
        mention.readings().any(|reading| {
            let Value::Time(time) = *reading else { return false };
            let claimed = Mention { bound: mention.bound, ..on_clock(time) };
            self.clocks_in(time.offset).into_iter().any(|clock| value::compare(&claimed, &on_clock(clock)).supports())
        })
    }

    /// What a clock in `zone` may read at this moment.
    fn clocks_in(self, zone: Option<Offset>) -> [Time; 2] {
        match zone.filter(|_| self.offset.is_some()) {
            Some(zone) => offsets_of(zone, self.local).map(|offset| clock_at(self.instant() + offset)),
            None => [clock_at(self.local); 2],
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.offset.map(|offset| Offset { minutes: (offset / MINUTE) as i16, seasonal: false });
        let time = self.has_time.then_some(Time { offset, ..clock_at(self.local) });
        write!(f, "{} {}", self.weekday(), Date { time, ..self.date() })
    }
}

/// The offsets that a written zone may stand for on a given day. People write "EST" all year.
fn offsets_of(zone: Offset, local: i64) -> [i64; 2] {
    let standard = i64::from(zone.minutes) * MINUTE;
    let in_season = standard + if is_us_summer(local) { HOUR } else { 0 };
    match (US_ZONES.contains(&standard), zone.seasonal) {
        (true, true) => [in_season; 2],
        (true, false) => [standard, in_season],
        (false, true) => [standard, standard + HOUR],
        (false, false) => [standard; 2],
    }
}

/// Daylight time runs from 2 am on March's second Sunday to 2 am on November's first.
fn is_us_summer(local: i64) -> bool {
    let day = day_at(local - 2 * HOUR);
    let last_sunday = day.day() - day.weekday().to_sunday_zero_offset();
    match day.month() {
        3 => last_sunday > 7,
        11 => last_sunday < 1,
        month => (4..=10).contains(&month),
    }
}

fn day_at(local: i64) -> civil::Date {
    EPOCH.saturating_add(SignedDuration::from_secs(local.div_euclid(DAY) * DAY))
}

fn clock_at(local: i64) -> Time {
    let seconds = local.rem_euclid(DAY);
    Time { hour: (seconds / HOUR) as u8, minute: (seconds % HOUR / MINUTE) as u8, second: 0, offset: None }
}

/// Puts other digits into "8:00 PM ET". A time in the other half of the day fails the second check.
fn restyle_time(written: &str, clock: Time) -> Option<String> {
    let rest = written.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    let written_hour: u8 = written.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let hour = if written_hour > 12 { clock.hour } else { (clock.hour + 11) % 12 + 1 };
    Some(format!("{hour}:{:02}{rest}", clock.minute))
}

/// Puts another day into "January 3", where only the day is wrong.
fn restyle_date(written: &str, claimed: Date, actual: Date) -> Option<String> {
    let (day, right) = claimed.day.zip(actual.day).filter(|_| claimed.month == actual.month)?;
    let day = day.to_string();
    let (before, after) = written.split_once(&day)?;
    let stands_alone = !before.ends_with(char::is_numeric) && !after.starts_with(char::is_alphanumeric);
    stands_alone.then(|| format!("{before}{right}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn eastern(utc: &str) -> String {
        Moment::parse(utc).unwrap().in_us_eastern().to_string()
    }

    #[test]
    fn eastern_time_changes_on_the_right_sundays() {
        assert_eq!(eastern("2025-03-09T06:59:00Z"), "Sunday 9 March 2025 01:59 UTC-05:00");
        assert_eq!(eastern("2025-03-09T07:00:00Z"), "Sunday 9 March 2025 03:00 UTC-04:00");
        assert_eq!(eastern("2025-11-02T00:30:00Z"), "Saturday 1 November 2025 20:30 UTC-04:00");
        assert_eq!(eastern("2025-11-02T18:00:00Z"), "Sunday 2 November 2025 13:00 UTC-05:00");
    }

    #[test]
    fn seconds_and_milliseconds_give_the_same_instant() {
        let [seconds, milliseconds] =
            [1_735_864_200_i64, 1_735_864_200_000].map(|count| Moment::from_json(&count.into()).unwrap());
        assert_eq!(seconds.instant(), milliseconds.instant());
        assert!(Moment::from_json(&7.into()).is_none());
    }
}
