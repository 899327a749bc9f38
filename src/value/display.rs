//! Values as messages show them, in British English.

use std::fmt::{Display, Formatter, Result};

use super::{Bound, Currency, Date, Kind, Mention, Period, Quantity, Time, Unit, Value, Weekday};

const MONTHS: &str = "January February March April May June July August September October November December";

impl Display for Mention {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let is_moment = matches!(self.kind(), Kind::Date | Kind::Time);
        f.write_str(match self.bound {
            Bound::Exact => "",
            Bound::About => "about ",
            Bound::Nearly => "nearly ",
            Bound::Over if is_moment => "after ",
            Bound::Under if is_moment => "before ",
            Bound::AtLeast if is_moment => "no earlier than ",
            Bound::AtMost if is_moment => "no later than ",
            Bound::Over => "more than ",
            Bound::Under => "less than ",
            Bound::AtLeast => "at least ",
            Bound::AtMost => "at most ",
        })?;
        match (self.kind(), self.date()) {
            // A number that may be a year takes no comma.
            (Kind::Number, Some(year @ Date { month: None, .. })) => year.fmt(f),
            _ => self.value.fmt(f),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Quantity(quantity) => quantity.fmt(f),
            Self::Ordinal(place) => f.write_str(&ordinal(*place)),
            Self::Date(date) => date.fmt(f),
            Self::Weekday(day) => day.fmt(f),
            Self::Time(time) => time.fmt(f),
            Self::Range(ends) => write!(f, "{} to {}", ends[0], ends[1]),
            Self::Pair(ends) => write!(f, "{}-{}", ends[0], ends[1]),
            Self::Code(code) => f.write_str(code),
        }
    }
}

impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let amount = self.amount;
        match self.unit {
            Unit::None => write!(f, "{amount:#}"),
            Unit::Percent => write!(f, "{amount:#}%"),
            Unit::Money(currency) => {
                write!(f, "{currency} {amount:#}{}", if amount.last_place() == -1 { "0" } else { "" })
            }
            Unit::Measure(measure) if amount == 1.into() => write!(f, "1 {}", measure.symbol()),
            Unit::Measure(measure) => write!(f, "{amount:#} {}", measure.plural()),
        }
    }
}

impl Display for Currency {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.code())
    }
}

impl Display for Weekday {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.name())
    }
}

impl Display for Date {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let year = self.year.unwrap_or_default();
        match (self.period, self.month, self.day) {
            (Period::Decade, ..) => write!(f, "the {year}s"),
            (Period::Century, ..) => write!(f, "the {} century", ordinal(u32::from(year.unsigned_abs()) / 100 + 1)),
            (Period::Quarter, month, _) => write!(f, "Q{} {year}", month.unwrap_or(1).div_ceil(3)),
            (Period::Plain, None, Some(day)) => write!(f, "the {}", ordinal(day.into())),
            (Period::Plain, month, day) => {
                let month = month.and_then(|month| MONTHS.split(' ').nth(usize::from(month).wrapping_sub(1)));
                let parts = [
                    day.map(|day| day.to_string()),
                    month.map(str::to_owned),
                    self.year.map(|year| format!("{}{}", year.unsigned_abs(), if year < 0 { " BC" } else { "" })),
                    self.time.map(|time| time.to_string()),
                ];
                f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)?;
        if self.second > 0 {
            write!(f, ":{:02}", self.second)?;
        }
        match self.offset.filter(|offset| !offset.seasonal).map(|offset| offset.minutes) {
            None => Ok(()),
            Some(0) => f.write_str(" UTC"),
            Some(east) => {
                write!(f, " UTC{}{:02}:{:02}", if east < 0 { '-' } else { '+' }, east.abs() / 60, east.abs() % 60)
            }
        }
    }
}

fn ordinal(place: u32) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}
