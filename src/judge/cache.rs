//! Recent rulings, bounded in number and in bytes.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::cascade::{Question, Ruling};

/// Small beside a Worker's 128 MB, however long the evidence is.
const MAX_BYTES: usize = 2 << 20;

/// Forgets the oldest ruling first. The key is the whole question, as a hash collision could verify a false claim.
pub struct Cache {
    capacity: usize,
    bytes: usize,
    rulings: FxHashMap<Rc<Question>, Ruling>,
    order: VecDeque<(Rc<Question>, usize)>,
}

impl Cache {
    /// An empty cache for up to `capacity` rulings.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, bytes: 0, rulings: FxHashMap::default(), order: VecDeque::new() }
    }

    /// The ruling on this very claim and evidence.
    pub fn get(&self, question: &Question) -> Option<Ruling> {
        self.rulings.get(question).cloned()
    }

    /// Remembers a ruling, unless there is one already.
    pub fn insert(&mut self, question: &Question, ruling: &Ruling) {
        let texts = question.evidence.iter().chain([&question.claim, &ruling.quote, &ruling.reason]);
        let bytes = texts.map(|text| text.len() + size_of::<String>()).sum();
        if bytes > MAX_BYTES || self.rulings.contains_key(question) {
            return;
        }
        let key = Rc::new(question.clone());
        self.rulings.insert(Rc::clone(&key), ruling.clone());
        self.order.push_back((key, bytes));
        self.bytes += bytes;
        while (self.order.len() > self.capacity || self.bytes > MAX_BYTES)
            && let Some((oldest, freed)) = self.order.pop_front()
        {
            self.rulings.remove(&oldest);
            self.bytes -= freed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cascade::Verdict;
    use crate::judge::tests::question;

    fn kept(capacity: usize, evidence_bytes: usize) -> Vec<bool> {
        let ruling = Ruling { verdict: Verdict::Unsupported, quote: String::new(), reason: String::new() };
        let questions = ["a", "b", "c"].map(|claim| question(claim, &[&"e".repeat(evidence_bytes)]));
        let mut cache = Cache::new(capacity);
        questions.iter().for_each(|question| cache.insert(question, &ruling));
        questions.iter().map(|question| cache.get(question).is_some()).collect()
    }

    #[test]
    fn the_oldest_goes_when_either_bound_is_passed() {
        assert_eq!(kept(2, 10), [false, true, true]);
        assert_eq!(kept(100, MAX_BYTES / 2), [false, false, true]);
        assert_eq!(kept(0, 10), [false, false, false]);
    }
}
