//! The roles of unlabelled values in an entry, from how entries are written: "2 x Tea @ 1.50", "Engineer, Acme, 2019–21".

mod dated;
pub(super) mod named;
mod priced;

use self::priced::Priced;
use super::stretch::Stretch;
use crate::base::Span;
use crate::document::spelling;
use crate::field::claimed::{Claimed, Reading};
use crate::field::{Key, parts};
use crate::text::{english, line_mark_length, terms};
use crate::value::{Kind, Mention};

crate::word_sets!("words.txt": FLAGS, NAME_KEYS, ORDERING);

/// An entry, and the words in it that name its item.
pub(super) struct Shaped<'e> {
    entry: &'e Stretch<'e>,
    name: Option<Span>,
    /// The values that are no part of the name.
    figures: Vec<&'e Mention>,
}

impl<'e> Shaped<'e> {
    pub fn new(entry: &'e Stretch<'e>, name: Option<Span>) -> Self {
        let figures = entry.mentions.iter().filter(|mention| name.is_none_or(|name| !name.overlaps(mention.span)));
        Self { entry, name, figures: figures.collect() }
    }

    /// What the entry says of a value, and where; none if its shape does not show. `list` is the array's key.
    pub fn read(&self, claimed: &Claimed, list: &Key) -> Option<(Reading, Span)> {
        if let Some(reading) = dated::read(self, claimed) {
            return Some(reading);
        }
        if claimed.mention.as_ref().is_none_or(|mention| mention.kind() == Kind::Code) {
            return self.read_words(claimed, list);
        }
        let (own, priced) = (&claimed.key.own, Priced::new(self));
        if own.has_any("quantity") {
            return priced.read_count(claimed);
        }
        // A bare `price` may be for one or for all.
        let is_total = |total: &&Mention| own.iter().eq(["price"]) && claimed.against_mention(total) == Reading::Same;
        let stated = priced.total.filter(is_total).or_else(|| self.figure(claimed.key))?;
        Some((claimed.against_mention(stated), stated.extent))
    }

    /// What the entry gives for a key, if its shape shows.
    pub fn stated(&self, key: &Key) -> Option<Span> {
        let figure = dated::date(self, key).or_else(|| self.figure(key));
        figure.map(|figure| figure.extent).or_else(|| named::piece(self.entry, key))
    }

    fn figure(&self, key: &Key) -> Option<&'e Mention> {
        let mut figures = self.figures.iter().copied();
        if key.own.has_any("range min max") {
            figures.skip(1).find(|mention| mention.parts().len() == 2 || mention.extent != mention.span)
        } else if key.own.has_any("result value") {
            figures.find(|mention| self.name.is_some_and(|name| name.end <= mention.span.start))
        } else if key.own.has_any("dose dosage strength") {
            figures.find(|mention| mention.kind() == Kind::Measure)
        } else {
            Priced::new(self).figure(key)
        }
    }

    fn read_words(&self, claimed: &Claimed, list: &Key) -> Option<(Reading, Span)> {
        let (entry, own) = (self.entry, &claimed.key.own);
        let found = entry.find(claimed.value.as_str()?)?;
        let names_item = |concept: &str| list.own.has(concept) || NAME_KEYS.has_stem(concept);
        let is_in_role = if let Some(part) = claimed.key.part.filter(|part| part.is_contact()) {
            parts::contact_kind(&claimed.text) == Some(part)
        } else if own.has_any("unit") {
            let is_its_unit =
                |figure: &&Mention| figure.span.overlaps(found) || entry.after(figure.span).starts_with(&claimed.text);
            self.figures.first().is_some_and(is_its_unit)
        } else if own.has_any("flag status interpretation") {
            FLAGS.contains(&spelling(&claimed.text)) && !self.figures.is_empty() && entry.is_piece(found)
        } else if own.has_any("level proficiency fluency") {
            let skill = entry.before(found).strip_suffix(['(', ':', '-', '–', '—']);
            skill.is_some_and(|skill| skill.contains(char::is_alphabetic))
        } else if is_whole_line(entry, found) && (lists_bullets(claimed.key) || own.has_any("description summary")) {
            true
        } else if let Some(reading) = named::read(entry, claimed.key, found) {
            return Some((reading, found));
        } else {
            own.iter().all(names_item) && entry.is_piece(found) && self.opens_with(found)
        };
        is_in_role.then_some((Reading::Same, found))
    }

    /// Whether `found` is the entry's first words, but for any that introduce the list: "Please send 20 chairs".
    fn opens_with(&self, found: Span) -> bool {
        let introduces = |piece: &Span| {
            let (words, after) = (terms(piece.of(self.entry.document.text())), self.entry.after(*piece));
            let counts = after.trim_start_matches([':', '.', ',', ' ', '\n', '-']).starts_with(char::is_numeric);
            let is_lead_in = words.iter().any(|word| english::is_stop_word(word) || ORDERING.contains(word));
            if after.starts_with(':') { counts } else { is_lead_in && (counts || words.len() == 1) }
        };
        self.entry.pieces().iter().rfind(|piece| piece.end <= found.start).is_none_or(introduces)
    }
}

/// Whether a key stands for the bullet points under a job.
pub(super) fn lists_bullets(key: &Key) -> bool {
    key.own.has_any("responsibility highlight achievement bullet duty accomplish")
}

/// Whether `found` is all of its line but the bullet and full stop.
fn is_whole_line(entry: &Stretch, found: Span) -> bool {
    let text = entry.document.text();
    let line = text[entry.span.start..found.start].rsplit('\n').next().unwrap_or_default();
    let mark = line_mark_length(&text[found.start - line.len()..found.end]);
    let before = line.get(mark.unwrap_or(0)..).unwrap_or_default();
    let after = text[found.end..entry.span.end.max(found.end)].lines().next().unwrap_or_default();
    !before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric)
}
