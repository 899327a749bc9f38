//! Other accepted forms of a name.

use std::ops::Range;

use super::affixes::{is_honorific, legal_form};
use super::{Likeness, NameMatch, VARIANT_SCORE, occurrences};
use crate::base::Span;
use crate::document::Document;
use crate::text::{english, terms};
use crate::value;

crate::word_sets!("words.txt": ABBREVIATIONS);

const SHORTEST_ACRONYM: usize = 3;
/// How many words may stand between a place and the region that qualifies it.
const QUALIFIER_REACH: usize = 8;

type Finder = fn(&Document<'_>, &str, &[String]) -> Vec<Span>;

/// The first kind of variant that the document has.
pub(super) fn find(document: &Document<'_>, name: &str, words: &[String]) -> Option<NameMatch> {
    const FINDERS: [(&str, Finder); 9] = [
        ("another name for the country", country),
        ("a sign or name of the currency", currency),
        ("without its title or article", untitled),
        ("its legal form aside", without_legal_form),
        ("with initials or abbreviations", abbreviated),
        ("in another order", reordered),
        ("with its qualifier nearby", qualified),
        ("in another grammatical number", inflected),
        ("written out", spelled_out),
    ];
    let found = |(how, finder): (_, Finder)| {
        NameMatch::at(Likeness::Variant(how), VARIANT_SCORE, finder(document, name, words))
    };
    FINDERS.into_iter().find_map(found)
}

fn country(document: &Document<'_>, name: &str, _: &[String]) -> Vec<Span> {
    let Some(code) = value::country(name) else { return Vec::new() };
    document.countries().iter().filter(|(_, other)| *other == code).map(|(span, _)| *span).collect()
}

fn currency(document: &Document<'_>, name: &str, _: &[String]) -> Vec<Span> {
    let Some(claimed) = value::currency(name).filter(|currency| currency.code() == name) else { return Vec::new() };
    let stated = value::currencies(document.text(), document.locale()).into_iter();
    stated.filter(|(_, currency)| currency.matches(claimed)).map(|(span, _)| span).collect()
}

fn untitled(document: &Document<'_>, name: &str, words: &[String]) -> Vec<Span> {
    // "Miss" is also a verb, and part of names such as "Miss Saigon".
    let is_title = |word: &str| is_honorific(word) && word != "miss";
    let Some((_, rest)) = name.split_once(' ').filter(|_| words[0] == "the" || is_title(&words[0])) else {
        return Vec::new();
    };
    let mut spans = occurrences(document, rest);
    // "Mr Hale" is not "Mrs Hale".
    let before = |span| document.words().term(document.words().within(span).start.checked_sub(1)?);
    spans.retain(|&span| !before(span).is_some_and(is_title));
    spans
}

fn without_legal_form(document: &Document<'_>, name: &str, _: &[String]) -> Vec<Span> {
    let Some((head, last)) = name.rsplit_once(' ') else { return Vec::new() };
    let Some(form) = legal_form(&terms(last).concat()) else { return Vec::new() };
    let mut spans = occurrences(document, head);
    // "Acme Ltd" is neither "Acme GmbH" nor "Acme Foods".
    spans.retain(|&span| {
        let next = document.words().within(span).end;
        let other = document.words().term(next).and_then(legal_form);
        other.map_or_else(|| !continues_name(document, next), |other| other == form)
    });
    spans
}

/// Whether the word at a position carries on the name before it.
fn continues_name(document: &Document<'_>, position: usize) -> bool {
    let gap = || &document.text()[document.words().span(position - 1).end..document.words().span(position).start];
    position > 0 && document.is_capitalised(position) && gap() == " "
}

fn is_initial(term: &str) -> bool {
    term.len() <= 2 && term.chars().count() == 1 && term.starts_with(char::is_lowercase)
}

fn abbreviated(document: &Document<'_>, name: &str, words: &[String]) -> Vec<Span> {
    let index = document.words();
    // No initial stands for the last word, so a source without it cannot have the name.
    let has_form = |word: &str| index.contains(word) || other_forms(word).any(|other| index.contains(other));
    if !words.last().is_some_and(|last| has_form(last)) {
        return Vec::new();
    }
    let anchor =
        (0..words.len()).filter(|&at| words.len() > 1 && !is_initial(&words[at]) && index.contains(&words[at]));
    let Some(anchor) = anchor.min_by_key(|&at| index.positions(&words[at]).len()) else { return Vec::new() };
    let is_proper = name.starts_with(char::is_uppercase);
    let around = |position: usize| position.saturating_sub(anchor + 2)..=position;
    let run_at = |position| around(position).find_map(|start| aligned(document, words, start, is_proper));
    let runs = index.positions(&words[anchor]).filter_map(run_at);
    let runs: Vec<_> = runs.filter(|run| document.is_unbroken(run.clone())).collect();
    // "J. Hale" does not stand for "Jane Hale" in a text that also has "John Hale".
    let has_namesake = || {
        let given_names =
            words.last().into_iter().flat_map(|last| index.positions(last)).filter_map(|at| at.checked_sub(1));
        let mut others = given_names.filter(|&at| document.is_capitalised(at)).filter_map(|at| index.term(at));
        others.any(|other| other != words[0] && !is_initial(other) && other.chars().next() == words[0].chars().next())
    };
    let expands_initial = |run: &Range<usize>| index.term(run.start).is_some_and(is_initial) && !is_initial(&words[0]);
    let is_unclear = runs.iter().any(expands_initial) && has_namesake();
    runs.into_iter().filter(|_| !is_unclear).map(|run| index.span_of(run)).collect()
}

/// The run from `start` that has the name's words in order, allowing for initials and abbreviations.
fn aligned(document: &Document<'_>, words: &[String], start: usize, is_proper: bool) -> Option<Range<usize>> {
    let (mut at, mut position) = (0, start);
    let (mut dropped_initial, mut added_initial) = (false, false);
    while at < words.len() {
        let (word, term) = (words[at].as_str(), document.words().term(position)?);
        let may_be_initial = is_proper && at + 1 < words.len() && document.is_capitalised(position);
        let by_initial = may_be_initial
            && (is_initial(word) && term.starts_with(word) || is_initial(term) && word.starts_with(term));
        if word == term || by_initial || other_forms(word).any(|other| other == term) {
            (at, position) = (at + 1, position + 1);
        } else if at > 0 && at + 1 < words.len() && is_initial(word) && !is_initial(term) {
            (at, dropped_initial) = (at + 1, true);
        } else if at > 0 && is_initial(term) && !is_initial(word) && document.is_capitalised(position) {
            (position, added_initial) = (position + 1, true);
        } else {
            return None;
        }
    }
    // Each of these loses a little; two of them together could be anyone.
    let shortened_first = document.words().term(start).is_some_and(is_initial) && !is_initial(&words[0]);
    (!(dropped_initial && (added_initial || shortened_first))).then_some(start..position)
}

/// A word's abbreviation, or what it abbreviates.
fn other_forms(word: &str) -> impl Iterator<Item = &'static str> {
    let line = move |line: &&str| line.split(' ').any(|form| form == word);
    let lines = ABBREVIATIONS.contains(word).then(|| ABBREVIATIONS.lines().filter(line));
    lines.into_iter().flatten().flat_map(|line| line.split(' ')).filter(move |form| *form != word)
}

/// "Hale, Jane" for "Jane Hale", and the other way round.
fn reordered(document: &Document<'_>, name: &str, _: &[String]) -> Vec<Span> {
    if let Some((family, given)) = name.split_once(", ") {
        return occurrences(document, &format!("{given} {family}"));
    }
    let Some((given, family)) = name.rsplit_once(' ') else { return Vec::new() };
    let mut spans = occurrences(document, &format!("{family} {given}"));
    spans.retain(|span| span.of(document.text()).contains(','));
    spans
}

/// "Auburn, Alabama" for "Auburn is a city in Alabama", and "Mercury (planet)" for "the planet Mercury".
fn qualified(document: &Document<'_>, name: &str, _: &[String]) -> Vec<Span> {
    let Some((head, qualifiers)) = name.split_once(", ").or_else(|| name.split_once(" (")) else { return Vec::new() };
    if name.contains(char::is_numeric) {
        return Vec::new();
    }
    let index = document.words();
    let qualifiers: Vec<Vec<Span>> = qualifiers.split(", ").map(|part| occurrences(document, part)).collect();
    let is_other_place =
        |at| document.is_capitalised(at) || matches!(index.term(at), Some("and" | "or" | "to" | "from" | "not"));
    let leads_to = |so_far: Span, next: Span| {
        let between = index.within(Span::new(so_far.end, next.start));
        let is_near = between.len() <= QUALIFIER_REACH && !between.into_iter().any(is_other_place);
        is_near && document.is_unbroken(index.within(so_far.join(next)))
    };
    let with_qualifiers = |head: Span| {
        qualifiers.iter().try_fold(head, |so_far, places| {
            let next = places.get(places.partition_point(|place| place.start < so_far.end));
            let before = places[..places.partition_point(|place| place.end <= head.start)].last();
            let just_before = before.filter(|place| place.end + 1 == head.start);
            Some(so_far.join(*next.filter(|next| leads_to(so_far, **next)).or(just_before)?))
        })
    };
    occurrences(document, head).into_iter().filter_map(with_qualifiers).collect()
}

/// "Tomato" for "tomatoes". Only for a common noun: "William" is not "Williams".
fn inflected(document: &Document<'_>, _: &str, words: &[String]) -> Vec<Span> {
    let Some((last, head)) = words.split_last() else { return Vec::new() };
    let stem = english::stem(last);
    let endings = [("", "s"), ("", "es"), ("y", "ies"), ("ies", "y"), ("es", ""), ("s", "")];
    let forms = endings.into_iter().filter_map(|(own, other)| Some([last.strip_suffix(own)?, other].concat()));
    let forms = forms.filter(|form| english::stem(form) == stem && !english::is_stop_word(form));
    let spans = forms.flat_map(|form| document.find(&format!("{} {form}", head.join(" "))));
    spans.filter(|&span| !document.is_capitalised(document.words().within(span).end - 1)).collect()
}

/// "IBM" for "International Business Machines".
fn spelled_out(document: &Document<'_>, name: &str, words: &[String]) -> Vec<Span> {
    let acronym = words.concat();
    if acronym.len() < SHORTEST_ACRONYM || !name.chars().all(|c| c.is_ascii_uppercase() || c == '.') {
        return Vec::new();
    }
    let index = document.words();
    let end_from = |start: usize| {
        let end = acronym.chars().try_fold(start, |position, letter| {
            let is_link = position > start && matches!(index.term(position), Some("of" | "and" | "for"));
            let position = position + usize::from(is_link);
            (index.term(position)?.starts_with(letter) && document.is_capitalised(position)).then_some(position + 1)
        })?;
        let span = index.span_of(start..end);
        (!continues_name(document, end) && !span.of(document.text()).contains([',', '.', '\n', '|'])).then_some(span)
    };
    index.starting_with(&acronym[..1]).flat_map(|term| index.positions(term)).filter_map(end_from).collect()
}
