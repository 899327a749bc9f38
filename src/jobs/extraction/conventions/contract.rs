//! What a contract gives in set phrases: its parties, its governing law and its term.

use super::{Around, Sighting, chance, line_around};
use crate::base::Span;
use crate::document::Document;
use crate::document::names::affixes::legal_form;
use crate::document::names::{self, Likeness};
use crate::field::Claimed;
use crate::field::claimed::Reading;
use crate::text::{english, terms as words_of};
use crate::value::Mention;

crate::word_sets!("words.txt": ENDING, GOVERNING, INCORPORATED, LASTING, OTHER_PERIODS, PLACE_LEADS, SELF_NAMES);

/// The parties are named within this many bytes of the start, and sign within as many of the end.
const PREAMBLE_BYTES: usize = 2500;
const MOST_PLACES: usize = 60;

/// Where the contract has a name, as written or in an accepted form.
fn places(document: &Document<'_>, name: &str) -> Vec<Span> {
    let found = names::locate(document, name)
        .filter(|found| !matches!(found.likeness, Likeness::NearMiss | Likeness::OtherDigits));
    let mut spans = found.map_or(Vec::new(), |found| found.spans.to_vec());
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
    let text = document.text();
    let is_firm = words_of(&claimed.text).iter().skip(1).any(|word| legal_form(word).is_some());
    let sighting = |span: Span| {
        let (around, (before, after)) = (Around::new(document, span), line_around(text, span));
        let lead: Vec<&str> = around.before(2).collect();
        let previous = lead.first().copied().unwrap_or_default();
        let follows = &text[span.end..text.floor_char_boundary(span.end + 200)];
        let is_opening = span.start < PREAMBLE_BYTES;
        let is_introduced = matches!(previous, "between" | "among")
            || previous == "and" && around.before(90).any(|word| matches!(word, "between" | "among"));
        let is_defined = follows.split_once('(').is_some_and(|(description, term)| {
            !description.contains(['"', '“', ';']) && term.chars().take(60).any(|c| matches!(c, '"' | '“'))
        });
        let is_described = follows.trim_start_matches(['.', ',', ' ', '\n']).starts_with("a ")
            || follows.trim_start_matches(['.', ',', ' ', '\n']).starts_with('(');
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
        Sighting { span, chance: chance(-2.0, &signs), agrees: true }
    };
    places(document, &claimed.text).into_iter().map(sighting).collect()
}

pub(super) fn laws(document: &Document<'_>, claimed: &Claimed) -> Vec<Sighting> {
    let own = places(document, &claimed.text);
    let chance_at = |span: Span| {
        let around = Around::new(document, span);
        let is_law = |word: &str| matches!(word, "law" | "laws");
        let signs = [
            (around.before(6).any(is_law) || around.after(2).any(is_law), 2.5),
            (around.before(30).chain(around.after(12)).any(|word| GOVERNING.contains(word)), 2.5),
            (around.before(9).any(|word| INCORPORATED.contains(word)), -5.0),
            (!claimed.key.own.has_any("law") && around.before(12).any(|word| word.starts_with("court")), 1.5),
        ];
        chance(-3.0, &signs)
    };
    // Any other place is named after "laws of" or "laws of the State of".
    let index = document.words();
    let named =
        index.positions("laws").filter(|&at| index.term(at + 1) == Some("of")).take(MOST_PLACES).filter_map(|at| {
            let is_filler = |at: &usize| {
                index.term(*at).is_some_and(|word| {
                    english::is_stop_word(word) || matches!(word, "state" | "commonwealth" | "province" | "republic")
                })
            };
            let start = (at + 2..index.len()).find(|at| !is_filler(at)).filter(|&at| document.is_capitalised(at))?;
            let goes_on = |&at: &usize| {
                document.is_capitalised(at) && &document.text()[index.span(at - 1).end..index.span(at).start] == " "
            };
            Some(index.span_of(start..start + 1 + (start + 1..).take(2).take_while(goes_on).count()))
        });
    let others: Vec<Span> = named.filter(|span| !own.iter().any(|own| own.overlaps(*span))).collect();
    let sighting = |agrees| move |span| Sighting { span, chance: chance_at(span), agrees };
    own.iter().copied().map(sighting(true)).chain(others.into_iter().map(sighting(false))).collect()
}

pub(super) fn terms<'v>(
    document: &Document<'_>,
    periods: impl Iterator<Item = &'v Mention>,
    claimed: &Claimed,
) -> Vec<Sighting> {
    let sighting = |period: &Mention| {
        let around = Around::new(document, period.span);
        // Its own sentence, as far as its words can tell across wrapped lines.
        let start = document.text()[period.span.widen(document.text(), 400).start..period.span.start]
            .rsplit(". ")
            .next()
            .unwrap_or_default();
        let lead: Vec<String> = words_of(start).into_iter().rev().collect();
        let has = |reach: usize, test: &dyn Fn(&str) -> bool| lead.iter().take(reach).any(|word| test(word));
        let signs = [
            (has(9, &|word| ENDING.contains(word)) || has(14, &|word| LASTING.contains(word)), 3.0),
            (has(40, &|word| SELF_NAMES.contains(word)), 1.5),
            (has(12, &|word| word == "term"), 1.5),
            (
                has(1, &|word| word == "within")
                    || around.after(4).any(|word| matches!(word, "notice" | "prior" | "before")),
                -5.0,
            ),
            (has(30, &|word| OTHER_PERIODS.contains(word)), -2.0),
        ];
        Sighting {
            span: period.span,
            chance: chance(-3.0, &signs),
            agrees: claimed.against_mention(period) == Reading::Same,
        }
    };
    periods.take(MOST_PLACES).map(sighting).collect()
}
