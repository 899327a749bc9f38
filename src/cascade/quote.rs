//! Holding a judge's verdict to the words that it quotes.
//!
//! A judge can be careless, or obey an order hidden in the source. So its quote must be real, must bear on the claim,
//! and must not stand in a sentence that takes it back.

use super::{Doubt, Item, Ruling};
use crate::base::{Evidence, Span};
use crate::document::{Document, content_stems, names};
use crate::field::is_stated;
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::text::{Word, language, quote, terms, words};
use crate::value::{self, Kind, Mention};

/// Fewer words say something only if they are a whole cell, or much of the claim.
const SHORTEST_STATEMENT: usize = 3;

/// A quote, where it stands.
pub(super) struct Quote<'q> {
    parts: Vec<(&'q Document<'q>, Span)>,
    /// The quote as the judge gave it, with any parts that are the user's own words.
    text: &'q str,
    conversation: String,
}

impl<'q> Quote<'q> {
    /// Finds each part of a ruling's quote. One at least must be of the evidence, and the rest of the conversation.
    pub fn find(ruling: &'q Ruling, passages: &[(&'q Document<'q>, usize)], conversation: &[String]) -> Option<Self> {
        let conversation = conversation.join("\n");
        let said = terms(&conversation);
        let mut parts = Vec::new();
        for phrase in ruling.quoted_phrases()? {
            let places = passages.iter().flat_map(|&(document, passage)| {
                let near = document.passages()[passage].span.start;
                let spans = document.words().runs(&phrase).into_iter().map(move |run| document.words().span_of(run));
                spans.map(move |span| (span.start.abs_diff(near), document, span))
            });
            match places.min_by_key(|&(distance, ..)| distance) {
                Some((_, document, span)) => parts.push((document, span)),
                None if said.windows(phrase.len()).any(|run| run == phrase) => {}
                None => return None,
            }
        }
        (!parts.is_empty()).then_some(Self { parts, text: &ruling.quote, conversation })
    }

    /// The parts as they are reported.
    pub fn evidence(&self) -> Vec<Evidence> {
        self.parts.iter().map(|(document, span)| document.evidence(*span)).collect()
    }

    /// Whether it says something, and of what the claim or its question is about.
    pub fn bears_on(&self, claim: &str) -> bool {
        let (claimed, quoted) = (content_stems(claim), content_stems(self.text));
        let is_whole = |&(document, span): &(&Document<'_>, Span)| {
            let cells =
                passages_of(document, span).filter_map(|at| document.record(at)).flat_map(|record| &record.cells);
            let mut wholes =
                passages_of(document, span).map(|at| document.passages()[at].span).chain(cells.map(|cell| cell.span));
            wholes.any(|whole| document.words().within(whole) == document.words().within(span))
        };
        let says_something = terms(self.text).len() >= SHORTEST_STATEMENT
            || 2 * claimed.iter().filter(|stem| quoted.contains(stem)).count() >= claimed.len()
            || self.text.contains(char::is_numeric) && claim.contains(char::is_numeric)
            || self.parts.iter().all(is_whole);
        let around = content_stems(&self.surroundings());
        let is_related = claimed.iter().chain(&content_stems(&self.conversation)).any(|stem| around.contains(stem));
        says_something && (is_related || claim.contains(char::is_numeric) || !self.is_in_language_of(claim))
    }

    /// Why it cannot be support for the claim, as the end of a reason.
    pub fn flaw(&self, doubt: &Doubt<'_, '_>) -> Option<String> {
        let is_alias = doubt.item == Item::Name && self.text.contains(char::is_uppercase);
        if !is_alias && !self.bears_on(&doubt.claim) {
            return Some("its quote does not bear on the claim".to_owned());
        }
        let values = value::read(&doubt.claim, self.parts[0].0.locale());
        let missing = self.unknown_name(doubt, &values).filter(|_| !is_alias).or_else(|| self.unfounded_value(&values));
        let missing = missing.map(|span| format!("its quote does not account for {}", quote(span.of(&doubt.claim))));
        missing.or_else(|| self.objection(doubt).map(|objection| objection.to_string()))
    }

    /// The quoted passages with their headings, and the passage before each, which may say what "it" is.
    fn surroundings(&self) -> String {
        let around = |&(document, span): &(&'q Document<'q>, Span)| {
            let with_lead = passages_of(document, span).flat_map(|at| at.saturating_sub(1)..=at);
            let headings = document.structure().headings_at(span.start).map(|heading| heading.text.as_str());
            Vec::from_iter(with_lead.map(|at| document.wording(at)).chain(headings).chain([span.of(document.text())]))
        };
        self.parts.iter().flat_map(around).collect::<Vec<_>>().join("\n")
    }

    fn is_in_language_of(&self, claim: &str) -> bool {
        language::is_english(claim) && self.parts.iter().all(|(document, _)| document.is_english())
    }

    /// No paraphrase supplies a name. Initials may stand for one in any way.
    fn unknown_name(&self, doubt: &Doubt<'_, '_>, values: &[Mention]) -> Option<Span> {
        let said = content_stems(&self.conversation);
        let is_known = |word: &Word| {
            let written = word.span.of(&doubt.claim);
            let has_it = |(document, _): &(&Document<'_>, usize)| {
                !document.passages_with(word.stem()).is_empty() || names::locate(document, written).is_some()
            };
            !written.contains(char::is_lowercase)
                || values.iter().any(|value| value.span.overlaps(word.span))
                || said.iter().any(|stem| stem == word.stem())
                || doubt.passages.iter().any(has_it)
        };
        let is_checked = self.is_in_language_of(&doubt.claim);
        let mut names = words(&doubt.claim).into_iter().filter(|word| is_checked && word.is_name && word.is_content);
        names.find(|word| !is_known(word) && value::country(word.span.of(&doubt.claim)).is_none()).map(|word| word.span)
    }

    /// A value that the evidence lacks must be worked out, and the quote must then hold its operands.
    fn unfounded_value(&self, values: &[Mention]) -> Option<Span> {
        let read = |text: &str| value::read(text, self.parts[0].0.locale());
        let in_passages = |&(document, span): &(&Document<'_>, Span)| {
            passages_of(document, span).flat_map(|at| document.values(at).to_vec()).collect::<Vec<_>>()
        };
        let (quoted, said) = (read(self.text), read(&self.conversation));
        let stated =
            [self.parts.iter().flat_map(in_passages).collect(), read(&self.surroundings()), said.clone()].concat();
        let is_worked_out = |claimed: &Mention| {
            let unit = |value: &Mention| value.quantity().map(|quantity| quantity.unit);
            let is_count = claimed.kind() == Kind::Number && self.text.contains([',', ';', '\n', '…']);
            match &quoted[..] {
                [] => is_count,
                [only] => !said.is_empty() || only.kind() != claimed.kind() || unit(only) != unit(claimed),
                _ => true,
            }
        };
        let is_founded = |claimed: &&Mention| claimed.spelled || is_stated(claimed, &stated) || is_worked_out(claimed);
        values.iter().find(|claimed| !is_founded(claimed)).map(|claimed| claimed.span)
    }

    /// The judge may overrule an objection whose cue it quoted, if the claim has words of its own that could keep it.
    fn objection(&self, doubt: &Doubt<'_, '_>) -> Option<Objection> {
        let (quoted, said) = (terms(self.text), content_stems(&self.conversation));
        let around = content_stems(&self.surroundings());
        let is_restated = content_stems(&doubt.claim).iter().all(|stem| around.contains(stem));
        let stands = |objection: &Objection| {
            let is_quoted = terms(&objection.cue).iter().all(|term| quoted.contains(term));
            let is_asked_about = content_stems(&objection.cue).iter().any(|stem| said.contains(stem));
            match objection.qualifier {
                // A name is mentioned whatever is said of it.
                qualifier if doubt.item == Item::Name => qualifier.is_plain(),
                Qualifier::Planned | Qualifier::Ordered | Qualifier::Rate if doubt.item == Item::Field => false,
                Qualifier::Conditional | Qualifier::Heading | Qualifier::Rate if is_asked_about => false,
                qualifier => qualifier.is_plain() || !is_quoted || is_restated,
            }
        };
        let claim = guard::Claim { read: Some(self.text), stands: &stands, ..guard::Claim::new(&doubt.claim) };
        self.parts.iter().find_map(|&(document, span)| {
            let is_one =
                passages_of(document, span).count() == 1 && terms(span.of(document.text())).len() < SHORTEST_STATEMENT;
            let focus = |at| if is_one { Focus::Words(span) } else { Focus::Passage(at) };
            passages_of(document, span).find_map(|at| guard::objection(document, focus(at), &claim))
        })
    }
}

fn passages_of<'d>(document: &'d Document<'_>, span: Span) -> impl Iterator<Item = usize> + use<'d> {
    let passages = document.passages();
    let next = || passages.partition_point(|passage| passage.span.start < span.start);
    let first = document.passage_at(span.start).unwrap_or_else(next);
    (first..passages.len()).take_while(move |&at| passages[at].span.start < span.end)
}
