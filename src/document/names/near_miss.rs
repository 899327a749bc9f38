//! The source's closest look-alike of a name that it does not have.

use super::{Likeness, NameMatch};
use crate::document::Document;
use crate::text::english;

/// Below this Levenshtein similarity, two names are simply different.
const LEAST_SIMILARITY: f64 = 0.75;
/// A shorter word is a slip away from too many others.
const SHORTEST_WORD: usize = 3;
/// Places tried for each anchor word. A word that is everywhere makes a poor anchor anyway.
const MOST_PLACES: usize = 50;

pub(super) fn find(document: &Document<'_>, words: &[String]) -> Option<NameMatch> {
    let index = document.words();
    let name = words.join(" ");
    let starts = anchors(document, words).into_iter().flat_map(|(at, term)| {
        index.positions(term).take(MOST_PLACES).filter_map(move |position| position.checked_sub(at))
    });
    let candidates = starts.filter_map(|start| {
        let run = start..start + words.len();
        let found: Vec<&str> = run.clone().map(|position| index.term(position)).collect::<Option<_>>()?;
        let mut differing = words.iter().zip(&found).filter(|(word, term)| word != *term).peekable();
        differing.peek()?;
        let differing: Vec<_> = differing.collect();
        let only_digits_differ = differing.iter().all(|(word, term)| letters(word).eq(letters(term)));
        let are_slips = differing.iter().all(|(word, term)| is_slip(word, term));
        let likeness = match (only_digits_differ, are_slips) {
            (true, _) if name.contains(char::is_alphabetic) => Likeness::OtherDigits,
            (false, true) => Likeness::NearMiss,
            _ => return None,
        };
        let score = strsim::normalized_levenshtein(&name, &found.join(" "));
        document.is_unbroken(run.clone()).then(|| NameMatch::at(likeness, score, vec![index.span_of(run)]))?
    });
    let best = candidates.reduce(|best, other| if other.score > best.score { other } else { best })?;
    let everywhere = document.find(best.closest.of(document.text()));
    Some(if everywhere.contains(&best.closest) { NameMatch { spans: everywhere.into(), ..best } } else { best })
}

/// Source words to align the name on, each with the place in the name that it would fill.
fn anchors<'a>(document: &'a Document<'_>, words: &'a [String]) -> Vec<(usize, &'a str)> {
    let index = document.words();
    let present = words.iter().enumerate().filter(|(_, word)| index.contains(word) && !english::is_stop_word(word));
    let rarest = present.min_by_key(|(_, word)| index.positions(word).len());
    let mut anchors: Vec<_> = rarest.map(|(at, word)| (at, word.as_str())).into_iter().collect();
    if let Some((at, missing)) = words.iter().enumerate().find(|(_, word)| !index.contains(word)) {
        let is_close = |term: &&str| {
            is_slip(missing, term) || missing.contains(char::is_alphabetic) && letters(missing).eq(letters(term))
        };
        anchors.extend(index.lookalikes(missing).filter(is_close).take(MOST_PLACES).map(|term| (at, term)));
    }
    anchors
}

fn letters(term: &str) -> impl Iterator<Item = char> {
    term.chars().filter(|c| c.is_alphabetic())
}

/// Whether two words differ by a letter or so, or one is cut short from the other. Digits never slip.
fn is_slip(a: &str, b: &str) -> bool {
    let (length_a, length_b) = (a.chars().count(), b.chars().count());
    let (shorter, longer) = (length_a.min(length_b), length_a.max(length_b));
    if shorter < SHORTEST_WORD || longer > 2 * shorter || english::is_stop_word(b) {
        return false;
    }
    let allowed = ((longer as f64 * (1.0 - LEAST_SIMILARITY)) as usize).clamp(1, 2);
    let is_close =
        || a.starts_with(b) || b.starts_with(a) || longer - shorter <= allowed && strsim::osa_distance(a, b) <= allowed;
    a.matches(char::is_numeric).eq(b.matches(char::is_numeric)) && is_close()
}
