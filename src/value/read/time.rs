//! Times of day and their zones.

use super::atoms::Gap;
use super::{Reader, Step};
use crate::value::lexicon::Role;
use crate::value::{Mention, Offset, Time, Value};

const NOON: u8 = 12;
const MAX_OFFSET_HOURS: u32 = 14;

/// A time as the clock shows it, before the half of the day is known.
struct Clock {
    time: Time,
    /// It is a time even with no "am" or "pm".
    sure: bool,
}

impl Reader<'_> {
    /// A time of day that starts at `at`.
    pub(super) fn time(&self, at: usize) -> Step<Mention> {
        const TELLING: [Role; 6] =
            [Role::Hour, Role::HourAfter, Role::HalfDay, Role::HalfDayBefore, Role::Past, Role::Zone];
        if self.link(at + 1) != Some(':') && !TELLING.iter().any(|&role| self.roles.has(role)) {
            return None;
        }
        if let Some(hour) = self.meaning(at, Role::Hour).filter(|_| self.clock(at + 1).is_none()) {
            let (time, next) = self.with_zone(Time::new(hour.number as u32, 0, 0)?, at + 1);
            return self.found(Value::Time(time), None, at, next);
        }
        let before = self.meaning(at, Role::HalfDayBefore).filter(|_| self.follows(at + 1));
        let start = at + usize::from(before.is_some());
        let (Clock { time, sure }, next) = self.clock(start)?;
        let after =
            self.then(next, Role::HalfDay).or_else(|| self.then(next, Role::Hour).filter(|_| time.hour == NOON));
        let next = next + usize::from(after.is_some());
        let zoned = self.is_digits(start) && self.then(next, Role::Zone).is_some() && next > start + 1;
        if !sure && after.is_none() && !zoned {
            return None;
        }
        let (mut time, end) = self.with_zone(time, next);
        let half = before.or(after).map(|half| half.number as u8);
        if let Some(half) = half.filter(|_| time.hour <= NOON) {
            time.hour = time.hour % NOON + half;
        }
        let open = half.is_none() && (1..=NOON).contains(&time.hour) && !self.has_leading_zero(start);
        // "3 heures" is as often a length of time, and "3点" a score.
        let counts = half.is_none() && (self.is(end - 1, Role::Unit) || self.is(end - 1, Role::Point));
        match (counts && end == at + 2).then(|| self.quantity(at)).flatten() {
            Some((length, _)) => self.found(length.value, Some(Value::Time(time)), at, end),
            None => self.found(Value::Time(time), open.then(|| Value::Time(time.half_a_day_on())), at, end),
        }
    }

    fn clock(&self, at: usize) -> Step<Clock> {
        if let Some(past) = self.meaning(at, Role::Past) {
            let (hour, next) = self.hour(at + 1).filter(|(hour, _)| self.follows(at + 1) && (1..=12).contains(hour))?;
            // Half an hour before one is 12:30.
            let minutes = ((hour as i32 * 60 + past.number - 60).rem_euclid(12 * 60) + 60) as u32;
            return Some((
                Clock { time: Time::new(minutes / 60, minutes % 60, 0)?, sure: true },
                self.skip(next, Role::HourAfter),
            ));
        }
        if let Some((time, next)) = self.digital(at) {
            let sure = self.link(at + 1) == Some(':')
                || self.then(next, Role::HourAfter).is_some_and(|_| !self.is(next, Role::Unit));
            return Some((Clock { time, sure }, self.skip(next, Role::HourAfter)));
        }
        if let Some(military) = self.integer(at, 4..=4).filter(|_| self.then(at + 1, Role::Zone).is_some()) {
            return Some((Clock { time: Time::new(military / 100, military % 100, 0)?, sure: true }, at + 1));
        }
        let (hour, next) = self.hour(at)?;
        if self.then(next, Role::HourAfter).is_none() {
            return Some((Clock { time: Time::new(hour, 0, 0)?, sure: false }, next));
        }
        let (minute, next) = self.minutes(next + 1).unwrap_or((0, next + 1));
        Some((Clock { time: Time::new(hour, minute, 0)?, sure: true }, next))
    }

    fn hour(&self, at: usize) -> Step<u32> {
        let (number, next) = self.number(at).filter(|&(_, next)| !self.is_digits(at) || next == at + 1)?;
        Some((number.count()?, next))
    }

    /// The minutes after the word for the hour: "19 h 30", "7時30分", "7点半".
    fn minutes(&self, at: usize) -> Step<u32> {
        let half = || self.then(at, Role::Fraction).filter(|half| half.number == 2).map(|_| (30, at + 1));
        let bare = || {
            self.integer(at, 2..=2).filter(|_| self.then(at + 1, Role::Unit).is_none()).map(|minute| (minute, at + 1))
        };
        self.marked(at, Role::MinuteAfter).or_else(bare).or_else(half).filter(|_| self.follows(at))
    }

    /// "7:30", "07:30:15" and "7.30".
    fn digital(&self, at: usize) -> Step<Time> {
        let mark = self.link(at + 1).filter(|mark| matches!(mark, ':' | '.'))?;
        let (hour, minute) =
            (self.integer(at, 1..=2)?, self.integer(at + 2, 2..=2).or_else(|| self.exported_minute(at))?);
        let second = self.integer(at + 4, 2..=2).filter(|_| mark == ':' && self.link(at + 3) == Some(':'));
        let next = match second {
            Some(_) if self.link(at + 5) == Some('.') => at + 7,
            Some(_) => at + 5,
            None => at + 3,
        };
        Some((Time::new(hour, minute, second.unwrap_or(0))?, next))
    }

    /// The unpadded minutes in exported opening hours, "8:0-15:30", where a lone "8:0" would be a score.
    fn exported_minute(&self, at: usize) -> Option<u32> {
        let opens = self.link(at + 3) == Some('-') && self.link(at + 5) == Some(':');
        let closes = at >= 3 && self.link(at - 1) == Some('-') && self.link(at - 3) == Some(':');
        self.integer(at + 2, 1..=1).filter(|_| self.link(at + 1) == Some(':') && (opens || closes))
    }

    /// The time that follows the date of an ISO 8601 or SQL stamp.
    pub(super) fn stamp_time(&self, at: usize) -> Step<Time> {
        let is_iso = self.touches(at) && self.written(at) == "T";
        let start = at + usize::from(is_iso);
        let (time, next) =
            self.digital(start).filter(|_| self.gap(start) <= Gap::Space && self.link(start + 1) == Some(':'))?;
        if self.then(next, Role::HalfDay).is_some() {
            return None;
        }
        if self.touches(next) && self.written(next) == "Z" {
            return Some((Time { offset: Some(Offset { minutes: 0, seasonal: false }), ..time }, next + 1));
        }
        // Without a "T" or seconds, "09:00-11:00" is a range.
        match self.numeric_offset(next).filter(|_| is_iso || next > start + 3) {
            Some((offset, next)) => Some((Time { offset: Some(offset), ..time }, next)),
            None => Some(self.with_zone(time, next)),
        }
    }

    fn with_zone(&self, time: Time, at: usize) -> (Time, usize) {
        let bracketed = self.mark(at) == Some('(') && self.attached(at + 2, ')');
        let name = at + usize::from(bracketed);
        let Some(zone) = self.then(name, Role::Zone).or_else(|| self.then(name, Role::SeasonalZone)) else {
            return (time, at);
        };
        let named = Offset { minutes: zone.number as i16, seasonal: zone.role == Role::SeasonalZone };
        let shifted = self.numeric_offset(name + 1).filter(|_| zone.number == 0);
        let (offset, next) = shifted.unwrap_or((named, name + 1 + usize::from(bracketed)));
        (Time { offset: Some(offset), ..time }, next)
    }

    /// "+02:00", "-0500", "+2".
    fn numeric_offset(&self, at: usize) -> Step<Offset> {
        let sign = self.link(at).filter(|sign| matches!(sign, '+' | '-' | '−'))?;
        let digits = self.integer(at + 1, 1..=4)?;
        let (hours, minutes, next) = match self.integer(at + 3, 2..=2).filter(|_| self.link(at + 2) == Some(':')) {
            Some(minutes) => (digits, minutes, at + 4),
            None if self.width(at + 1) == 4 => (digits / 100, digits % 100, at + 2),
            None => (digits, 0, at + 2),
        };
        let minutes = (hours <= MAX_OFFSET_HOURS).then(|| (hours * 60 + minutes) as i16)?;
        Some((Offset { minutes: if sign == '+' { minutes } else { -minutes }, seasonal: false }, next))
    }
}
