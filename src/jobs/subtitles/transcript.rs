//! Pairs cues with a transcript in the same language, by the words that they share.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cue::Cue;
use super::passage::{Passage, Setting};
use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, blank, primary_language};
use crate::text::{TokenKind, Word, quote, sentences, words};

/// A cue or sentence is absent from the other side when fewer than one in this many of its content words are there.
const SHARE_FOUND: usize = 3;
/// With fewer content words than this, its absence is only a doubt.
const TELLING_WORDS: usize = 2;
/// Letters by which words are compared, so that a changed ending does not count.
const STEM_CHARS: usize = 5;

/// A cue or a sentence.
struct Unit {
    /// Its first three words, if it has as many.
    opening: Option<String>,
    /// The stems of its content words.
    stems: Vec<String>,
}

impl Unit {
    fn new(text: &str, is_english: bool) -> Self {
        let words = words(text);
        let is_content = |word: &&Word| match word.kind {
            TokenKind::Word if is_english => word.is_content && !word.term.contains('\''),
            TokenKind::Word => word.term.len() > 3,
            kind => kind == TokenKind::Ideograph,
        };
        let stem = |word: &Word| {
            if is_english { word.stem().to_owned() } else { word.term.chars().take(STEM_CHARS).collect() }
        };
        let opening = words.get(..3).map(|first| first.iter().map(|word| word.term.as_str()).collect());
        Self { opening, stems: words.iter().filter(is_content).map(stem).collect() }
    }

    /// If it is absent from `others`, whether that is certain.
    fn absence(&self, others: &FxHashSet<&str>) -> Option<bool> {
        let found = self.stems.iter().filter(|stem| others.contains(stem.as_str())).count();
        (found * SHARE_FOUND < self.stems.len()).then_some(self.stems.len() >= TELLING_WORDS)
    }
}

fn stems(units: &[Unit]) -> FxHashSet<&str> {
    units.iter().flat_map(|unit| &unit.stems).map(String::as_str).collect()
}

/// Reports cues that were not said and sentences that are not shown, and gives the rest as passages.
pub(super) fn passages<'a>(
    transcript: &str,
    cues: &[&'a Cue],
    setting: Setting,
    findings: &mut Findings,
) -> Vec<Passage<'a>> {
    let languages = [setting.source_tag, setting.target_tag].map(primary_language);
    if languages[0] != languages[1] && !languages.contains(&"") {
        findings.limit("transcript: it is in another language, so it was compared as a whole and not cue by cue");
        return vec![Passage::new(transcript.into(), transcript.into(), Span::new(0, transcript.len()), cues.to_vec())];
    }
    let is_english = matches!(languages[1], "en" | "");
    let spans = sentences(transcript);
    let said: Vec<Unit> = spans.iter().map(|span| Unit::new(span.of(transcript), is_english)).collect();
    let shown: Vec<Unit> = cues.iter().map(|cue| Unit::new(&cue.speech, is_english)).collect();
    let mut passages = Vec::new();
    for bounds in cuts(&said, &shown).windows(2) {
        let (in_said, in_shown) = (bounds[0].0..bounds[1].0, bounds[0].1..bounds[1].1);
        let (said_stems, shown_stems) = (stems(&said[in_said.clone()]), stems(&shown[in_shown.clone()]));
        let source_span = spans[in_said.clone()].iter().copied().reduce(Span::join).unwrap_or_default();
        let mut missing = Vec::new();
        for at in in_said {
            let Some(is_certain) = said[at].absence(&shown_stems) else { continue };
            let code = if is_certain { FailureCode::HardCueMissing } else { FailureCode::SoftSemanticDrift };
            let message = format!("no cue has the transcript's {}", quote(spans[at].of(transcript)));
            findings.fail(code, message).in_source(spans[at]);
            missing.push(Span::new(spans[at].start - source_span.start, spans[at].end - source_span.start));
        }
        let mut kept = Vec::new();
        for at in in_shown {
            let Some(is_certain) = shown[at].absence(&said_stems) else {
                kept.push(cues[at]);
                continue;
            };
            let code = if is_certain { FailureCode::HardContentHallucinated } else { FailureCode::SoftSemanticDrift };
            cues[at].fail(findings, code, format!("{} is not in the transcript", quote(&cues[at].speech)));
        }
        if !kept.is_empty() {
            let source = blank(source_span.of(transcript), &missing);
            passages.push(Passage::new(source.clone(), source, source_span, kept));
        }
    }
    passages
}

/// Where a sentence and a cue start together, as their positions, from the start of both to the end of both.
fn cuts(said: &[Unit], shown: &[Unit]) -> Vec<(usize, usize)> {
    let (in_said, in_shown) = (openings(said), openings(shown));
    let mut anchors: Vec<(usize, usize)> = Vec::new();
    for (opening, sentences) in &in_said {
        // An opening that recurs is paired in order, if it recurs as often on both sides.
        if let Some(cues) = in_shown.get(opening).filter(|cues| cues.len() == sentences.len()) {
            anchors.extend(sentences.iter().copied().zip(cues.iter().copied()));
        }
    }
    anchors.sort_unstable();
    [vec![(0, 0)], longest_rising(&anchors), vec![(said.len(), shown.len())]].concat()
}

/// The positions of the units by their first three words.
fn openings(units: &[Unit]) -> FxHashMap<&str, Vec<usize>> {
    let mut openings: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (at, opening) in units.iter().enumerate().filter_map(|(at, unit)| Some((at, unit.opening.as_deref()?))) {
        openings.entry(opening).or_default().push(at);
    }
    openings
}

/// The longest run of sorted anchors whose cues are in order too.
fn longest_rising(anchors: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(anchors.len());
    for (at, &(_, cue)) in anchors.iter().enumerate() {
        let length = ends.partition_point(|&end| anchors[end].1 < cue);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&at| before[at]).map(|at| anchors[at]).collect();
    run.reverse();
    run
}
