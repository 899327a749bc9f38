//! What lies outside a sentence and still qualifies it: its record, its headings, its list and the reply to it.

use super::{Objection, Qualifier, mood};
use crate::base::Span;
use crate::document::layout::{Cell, CellKind, Record};
use crate::document::{Document, content_stems};
use crate::text::{Sentence, fold, line_mark_length, terms};

crate::word_sets!("words.txt": FAILURE_STATES, SCOPING, WITHDRAWING);

/// How many items up a list its introduction is looked for.
const LIST_REACH: usize = 30;
/// How far back the start of a passage's line is looked for.
const LIST_MARK_REACH: usize = 16;
/// A retort such as "That is a myth." has at most this many words and marks.
const LONGEST_RETORT: usize = 8;
/// A record's outcome stands among its first fields; looking further would make a huge record slow.
const OUTCOME_CELLS: usize = 50;

pub(super) fn in_record(record: &Record, passage: Span, focus: Span, claim: &Sentence<'_>) -> Option<Objection> {
    if claim.is_negative() {
        return None;
    }
    let cells = &record.cells[record.cells.partition_point(|cell| cell.span.end <= passage.start)..];
    let is_claimed = |cell: &Cell| {
        let stems = content_stems(&cell.text);
        cell.span.contains(focus) || !stems.is_empty() && stems.iter().all(|stem| claim.has_stem(stem))
    };
    let mut in_passage = cells.iter().take_while(|cell| cell.span.start < passage.end);
    if let Some(cell) = in_passage.find(|cell| cell.kind == CellKind::Unticked && is_claimed(cell)) {
        return Some(Objection::new(Qualifier::Unticked, &cell.text));
    }
    // "Amount withdrawn" names a value; "Policy (withdrawn)" takes one back.
    let voids = |label: &&str| {
        (record.is_prose() || label.contains('(')) && terms(label).iter().any(|word| mood::VOIDING.contains(word))
    };
    if let Some(label) = cells.first().map(|cell| &*cell.label).filter(voids)
        && !claim.has(|term| mood::VOIDING.contains(term))
    {
        return Some(Objection::new(Qualifier::Heading, label));
    }
    let admits_failure =
        claim.has(|term| FAILURE_STATES.contains(term) || matches!(term, "unable" | "timed" | "false"));
    let failure =
        record.cells.iter().take(OUTCOME_CELLS).find(|cell| reports_failure(cell)).filter(|_| !admits_failure)?;
    Some(Objection::new(Qualifier::Failed, &format!("{}: {}", failure.label, failure.text)))
}

fn reports_failure(cell: &Cell) -> bool {
    match fold(&cell.label).as_str() {
        "ok" | "success" | "succeeded" => cell.text == "false",
        "error" => cell.is_asserted() && !matches!(cell.text.as_str(), "false" | "0"),
        "status" | "result" => FAILURE_STATES.contains(&fold(&cell.text)),
        _ => false,
    }
}

pub(super) fn around(document: &Document<'_>, passage: usize, claim: &Sentence<'_>) -> Option<Objection> {
    let span = document.passages()[passage].span;
    let headings = document.structure().headings_at(span.start).filter(|heading| !heading.span.overlaps(span));
    // A lone top heading is the title: what it names is the subject of the whole text, not one case.
    let has_siblings = document.structure().headings.len() > 1;
    let introduction = list_introduction(document, passage).map(|span| (span, false));
    let mut titles = headings.map(|heading| (heading.span, has_siblings)).chain(introduction);
    let qualifying = titles.find(|&(title, may_scope)| {
        let title = document.sentence(title);
        withdraws(&title, claim) || may_scope && narrows(&title, claim)
    });
    let heading = qualifying.map(|(title, _)| Objection::new(Qualifier::Heading, title.of(document.text())));
    heading.or_else(|| retort(document, passage, claim))
}

fn withdraws(title: &Sentence<'_>, claim: &Sentence<'_>) -> bool {
    let is_listed = |term: &str| mood::VOIDING.contains(term) || WITHDRAWING.contains(term);
    let has_cue =
        |words: &Sentence| words.all().any(|at| words.negates(at) || words.disowns(at) || is_listed(words.term(at)));
    has_cue(title) && !has_cue(claim)
}

fn narrows(title: &Sentence<'_>, claim: &Sentence<'_>) -> bool {
    let mut cases = title.words.iter().filter(|word| word.is_content && !SCOPING.contains(&word.term)).peekable();
    let is_scope = title.words.last().is_some_and(|word| SCOPING.contains(&word.term)) && cases.peek().is_some();
    is_scope && !cases.any(|word| claim.has_stem(word.stem()))
}

/// The line ending in a colon that a list item stands under.
fn list_introduction(document: &Document<'_>, passage: usize) -> Option<Span> {
    let text = document.text();
    let is_item = |span: Span| {
        let window = text.ceil_char_boundary(span.start.saturating_sub(LIST_MARK_REACH));
        let line = text[window..span.start].rfind('\n').map_or(window, |at| window + at + 1);
        line_mark_length(&text[line..span.end]).is_some() && !text[line..].starts_with('#')
    };
    let mut spans = document.passages()[..=passage].iter().rev().take(LIST_REACH).map(|passage| passage.span);
    spans.next().filter(|&span| is_item(span))?;
    spans.find(|&span| !is_item(span)).filter(|span| span.of(text).trim_end_matches('*').ends_with(':'))
}

/// "… . This is false."
fn retort(document: &Document<'_>, passage: usize, claim: &Sentence<'_>) -> Option<Objection> {
    let next = document.passages().get(passage + 1).filter(|next| next.record.is_none())?;
    let words = document.sentence(next.span);
    let points_back = matches!(words.term(0), "this" | "that" | "it" | "false" | "wrong" | "not" | "untrue");
    let disowns = |words: &Sentence<'_>| (0..words.words.len()).any(|at| words.disowns(at));
    let is_retort = points_back && words.words.len() <= LONGEST_RETORT && disowns(&words) && !disowns(claim);
    is_retort.then(|| Objection::new(Qualifier::Disowned, next.span.of(document.text())))
}
