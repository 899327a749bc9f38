//! A softmax regression on words and word pairs. It is fitted to `examples.txt` on first use, which takes a few
//! milliseconds and gives the same weights in every runtime.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::SpeechAct;
use crate::text::{WordSet, english, scan};

/// Each class after that of claims, with its examples.
static ACTS: [(&WordSet, SpeechAct); 6] = [
    (&COURTESY, SpeechAct::Courtesy),
    (&QUESTION, SpeechAct::Question),
    (&OFFER, SpeechAct::Offer),
    (&ADVICE, SpeechAct::Advice),
    (&REMARK, SpeechAct::Remark),
    (&LEAD_IN, SpeechAct::LeadIn),
];
const CLASSES: usize = ACTS.len() + 1;
const PASSES: usize = 12;
const STEP: f64 = 0.15;
/// A prime stride through the examples mixes their classes.
const STRIDE: usize = 7919;
/// What each word that no example has adds to the odds of a claim: such words are what claims are made of.
const UNKNOWN_WORD: f64 = 0.15;

crate::word_sets!("words.txt": KINDRED);
crate::word_sets!("examples.txt": ADVICE, CLAIM, COURTESY, LEAD_IN, OFFER, QUESTION, REMARK);

type Scores = [f64; CLASSES];

pub struct Model {
    features: FxHashMap<String, usize>,
    weights: Vec<Scores>,
}

pub static MODEL: LazyLock<Model> = LazyLock::new(|| Model::fit(&examples()));

/// The line of [`KINDRED`] that has each stem.
static GROUPS: LazyLock<FxHashMap<String, usize>> = LazyLock::new(|| {
    let lines = KINDRED.lines().enumerate();
    lines.flat_map(|(group, line)| line.split(' ').map(move |word| (english::stem(word), group))).collect()
});

/// Each example with its class, of which claims are 0.
fn examples() -> Vec<(&'static str, usize)> {
    let lists = ACTS.iter().map(|act| act.0).zip(1..).chain([(&CLAIM, 0)]);
    let sentences = |list: &WordSet| list.lines().flat_map(|line| line.split(" | "));
    lists.flat_map(|(list, class)| sentences(list).map(move |sentence| (sentence, class))).collect()
}

impl Model {
    fn fit(examples: &[(&str, usize)]) -> Self {
        let mut features = FxHashMap::default();
        let mut index = |feature: String| {
            let next = features.len();
            *features.entry(feature).or_insert(next)
        };
        let rows: Vec<Vec<usize>> =
            examples.iter().map(|(sentence, _)| features_of(sentence).into_iter().map(&mut index).collect()).collect();
        let mut model = Self { weights: vec![Scores::default(); features.len()], features };
        for at in (0..PASSES).flat_map(|_| (0..rows.len()).map(|turn| turn * STRIDE % rows.len())) {
            let chances = model.chances(&rows[at], 0.0);
            for &feature in &rows[at] {
                for (class, weight) in model.weights[feature].iter_mut().enumerate() {
                    *weight += STEP * (f64::from(class == examples[at].1) - chances[class]);
                }
            }
        }
        model
    }

    /// The likeliest act other than a claim, and the probability that the sentence is a claim after all.
    pub fn read(&self, sentence: &str) -> (SpeechAct, f64) {
        let features = features_of(sentence);
        let known: Vec<usize> = features.iter().filter_map(|feature| self.features.get(feature).copied()).collect();
        let is_unknown_word = |feature: &&String| !feature.contains(' ') && !self.features.contains_key(*feature);
        let chances = self.chances(&known, UNKNOWN_WORD * features.iter().filter(is_unknown_word).count() as f64);
        let likeliest = (1..CLASSES).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(1);
        (ACTS[likeliest - 1].1, chances[0])
    }

    fn chances(&self, features: &[usize], claim_odds: f64) -> Scores {
        let score = |class: usize| features.iter().map(|&feature| self.weights[feature][class]).sum::<f64>();
        let scores: Scores = std::array::from_fn(|class| score(class) + if class == 0 { claim_odds } else { 0.0 });
        let top = scores.into_iter().fold(f64::MIN, f64::max);
        let odds = scores.map(|score| libm::exp(score - top));
        let total: f64 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }
}

/// Stems, and with a space in them: pairs of stems, the opening, the closing mark, the length and groups of words.
fn features_of(sentence: &str) -> Vec<String> {
    let stem = |term: String| if term.starts_with(char::is_numeric) { "0".to_owned() } else { english::stem(&term) };
    let words: Vec<String> =
        scan(sentence).filter(|token| token.is_significant()).map(|token| stem(token.term(sentence))).collect();
    let mut features: Vec<String> = words.windows(2).map(|pair| pair.join(" ")).collect();
    features.extend((1..=words.len().min(2)).map(|count| format!("^ {}", words[..count].join(" "))));
    features
        .push(format!("$ {}", sentence.chars().next_back().filter(|mark| matches!(mark, ':' | '!')).unwrap_or('.')));
    features.push(format!("# {}", (words.len() / 4).min(4)));
    features.extend(words.iter().filter_map(|word| GROUPS.get(word)).map(|group| format!("~ {group}")));
    features.extend(words);
    features.sort_unstable();
    features.dedup();
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_that_a_fit_has_not_seen_are_told_from_claims() {
        const FOLDS: usize = 5;
        let all = examples();
        let (mut skipped, mut counts) = ([0.0; 2], [0.0; 2]);
        for fold in 0..FOLDS {
            let part = |is_held| all.iter().enumerate().filter(move |(at, _)| (at % FOLDS == fold) == is_held);
            let model = Model::fit(&part(false).map(|(_, example)| *example).collect::<Vec<_>>());
            for (_, &(sentence, class)) in part(true) {
                counts[class.min(1)] += 1.0;
                skipped[class.min(1)] += f64::from(model.read(sentence).1 < super::super::MOST_DOUBT);
            }
        }
        let [claims, others] = [0, 1].map(|at| skipped[at] / counts[at]);
        println!("skipped: {claims:.3} of {} claims, {others:.3} of {} others", counts[0], counts[1]);
        assert!(claims < 0.1 && others > 0.7);
    }
}
