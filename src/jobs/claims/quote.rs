//! Claims that the evidence states word for word.

use std::ops::Range;

use super::{Claim, Place, Scoped};
use crate::base::Span;
use crate::document::{Document, content_stems};
use crate::guard::{self, Focus};
use crate::text::english;
use crate::value;

/// Passages in which a quotation is looked for. One that holds all of a claim's words ranks first.
const CANDIDATES: usize = 8;
/// Past this many places of its rarest word, a claim may well be somewhere.
const MOST_PLACES: usize = 2000;
/// How many sentences back the subject of a pronoun may stand.
const PRONOUN_REACH: usize = 6;

/// The passage and the words of a sentence or clause that asserts the claim in the same words.
///
/// If the claim opens with a pronoun, `subject` is what that stands for, and must be what it stands for there.
pub fn find(sources: Scoped<'_>, claim: &Claim, subject: Option<&str>) -> Option<(Place, Span)> {
    let phrase: Vec<&str> = claim.words.iter().map(|word| word.term.as_str()).collect();
    sources.usable().find(|(_, document)| may_have(document, &phrase))?;
    sources.select(&claim.text, CANDIDATES).into_iter().find_map(|hit| {
        let document = &sources.documents[hit.document];
        let starts = document.words().within(document.passages()[hit.passage].span);
        let run = starts.map(|start| start..start + phrase.len()).find(|run| spells(document, run.clone(), &phrase))?;
        let span = document.words().span_of(run.clone());
        let is_quote = stands_alone(document, run.clone(), claim)
            && keeps_values(document, hit.passage, span, claim)
            && subject.is_none_or(|subject| speaks_of(document, hit.passage, subject))
            && guard::objection(document, Focus::Words(span), &guard::Claim::new(&claim.text)).is_none();
        is_quote.then_some(((hit.document, hit.passage), span))
    })
}

/// Most claims are no quotation, which the places of their rarest word show at little cost.
fn may_have(document: &Document<'_>, phrase: &[&str]) -> bool {
    let places = phrase.iter().map(|term| document.words().positions(term)).enumerate();
    places.min_by_key(|(_, places)| places.len()).is_some_and(|(offset, places)| {
        let is_common = places.len() > MOST_PLACES;
        let mut starts = places.filter_map(|position| position.checked_sub(offset));
        is_common || starts.any(|start| spells(document, start..start + phrase.len(), phrase))
    })
}

fn spells(document: &Document<'_>, run: Range<usize>, phrase: &[&str]) -> bool {
    !phrase.is_empty() && run.zip(phrase).all(|(position, term)| document.words().term(position) == Some(*term))
}

/// "Tom lives here" is not quoted by "A friend of Tom lives here": the words must fill a clause.
fn stands_alone(document: &Document<'_>, run: Range<usize>, claim: &Claim) -> bool {
    let words = document.words();
    let breaks_before = |position: usize, marks: &[char]| {
        position == 0 || position == words.len() || {
            let (before, after) = (words.span(position - 1), words.span(position));
            document.passage_at(before.start) != document.passage_at(after.start)
                || document.text()[before.end..after.start].contains(marks)
        }
    };
    let opens = breaks_before(run.start, &[';', ':']) || follows_lead(document, run.start);
    let has_own_stops = claim.text.trim_end_matches(['.', '!', '。', '！', '"']).contains(['.', '!', '?', '。', '\n']);
    opens && breaks_before(run.end, &[';', ',', '.']) && (has_own_stops || document.is_unbroken(run))
}

/// Whether only an opening such as "However," stands before the word, in its sentence.
fn follows_lead(document: &Document<'_>, position: usize) -> bool {
    let start = document.words().span(position).start;
    document.passage_at(start).is_some_and(|passage| {
        let sentence = document.passages()[passage].span;
        super::framing::without_lead(sentence.of(document.text())).len() == sentence.end - start
    })
}

/// Punctuation is ignored in a match, yet it can be part of a value: "(500)", "3:1".
fn keeps_values(document: &Document<'_>, passage: usize, span: Span, claim: &Claim) -> bool {
    let sentences = document.passages()[passage].span.join(span);
    let stated = value::read(sentences.of(document.text()), document.locale());
    let is_written = |claimed: &value::Mention| span.of(document.text()).contains(claimed.span.of(&claim.text));
    claim.values().iter().all(|claimed| {
        is_written(claimed) || value::best_match(claimed, &stated).is_some_and(|(_, agreement)| agreement.supports())
    })
}

fn speaks_of(document: &Document<'_>, passage: usize, subject: &str) -> bool {
    let opens_with_pronoun = |at: &usize| {
        let first = document.words().within(document.passages()[*at].span).start;
        document.words().term(first).is_some_and(english::is_pronoun)
    };
    let antecedent = (0..=passage).rev().take(PRONOUN_REACH).find(|at| !opens_with_pronoun(at));
    antecedent.is_some_and(|at| {
        content_stems(subject).iter().all(|stem| document.passages_with(stem).binary_search(&(at as u32)).is_ok())
    })
}
