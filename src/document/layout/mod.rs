//! What a text says by its layout: tables, labelled fields, tick boxes, JSON, headings, deletions and defined terms.
//!
//! [`read`] runs on every source, so each reader looks at a line only once its cheap marks have been seen.

mod aligned;
mod choices;
mod definitions;
mod delimited;
mod flat;
mod form;
mod grid;
mod headings;
mod html;
mod inline;
mod json;
pub(crate) mod labels;
mod lines;
mod margins;
mod pairs;
mod pointers;
mod table;
mod wording;

use std::rc::Rc;

use crate::base::Span;

pub use grid::scale_of;
pub use json::NAME_KEYS;
pub use wording::Statement;

/// Everything that the layout of one text says.
#[derive(Debug, Clone, Default)]
pub struct Structure {
    /// The records, by where they start. Blocks set side by side, and nested JSON objects, overlap.
    pub records: Vec<Record>,
    /// The headings, in order.
    pub headings: Vec<Heading>,
    /// Struck-out text, in order.
    pub struck: Vec<Span>,
    /// What is not prose: records that are not [`Record::is_prose`], table headers, rules, whole JSON documents and
    /// HTML tags. In order, and not overlapping.
    pub layout: Vec<Span>,
    /// The short unlabelled lines at the top, without the document's title.
    pub letterhead: Vec<Cell>,
    /// The short unlabelled lines after a closing "Regards".
    pub signature: Vec<Cell>,
    /// Every value of its JSON, by where it starts.
    members: Vec<pointers::Member>,
}

/// A title over part of the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heading {
    /// Its words in the original.
    pub span: Span,
    /// Its words without markup.
    pub text: String,
    /// From 1, the outermost.
    pub level: u8,
    /// The text under it, up to the next heading that is no deeper.
    pub section: Span,
    /// The index of the heading that it stands under.
    pub parent: Option<usize>,
}

/// How a record is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    /// A row of a table: a cell for each column.
    Row,
    /// A label and its value: a cell for each line of the value.
    Field,
    /// A label that opens running text: one cell.
    Paragraph,
    /// Tick boxes: a cell for each option, labelled with their question if they have one.
    Choice,
    /// A JSON object: a cell for each scalar member, and for each scalar in a member array.
    Object,
    /// A term that a contract defines: what it names, then any description of that.
    Definition,
}

/// Values that belong together, each under a label.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// How it is laid out.
    pub kind: RecordKind,
    /// All of it in the original.
    pub span: Span,
    /// The labels above it, such as "Bill to" over a phone number or the keys that lead to an object. May be empty.
    pub context: Rc<str>,
    /// The name of what a row or object describes, which a nested object inherits.
    pub subject: Option<Rc<str>>,
    /// Shared by the rows of a table, the objects of an array, or a run of fields in which no label repeats.
    pub group: usize,
    /// Its values, in order.
    pub cells: Vec<Cell>,
}

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    /// A value.
    Text,
    /// Nothing: left empty, struck out, or null. It is neither true nor false.
    Blank,
    /// An option that is ticked.
    Ticked,
    /// An option that is not.
    Unticked,
}

/// One value and its label.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cell {
    /// The label, column header or key, without markup. Empty if there is none.
    pub label: Rc<str>,
    /// The value in the original.
    pub span: Span,
    /// The value without markup, escapes or struck-out words.
    pub text: String,
    /// What it holds.
    pub kind: CellKind,
    /// The scale that a note over its table gives its figure, such as "million".
    pub scale: Option<&'static str>,
}

impl Cell {
    /// Whether the cell asserts its text.
    pub fn is_asserted(&self) -> bool {
        matches!(self.kind, CellKind::Text | CellKind::Ticked)
    }

    /// Its text with its scale.
    pub fn in_full(&self) -> String {
        self.scale.map_or_else(|| self.text.clone(), |scale| format!("{} {scale}", self.text))
    }

    fn new(label: &Rc<str>, span: Span, text: String) -> Self {
        let kind = if labels::is_blank(&text) { CellKind::Blank } else { CellKind::Text };
        Self { label: Rc::clone(label), span, text, kind, scale: None }
    }
}

impl Record {
    /// Whether its text is made of sentences, which should be read as such too.
    pub fn is_prose(&self) -> bool {
        matches!(self.kind, RecordKind::Paragraph | RecordKind::Definition)
    }

    fn new(kind: RecordKind, span: Span, group: usize, cells: Vec<Cell>) -> Self {
        Self { kind, span, context: Rc::default(), subject: None, group, cells }
    }
}

impl Structure {
    /// The headings over a byte offset, from the nearest outwards.
    pub fn headings_at(&self, offset: usize) -> impl Iterator<Item = &Heading> {
        let last = self.headings.partition_point(|heading| heading.span.start <= offset).checked_sub(1);
        let heading = |index: Option<usize>| index.map(|index| &self.headings[index]);
        std::iter::successors(heading(last), move |inner| heading(inner.parent))
    }

    /// Whether any of `span` is struck out.
    pub fn is_struck(&self, span: Span) -> bool {
        let next = self.struck.partition_point(|struck| struck.end <= span.start);
        self.struck.get(next).is_some_and(|struck| struck.overlaps(span))
    }
}

/// Reads the structure of a text, in time proportional to its length.
pub fn read(text: &str) -> Structure {
    let mut structure = match html::flatten(text).or_else(|| flat::Flat::with_plain_spaces(text)) {
        Some(flat) => flat.restore(text, lines::read(&flat.text)),
        None => lines::read(text),
    };
    structure.records.sort_by_key(|record| record.span.start);
    structure.layout.extend(structure.records.iter().filter(|record| !record.is_prose()).map(|record| record.span));
    Span::merge(&mut structure.layout);
    Span::merge(&mut structure.struck);
    headings::nest(&mut structure.headings, text.len());
    structure
}
