//! One passage of the evidence, worded for one claim.

use std::ops::Deref;

use super::{Claim, Place, Sources, Wording, cells};
use crate::document::layout::{Cell, Record, RecordKind};
use crate::document::{Document, content_stems, select};
use crate::field::Vicinity;
use crate::text::Word;
use crate::value::Mention;

/// A JSON string with more bytes than this is prose, of which a few sentences are read.
const LONGEST_FIELD: usize = 160;
const FIELD_SENTENCES: usize = 2;
/// A wider row, if it is a passage for each cell already, is not searched for each claim.
const MOST_COLUMNS: usize = 200;

/// One sentence or record of the evidence, without the parts of a record that the claim is not about.
pub struct Excerpt<'a> {
    /// Its document, and that document's index.
    pub source: &'a Document<'a>,
    pub document: usize,
    /// Its index in that document.
    pub passage: usize,
    wording: Wording,
}

impl Deref for Excerpt<'_> {
    type Target = Wording;

    fn deref(&self) -> &Wording {
        &self.wording
    }
}

impl<'a> Excerpt<'a> {
    /// Words the passage at a place.
    pub fn new(sources: &Sources<'a>, (document, passage): Place, claim: &Claim) -> Self {
        let source = &sources.documents[document];
        let narrowed = source.record(passage).and_then(|record| narrowed(sources, (document, passage), record, claim));
        // Prose within a very long JSON string still has its escapes.
        let whole = || source.wording(passage).replace("\\n", " ").replace("\\\"", "\"").trim().to_owned();
        Self { source, document, passage, wording: Wording::new(narrowed.unwrap_or_else(whole), sources.locale) }
    }

    /// Where it stands.
    pub fn place(&self) -> Place {
        (self.document, self.passage)
    }

    /// How it is laid out, unless it is prose.
    pub fn layout(&self) -> Option<RecordKind> {
        self.source.record(self.passage).map(|record| record.kind)
    }

    /// Its values.
    pub fn stated(&'a self) -> impl Iterator<Item = Stated<'a>> {
        self.values().iter().map(|value| Stated { excerpt: self, value })
    }
}

/// A value of the evidence, and its passage.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub excerpt: &'a Excerpt<'a>,
    pub value: &'a Mention,
}

impl<'a> Stated<'a> {
    /// The value as the passage writes it.
    pub fn written(self) -> &'a str {
        self.value.extent.of(&self.excerpt.text)
    }

    /// How well a claim's words for a value name this one.
    pub fn likeness(self, own: &[&Word]) -> i32 {
        let sentence = self.excerpt.sentence();
        let near = Vicinity::of(&sentence, self.excerpt.values(), self.value.extent);
        let worth = |word: &&Word| near.find(|at| sentence.words[at].stem() == word.stem(), |_| false);
        own.iter().filter_map(worth).map(|(_, worth)| worth).sum()
    }
}

/// A record's passage in other words than the document's own, if the claim calls for any.
fn narrowed(sources: &Sources<'_>, (document, passage): Place, record: &Record, claim: &Claim) -> Option<String> {
    let span = sources.documents[document].passages()[passage].span;
    let spelt_out = cells::spelt_out(sources, document, record, claim);
    let record = spelt_out.as_ref().unwrap_or(record);
    let part = match record.kind {
        RecordKind::Row if record.cells.len() <= MOST_COLUMNS || span == record.span => named_columns(record, claim),
        RecordKind::Object => (record.cells.get(record.cells.partition_point(|cell| cell.span.start < span.start)))
            .and_then(|cell| (cell.text.len() > LONGEST_FIELD).then(|| best_sentences(&cell.text, claim))?),
        _ => None,
    };
    part.or_else(|| {
        let own = spelt_out?.statements().into_iter().filter(|statement| span.contains(statement.span));
        Some(own.map(|statement| statement.text).collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    })
}

/// The sentences of a long field that share most with the claim, in their order.
fn best_sentences(field: &str, claim: &Claim) -> Option<String> {
    let field = [Document::plain(field)];
    let hits = select(&field, &claim.text, FIELD_SENTENCES);
    let mut passages: Vec<usize> = hits.iter().filter(|hit| hit.gain > 0.0).map(|hit| hit.passage).collect();
    passages.sort_unstable();
    (!passages.is_empty()).then(|| passages.iter().map(|&at| field[0].wording(at)).collect::<Vec<_>>().join(" "))
}

/// Of a table row, the columns that the claim names: the model takes any value in a row for any other.
fn named_columns(row: &Record, claim: &Claim) -> Option<String> {
    let (subject, values) = (row.subject.as_deref()?, claim.values());
    let is_named = |cell: &&Cell| cell.text != subject && claim.names(&content_stems(&cell.label));
    let named: Vec<_> = row.cells.iter().filter(is_named).collect();
    let is_label = |value: &&Mention| row.cells.iter().any(|cell| cell.label.contains(value.span.of(&claim.text)));
    (named.len() >= values.iter().filter(|value| !is_label(value)).count().max(1)).then(|| {
        let kept = row.statements().into_iter().filter(|kept| named.iter().any(|cell| kept.span.contains(cell.span)));
        kept.map(|statement| statement.text).collect::<Vec<_>>().join(" ")
    })
}
