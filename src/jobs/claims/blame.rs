//! Which words of a claim are wrong, and where they stand in the caller's text.

use super::figures::{Figure, Presence};
use super::findings::Findings;
use super::{Check, Claim};
use crate::base::{Fault, FaultCode, Span, Utf16Map};
use crate::text::{Word, words};

/// What a rule holds against a claim.
#[derive(Clone)]
pub struct Grounds {
    /// As a clause for the result's reason.
    pub reason: String,
    /// The words at fault, where the rule knows them.
    pub blames: Vec<Blame>,
}

impl Grounds {
    /// Grounds that blame no particular words.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), blames: Vec::new() }
    }
}

/// A fault of a claim, which is worded otherwise than the caller's text: with its subject, and without its marks.
#[derive(Clone)]
pub struct Blame {
    code: FaultCode,
    /// The wrong words, folded. None, if the whole claim is to blame.
    terms: Vec<String>,
    /// How often the claim has the same words again. Rewording adds to its start, so they are counted from its end.
    later: usize,
    /// The wrong text as the caller wrote it, where that is no run of words: an address, a flag.
    pub exact: Option<String>,
    actual: Option<String>,
}

impl Blame {
    /// Blames the whole claim.
    pub fn whole(code: FaultCode, actual: Option<&str>) -> Self {
        Self { code, terms: Vec::new(), later: 0, exact: None, actual: actual.map(str::to_owned) }
    }

    /// Blames some text that the evidence lacks, exactly as the caller wrote it.
    pub fn exact(code: FaultCode, text: &str) -> Self {
        Self { exact: Some(text.to_owned()), ..Self::whole(code, None) }
    }

    /// The grounds that it makes with a reason.
    pub fn because(self, reason: impl Into<String>) -> Grounds {
        Grounds { reason: reason.into(), blames: vec![self] }
    }
}

impl Claim {
    /// Blames its words at `span`.
    pub fn blame(&self, code: FaultCode, span: Span, actual: Option<&str>) -> Blame {
        let terms: Vec<_> =
            self.words.iter().filter(|word| word.span.overlaps(span)).map(|word| word.term.clone()).collect();
        let later = places(&self.words, &terms).filter(|place| place.start >= span.end).count();
        Blame { terms, later, ..Blame::whole(code, actual) }
    }
}

fn places<'a>(words: &'a [Word], terms: &'a [String]) -> impl DoubleEndedIterator<Item = Span> {
    let runs = words.windows(terms.len().max(1)).filter(move |run| run.iter().map(|word| &word.term).eq(terms));
    runs.map(|run| run[0].span.join(run[run.len() - 1].span))
}

/// Where no rule blames particular words, blames each value and each run of words that the evidence nowhere has, or else
/// that its closest passage lacks.
pub fn add_unbacked_words(blames: &mut Vec<Blame>, found: &Findings<'_>) {
    let is_novel = |word: &Word| match &found.overlap.novel[..] {
        [] => found.claim.is_key(word) && !found.best().has_stem(word.stem()),
        novel => novel.iter().any(|novel| novel.span == word.span),
    };
    if blames.iter().all(|blame| blame.terms.is_empty()) {
        blames.extend(found.figures.iter().filter(|figure| figure.presence == Presence::Absent).map(Figure::blame));
        for run in found.claim.words.split(|word| !is_novel(word)).filter(|run| !run.is_empty()) {
            let code = if run.iter().any(|word| word.is_name) { FaultCode::NameAbsent } else { FaultCode::NotStated };
            blames.push(found.claim.blame(code, run[0].span.join(run[run.len() - 1].span), None));
        }
    }
}

impl Check {
    /// The faults of a claim that stands at `span` of the caller's text.
    pub fn faults_in(&self, text: &str, span: Span, utf16: &Utf16Map<'_>) -> Vec<Fault> {
        if self.decision.is_supported() {
            return Vec::new();
        }
        let written = span.of(text);
        let mut own = words(written);
        own.retain(|word| !(written[..word.span.start].ends_with('[') && word.term.starts_with(char::is_numeric)));
        let fault = |blame: &Blame| {
            let exact =
                blame.exact.as_ref().and_then(|exact| Some(Span::within(written, written.matches(exact).next()?)));
            let place = exact.or_else(|| places(&own, &blame.terms).nth_back(blame.later));
            Fault {
                start: place.map(|place| utf16.offset(span.start + place.start)),
                end: place.map(|place| utf16.offset(span.start + place.end)),
                ..Fault::new(blame.code, place.map_or(written, |place| place.of(written)), blame.actual.as_deref())
            }
        };
        let mut faults: Vec<Fault> = self.blames.iter().map(fault).collect();
        faults.dedup();
        if faults.is_empty() { self.decision.clone().about(written).faults } else { faults }
    }
}
