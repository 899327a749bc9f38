//! What a contract gives in set phrases: its parties, its governing law and its term.

use super::{Sighting, is_firm, line_around, words_after, words_before};
use crate::base::Span;
use crate::document::Document;
use crate::document::names::{self, Likeness};
use crate::field::Claimed;
use crate::field::claimed::Reading;
use crate::text::{WordSet, english, terms as words_of};
use crate::value::Mention;

crate::word_sets!("words.txt": ENDING, GOVERNING, INCORPORATED, LASTING, OTHER_PERIODS, PLACE_LEADS, SELF_NAMES, TERRITORIES);

/// The parties are named within this many bytes of the start, and sign within as many of the end.
const PREAMBLE_BYTES: usize = 2500;
const MOST_PLACES: usize = 60;

/// Where the contract has a name, as written or in an accepted form.
fn places(document: &Document<'_>, name: &str) -> Vec<Span> {
    let found = names::locate(document, name);
    let accepted = found.filter(|found| !matches!(found.likeness, Likeness::NearMiss | Likeness::OtherDigits));
    let mut spans = accepted.map_or(Vec::new(), |found| found.spans.to_vec());
    // A name may be wrapped over a line, where it reads as two phrases.
    spans.extend(document.words().runs(&words_of(name)).into_iter().map(|run| document.words().span_of(run)));
    spans.sort_unstable();
    spans.dedup();
    if spans.len() > MOST_PLACES {
        spans.drain(MOST_PLACES / 2..spans.len() - MOST_PLACES / 2);
    }
    spans
}

pub(super) fn parties(document: &Document<'_>, claimed: &Claimed) -> Vec<Sighting> {
    let (text, is_firm) = (document.text(), is_firm(&claimed.text));
    let sighting = |span: Span| {
        let (before, after) = line_around(text, span);
        let lead: Vec<&str> = words_before(document, span, 2).collect();
        let previous = lead.first().copied().unwrap_or_default();
        let follows = &text[span.end..text.floor_char_boundary(span.end + 200)];
        let is_opening = span.start < PREAMBLE_BYTES;
        let is_introduced = matches!(previous, "between" | "among")
            || previous == "and" && words_before(document, span, 90).any(|word| matches!(word, "between" | "among"));
        let is_defined = follows.split_once('(').is_some_and(|(description, term)| {
            !description.contains(['"', '“', ';']) && term.chars().take(60).any(|c| matches!(c, '"' | '“'))
        });
        let is_described =
            ["a ", "("].iter().any(|lead| follows.trim_start_matches(['.', ',', ' ', '\n']).starts_with(lead));
        let is_alone = !before.contains(char::is_alphabetic) && !after.contains(char::is_alphabetic);
        let is_signed_for =
            follows.lines().skip(1).take(2).any(|line| line.trim_start().to_lowercase().starts_with("by"));
        let is_place = PLACE_LEADS.contains(previous)
            && lead.get(1).is_none_or(|word| !word.starts_with("favo") && *word != "behalf")
            && !is_firm;
        let signs = [
            (is_opening && is_introduced, 3.5),
            (is_opening && is_defined && (is_firm || is_described || previous == "by"), 3.0),
            (is_opening && is_firm, 1.0),
            (is_alone && is_firm && (is_opening || span.start + PREAMBLE_BYTES > text.len()), 2.0),
            (is_signed_for && !before.contains(char::is_alphabetic), 2.5),
            (is_place || before.ends_with(['"', '“']), -6.0),
        ];
        Sighting::new(span, true, -2.0, &signs)
    };
    places(document, &claimed.text).into_iter().map(sighting).collect()
}

pub(super) fn laws(document: &Document<'_>, claimed: &Claimed) -> Vec<Sighting> {
    let (own, index) = (places(document, &claimed.text), document.words());
    let sighting = |span: Span, agrees| {
        let (before, after) = (|count| words_before(document, span, count), |count| words_after(document, span, count));
        let signs = [
            (before(6).chain(after(2)).any(|word| matches!(word, "law" | "laws")), 2.5),
            (before(30).chain(after(12)).any(|word| GOVERNING.contains(word)), 2.5),
            (before(9).any(|word| INCORPORATED.contains(word)), -5.0),
            (!claimed.key.own.has_any("law") && before(12).any(|word| word.starts_with("court")), 1.5),
        ];
        Sighting::new(span, agrees, -3.0, &signs)
    };
    // Any other place is named after "laws of" or "laws of the State of".
    let is_filler = |word: &str| english::is_stop_word(word) || TERRITORIES.contains(word);
    let goes_on = |&at: &usize| {
        document.is_capitalised(at) && &document.text()[index.span(at - 1).end..index.span(at).start] == " "
    };
    let laws = index.positions("laws").filter(|&at| index.term(at + 1) == Some("of")).take(MOST_PLACES);
    let starts = laws.filter_map(|at| (at + 2..).find(|&at| !index.term(at).is_some_and(is_filler)));
    let named = starts.filter(|&at| document.is_capitalised(at));
    let named = named.map(|at| index.span_of(at..at + 1 + (at + 1..).take(2).take_while(goes_on).count()));
    let others = named.filter(|span| !own.iter().any(|own| own.overlaps(*span)));
    own.iter().map(|&span| sighting(span, true)).chain(others.map(|span| sighting(span, false))).collect()
}

pub(super) fn terms(document: &Document<'_>, periods: &[Mention], claimed: &Claimed) -> Vec<Sighting> {
    let sighting = |period: &Mention| {
        let (text, span) = (document.text(), period.span);
        // Its own sentence, as far as its words can tell across wrapped lines.
        let lead = words_of(text[span.widen(text, 400).start..span.start].rsplit(". ").next().unwrap_or_default());
        let has = |reach, words: &WordSet| lead.iter().rev().take(reach).any(|word| words.contains(word));
        let is_notice = words_after(document, span, 4).any(|word| matches!(word, "notice" | "prior" | "before"));
        let signs = [
            (has(9, &ENDING) || has(14, &LASTING), 3.0),
            (has(40, &SELF_NAMES), 1.5),
            (lead.iter().rev().take(12).any(|word| word == "term"), 1.5),
            (is_notice || lead.last().is_some_and(|word| word == "within"), -5.0),
            (has(30, &OTHER_PERIODS), -2.0),
        ];
        Sighting::new(span, claimed.against_mention(period) == Reading::Same, -3.0, &signs)
    };
    periods.iter().take(MOST_PLACES).map(sighting).collect()
}
