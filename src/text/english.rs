//! English word classes and stems. Every function takes a folded term.

use std::cell::RefCell;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

const REMEMBERED_STEMS: usize = 3500;
/// Anything longer is not an English word.
const LONGEST_WORD: usize = 32;

crate::word_sets!("words.txt": AUXILIARIES, IRREGULAR_FORMS, NEGATIONS, PREPOSITIONS, PRONOUNS, STOP_WORDS);

/// Whether the word says too little to be worth matching. Negations are not stop words.
pub fn is_stop_word(term: &str) -> bool {
    STOP_WORDS.contains(term)
}

/// Whether the word negates what follows it.
pub fn is_negation(term: &str) -> bool {
    term.ends_with("n't") || NEGATIONS.contains(term)
}

/// Whether the word is a third-person pronoun.
pub fn is_pronoun(term: &str) -> bool {
    PRONOUNS.contains(term)
}

/// Whether the word is a form of "be", "have" or "do", or a modal verb.
pub fn is_auxiliary(term: &str) -> bool {
    AUXILIARIES.contains(term)
}

/// Whether the word is a preposition.
pub fn is_preposition(term: &str) -> bool {
    PREPOSITIONS.contains(term)
}

/// The stem that a word's inflections share: "wrote", "written" and "writes" give the same one.
pub fn stem(term: &str) -> String {
    if term.len() > LONGEST_WORD || !term.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return term.to_owned();
    }
    // Stemming is the costliest step of reading a word, and the same words come again and again.
    thread_local!(static KNOWN: RefCell<FxHashMap<String, String>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some(stem) = known.get(term) {
            return stem.clone();
        }
        if known.len() == REMEMBERED_STEMS {
            known.clear();
        }
        let stem = Stemmer::create(Algorithm::English).stem(BASE_FORMS.get(term).unwrap_or(&term)).into_owned();
        known.insert(term.to_owned(), stem.clone());
        stem
    })
}

static BASE_FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = IRREGULAR_FORMS.lines().filter_map(|line| line.split_once(' '));
    lines.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
});
