//! Text outside tables, cut into the entries that an array could list: a receipt's lines, a CV's jobs, repeated forms.

use crate::base::Span;
use crate::document::Document;
use crate::document::layout::{Record, RecordKind, labels};
use crate::text::line_mark_length;
use crate::value::{self, Kind, Mention};

/// A longer stretch is cut, so that looking through an entry takes a bounded time.
const MAX_ENTRY_BYTES: usize = 2000;
/// A line with more words than this is prose.
const MAX_LISTED_WORDS: usize = 14;
/// Other numbers of four digits are amounts or codes.
const CAREER_YEARS: std::ops::Range<i16> = 1900..2100;

/// What makes an entry one of a series.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Nothing.
    Plain,
    /// It has a bullet or number.
    Bulleted,
    /// It is a name and figures.
    Figures,
    /// It opens with dates, as a job does.
    Dated,
    /// It is a run of labelled fields.
    Form,
}

/// One entry.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub span: Span,
    pub shape: Shape,
    /// Shared by entries with no blank line, rule or heading between them.
    pub block: usize,
    /// Shared by entries under one section heading.
    pub section: usize,
}

/// What one line looks like.
struct Line {
    span: Span,
    /// A blank line or a rule comes before it.
    follows_gap: bool,
    is_bulleted: bool,
    is_heading: bool,
    is_section: bool,
    /// It has no name of its own, like "2 @ 1.20", or goes on from the line before.
    is_dependent: bool,
    shape: Shape,
    /// The group of the labelled field that it is.
    form: Option<usize>,
}

/// The entries of a document, in order.
pub(super) fn split(document: &Document) -> Vec<Entry> {
    let lines = lines(document);
    let mut entries: Vec<Entry> = Vec::new();
    let (mut block, mut section, mut first) = (0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        block += usize::from(line.follows_gap || line.is_section);
        section += usize::from(line.is_section);
        let open = entries.last_mut().filter(|entry| entry.section == section && entry.span.len() < MAX_ENTRY_BYTES);
        match open {
            _ if line.is_section => {}
            Some(entry) if !opens_entry(entry, &lines[first..index], &lines[index..]) => {
                entry.span = entry.span.join(line.span);
                if entry.shape == Shape::Plain || (entry.shape == Shape::Bulleted && line.shape != Shape::Plain) {
                    entry.shape = line.shape;
                }
            }
            _ => {
                first = index;
                entries.push(Entry { span: line.span, shape: line.shape, block, section });
            }
        }
    }
    entries
}

/// Whether the first of the lines `ahead` starts a new entry after `entry`, which is made of the lines `held`.
fn opens_entry(entry: &Entry, held: &[Line], ahead: &[Line]) -> bool {
    let (line, previous) = (&ahead[0], &held[held.len() - 1]);
    let is_in_header = held.len() == 1 && previous.is_heading;
    if line.is_heading {
        return !is_in_header || line.follows_gap;
    }
    if line.follows_gap {
        return !(is_in_header || (line.is_bulleted && entry.shape == Shape::Dated && !held[0].is_bulleted));
    }
    match entry.shape {
        Shape::Dated if line.is_bulleted => held[0].is_bulleted && line.shape == Shape::Dated,
        Shape::Dated => {
            // The next job's dates come as many lines in as this one's did.
            let offset = held.iter().position(|line| line.shape == Shape::Dated).unwrap_or(0);
            let repeats = ahead.get(offset).is_some_and(|line| line.shape == Shape::Dated && !line.follows_gap);
            repeats || (previous.is_bulleted && !line.is_dependent)
        }
        Shape::Form => line.form != previous.form && !line.is_dependent,
        _ if line.is_dependent || is_in_header => false,
        Shape::Figures | Shape::Bulleted => true,
        Shape::Plain => {
            let heads_figures = ahead.get(1).is_some_and(|next| next.shape == Shape::Figures && next.is_dependent);
            heads_figures || line.shape == Shape::Figures || (line.is_bulleted && line.shape != Shape::Form)
        }
    }
}

fn lines(document: &Document) -> Vec<Line> {
    let text = document.text();
    let mut lines = Vec::new();
    let (mut start, mut follows_gap) = (0, false);
    while start < text.len() {
        let window = &text[start..text.ceil_char_boundary(start + MAX_ENTRY_BYTES)];
        let raw = Span::new(start, start + line_length(window));
        start = raw.end;
        let words = document.words().within(raw);
        if !words.is_empty() {
            lines.push(Line { follows_gap, ..read_line(document, raw.trim(text), words.len()) });
        }
        follows_gap = words.is_empty();
    }
    lines
}

/// A line ends at its break, at a semicolon if it is a long list, or at the last clause that fits the window.
fn line_length(window: &str) -> usize {
    const LISTING_SEMICOLONS: usize = 4;
    let line = window.split_inclusive('\n').next().unwrap_or(window);
    let stop = if line.matches("; ").nth(LISTING_SEMICOLONS).is_some() {
        line.find("; ")
    } else {
        [". ", ", "].iter().find_map(|stop| line.rfind(stop)).filter(|_| line.len() >= MAX_ENTRY_BYTES)
    };
    stop.map_or(line.len(), |at| at + 2)
}

fn read_line(document: &Document, span: Span, word_count: usize) -> Line {
    let (structure, raw) = (document.structure(), span.of(document.text()));
    let mark = line_mark_length(raw);
    let body = &raw[mark.unwrap_or(0)..];
    let heading = structure.headings_at(span.end).next().filter(|heading| heading.span.overlaps(span));
    let is_bulleted = mark.is_some() && heading.is_none();
    let record = structure.records.get(structure.records.partition_point(|record| record.span.start < span.start));
    let field = record.filter(|record| {
        record.span.start < span.end
            && record.kind != RecordKind::Row
            && (body.contains(':') || labels::is_known(&record.cells[0].label))
    });
    let mentions = if word_count <= MAX_LISTED_WORDS { value::read(body, document.locale()) } else { Vec::new() };
    let shape = shape_of(body, &mentions, field).unwrap_or(if is_bulleted { Shape::Bulleted } else { Shape::Plain });
    let is_name =
        |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic) && !word.eq_ignore_ascii_case("each");
    let is_nameless = !body.starts_with(char::is_alphabetic) && !body.split(' ').any(is_name);
    Line {
        span,
        follows_gap: false,
        is_bulleted,
        is_heading: heading.is_some() && shape != Shape::Figures,
        is_section: heading.is_some_and(|heading| labels::is_section(&heading.text)),
        is_dependent: !is_bulleted && field.is_none() && (is_nameless || body.starts_with(char::is_lowercase)),
        shape,
        form: field.map(|field| field.group),
    }
}

/// The shape that a line's label or values give it.
fn shape_of(body: &str, mentions: &[Mention], field: Option<&Record>) -> Option<Shape> {
    let has_year =
        |part: &Mention| part.date().and_then(|date| date.year).is_some_and(|year| CAREER_YEARS.contains(&year));
    let is_dated = |mention: &Mention| mention.parts().iter().all(has_year);
    let is_figure = |mention: &&Mention| {
        !mention.spelled && !is_dated(mention) && !matches!(mention.kind(), Kind::Code | Kind::Time | Kind::Ordinal)
    };
    let figures: Vec<&str> = mentions.iter().filter(is_figure).map(|figure| figure.span.of(body)).collect();
    if field.is_some_and(|field| figures.is_empty() || labels::has_label_word(&field.cells[0].label)) {
        Some(Shape::Form)
    } else if mentions.iter().any(is_dated) && !figures.iter().any(|figure| figure.contains('.')) {
        Some(Shape::Dated)
    } else {
        (!figures.is_empty() && !body.ends_with('.')).then_some(Shape::Figures)
    }
}
