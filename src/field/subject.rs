//! Which records are about a named subject.

use super::concepts::{Class, Concepts, class, is_one_of};
use crate::base::Span;
use crate::document::layout::{Record, RecordKind, labels};
use crate::document::{Document, spelling};
use crate::text::terms;

/// A name is looked for beside records at no more places than this.
const MAX_OCCURRENCES: usize = 64;
/// No form about one subject has more records.
const MAX_RECORDS: usize = 500;
/// A line that titles a form may add this many words to the subject's name.
const MAX_TITLE_EXTRA_WORDS: usize = 2;
/// More text than this between two records parts them.
const MAX_GAP_BYTES: usize = 200;

/// The indices of the records that describe `subject`, in order.
pub(super) fn records_about(document: &Document, subject: &str) -> Vec<usize> {
    let occurrences = document.find(subject).into_iter().take(MAX_OCCURRENCES);
    let mut about: Vec<usize> = occurrences.flat_map(|at| anchored(document, at, subject)).collect();
    about.sort_unstable();
    about.dedup();
    about
}

fn anchored(document: &Document, at: Span, subject: &str) -> Vec<usize> {
    let (text, structure) = (document.text(), document.structure());
    let records = &structure.records;
    let is_subject = |words: &str| spelling(words) == spelling(subject);
    let is_title = |span: Span| {
        span.len() < at.len() + MAX_GAP_BYTES
            && terms(span.of(text)).len() <= terms(subject).len() + MAX_TITLE_EXTRA_WORDS
    };
    let heading = structure.headings_at(at.start).next();
    if let Some(heading) = heading.filter(|heading| heading.span.contains(at) && is_title(heading.span)) {
        return run_after(document, heading.span.end, heading.section.end);
    }
    let Some(passage) = document.passage_at(at.start) else { return Vec::new() };
    let Some(index) = document.passages()[passage].record else {
        let line = line_around(text, at);
        return if is_title(line) { run_after(document, line.end, text.len()) } else { Vec::new() };
    };
    let record = &records[index];
    let following = || (index..records.len()).take(MAX_RECORDS);
    match record.kind {
        RecordKind::Row | RecordKind::Object => {
            let inside = following().take_while(|&inner| record.span.contains(records[inner].span));
            inside.filter(|&inner| records[inner].subject.as_deref().is_some_and(is_subject)).collect()
        }
        _ if labels::is_party(&record.cells[0].label) && record.cells[0].span.contains(at) => {
            let run = following().take_while(|&next| records[next].group == record.group);
            run.filter(|&next| next == index || records[next].context == record.cells[0].label).collect()
        }
        _ if is_title(record.span) && names_its_form(record) => {
            let preceding =
                (0..index).rev().take(MAX_RECORDS).take_while(|&before| records[before].group == record.group);
            let peers = preceding.chain(run_after(document, record.span.start, text.len()));
            peers.filter(|&peer| records[peer].context.starts_with(&*record.context)).collect()
        }
        _ => Vec::new(),
    }
}

/// "Name" and "Invoice no" say what a form is about; "Manager" does not.
fn names_its_form(record: &Record) -> bool {
    let is_naming = |concept: &str| is_one_of(concept, "name id title product company item model");
    Concepts::of(&record.cells[0].label).iter().all(|concept| class(concept) == Class::Document || is_naming(concept))
}

fn line_around(text: &str, at: Span) -> Span {
    let Span { start: from, end: to } = at.widen(text, MAX_GAP_BYTES);
    let start = text[from..at.start].rfind('\n').map_or(from, |before| from + before + 1);
    Span::new(start, text[at.end..to].find('\n').map_or(to, |after| at.end + after))
}

/// The fields from `start` on, until other words come between them or a label comes round again.
fn run_after(document: &Document, start: usize, end: usize) -> Vec<usize> {
    let records = &document.structure().records;
    let mut run: Vec<usize> = Vec::new();
    let mut reached = start;
    for index in (records.partition_point(|record| record.span.start < start)..records.len()).take(MAX_RECORDS) {
        let record = &records[index];
        let gap = document.words().within(Span::new(reached.min(record.span.start), record.span.start));
        let is_parted = !gap.is_empty() && record.kind != RecordKind::Row && record.context.is_empty();
        let is_new_form =
            run.last().is_some_and(|&last| records[last].group != record.group) && record.kind != RecordKind::Row;
        let repeats = |earlier: &usize| {
            records[*earlier].cells[0].label == record.cells[0].label && records[*earlier].context == record.context
        };
        if record.span.start >= end || is_parted || (is_new_form && (names_its_form(record) || run.iter().any(repeats)))
        {
            break;
        }
        run.push(index);
        reached = reached.max(record.span.end);
    }
    run
}
