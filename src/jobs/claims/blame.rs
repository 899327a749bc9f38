//! Which words of a claim are wrong, and where they stand in the caller's text.

use super::check::Check;
use super::figures::Presence;
use super::findings::Findings;
use crate::base::{Fault, FaultCode, Span, Utf16Map};
use crate::guard::Objection;
use crate::text::{Word, words};

/// A fault of a claim, which is worded otherwise than the caller's text: with its subject, and without its marks.
#[derive(Clone)]
pub struct Blame {
    code: FaultCode,
    /// The wrong words, folded. None, if the whole claim is to blame.
    terms: Vec<String>,
    /// How often the claim has the same words again. Rewording adds to its start, so they are counted from its end.
    later: usize,
    /// The wrong text as the caller wrote it, where that is no run of words: an address, a flag.
    exact: Option<String>,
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

    /// Whether it blames particular words.
    pub fn has_words(&self) -> bool {
        !self.terms.is_empty()
    }

    /// Whether it blames [`Self::exact`] text.
    pub fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// Blames the words of the claim at `span`.
    pub fn at(code: FaultCode, claim: &[Word], span: Span, actual: Option<&str>) -> Self {
        let terms: Vec<String> =
            claim.iter().filter(|word| word.span.overlaps(span)).map(|word| word.term.clone()).collect();
        let later = places(claim, &terms).filter(|place| place.start >= span.end).count();
        Self { terms, later, ..Self::whole(code, actual) }
    }
}

impl From<&Objection> for Blame {
    fn from(objection: &Objection) -> Self {
        Self::whole(objection.qualifier.code(), Some(&objection.cue))
    }
}

fn places<'a>(words: &'a [Word], terms: &'a [String]) -> impl DoubleEndedIterator<Item = Span> {
    let runs = words.windows(terms.len().max(1)).filter(move |run| run.iter().map(|word| &word.term).eq(terms));
    runs.map(|run| run[0].span.join(run[run.len() - 1].span))
}

/// Each value and each run of words that the evidence nowhere has, or else that its closest passage lacks.
pub fn unbacked_words(found: &Findings<'_>) -> Vec<Blame> {
    let claim = &found.claim.words;
    let absent = found.figures.iter().filter(|figure| figure.presence == Presence::Absent);
    let is_novel = |word: &Word| match &found.overlap.novel[..] {
        [] => found.claim.is_key(word) && !found.premise.best().has_stem(word.stem()),
        novel => novel.iter().any(|novel| novel.span == word.span),
    };
    let runs = claim.split(|word| !is_novel(word)).filter(|run| !run.is_empty());
    let blame = |run: &[Word]| {
        let code = if run.iter().any(|word| word.is_name) { FaultCode::NameAbsent } else { FaultCode::NotStated };
        Blame::at(code, claim, run[0].span.join(run[run.len() - 1].span), None)
    };
    absent.map(|figure| figure.blame(found.claim)).chain(runs.map(blame)).collect()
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
            let whole = Fault::new(blame.code, written, blame.actual.as_deref());
            let exact =
                blame.exact.as_ref().and_then(|exact| Some(Span::new(0, exact.len()).shift(written.find(exact)?)));
            let place =
                exact.or_else(|| places(&own, &blame.terms).nth_back(blame.later)).map(|place| place.shift(span.start));
            place.map_or(whole.clone(), |place| Fault {
                start: Some(utf16.offset(place.start)),
                end: Some(utf16.offset(place.end)),
                text: place.of(text).to_owned(),
                ..whole
            })
        };
        let mut faults: Vec<Fault> = self.blames.iter().map(fault).collect();
        faults.dedup();
        if faults.is_empty() { self.decision.clone().about(written).faults } else { faults }
    }
}
