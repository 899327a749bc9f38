//! Dates in digits and in words, and weekdays.

use super::atoms::Shape;
use super::{Reader, Step};
use crate::value::lexicon::Role;
use crate::value::locale::DateOrder;
use crate::value::{Date, Mention, Period, Quantity, Unit, Value, Weekday};

/// Two-digit years below this are read as 20xx first.
const CENTURY_PIVOT: u32 = 50;
const MAX_DAY: u32 = 31;

fn date(year: Option<u32>, month: Option<u32>, day: Option<u32>) -> Option<Date> {
    let small = |part: Option<u32>| part.map(|part| u8::try_from(part).unwrap_or(0));
    Date::new(year.map(i16::try_from).transpose().ok()?, small(month), small(day))
}

/// The likelier and the other year that two digits stand for.
fn full_years(short: u32) -> (u32, u32) {
    if short < CENTURY_PIVOT { (2000 + short, 1900 + short) } else { (1900 + short, 2000 + short) }
}

impl Reader<'_> {
    /// A date or weekday that starts at `at`.
    pub(super) fn date(&self, at: usize) -> Step<Mention> {
        let plain = |(date, next)| self.found(Value::Date(date), None, at, next);
        self.year_first(at)
            .and_then(plain)
            .or_else(|| self.year_last(at))
            .or_else(|| self.dotted_day(at).and_then(plain))
            .or_else(|| self.decade(at))
            .or_else(|| self.marked_date(at))
            .or_else(|| self.foreign_date(at).and_then(plain))
            .or_else(|| self.day_first(at).or_else(|| self.month_first(at)).and_then(plain))
            .or_else(|| self.quarter(at).or_else(|| self.century(at)).and_then(plain))
            .or_else(|| self.weekday(at))
    }

    /// Whether the words before `at` lead one to expect a date.
    pub(super) fn expects_date(&self, at: usize) -> bool {
        let start = if at > 1 && self.attached(at - 1, '-') { at - 1 } else { at };
        self.before(start, Role::When).or_else(|| self.before(start, Role::TimeBound)).is_some()
    }

    /// The mark between three runs of digits that nothing else is linked to.
    fn date_separator(&self, at: usize) -> Option<char> {
        let mark =
            self.link(at + 1).filter(|&mark| matches!(mark, '-' | '/' | '.') && self.link(at + 3) == Some(mark))?;
        (self.link(at + 5) != Some(mark) || self.link(at + 7) == Some(mark)).then_some(mark)
    }

    /// "2026-03-14", with the time of an ISO stamp, and "2026-03".
    fn year_first(&self, at: usize) -> Step<Date> {
        let (year, month) = (self.integer(at, 4..=4).filter(|&year| year >= 1000)?, self.integer(at + 2, 1..=2)?);
        if self.date_separator(at).is_none() {
            // "2011-12" is a season.
            let is_month = self.link(at + 1) == Some('-') && self.width(at + 2) == 2 && month != year % 100 + 1;
            Date::from_likely_year(i64::from(year).into()).filter(|_| is_month && self.link(at + 3).is_none())?;
            return Some((date(Some(year), Some(month), None)?, at + 3));
        }
        let day = date(Some(year), Some(month), Some(self.integer(at + 4, 1..=2)?))?;
        let stamp = self.stamp_time(at + 5);
        Some((Date { time: stamp.map(|(time, _)| time), ..day }, stamp.map_or(at + 5, |(_, next)| next)))
    }

    /// "14/03/2026", "3/4/25" and "03/2026".
    fn year_last(&self, at: usize) -> Step<Mention> {
        let first = self.integer(at, 1..=2)?;
        let Some(mark) = self.date_separator(at) else {
            let year = self.year(at + 2).filter(|_| self.link(at + 1) == Some('/') && self.width(at) == 2)?;
            return self.found(Value::Date(date(Some(year), Some(first), None)?), None, at, at + 3);
        };
        let second = self.integer(at + 2, 1..=2)?;
        // With a short year, "1.2.10" is a version and "10-2-11" a team's record.
        let padded = mark == '/' || (self.width(at) == 2 && self.width(at + 2) == 2);
        let short = self.integer(at + 4, 2..=2).filter(|_| padded).map(full_years);
        let year = self.year(at + 4).or(short.map(|years| years.0))?;
        let (likelier, other) = self.either_order(Some(year), first, second, mark);
        let other =
            other.filter(|_| other != likelier).or_else(|| self.either_order(Some(short?.1), first, second, mark).0);
        self.found(Value::Date(likelier?), other.map(Value::Date), at, at + 5)
    }

    /// "31.12.", where a point is not the decimal mark.
    fn dotted_day(&self, at: usize) -> Step<Date> {
        let is_dotted = self.link(at + 1) == Some('.') && self.attached(at + 3, '.') && self.link(at + 3).is_none();
        // At the end of a sentence, "Version 2.1." looks the same.
        if !is_dotted || self.locale.decimal_mark() != Some(',') || !self.expects_date(at) {
            return None;
        }
        Some((date(None, Some(self.integer(at + 2, 1..=2)?), Some(self.integer(at, 1..=2)?))?, at + 4))
    }

    /// The likelier and the other date that two numbers stand for.
    fn either_order(&self, year: Option<u32>, first: u32, second: u32, mark: char) -> (Option<Date>, Option<Date>) {
        let (day_first, month_first) = (date(year, Some(second), Some(first)), date(year, Some(first), Some(second)));
        match self.locale.date_order {
            Some(DateOrder::DayFirst) => (day_first.or(month_first), None),
            Some(DateOrder::MonthFirst) => (month_first.or(day_first), None),
            None if mark == '/' => (month_first.or(day_first), month_first.and(day_first)),
            None => (day_first.or(month_first), day_first.and(month_first)),
        }
    }

    /// The date that "3/14" may be.
    pub(super) fn day_and_month(&self, at: usize) -> Option<Value> {
        self.either_order(None, self.integer(at, 1..=2)?, self.integer(at + 2, 1..=2)?, '/').0.map(Value::Date)
    }

    /// Four digits that are not the start of an amount.
    pub(super) fn year(&self, at: usize) -> Option<u32> {
        self.integer(at, 4..=4).filter(|year| (1000..3000).contains(year) && !self.starts_amount(at))
    }

    /// Whether what follows the digits at `at` makes them something other than a day or year.
    fn starts_amount(&self, at: usize) -> bool {
        let continues = match self.link(at + 1) {
            Some(',') => self.width(at + 2) == 3,
            Some('.') => self.width(at) <= 2,
            mark => mark == Some(':'),
        };
        let counted = [Role::Percent, Role::Scale, Role::Money, Role::HalfDay];
        continues || (self.width(at) <= 2 && counted.iter().any(|&role| self.then(at + 1, role).is_some()))
    }

    /// A day of the month, as a number or an ordinal.
    fn day(&self, at: usize) -> Step<u32> {
        let plain = || self.integer(at, 1..=2).filter(|_| !self.starts_amount(at)).map(|day| (day, at + 1));
        self.ordinal(at).or_else(plain).filter(|(day, _)| (1..=MAX_DAY).contains(day))
    }

    fn month(&self, at: usize) -> Option<u32> {
        self.meaning(at, Role::Month).or_else(|| self.meaning(at, Role::WeakMonth)).map(|month| month.number as u32)
    }

    /// The index after a month's name and the stop that shortens it.
    fn after_month(&self, at: usize) -> usize {
        if self.is(at, Role::WeakMonth) { self.skip_mark(at + 1, '.') } else { at + 1 }
    }

    /// The year that closes a date: ", 2026", " de 2026", " 2026 года".
    pub(super) fn closing_year(&self, at: usize) -> Step<u32> {
        let start = self.skip(self.skip_hyphen(self.skip_mark(self.skip_mark(at, ','), '،')), Role::Of);
        if self.mark(start) == Some('\'') && self.touches(start + 1) {
            return Some((full_years(self.integer(start + 1, 2..=2)?).0, start + 2));
        }
        let year = self.year(start).filter(|_| self.follows(start))?;
        Some((year, self.skip(start + 1, Role::YearAfter)))
    }

    /// "7 mars 2026", "7. März 2026", "7 de marzo de 2026", in a document whose locale nobody gave.
    fn foreign_date(&self, at: usize) -> Step<Date> {
        let day = self.integer(at, 1..=2)?;
        let skip_link = |at: usize| at + usize::from(matches!(self.written(at), "de" | "del" | "er"));
        let name = skip_link(self.skip_mark(at + 1, '.'));
        // A number that ends an English sentence is no day of the month that opens the next.
        let is_foreign = self.month(name).is_none() || self.stands_apart(at);
        let month = self.meaning(name, Role::ForeignMonth).filter(|_| is_foreign && self.follows(name))?;
        let end = skip_link(name + 1);
        let year = self.year(end).filter(|_| self.follows(end))?;
        Some((date(Some(year), Some(month.number as u32), Some(day))?, end + 1))
    }

    /// Whether it starts its line or follows a label.
    fn stands_apart(&self, at: usize) -> bool {
        at == 0 || !self.follows(at) || matches!(self.mark(at - 1), Some(':' | ',' | '|'))
    }

    /// "14 March 2026", "14. März", "the 3rd of May", "14-Mar-26".
    fn day_first(&self, at: usize) -> Step<Date> {
        let spelled = || self.meaning(at, Role::Cardinal).filter(|_| !self.locale.is_english());
        let (day, next) = self.day(at).or_else(|| Some((spelled()?.number as u32, at + 1)))?;
        let after_day = if self.locale.prefers_comma { self.skip_mark(next, '.') } else { next };
        // Deeds write "the 1st day of May".
        let is_formal = self.written(after_day).eq_ignore_ascii_case("day") && self.is(after_day + 1, Role::Of);
        let name = self.skip(self.skip_mark(self.skip_hyphen(after_day + usize::from(is_formal)), '/'), Role::Of);
        let month = self.month(name).filter(|_| self.follows(name))?;
        if matches!(self.link(name + 1), Some('-' | '/')) && self.mark(next) == self.mark(name + 1) {
            let year = self.year(name + 2).or_else(|| Some(full_years(self.integer(name + 2, 2..=2)?).0));
            return Some((date(Some(year?), Some(month), Some(day))?, name + 3));
        }
        // "14 Mar 24", with no word after it to count.
        let is_last = self.shape(name + 2) != Some(Shape::Word) || !self.follows(name + 2);
        let is_short = self.written(name).len() == 3 && self.follows(name + 1) && is_last;
        let is_alone =
            || self.link(name + 2).is_none() && self.closing_year(name + 2).is_none() && !self.starts_amount(name + 1);
        if let Some(short) = self.integer(name + 1, 2..=2).filter(|_| is_short && is_alone()) {
            return Some((date(Some(full_years(short).0), Some(month), Some(day))?, name + 2));
        }
        // In "5 March 14, 2026" the first number is not the day.
        if self.follows(name + 1) && self.day(name + 1).is_some_and(|(_, next)| self.closing_year(next).is_some()) {
            return None;
        }
        self.dated(month, Some(day), self.after_month(name), name + 1)
    }

    /// "March 14, 2026", "March 2026", "March".
    fn month_first(&self, at: usize) -> Step<Date> {
        let month = self.month(at)?;
        let after = self.after_month(at);
        let start = self.skip(self.skip_hyphen(after), Role::Of);
        let day = self.day(start).filter(|_| self.follows(start) && self.locale.may_put_month_first());
        if let Some(dated) = day.and_then(|(day, next)| self.dated(month, Some(day), next, next)) {
            return Some(dated);
        }
        let (date, next) = self.dated(month, None, after, at + 1)?;
        let stands_alone = (self.is(at, Role::Month) || (self.locale.is_english() && self.expects_date(at)))
            && !self.is_first_name(at);
        let opens_range = matches!(self.mark(at + 1), Some('-' | '–')) && self.month(at + 2).is_some();
        (date.year.is_some() || stands_alone || opens_range).then_some((date, next))
    }

    /// "June Carter", but not "in June Carter left".
    fn is_first_name(&self, at: usize) -> bool {
        let capitalised =
            |at| self.written(at).starts_with(char::is_uppercase) && self.written(at).contains(char::is_lowercase);
        let unlisted = self.atoms.get(at + 1).is_some_and(|atom| atom.term.roles.is_empty());
        self.locale.is_english() && self.follows(at + 1) && capitalised(at + 1) && unlisted && !self.expects_date(at)
    }

    /// A date that ends with the year at `year_at`, or at `end` if none is there.
    fn dated(&self, month: u32, day: Option<u32>, year_at: usize, end: usize) -> Step<Date> {
        let year = self.closing_year(year_at);
        Some((date(year.map(|(year, _)| year), Some(month), day)?, year.map_or(end, |(_, next)| next)))
    }

    /// A whole number and the word in `role` after it.
    pub(super) fn marked(&self, at: usize, role: Role) -> Step<u32> {
        let (number, next) = self.roles.has(role).then(|| self.number(at))??;
        self.then(next, role)?;
        Some((number.count()?, next + 1))
    }

    /// "2026年3月14日" or any run of its parts, "2026 года" and "44 BC".
    fn marked_date(&self, at: usize) -> Step<Mention> {
        let mut next = at;
        let mut part = |role| {
            let (number, end) = self.marked(next, role).filter(|_| next == at || self.follows(next))?;
            next = end;
            Some(number)
        };
        let (year, month) = (part(Role::YearAfter), part(Role::MonthAfter));
        let day = if year.is_some() && month.is_none() { None } else { part(Role::DayAfter) };
        let mut found = (next > at).then(|| date(year, month, day))??;
        if self.meaning(next - 1, Role::YearAfter).is_some_and(|era| era.number < 0) {
            found.year = found.year.map(|year| -year);
        }
        // "5年" and "5日" are also lengths of time.
        let count = year.xor(day).filter(|_| month.is_none());
        let unit = count.and_then(|_| self.measure(next - 1, Role::Unit));
        let length = count.zip(unit).map(|(count, unit)| Quantity::new(i64::from(count).into(), Unit::Measure(unit)));
        if length.is_some_and(|length| year.is_some() && Date::from_likely_year(length.amount).is_none()) {
            return None;
        }
        self.found(Value::Date(found), length.map(Value::Quantity), at, next)
    }

    /// "1990s", "'90s", "années 1990". "1900s" may be a century too.
    fn decade(&self, at: usize) -> Step<Mention> {
        let announced = self.is(at, Role::DecadeBefore);
        let digits = at + usize::from(announced || (self.mark(at) == Some('\'') && !self.touches(at)));
        let year = self.integer(digits, 2..=4).filter(|year| year % 10 == 0 && self.width(digits) != 3)? as i16;
        let suffix = self.skip_hyphen(self.skip_mark(digits + 1, '\''));
        let next = self.then(suffix, Role::DecadeAfter).map(|_| suffix + 1).or(announced.then_some(digits + 1))?;
        // A bare "30s" is seconds.
        let introduced = digits > at || self.expects_date(at) || self.before(at, Role::Of).is_some();
        if year < 100 && !introduced && self.is(suffix, Role::Unit) {
            return None;
        }
        let lasting = |period| Value::Date(Date { period, ..Date::from_year(year) });
        self.found(lasting(Period::Decade), (year % 100 == 0).then(|| lasting(Period::Century)), at, next)
    }

    /// "Q3 2024", "the third quarter of 2024". With no year it may be part of a game.
    fn quarter(&self, at: usize) -> Step<Date> {
        let (quarter, next) = if self.is(at, Role::Quarter) && self.touches(at + 1) {
            (self.integer(at + 1, 1..=1)?, at + 2)
        } else {
            let (quarter, next) = self.ordinal(at)?;
            let word = self.skip_hyphen(next);
            self.then(word, Role::Quarter).map(|_| (quarter, word + 1))?
        };
        let (year, next) = self.closing_year(next)?;
        Some((Date { period: Period::Quarter, ..date(Some(year), Some((quarter * 3).checked_sub(2)?), None)? }, next))
    }

    /// "19th century".
    fn century(&self, at: usize) -> Step<Date> {
        let unspaced = || self.integer(at, 2..=2).filter(|_| self.touches(at + 1)).map(|century| (century, at + 1));
        let (century, next) =
            self.ordinal(at).or_else(unspaced).filter(|(century, _)| (1..=MAX_DAY).contains(century))?;
        let word = self.skip_hyphen(next);
        self.then(word, Role::Century)?;
        // "20世纪90年代".
        let decade = self.marked(word + 1, Role::DecadeAfter).filter(|&(decade, _)| decade < 100);
        let (period, (years, next)) =
            decade.map_or((Period::Century, (0, word + 1)), |decade| (Period::Decade, decade));
        Some((Date { period, ..Date::from_year(((century - 1) * 100 + years) as i16) }, next))
    }

    fn weekday(&self, at: usize) -> Step<Mention> {
        let weak = || self.meaning(at, Role::WeakWeekday).filter(|_| self.is_among_dates(at));
        let day = self.meaning(at, Role::Weekday).or_else(weak)?;
        self.found(Value::Weekday(Weekday(day.number as u8)), None, at, at + 1)
    }

    /// Whether a short name such as "Sat" stands beside a date, a time or another weekday.
    fn is_among_dates(&self, at: usize) -> bool {
        let next = self.skip_mark(self.skip_mark(self.skip_mark(at + 1, '.'), ','), ':');
        let is_weekday = |at| self.is(at, Role::WeakWeekday);
        let in_list = (at >= 2 && is_weekday(at - 2)) || is_weekday(at + 2);
        in_list || self.expects_date(at) || (self.follows(next) && (self.is_digits(next) || self.month(next).is_some()))
    }
}
