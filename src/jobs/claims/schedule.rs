//! Timetables: records that give hours for days of the week, and claims such as "open Monday to Friday from 9 to 5".

use super::{Claim, Scoped, subject};
use crate::base::Span;
use crate::document::Document;
use crate::document::layout::Record;
use crate::text::{Word, fold};
use crate::value::{self, Bound, Kind, Mention, Value};

const DAYS: usize = 7;
/// A record is a timetable if it has hours for this many days.
const FEWEST_DAYS: usize = 3;
const HALF_DAY_MINUTES: u32 = 12 * 60;

crate::word_sets!("words.txt": EXCEPTIONS, OPENING);

/// The times of each day from Monday: when it opens and when it closes, in turn.
type Week = [Vec<Clock>; DAYS];

/// A time of day.
#[derive(Clone, Copy)]
struct Clock {
    minutes: u32,
    /// Nothing says whether it is before or after noon.
    is_either_half: bool,
}

impl Clock {
    fn is(self, other: Self) -> bool {
        let apart = self.minutes.abs_diff(other.minutes);
        apart == 0 || apart == HALF_DAY_MINUTES && (self.is_either_half || other.is_either_half)
    }

    fn is_among(self, others: &[Self]) -> bool {
        others.iter().any(|&other| self.is(other))
    }
}

/// One timetable.
pub struct Schedule {
    /// The index of its document.
    pub document: usize,
    /// Its record in the original.
    pub span: Span,
    week: Week,
}

impl Schedule {
    /// The records whose labels are days of the week.
    pub fn all_in(documents: &[Document<'_>]) -> Vec<Self> {
        let mut schedules = Vec::new();
        for (index, document) in documents.iter().enumerate() {
            for record in document.structure().records.iter().filter(|record| record.cells.len() >= FEWEST_DAYS) {
                schedules.extend(week(record, document).map(|week| Self { document: index, span: record.span, week }));
            }
        }
        schedules
    }

    /// If the claim is about opening hours, the timetable to hold it to: one that it fits, or else the first.
    pub fn holding<'a>(sources: Scoped<'a>, claim: &Claim) -> Option<&'a Self> {
        let mut usable = sources.schedules.iter().filter(|schedule| (sources.admits)(schedule.document)).peekable();
        let first = *usable.peek().filter(|_| claim.has_any(&OPENING) && !parts(claim).is_empty())?;
        usable.find(|schedule| schedule.allows(claim)).or(Some(first))
    }

    /// Whether the claim's days and times are those of the timetable.
    pub fn allows(&self, claim: &Claim) -> bool {
        let parts = parts(claim);
        let has_exceptions = claim.has_any(&EXCEPTIONS);
        let has_closures =
            has_exceptions || claim.is_negative() || claim.words.iter().any(|word| word.term == "closed");
        let is_listed = |time: &Clock| self.week.iter().any(|times| time.is_among(times));
        parts.iter().enumerate().all(|(index, part)| {
            let is_kept = |day: usize| part.times.iter().all(|time| time.is_among(&self.week[day]));
            let holds_on = |&day: &usize| match self.week[day][..] {
                [] => has_closures,
                _ => has_exceptions || is_restated(&parts, index, day) || is_kept(day),
            };
            part.times.iter().all(is_listed) && part.days.iter().all(holds_on)
        })
    }

    /// Whether the claim says nothing but days and times that the timetable gives.
    pub fn states(&self, claim: &Claim) -> bool {
        let subject_end = subject(&claim.text).map_or(0, str::len);
        let is_plain = |word: &Word| OPENING.contains(&word.term) || word.span.end <= subject_end;
        let is_exact =
            |value: &Mention| matches!(value.kind(), Kind::Weekday | Kind::Time) && value.bound == Bound::Exact;
        let parts = parts(claim);
        let is_in_order = |(index, part): (usize, &Part)| match &part.days[..] {
            [] => self.week.iter().any(|hours| part.follows(hours)),
            days => days.iter().all(|&day| is_restated(&parts, index, day) || part.follows(&self.week[day])),
        };
        self.allows(claim)
            && !claim.is_negative()
            && !claim.has_any(&EXCEPTIONS)
            && claim.key_words().all(is_plain)
            && claim.values().iter().all(is_exact)
            && parts.iter().enumerate().all(is_in_order)
    }
}

/// Whether a later part of the claim gives the day hours of its own.
fn is_restated(parts: &[Part], index: usize, day: usize) -> bool {
    parts[index + 1..].iter().any(|later| later.days.contains(&day))
}

fn week(record: &Record, document: &Document<'_>) -> Option<Week> {
    let mut week = Week::default();
    for cell in record.cells.iter().filter(|cell| cell.text.contains(char::is_numeric)) {
        let label = fold(&cell.label);
        let is_day = |day: &u8| label.len() >= 3 && fold(value::Weekday(*day).name()).starts_with(&label);
        let Some(day) = (1..=DAYS as u8).find(is_day) else { continue };
        week[usize::from(day) - 1] = value::read(&cell.text, document.locale()).iter().flat_map(times).collect();
    }
    (week.iter().filter(|times| !times.is_empty()).count() >= FEWEST_DAYS).then_some(week)
}

/// Some days and the times that a claim gives for them.
#[derive(Default)]
struct Part {
    days: Vec<usize>,
    times: Vec<Clock>,
}

impl Part {
    /// Whether its times are when a day opens and closes, in that order, with no break between them.
    fn follows(&self, hours: &[Clock]) -> bool {
        let is_stretch = |claimed: &[Clock], stated: &[Clock]| {
            claimed.len() <= stated.len() && claimed.iter().zip(stated).all(|(claimed, &stated)| claimed.is(stated))
        };
        self.times.chunks(2).all(|claimed| hours.chunks(2).any(|stated| is_stretch(claimed, stated)))
    }
}

/// A claim gives days and then their times, or times and then their days, and keeps to that order.
fn parts(claim: &Claim) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut days_lead = None;
    for value in claim.values().iter().filter(|value| matches!(value.kind(), Kind::Weekday | Kind::Time)) {
        let is_day = value.kind() == Kind::Weekday;
        let leads = *days_lead.get_or_insert(is_day) == is_day;
        if parts.last().is_none_or(|part| leads && !part.days.is_empty() && !part.times.is_empty()) {
            parts.push(Part::default());
        }
        if let Some(part) = parts.last_mut() {
            part.days.extend(days(value));
            part.times.extend(times(value));
        }
    }
    let text = fold(&claim.text);
    if ["daily", "every day", "seven days", "7 days"].iter().any(|phrase| text.contains(phrase)) {
        match parts.first_mut() {
            Some(part) if part.days.is_empty() => part.days.extend(0..DAYS),
            _ => parts.insert(0, Part { days: (0..DAYS).collect(), times: Vec::new() }),
        }
    }
    parts
}

fn days(mention: &Mention) -> Vec<usize> {
    let day = |part: &Mention| if let Value::Weekday(day) = part.value { Some(usize::from(day.0) - 1) } else { None };
    match mention.parts().iter().filter_map(day).collect::<Vec<_>>()[..] {
        [first, last] => (0..=(last + DAYS - first) % DAYS).map(|step| (first + step) % DAYS).collect(),
        ref single => single.to_vec(),
    }
}

fn times(mention: &Mention) -> Vec<Clock> {
    let clock = |part: &Mention| {
        let Value::Time(time) = part.value else { return None };
        let is_either_half = matches!(part.alternative.as_deref(), Some(Value::Time(_)));
        Some(Clock { minutes: u32::from(time.hour) * 60 + u32::from(time.minute), is_either_half })
    };
    mention.parts().iter().filter_map(clock).collect()
}
