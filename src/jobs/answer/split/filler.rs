//! Sentences that assert nothing about the world: greetings, questions, offers, refusals and introductions.

use crate::jobs::claims::framing::without_lead;
use crate::text::{WordSet, english, terms};
use crate::value::{self, Locale};

/// A longer sentence says more than where to ask.
const LONGEST_REFERRAL: usize = 15;

crate::word_sets!("words.txt": COURTESIES, COURTESY_CUES, OWN_VERBS, POINTERS, SOURCE_NOUNS, SOURCE_VERBS);

const OFFERS: [&str; 9] = [
    "let me know",
    "let us know",
    "feel free to ask",
    "i hope",
    "hope this",
    "happy to help",
    "happy to assist",
    "thanks for",
    "thank you for",
];

/// Whether the sentence can be left unchecked.
pub fn is_filler(sentence: &str) -> bool {
    let ending = sentence.trim_end_matches(['*', '_', '"', '”', ')', ' ']);
    let words = terms(without_lead(sentence));
    if words.iter().all(|word| english::is_stop_word(word))
        || ending.ends_with(['?', '？']) && !is_tag_question(&words)
        || is_refusal(&words)
    {
        return true;
    }
    let presents = words.iter().take(4).any(|word| word == "here");
    if ending.ends_with([':', '：']) {
        return presents || words.iter().any(|word| POINTERS.contains(word)) && !has_figure(sentence);
    }
    is_courtesy(&words) || is_offer(sentence, &words) || is_referral(sentence, &words)
}

/// "Did you know that…?" and "…, isn't it?" assert what they ask.
fn is_tag_question(words: &[String]) -> bool {
    words.starts_with(&["did", "you", "know"].map(String::from))
        || matches!(words, [_, _, .., verb, pronoun] if verb.ends_with("n't") && english::is_pronoun(pronoun))
}

fn is_courtesy(words: &[String]) -> bool {
    words.iter().all(|word| english::is_stop_word(word) || COURTESIES.contains(word))
        && words.iter().any(|word| COURTESY_CUES.contains(word))
}

/// An offer stands alone, or after a condition: "If you need more, let me know".
fn is_offer(sentence: &str, words: &[String]) -> bool {
    let joined = words.join(" ");
    let stands_alone = !sentence.contains([',', ';', ':']) || words[0] == "if" || joined.contains("know if");
    stands_alone && OFFERS.iter().any(|offer| joined.contains(offer)) && !has_figure(sentence)
}

/// "Please contact the front desk for more information." One that gives a number or an address is a claim.
fn is_referral(sentence: &str, words: &[String]) -> bool {
    let has = |choices: &[&str]| words.iter().any(|word| choices.contains(&word.as_str()));
    let is_advice =
        has(&["please", "recommend", "suggest"]) && !words.iter().any(|word| word == "by" || word == "within");
    let has_address = sentence.trim_end_matches('.').contains(['@', '.', '/']) || has_figure(sentence);
    words.len() <= LONGEST_REFERRAL
        && is_advice
        && has(&["contact", "contacting", "consult", "consulting"])
        && !has_address
}

fn is_refusal(words: &[String]) -> bool {
    let is_denial = |word: &String| english::is_negation(word) || matches!(word.as_str(), "unable" | "insufficient");
    let Some(denial) = words.iter().position(is_denial) else { return false };
    let (before, after) = (&words[..denial], &words[denial + 1..]);
    let just_before = &before[before.len().saturating_sub(4)..];
    let just_after = &after[..after.len().min(4)];
    let holds = |words: &[String], set: &WordSet| words.iter().any(|word| set.contains(word));

    let speaks_of_self = before.is_empty() && words[0] == "unable"
        || just_before.iter().any(|word| matches!(word.as_str(), "i" | "i'm"))
        || just_after.starts_with(&["possible", "to"].map(String::from)) && holds(words, &SOURCE_NOUNS);
    let lacks_information =
        just_after.iter().any(|word| matches!(word.as_str(), "information" | "mention" | "details" | "instructions"));
    speaks_of_self && holds(just_after, &OWN_VERBS)
        || lacks_information && (holds(before, &SOURCE_NOUNS) || just_before.iter().any(|word| word == "there"))
        || holds(just_before, &SOURCE_NOUNS) && holds(just_after, &SOURCE_VERBS)
        || holds(&just_after[..just_after.len().min(2)], &SOURCE_VERBS) && holds(after, &SOURCE_NOUNS)
        || before.is_empty()
            && holds(just_after, &SOURCE_NOUNS)
            && (holds(after, &SOURCE_VERBS) || holds(after, &OWN_VERBS))
        || just_before.iter().any(|word| word.starts_with("passage")) && holds(just_after, &OWN_VERBS)
}

fn has_figure(sentence: &str) -> bool {
    value::read(sentence, &Locale::default()).iter().any(|mention| !mention.spelled)
}

#[cfg(test)]
mod tests {
    use super::is_filler;

    #[test]
    fn courtesies_questions_and_refusals_are_filler() {
        for sentence in [
            "Hello, and thanks for reaching out!",
            "Great question.",
            "Please contact the harbour office for details.",
            "Would you like the timetable?",
            "If you want the winter fares, just let me know.",
            "Here's a summary in 80 words:",
            "To reset it, follow these steps:",
            "I couldn't find anything about pets.",
            "The provided context does not mention a warranty.",
            "Pets are not mentioned in the documents.",
            "There is no information about pets.",
            "None of the passages discuss pets.",
            "Unable to answer from what I was given.",
        ] {
            assert!(is_filler(sentence), "{sentence}");
        }
    }

    #[test]
    fn statements_that_resemble_them_are_not() {
        for sentence in [
            "It is free.",
            "Please contact help@ferry.example.",
            "Thanks for waiting, your parcel has left the depot.",
            "The warranty does not cover water damage.",
            "I have not cancelled your order.",
            "We do not share your information.",
            "Did you know that the ferry is free?",
            "The following cost $40 each:",
        ] {
            assert!(!is_filler(sentence), "{sentence}");
        }
    }
}
