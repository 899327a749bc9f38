//! The unlabelled lines that say who a document is from: its letterhead and its signature.

use std::rc::Rc;

use super::lines::{Line, Reader};
use super::{Cell, RecordKind, inline, labels};
use crate::base::Span;
use crate::text::terms;

const MAX_LINES: usize = 14;
const MAX_LINE_BYTES: usize = 200;
/// How far from the end a sign-off is looked for.
const SIGNATURE_BYTES: usize = 600;

crate::word_sets!("words.txt": GREETINGS, SIGN_OFFS, TITLES);

/// Fills in the letterhead and the signature.
pub(super) fn read(reader: &mut Reader) {
    let text = reader.text;
    let opens_body = |kind, label: &str| kind == RecordKind::Row || labels::is_party(label);
    let body =
        reader.found.records.iter().find(|record| record.cells.iter().any(|cell| opens_body(record.kind, &cell.label)));
    let end = body.map_or(text.len(), |record| record.span.start);
    reader.found.letterhead = loose_cells(reader, Span::new(0, end));

    let tail = text.ceil_char_boundary(text.len().saturating_sub(SIGNATURE_BYTES));
    if let Some(sign_off) = Line::all_from(text, tail).filter(|line| is_sign_off(line.span.of(text))).last() {
        reader.found.signature = loose_cells(reader, Span::new(sign_off.next, text.len()));
    }
}

fn is_sign_off(line: &str) -> bool {
    const MAX_BYTES: usize = 24;
    let is_short = line.len() <= MAX_BYTES && !line.ends_with(['!', '.']);
    is_short && terms(line).last().is_some_and(|word| SIGN_OFFS.contains(word))
}

/// The short stretches that no record holds, up to the first prose or section.
fn loose_cells(reader: &Reader, within: Span) -> Vec<Cell> {
    let (text, found) = (reader.text, &reader.found);
    let lines =
        Line::all_from(text, within.start).filter(|line| !line.span.is_empty() && !line.is_rule(text)).take(MAX_LINES);
    let segments = lines.take_while(|line| line.span.len() <= MAX_LINE_BYTES).flat_map(|line| line.segments(text));
    let is_taken = |span: Span| {
        let records = found.records.iter().filter(|record| record.span.overlaps(span));
        let mut labelled =
            records.filter(|record| labels::has_label_word(&record.cells[0].label) || span.of(text).contains(':'));
        labelled
            .any(|record| record.span.start == span.start || record.cells.iter().any(|cell| cell.span.overlaps(span)))
            || found.layout.iter().any(|layout| layout.contains(span))
    };
    let spans =
        segments.map(|segment| segment.span).take_while(|span| span.end <= within.end).filter(|span| !is_taken(*span));
    let words = |span: Span| inline::plain(span.of(text).trim_start_matches(['#', '\u{FEFF}']));
    let greets = |words: &str| terms(words).first().is_some_and(|word| GREETINGS.contains(word));
    let is_body = |words: &str| labels::is_running_text(words) || labels::is_section(words) || greets(words);
    let is_title = |words: &str| labels::is_known(words) || terms(words).iter().any(|word| TITLES.contains(word));
    let cells = spans.map(|span| Cell::new(&Rc::default(), span, words(span))).take_while(|cell| !is_body(&cell.text));
    cells.filter(|cell| cell.is_asserted() && !is_title(&cell.text)).collect()
}
