//! Sentences that assert nothing that evidence could show: greetings, questions, offers, advice and refusals.

mod classifier;
mod refusal;

use serde::Serialize;

use self::classifier::MODEL;
use crate::text::{english, terms};

/// A sentence is left unchecked only if it is less likely than this to be a claim.
const MOST_DOUBT: f64 = 0.3;
/// A later clause that is likelier than this to be a claim makes one of its sentence.
const CLAUSE_DOUBT: f64 = 0.8;
/// A shorter clause is too little to judge alone.
const SHORTEST_CLAUSE: usize = 4;
const CLAUSE_MARKS: [&str; 9] = [", ", "; ", ": ", "—", " – ", " - ", " because ", " since ", " and "];

crate::word_sets!("words.txt": DEPENDENT);

/// What a sentence does, if it makes no claim. The serialised names are public and stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SpeechAct {
    /// It greets, thanks, apologises or wishes well.
    Courtesy,
    /// It asks something, or asks for something.
    Question,
    /// It offers help, or invites the reader to act.
    Offer,
    /// It gives the writer's own general advice.
    Advice,
    /// It is an opinion or a flourish.
    Remark,
    /// It announces what follows, as a heading does.
    LeadIn,
    /// It says that the writer does not know, or that the evidence does not say.
    Refusal,
    /// It is a block of code, of which only exact things can be checked.
    Code,
    /// It has one of the caller's `skip_phrases`.
    Listed,
}

impl SpeechAct {
    /// What a sentence or clause does, unless it is a claim. One with a figure or an address is always a claim.
    pub fn of(sentence: &str) -> Option<Self> {
        let has_address = sentence.contains(['@', '`']) || sentence.contains("://") || sentence.contains("www.");
        Self::of_wording(sentence).filter(|_| !has_address && !sentence.contains(char::is_numeric))
    }

    /// The same by its wording alone, for a caller that checks the values in it.
    pub fn of_wording(sentence: &str) -> Option<Self> {
        let ending = sentence.trim_end_matches(['*', '_', '"', '”', ')', ' ']);
        let words = terms(sentence);
        if ending.ends_with(['?', '？']) {
            return (!is_tag_question(&words)).then_some(Self::Question);
        }
        if refusal::is_refusal(&words) {
            return Some(Self::Refusal);
        }
        if words.iter().all(|word| english::is_stop_word(word)) {
            return Some(Self::Remark);
        }
        let (act, doubt) = MODEL.read(ending);
        (doubt < MOST_DOUBT && !has_claim_within(ending)).then_some(act)
    }
}

/// "Did you know that…?" and "…, isn't it?" assert what they ask.
fn is_tag_question(words: &[String]) -> bool {
    words.starts_with(&["did", "you", "know"].map(String::from))
        || matches!(words, [_, _, .., verb, pronoun] if verb.ends_with("n't") && english::is_pronoun(pronoun))
}

/// "Thanks for waiting, your parcel has left the depot."
fn has_claim_within(sentence: &str) -> bool {
    let clauses = CLAUSE_MARKS
        .iter()
        .fold(vec![sentence], |clauses, mark| clauses.into_iter().flat_map(|clause| clause.split(mark)).collect());
    let is_claim = |clause: &&str| {
        let words = terms(clause);
        let is_free = words.len() >= SHORTEST_CLAUSE && !DEPENDENT.contains(&words[0]);
        is_free && !refusal::is_refusal(&words) && MODEL.read(clause).1 > CLAUSE_DOUBT
    };
    clauses.len() > 1 && clauses.iter().any(is_claim)
}
