//! What the judge is shown of a source: verbatim text, so that its quotes can be found again.

use crate::base::Span;
use crate::document::Document;
use crate::document::layout::RecordKind;

/// A source or record of up to this many bytes is shown whole.
const SHOWN_WHOLE: usize = 2000;
/// The most bytes before a table's first row that can be its header.
const LONGEST_HEADER: usize = 600;

/// The passages with what is needed to read them: neighbours, headings and table headers.
pub(super) fn excerpts(passages: &[(&Document<'_>, usize)]) -> Vec<String> {
    let mut documents: Vec<&Document<'_>> = Vec::new();
    for &(document, _) in passages {
        if !documents.iter().any(|seen| std::ptr::eq(*seen, document)) {
            documents.push(document);
        }
    }
    let of_document = |document: &Document<'_>| {
        let own = passages.iter().filter(|(other, _)| std::ptr::eq(*other, document));
        let mut spans = Vec::from_iter(own.flat_map(|&(_, at)| context(document, at)).filter(|span| !span.is_empty()));
        Span::merge(&mut spans);
        spans.into_iter().map(|span| span.of(document.text()).to_owned()).collect::<Vec<_>>()
    };
    documents.into_iter().flat_map(of_document).collect()
}

fn context(document: &Document<'_>, passage: usize) -> Vec<Span> {
    let (text, passages) = (document.text(), document.passages());
    if text.len() <= SHOWN_WHOLE {
        return vec![Span::new(0, text.len()).trim(text)];
    }
    let own = passages[passage].span;
    let mut spans: Vec<Span> = document.structure().headings_at(own.start).map(|heading| heading.span).collect();
    match document.record(passage) {
        Some(row) if row.kind == RecordKind::Row => spans.extend([header(document, row.group), own]),
        Some(object) if object.kind == RecordKind::Object && object.span.len() <= SHOWN_WHOLE => {
            spans.push(object.span)
        }
        _ => {
            let neighbours = &passages[passage.saturating_sub(1)..passages.len().min(passage + 2)];
            spans.push(neighbours.iter().fold(own, |span, neighbour| span.join(neighbour.span)));
        }
    }
    spans
}

/// The lines just above a table's first row.
fn header(document: &Document<'_>, table: usize) -> Span {
    let text = document.text();
    let end =
        document.structure().records.iter().find(|record| record.group == table).map_or(0, |first| first.span.start);
    let window = text.ceil_char_boundary(end.saturating_sub(LONGEST_HEADER));
    let start = text[window..end].rmatch_indices('\n').nth(2).map_or(window, |(at, _)| window + at);
    Span::new(start, end).trim(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_a_long_table_comes_with_its_header() {
        let rows: String = (0..300).map(|n| format!("| part {n} | {n} |\n")).collect();
        let text = format!("| Item | Price |\n|---|---|\n{rows}");
        let document = Document::plain(&text);
        let shown = excerpts(&[(&document, 200)]);
        assert!(shown[0].starts_with("| Item | Price |") && shown[1].contains("part 200"), "{shown:?}");
        assert!(shown.concat().len() < 100);
    }
}
