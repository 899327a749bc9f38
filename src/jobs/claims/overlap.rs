//! How far a claim's words are those of its evidence.

use rustc_hash::FxHashSet;

use super::{Claim, Excerpt, Premise};
use crate::text::Word;

/// This many words in a row count as copied.
const COPIED_RUN: usize = 3;

/// The lexical evidence for one claim.
pub struct Overlap<'a> {
    /// How many different key words the claim has.
    pub key_words: usize,
    /// Those that occur nowhere in the evidence.
    pub novel: Vec<&'a Word>,
    /// The most of those that stand in a row.
    pub novel_run: usize,
    /// The share of key words in the best passage.
    pub in_best: f64,
    /// The share in all that the model reads.
    pub in_premise: f64,
    /// The share of neighbouring content words that are neighbours in the evidence too.
    pub pairs: f64,
    /// The share of words that are copied in runs.
    pub copied: f64,
    /// The same, from the one passage that gives most.
    pub copied_from_one: f64,
}

impl<'a> Overlap<'a> {
    /// Compares a claim with its premise and with all its sources.
    pub fn new(premise: &Premise<'a>) -> Self {
        let (claim, keys) = (premise.claim, distinct_keys(premise.claim));
        let is_novel: Vec<bool> = keys.iter().map(|word| !premise.sources.knows(word.stem())).collect();
        let copies: Vec<Vec<bool>> =
            premise.compared().map(|excerpt| copied_words(&claim.words, &excerpt.words)).collect();
        let stated_pairs: FxHashSet<_> = premise.compared().flat_map(|excerpt| content_pairs(&excerpt.words)).collect();
        Self {
            key_words: keys.len(),
            novel: keys.iter().zip(&is_novel).filter(|(_, is_novel)| **is_novel).map(|(word, _)| *word).collect(),
            novel_run: is_novel.split(|is_novel| !is_novel).map(<[bool]>::len).max().unwrap_or(0),
            in_best: share_in(&keys, &premise.read[..1]),
            in_premise: share_in(&keys, &premise.read),
            pairs: share(content_pairs(&claim.words).map(|pair| stated_pairs.contains(&pair))),
            copied: share((0..claim.words.len()).map(|at| copies.iter().any(|copy| copy[at]))),
            copied_from_one: copies.iter().map(|copy| share(copy.iter().copied())).fold(0.0, f64::max),
        }
    }

    /// How many of the novel words are names.
    pub fn novel_names(&self) -> usize {
        self.novel.iter().filter(|word| word.is_name).count()
    }
}

/// The claim's key words, each once.
pub fn distinct_keys(claim: &Claim) -> Vec<&Word> {
    let mut seen = FxHashSet::default();
    claim.key_words().filter(|word| seen.insert(word.stem())).collect()
}

/// The share of some words that some passages have.
pub fn share_in(words: &[&Word], excerpts: &[Excerpt<'_>]) -> f64 {
    share(words.iter().map(|word| excerpts.iter().any(|excerpt| excerpt.has_stem(word.stem()))))
}

/// The share that is true. Of nothing, nothing is missing.
fn share(items: impl Iterator<Item = bool>) -> f64 {
    let (hits, all) = items.fold((0u32, 0u32), |(hits, all), hit| (hits + u32::from(hit), all + 1));
    if all == 0 { 1.0 } else { f64::from(hits) / f64::from(all) }
}

fn content_pairs(words: &[Word]) -> impl Iterator<Item = (&str, &str)> {
    let stems = || words.iter().filter(|word| word.is_content).map(|word| word.stem());
    stems().zip(stems().skip(1))
}

/// For each word of the claim, whether it is part of a run that the evidence has.
fn copied_words(claim: &[Word], evidence: &[Word]) -> Vec<bool> {
    fn spelling(run: &[Word]) -> [&str; COPIED_RUN] {
        std::array::from_fn(|at| run[at].term.as_str())
    }
    let runs: FxHashSet<_> = evidence.windows(COPIED_RUN).map(spelling).collect();
    let mut copied = vec![false; claim.len()];
    for (start, _) in claim.windows(COPIED_RUN).enumerate().filter(|(_, run)| runs.contains(&spelling(run))) {
        copied[start..start + COPIED_RUN].fill(true);
    }
    copied
}
