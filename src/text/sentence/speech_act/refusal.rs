//! Statements that the writer does not know, or that the evidence does not say.

use crate::text::{WordSet, english};

crate::word_sets!("words.txt": OWN_VERBS, SOURCE_NOUNS, SOURCE_VERBS);

/// Whether folded words decline to answer.
pub fn is_refusal(words: &[String]) -> bool {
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
    let has_verb = || holds(after, &SOURCE_VERBS) || holds(after, &OWN_VERBS);
    speaks_of_self && holds(just_after, &OWN_VERBS)
        || lacks_information && (holds(before, &SOURCE_NOUNS) || just_before.iter().any(|word| word == "there"))
        || holds(just_before, &SOURCE_NOUNS) && holds(just_after, &SOURCE_VERBS)
        || holds(&just_after[..just_after.len().min(2)], &SOURCE_VERBS) && holds(after, &SOURCE_NOUNS)
        || before.is_empty() && holds(just_after, &SOURCE_NOUNS) && has_verb()
        || just_before.iter().any(|word| word.starts_with("passage")) && holds(just_after, &OWN_VERBS)
}
