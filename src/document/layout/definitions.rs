//! Terms that a contract defines: `Acme Ltd (the "Landlord")` and `"Rent" means £900 a month`.

use std::rc::Rc;

use super::lines::Reader;
use super::{Cell, Record, RecordKind, inline, labels};
use crate::base::Span;
use crate::text::WordSet;

const MAX_BRACKET_BYTES: usize = 100;
/// How far from its term a meaning is looked for.
const MAX_MEANING_BYTES: usize = 320;
const QUOTES: [char; 6] = ['"', '“', '”', '‘', '’', '\''];
/// After these, the naming of a party starts afresh.
const BOUNDARIES: [&str; 6] = ["between ", "BETWEEN ", "among ", ": ", "; ", "\n\n"];

crate::word_sets!("words.txt": DESCRIBERS, INTRODUCERS, LOOSE_DESCRIBERS);

/// Adds a record for each defined term.
pub(super) fn read(reader: &mut Reader) {
    let text = reader.text;
    let mut floor = 0;
    for (open, _) in text.match_indices('(') {
        if let Some((term, end)) = bracketed_term(text, open).filter(|_| open >= floor) {
            let from = floor.max(text.floor_char_boundary(open.saturating_sub(MAX_MEANING_BYTES)));
            add(reader, term, &meaning_before(text, Span::new(from, open)), Span::new(open, end));
            floor = end;
        }
    }
    for verb in [" means ", " shall mean "].into_iter().filter(|verb| text.contains(verb)) {
        for (at, _) in text.match_indices(verb) {
            if let Some((term, start)) = quoted_term_before(text, at) {
                add(reader, term, &[meaning_after(text, at + verb.len())], Span::new(start, at));
            }
        }
    }
}

fn add(reader: &mut Reader, term: &str, parts: &[Span], term_span: Span) {
    let label: Rc<str> = term.into();
    let words = |span: Span| inline::plain(span.of(reader.text)).split_whitespace().collect::<Vec<_>>().join(" ");
    let cells: Vec<Cell> =
        parts.iter().filter(|span| !span.is_empty()).map(|&span| Cell::new(&label, span, words(span))).collect();
    if !cells.is_empty() {
        let span = cells.iter().fold(term_span, |span, cell| span.join(cell.span));
        let group = reader.new_group();
        reader.found.records.push(Record::new(RecordKind::Definition, span, group, cells));
    }
}

/// The term in the brackets that open at `open`, and where they end.
fn bracketed_term(text: &str, open: usize) -> Option<(&str, usize)> {
    let length = text.as_bytes()[open..].iter().take(MAX_BRACKET_BYTES).position(|&byte| byte == b')')?;
    let mut rest = &text[open + 1..open + length];
    let introduces = |(word, _): &(&str, &str)| INTRODUCERS.contains(word.trim_end_matches(','));
    while let Some((_, after)) = rest.split_once(' ').filter(introduces) {
        rest = after;
    }
    let term = match rest.trim_start_matches('*').strip_prefix(QUOTES) {
        Some(quoted) => quoted.split(['"', '”', '’']).next()?.trim_matches(['*', ',', '\'']),
        None if rest.starts_with(char::is_uppercase) && labels::is_party(rest) => rest,
        None => return None,
    };
    let term = term.strip_prefix("the ").unwrap_or(term);
    (term.starts_with(char::is_uppercase) && labels::could_label(term)).then_some((term, open + length + 1))
}

/// The name that ends `window` or opens its last clause, and the description that follows the name.
fn meaning_before(text: &str, window: Span) -> [Span; 2] {
    let before = window.of(text).trim_end_matches([' ', ',', '\n', '\r']);
    let boundaries = BOUNDARIES.iter().filter_map(|boundary| Some(before.rfind(boundary)? + boundary.len()));
    let sentence = before.rmatch_indices(". ").map(|(at, _)| at + 2).find(|&at| ends_sentence(&before[..at - 2]));
    let start = boundaries.chain(sentence).max().unwrap_or(0);
    let clause = &before[start..];
    let mut describers =
        clause.match_indices([',', ' ']).map(|(at, _)| at).filter(|&at| opens_description(&clause[at..]));
    let follows_name = |at: &usize| clause[..*at].split_whitespace().next_back().is_some_and(is_name_word);
    let name_end = describers.find(follows_name).unwrap_or(clause.len());
    let name_start = name_start(&clause[..name_end]);
    let description = clause[name_end..].trim_start_matches([',', ' ']).trim_start_matches("of ");
    [Span::new(name_start, name_end), Span::new(clause.len() - description.len(), clause.len())]
        .map(|span| span.shift(window.start + start).trim(text))
}

/// Whether the words turn from a party's name to its description or address.
fn opens_description(rest: &str) -> bool {
    let is_any = |lead: &str, set: &WordSet| {
        let after = |words| rest.strip_prefix(lead)?.strip_prefix(words);
        rest.starts_with(lead) && set.lines().filter_map(after).any(|after| after.starts_with(' '))
    };
    let is_address = rest.strip_prefix(" of ").is_some_and(|address| address.starts_with(char::is_numeric));
    is_any(", ", &DESCRIBERS) || is_any(" ", &LOOSE_DESCRIBERS) || is_address || rest.starts_with(" (")
}

fn ends_sentence(before: &str) -> bool {
    before.rsplit(' ').next().is_some_and(|word| word.len() > 4 && !word.contains('.') || word.ends_with(')'))
}

fn is_name_word(word: &str) -> bool {
    let is_item_number = word.starts_with('(') && word.ends_with(')') && word.len() <= 4;
    let is_marked = word.contains(|c: char| c.is_uppercase() || c.is_numeric()) || matches!(word, "plc" | "plc,");
    is_marked && !is_item_number && word != "AND"
}

/// Where the run of names, numbers and the small words between them that ends `clause` starts.
/// With no such run, the whole clause is the meaning.
fn name_start(clause: &str) -> usize {
    let mut start = None;
    let mut end = clause.len();
    for word in clause.split_inclusive(char::is_whitespace).rev() {
        end -= word.len();
        let word = word.trim();
        if is_name_word(word) {
            start = Some(end);
        } else if !matches!(word, "" | "&" | "of" | "de" | "van" | "von" | "der" | "la" | "and") {
            break;
        }
    }
    start.unwrap_or(0)
}

fn quoted_term_before(text: &str, end: usize) -> Option<(&str, usize)> {
    let from = text.floor_char_boundary(end.saturating_sub(MAX_BRACKET_BYTES));
    let inner = text[from..end].trim_end_matches('*').strip_suffix(QUOTES)?;
    let (before, term) = inner.rsplit_once(QUOTES)?;
    let term = term.trim_matches('*');
    (term.starts_with(char::is_uppercase) && labels::could_label(term)).then_some((term, from + before.len()))
}

fn meaning_after(text: &str, start: usize) -> Span {
    let window = &text[start..text.floor_char_boundary(start + MAX_MEANING_BYTES)];
    let clause = window.split([';', '\n']).next().unwrap_or_default();
    let stop = clause.match_indices(". ").map(|(at, _)| at).find(|&at| {
        ends_sentence(&clause[..at]) || clause[at + 2..].starts_with(QUOTES) || clause[..at].ends_with(char::is_numeric)
    });
    Span::new(start, start + clause[..stop.unwrap_or(clause.len())].trim_end().trim_end_matches('.').len())
}
