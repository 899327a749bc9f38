//! Finding a name in a source: as written, as a common variant, or as a near miss.

pub mod affixes;
mod near_miss;
mod variants;

use std::rc::Rc;

use super::Document;
use crate::base::Span;
use crate::text::{english, lookalike, terms};

/// The least that a match scores when only case, accents, punctuation or spacing differ.
const NORMALISED_FLOOR: f64 = 0.96;
const VARIANT_SCORE: f64 = 0.95;
/// Another word never reaches the default threshold, however long the name around it.
const NEAR_MISS_CEILING: f64 = 0.94;
/// Past this many characters a text is no name, and edit distances would cost too much.
const LONGEST_NAME: usize = 200;

/// How the source's words relate to a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// The same characters.
    Exact,
    /// The same but for case, accents, punctuation or spacing.
    Normalised,
    /// Another accepted form, such as initials. Holds a description of the difference.
    Variant(&'static str),
    /// Another word that looks like it. It may be a slip, or someone else.
    NearMiss,
    /// The same words with other digits, and so another thing.
    OtherDigits,
}

/// The best that a source has for a name.
#[derive(Debug, Clone, PartialEq)]
pub struct NameMatch {
    /// How it relates to the name.
    pub likeness: Likeness,
    /// From 0 to 1; compared with `exact_match_threshold`.
    pub score: f64,
    /// The place whose words are most like the name.
    pub closest: Span,
    /// Every place, in order.
    pub spans: Rc<[Span]>,
}

impl NameMatch {
    /// A match at `spans`, unless there are none.
    fn at(likeness: Likeness, score: f64, mut spans: Vec<Span>) -> Option<Self> {
        spans.sort_unstable();
        Some(Self { likeness, score, closest: *spans.first()?, spans: spans.into() })
    }

    /// Whether these words count as the name under a threshold.
    pub fn is_accepted(&self, threshold: f64) -> bool {
        self.likeness != Likeness::OtherDigits && self.score >= threshold
    }
}

/// Looks for `name` in the document.
pub fn locate(document: &Document<'_>, name: &str) -> Option<NameMatch> {
    let name = name.trim();
    if let Some(known) = document.located.borrow().get(name) {
        return known.clone();
    }
    let found = search(document, name);
    document.located.borrow_mut().insert(name.to_owned(), found.clone());
    found
}

fn search(document: &Document<'_>, name: &str) -> Option<NameMatch> {
    as_written(document, name).or_else(|| {
        let words = Some(terms(name)).filter(|words| !words.is_empty() && name.chars().count() <= LONGEST_NAME)?;
        let capped = |miss: NameMatch| NameMatch { score: miss.score.min(NEAR_MISS_CEILING), ..miss };
        variants::find(document, name, &words).or_else(|| near_miss::find(document, &words).map(capped))
    })
}

fn as_written(document: &Document<'_>, name: &str) -> Option<NameMatch> {
    let text = document.text();
    let spans = occurrences(document, name);
    // Punctuation at either end of a name is not among its words, but is part of a verbatim match.
    let lead = name.len() - name.trim_start_matches(|c: char| c.is_ascii_punctuation()).len();
    let verbatim = |span: &Span| {
        let mut starts = [span.start, span.start.saturating_sub(lead)].into_iter();
        let start = starts.find(|&start| text.as_bytes()[start..].starts_with(name.as_bytes()))?;
        Some(Span::new(start, start + name.len())).filter(|whole| whole.contains(*span))
    };
    if let Some(closest) = spans.iter().find_map(verbatim) {
        return Some(NameMatch { likeness: Likeness::Exact, score: 1.0, closest, spans: spans.into() });
    }
    let shorten = |text: &str| text.chars().take(LONGEST_NAME).collect::<String>();
    let similarity = strsim::normalized_levenshtein(&shorten(name), &shorten(spans.first()?.of(text)));
    let score = NORMALISED_FLOOR + (1.0 - NORMALISED_FLOOR) * similarity;
    NameMatch::at(Likeness::Normalised, score, spans)
}

/// [`Document::find`] without the accidents: "US" is not the word "us", "Isa" the words "is a", nor "C" "C#".
fn occurrences(document: &Document<'_>, name: &str) -> Vec<Span> {
    let mut spans = document.find(name);
    // Only a sign that touches a name's end can make another of it.
    spans.retain(|span| {
        let signed = document.text()[span.end..].trim_start_matches(['+', '-', '−', '#']);
        let written = &document.text()[span.start..document.text().len() - signed.len()];
        written.len() == span.len() || signed.starts_with(char::is_alphanumeric) || lookalike(written, name).is_none()
    });
    if name.starts_with(char::is_uppercase) {
        let word_count = terms(name).len();
        let is_accident = |words: Vec<String>| {
            let small = words.iter().filter(|word| english::is_stop_word(word)).count();
            small == words.len() || small > 0 && words.len() != word_count
        };
        let written = |span: &Span| span.of(document.text());
        spans.retain(|span| written(span).contains(char::is_uppercase) || !is_accident(terms(written(span))));
    }
    spans
}
