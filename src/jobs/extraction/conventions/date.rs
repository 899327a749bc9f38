//! A document's own date, among the others that it mentions.

use super::{Around, Sighting, chance, line_around};
use crate::document::Document;
use crate::field::Claimed;
use crate::field::claimed::Reading;
use crate::value::{self, Agreement, Kind, Mention};

crate::word_sets!("words.txt": MAKING, OTHER_DATES);

/// A letter's date and a contract's preamble stand within this many bytes of its start.
const OPENING_BYTES: usize = 1200;
const MOST_DATES: usize = 60;

pub(super) fn sightings<'v>(
    document: &Document<'_>,
    dates: impl Iterator<Item = &'v Mention>,
    claimed: &Claimed,
) -> Vec<Sighting> {
    let is_day = |date: &&Mention| date.parts().len() == 1 && date.date().is_some_and(|date| date.civil().is_some());
    let dates: Vec<&Mention> = dates.filter(is_day).take(MOST_DATES).collect();
    let is_same = |a: &Mention, b: &Mention| value::compare(a, b).max(value::compare(b, a)) >= Agreement::Implied;
    let is_for_other = |date: &Mention| is_for_other(document, date);
    let sighting = |date: &&Mention| {
        let (around, (before, after)) = (Around::new(document, date.span), line_around(document.text(), date.span));
        let has_time = value::read(after, document.locale()).first().is_some_and(|next| next.kind() == Kind::Time)
            || date.date().is_some_and(|date| date.time.is_some());
        // "This Agreement is made as of", but not "an agreement dated".
        let lead: Vec<&str> = around.before(30).collect();
        let is_made = lead.iter().take(8).any(|word| MAKING.contains(word)) || lead.first() == Some(&"this");
        let article = lead.iter().skip(1).find(|word| matches!(**word, "this" | "that" | "whereas" | "an"));
        let is_defined = around.after(3).any(|word| word == "effective");
        let is_in_sentence = before.split_whitespace().count() + after.split_whitespace().count() > 8;
        let signs = [
            (is_for_other(date), -6.0),
            (dates.iter().all(|other| is_same(date, other) || is_for_other(other)), 3.0),
            (is_made && (article == Some(&"this") || lead.first() == Some(&"this")), 3.5),
            (is_defined, 3.0),
            (is_in_sentence, -1.5),
            (lead.iter().take(2).any(|word| matches!(*word, "date" | "dated")) && !is_in_sentence, 1.5),
            (!before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric), 1.5),
            (has_time, 2.0),
            (date.span.start < OPENING_BYTES, 1.0),
            (dates.iter().filter(|other| is_same(date, other)).nth(1).is_some(), 0.5),
        ];
        Sighting {
            span: date.span,
            chance: chance(-2.0, &signs),
            agrees: claimed.against_mention(date) == Reading::Same,
        }
    };
    dates.iter().map(sighting).collect()
}

/// Whether the words just before a date say that it is for something else: "Due", "valid until", "born".
fn is_for_other(document: &Document<'_>, date: &Mention) -> bool {
    let lead = Around::new(document, date.span).before(4).take_while(|word| !word.starts_with(char::is_numeric));
    lead.into_iter().any(|word| OTHER_DATES.contains(word))
}
