//! Fields that are stated in words: a yes or no ("in stock"), or a text ("Colour: black").

use std::ops::Range;

use super::column::{Column, Content};
use crate::guard::Qualifier;
use crate::jobs::facts::check::Check;
use crate::jobs::facts::reading::{Marked, Pattern};
use crate::jobs::facts::report::FactCode;
use crate::text::terms;

crate::word_sets!("words.txt": COLOURS);

static OUT_OF_STOCK: Pattern = Pattern::new("sold out | out of stock | unavailable | on backorder");
static STOCK_STATE: Pattern = Pattern::new("sold out | (in|out of) stock");
static IS: Pattern = Pattern::new(": | = | is | are");
static COLOURED: Pattern = Pattern::new("(in|finished in) _?");

/// Checks the flags and texts among one subject's `columns`. `concepts` are those of the sentence's terms.
pub fn check_words(check: &mut Check, concepts: &[String], columns: &[Column], clause: Range<usize>) {
    for column in columns {
        match (&column.content, column.field.value.as_str()) {
            (Content::Flag(flag), _) => check_flag(check, concepts, column, *flag, clause.clone()),
            (Content::Value(count), _)
                if column.is_named("stock") && check.sentence.has(clause.clone(), &STOCK_STATE) =>
            {
                check_flag(
                    check,
                    concepts,
                    column,
                    count.number().is_some_and(|count| !count.is_zero()),
                    clause.clone(),
                );
            }
            (Content::Text(_), Some(text)) => confirm_text(check, column, text, clause.clone()),
            _ => {}
        }
    }
    for column in columns.iter().filter(|column| matches!(column.content, Content::Text(_))) {
        reject_other_text(check, concepts, column, clause.clone());
    }
}

fn find_label(concepts: &[String], column: &Column, clause: &Range<usize>) -> Option<Range<usize>> {
    column.labels.iter().filter(|label| !label.is_empty()).find_map(|label| {
        let start =
            clause.start + concepts[clause.clone()].windows(label.len()).position(|window| window == &label[..])?;
        Some(start..start + label.len())
    })
}

fn check_flag(check: &mut Check, concepts: &[String], column: &Column, flag: bool, clause: Range<usize>) {
    let sentence = check.sentence;
    let sold_out = sentence.find(clause.clone(), &OUT_OF_STOCK).filter(|_| column.is_named("stock"));
    let says_yes = sold_out.is_none();
    let Some(phrase) =
        sold_out.or_else(|| find_label(concepts, column, &clause)).filter(|phrase| check.is_open(phrase.start))
    else {
        return;
    };
    // "Available in black" is about the colour, not the stock.
    if sentence.word(phrase.start) == "available" && matches!(sentence.word(phrase.end), "in" | "from" | "on") {
        return check.consume(phrase);
    }
    let is_disowned =
        check.objection(phrase.clone(), column).is_some_and(|found| found.qualifier == Qualifier::Disowned);
    let holds = (says_yes != (sentence.denies(phrase.clone()) || is_disowned)) == flag;
    let path = &column.field.path;
    check.assert(
        phrase,
        holds,
        FactCode::FalseStatement,
        path,
        column.field.value.clone(),
        format!("{path} is {}", column.field.value),
    );
}

fn confirm_text(check: &mut Check, column: &Column, text: &str, clause: Range<usize>) {
    let sentence = check.sentence;
    let words = if text.len() <= sentence.span(clause.clone()).len() { terms(text) } else { return };
    let matches_at =
        |start: &usize| words.iter().zip(*start..).all(|(word, at)| sentence.word(at) == word && check.is_open(at));
    let found = clause.filter(|&at| sentence.is_content(at)).find(matches_at).filter(|_| !words.is_empty());
    if let Some(start) = found.filter(|&start| !check.settle_objection(start..start + words.len(), column, true)) {
        check.confirm(start..start + words.len(), &column.field.path);
    }
}

/// A text is contradicted only where its label introduces another, or by another colour.
fn reject_other_text(check: &mut Check, concepts: &[String], column: &Column, clause: Range<usize>) {
    let (sentence, field) = (check.sentence, column.field);
    let is_labelled = |label: &Range<usize>| sentence.word(label.end) == ":" || sentence.is_stranger(label.end + 1);
    let labelled =
        find_label(concepts, column, &clause).filter(is_labelled).and_then(|label| sentence.match_from(label.end, &IS));
    let coloured = || clause.clone().find(|&at| column.is_named("colour") && is_colour(sentence, at));
    let Some(at) = labelled.or_else(coloured).filter(|&at| check.is_open(at) && sentence.is_content(at)) else {
        return;
    };
    let own = terms(field.value.as_str().unwrap_or_default());
    if own.iter().any(|word| word == sentence.word(at)) {
        if !check.settle_objection(at..at + 1, column, true) {
            check.confirm(at..at + 1, &field.path);
        }
    } else if !sentence.is_negated(at)
        && !field.path.ends_with(|c: char| c.is_ascii_digit() && !is_colour(sentence, at))
    {
        check.assert(
            at..at + 1,
            false,
            FactCode::ValueMismatch,
            &field.path,
            field.value.clone(),
            format!("{} is {}", field.path, field.value),
        );
    }
}

fn is_colour(sentence: &Marked, at: usize) -> bool {
    COLOURS.contains(sentence.word(at))
        && (sentence.follows(at, &COLOURED) || matches!(sentence.word(at.wrapping_sub(1)), "or" | "and" | ","))
}
