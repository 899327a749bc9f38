//! A document's own date, among the others that it mentions.

use jiff::civil::Date;

use super::{Sighting, line_around, words_after, words_before};
use crate::base::Span;
use crate::document::Document;
use crate::field::Claimed;
use crate::field::claimed::Reading;
use crate::value::{self, Agreement, Kind, Mention};

crate::word_sets!("words.txt": MAKING, OTHER_DATES);

/// A letter's date and a contract's preamble stand within this many bytes of its start.
const OPENING_BYTES: usize = 1200;
const MOST_DATES: usize = 60;
const LONGEST_READ: usize = 400_000;

/// A document's dates and durations, in order. One may be wrapped over a line, and none spans a column.
pub struct Calendar {
    pub dates: Vec<Mention>,
    pub durations: Vec<Mention>,
    /// The first and last of its full dates.
    period: Option<(Date, Date)>,
}

impl Calendar {
    pub fn new(document: &Document<'_>) -> Self {
        let text = &document.text()[..document.text().floor_char_boundary(LONGEST_READ)];
        let mut values = document.values_by_column(Span::new(0, text.len()));
        let mut wrapped = value::read(&text.replace('\n', " "), document.locale());
        wrapped.retain(|value| {
            let from = values.partition_point(|own| own.span.end <= value.span.start);
            value.span.of(text).contains('\n')
                && (day(value).is_some() || value.kind() == Kind::Duration)
                && values[from..].iter().take_while(|own| own.span.overlaps(value.span)).all(|own| day(own).is_none())
        });
        values.append(&mut wrapped);
        values.retain(|value| matches!(value.kind(), Kind::Date | Kind::Duration));
        values.sort_by_key(|value| value.span);
        let (dates, durations): (Vec<_>, _) = values.into_iter().partition(|value| value.kind() == Kind::Date);
        let days = || dates.iter().flat_map(Mention::parts).filter_map(day);
        Self { period: days().min().zip(days().max()), dates, durations }
    }

    /// The year of a date that lies within the document's own dates, or in their only year.
    pub fn implied_year(&self, date: &Mention) -> Option<i16> {
        let (day, (first, last)) = (day(date)?, self.period?);
        let is_within = (first..=last).contains(&day) && last.year() - first.year() <= 1;
        (is_within || [first, last].iter().all(|end| end.year() == day.year())).then_some(day.year())
    }
}

fn day(value: &Mention) -> Option<Date> {
    value.date()?.civil()
}

pub(super) fn sightings(document: &Document<'_>, dates: &[Mention], claimed: &Claimed) -> Vec<Sighting> {
    let days = dates.iter().filter(|date| date.parts().len() == 1 && day(date).is_some());
    let dates: Vec<&Mention> = days.take(MOST_DATES).collect();
    let is_same = |a: &Mention, b: &Mention| value::compare(a, b).max(value::compare(b, a)) >= Agreement::Implied;
    // The words just before a date may say that it is for something else: "Due", "valid until", "born".
    let is_for_other = |date: &Mention| {
        let mut lead = words_before(document, date.span, 4).take_while(|word| !word.starts_with(char::is_numeric));
        lead.any(|word| OTHER_DATES.contains(word))
    };
    let sighting = |date: &&Mention| {
        let (span, (before, after)) = (date.span, line_around(document.text(), date.span));
        let has_time = value::read(after, document.locale()).first().is_some_and(|next| next.kind() == Kind::Time)
            || date.date().is_some_and(|date| date.time.is_some());
        // "This Agreement is made as of", but not "an agreement dated".
        let lead: Vec<&str> = words_before(document, span, 30).collect();
        let is_made = lead.iter().take(8).any(|word| MAKING.contains(word));
        let article = lead.iter().skip(1).find(|word| matches!(**word, "this" | "that" | "whereas" | "an"));
        let is_in_sentence = before.split_whitespace().count() + after.split_whitespace().count() > 8;
        let signs = [
            (is_for_other(date), -6.0),
            (dates.iter().all(|other| is_same(date, other) || is_for_other(other)), 3.0),
            (is_made && article == Some(&"this") || lead.first() == Some(&"this"), 3.5),
            (words_after(document, span, 3).any(|word| word == "effective"), 3.0),
            (is_in_sentence, -1.5),
            (lead.iter().take(2).any(|word| matches!(*word, "date" | "dated")) && !is_in_sentence, 1.5),
            (!before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric), 1.5),
            (has_time, 2.0),
            (date.span.start < OPENING_BYTES, 1.0),
            (dates.iter().filter(|other| is_same(date, other)).nth(1).is_some(), 0.5),
        ];
        Sighting::new(span, claimed.against_mention(date) == Reading::Same, -2.0, &signs)
    };
    dates.iter().map(sighting).collect()
}
