//! English word classes and stems. Every function takes a folded term.

use std::cell::RefCell;
use std::sync::OnceLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::WordSet;

const REMEMBERED_STEMS: usize = 3500;
/// Anything longer is not an English word.
const LONGEST_WORD: usize = 32;

static STOP_WORDS: WordSet = WordSet::new(
    "a an the this that these those there here it its he him his she her hers they them their theirs we us our you your \
     i me my who whom whose which what where when how why is am are was were be been being has have had having do does \
     did will would shall should can could may might must of in on at to for from by with as into onto about and or but \
     so than then also too very such some any both each other itself himself herself themselves",
);

static NEGATIONS: WordSet =
    WordSet::new("no not never none neither nor nobody nothing nowhere cannot without hardly scarcely non");

static PRONOUNS: WordSet = WordSet::new("he him his she her hers it its they them their theirs");

static AUXILIARIES: WordSet = WordSet::new(
    "is am are was were be been being has have had do does did will would shall should can could may might must",
);

static PREPOSITIONS: WordSet = WordSet::new(
    "of in on at to for from by with as into onto about over under after before during between through within near \
     until since against among per",
);

/// Each line is a word's base form, then the forms that no stemmer would trace back to it.
const IRREGULAR_FORMS: &str = "become became\nbegin began begun\nbreak broke broken\nbring brought\nbuild built\n\
    buy bought\ncatch caught\nchild children\nchoose chose chosen\ncome came\ndie died dies dying\ndraw drew drawn\n\
    drive drove driven\neat ate eaten\nfall fell fallen\nfeel felt\nfight fought\nfly flew flown\nfoot feet\n\
    get got gotten\ngive gave given\ngo went gone goes\ngrow grew grown\nhear heard\nhold held\nkeep kept\n\
    know knew known\nlead led\nlend lent\nlose lost\nmake made\nman men\nmean meant\nmeet met\npay paid\n\
    person people\nrise rose risen\nrun ran\nsay said\nsee saw seen\nseek sought\nsell sold\nsend sent\nshoot shot\n\
    show shown\nsing sang sung\nspeak spoke spoken\nspend spent\nstand stood\nsteal stole stolen\nstrike struck\n\
    take took taken\nteach taught\ntell told\nthink thought\nthrow threw thrown\nwear wore worn\nwife wives\n\
    win won\nwoman women\nwrite wrote written";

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
        let stem = Stemmer::create(Algorithm::English).stem(base_form(term)).into_owned();
        known.insert(term.to_owned(), stem.clone());
        stem
    })
}

fn base_form(term: &str) -> &str {
    static BASES: OnceLock<FxHashMap<&str, &str>> = OnceLock::new();
    let bases = BASES.get_or_init(|| {
        let lines = IRREGULAR_FORMS.lines().filter_map(|line| line.split_once(' '));
        lines.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
    });
    bases.get(term).copied().unwrap_or(term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflections_share_a_stem() {
        for (a, b) in [("wrote", "writing"), ("rebounds", "rebound"), ("died", "die"), ("children", "child")] {
            assert_eq!(stem(a), stem(b));
        }
    }

    #[test]
    fn founding_is_not_finding() {
        assert_ne!(stem("founded"), stem("finds"));
    }

    #[test]
    fn negations_are_never_stop_words() {
        for word in ["not", "no", "never", "isn't", "without"] {
            assert!(is_negation(word) && !is_stop_word(word));
        }
    }
}
