//! Choosing the passages that bear on a claim, by the rare words that they share with it.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Document;
use crate::text::{TokenKind, english, scan};

/// Passages visited for a claim's rarest word. A word in more tells them apart too little to be worth the visits.
const MOST_FOR_RAREST: usize = 2000;
/// The same for each of its other words, which keeps a claim's cost from growing with the source.
const MOST_FOR_OTHERS: usize = 200;
/// How many of the best single passages are tried in combination.
const SHORTLIST: usize = 24;
/// What a word is still worth once a chosen passage has covered it.
const COVERED_WEIGHT: f64 = 0.1;

/// Whether the document with an index may be chosen from.
type Usable<'a> = &'a dyn Fn(usize) -> bool;

/// A passage chosen as evidence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The index of its document.
    pub document: usize,
    /// Its index in that document.
    pub passage: usize,
    /// The share of the claim's weight that it adds to the hits before it.
    pub gain: f64,
}

/// The passages that hold each stem.
#[derive(Default)]
pub(super) struct StemIndex {
    numbers: FxHashMap<String, usize>,
    lists: Vec<Vec<u32>>,
}

impl StemIndex {
    pub(super) fn new(document: &Document<'_>) -> Self {
        let mut stems = Self::default();
        let words = document.words();
        // Each term's list is looked up once, not at each of its places.
        let lists: Vec<OnceCell<Option<usize>>> = vec![OnceCell::new(); words.vocabulary().count()];
        for (passage, index) in document.passages().iter().zip(0..) {
            if passage.record.is_some() {
                for stem in content_stems(document.wording(index as usize)) {
                    let list = stems.list_of(stem);
                    stems.post(list, index);
                }
                continue;
            }
            for position in words.within(passage.span) {
                let list = lists[words.term_number(position)].get_or_init(|| {
                    let term = words.term(position).filter(|term| term.starts_with(char::is_alphanumeric))?;
                    let kind = if term.starts_with(char::is_numeric) { TokenKind::Number } else { TokenKind::Word };
                    Some(stems.list_of(content_stem(term, kind)?))
                });
                list.iter().for_each(|&list| stems.post(list, index));
            }
        }
        stems
    }

    fn list_of(&mut self, stem: String) -> usize {
        *self.numbers.entry(stem).or_insert_with(|| {
            self.lists.push(Vec::new());
            self.lists.len() - 1
        })
    }

    fn post(&mut self, list: usize, passage: u32) {
        if self.lists[list].last() != Some(&passage) {
            self.lists[list].push(passage);
        }
    }
}

impl Document<'_> {
    /// The passages that hold a stem of [`content_stems`], in order.
    pub fn passages_with(&self, stem: &str) -> &[u32] {
        let stems = self.stems();
        stems.numbers.get(stem).map_or(&[], |&list| &stems.lists[list])
    }
}

/// The stems of the words of `text` that carry its content, each once, in order.
pub fn content_stems(text: &str) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let stems = scan(text).filter_map(|token| content_stem(&token.term(text), token.kind));
    stems.filter(|stem| seen.insert(stem.clone())).collect()
}

fn content_stem(term: &str, kind: TokenKind) -> Option<String> {
    match kind {
        TokenKind::Word => (!english::is_stop_word(term)).then(|| english::stem(term)),
        TokenKind::Number => Some(term.replace(',', "")),
        TokenKind::Ideograph => Some(term.to_owned()),
        TokenKind::Symbol | TokenKind::Punctuation | TokenKind::Markup => None,
    }
}

/// How much finding a stem says: more for one that few passages hold.
fn rarity(documents: &[Document<'_>], stem: &str) -> f64 {
    let passages: usize = documents.iter().map(|document| document.passages().len()).sum();
    let holding: usize = documents.iter().map(|document| document.passages_with(stem).len()).sum();
    // A square root where a logarithm is usual: IEEE 754 fixes its result, so every runtime ranks alike.
    ((passages as f64 + 1.0) / (holding.max(1) as f64 + 0.5)).sqrt().sqrt()
}

/// Up to `limit` passages that together cover the most of the claim's rare words, the best first.
///
/// The order of `documents` does not affect which words are chosen.
pub fn select(documents: &[Document<'_>], claim: &str, limit: usize) -> Vec<Hit> {
    select_where(documents, claim, limit, &|_| true)
}

/// The same among the documents whose index `is_usable` accepts.
pub fn select_where(documents: &[Document<'_>], claim: &str, limit: usize, is_usable: Usable<'_>) -> Vec<Hit> {
    let stems = content_stems(claim);
    let weights: Vec<f64> = stems.iter().map(|stem| rarity(documents, stem)).collect();
    let total: f64 = weights.iter().sum();
    let mut candidates = shortlist(documents, &stems, &weights, SHORTLIST.max(limit), is_usable);
    let (mut covered, mut hits) = (vec![false; stems.len()], Vec::new());
    while hits.len() < limit && !candidates.is_empty() {
        let gain = |candidate: &Candidate| {
            candidate.stems.iter().filter(|&&stem| !covered[stem]).map(|&stem| weights[stem]).sum::<f64>()
        };
        let worth = |candidate: &Candidate| gain(candidate) + COVERED_WEIGHT * candidate.weight;
        let best = (0..candidates.len()).rev().max_by(|&a, &b| worth(&candidates[a]).total_cmp(&worth(&candidates[b])));
        let chosen = candidates.remove(best.unwrap_or_default());
        hits.push(Hit { document: chosen.document, passage: chosen.passage, gain: gain(&chosen) / total });
        chosen.stems.iter().for_each(|&stem| covered[stem] = true);
    }
    hits
}

struct Candidate {
    document: usize,
    passage: usize,
    weight: f64,
    stems: Vec<usize>,
}

fn shortlist(
    documents: &[Document],
    stems: &[String],
    weights: &[f64],
    length: usize,
    is_usable: Usable,
) -> Vec<Candidate> {
    // Ties go to the shorter passage, then by wording, so that they never depend on the documents' order.
    let text = |candidate: &Candidate| {
        let document = &documents[candidate.document];
        let span = document.passages()[candidate.passage].span;
        (span.len(), &document.text().as_bytes()[span.start..span.end])
    };
    let is_ahead =
        |a: &Candidate, b: &Candidate| b.weight.total_cmp(&a.weight).then_with(|| text(a).cmp(&text(b))).is_lt();
    // Only the best few are kept in order: sorting them all would cost more than finding them did.
    let mut best: Vec<Candidate> = Vec::new();
    for (number, document) in documents.iter().enumerate().filter(|&(number, _)| is_usable(number)) {
        let mut walk = Walk::new(document, stems);
        let mut held = Vec::new();
        while let Some(passage) = walk.next(&mut held) {
            let weight = held.iter().map(|&stem| weights[stem]).sum();
            let candidate = Candidate { document: number, passage, weight, stems: Vec::new() };
            if best.get(length - 1).is_none_or(|last| is_ahead(&candidate, last)) {
                let place = best.partition_point(|kept| !is_ahead(&candidate, kept));
                best.insert(place, Candidate { stems: held.clone(), ..candidate });
                best.truncate(length);
            }
        }
    }
    best
}

/// Goes once through the passages that hold any of some stems, in order.
struct Walk<'d>(Vec<Postings<'d>>);

/// The passages of one stem that are still ahead.
struct Postings<'d> {
    stem: usize,
    ahead: &'d [u32],
    /// Past this one, a passage is visited only for another stem's sake.
    last_visited: u32,
}

impl<'d> Walk<'d> {
    fn new(document: &'d Document<'_>, stems: &[String]) -> Self {
        let lists = stems.iter().map(|stem| document.passages_with(stem)).enumerate();
        let lists: Vec<_> = lists.filter(|(_, list)| !list.is_empty()).collect();
        let rarest = lists.iter().min_by_key(|(_, list)| list.len()).map(|&(stem, _)| stem);
        let postings = |(stem, ahead): (usize, &'d [u32])| {
            let most = if Some(stem) == rarest { MOST_FOR_RAREST } else { MOST_FOR_OTHERS };
            Postings { stem, ahead, last_visited: ahead[ahead.len().min(most) - 1] }
        };
        Self(lists.into_iter().map(postings).collect())
    }

    /// The next passage. The numbers of its stems are left in `held`.
    fn next(&mut self, held: &mut Vec<usize>) -> Option<usize> {
        let heads = self.0.iter().filter_map(|list| list.ahead.first().filter(|&&head| head <= list.last_visited));
        let passage = *heads.min()?;
        held.clear();
        for list in &mut self.0 {
            if list.ahead.first().is_some_and(|&head| head < passage) {
                list.ahead = &list.ahead[list.ahead.partition_point(|&other| other < passage)..];
            }
            if list.ahead.first() == Some(&passage) {
                held.push(list.stem);
                list.ahead = &list.ahead[1..];
            }
        }
        Some(passage as usize)
    }
}
