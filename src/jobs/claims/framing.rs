//! Words that present a statement without adding to it.

use crate::text::{Word, english, terms};

/// An opening phrase longer than this says something of its own.
const LONGEST_LEAD: usize = 10;

crate::word_sets!("words.txt": FRAMING, LEAD_WORDS, NUMBERED);

/// Whether a stem is that of a framing word.
pub fn is_framing(stem: &str) -> bool {
    FRAMING.has_stem(stem)
}

/// Whether the word is a number that points into the evidence or the answer: "passages 1 and 2", "step 3".
pub fn is_pointer(words: &[Word], at: usize) -> bool {
    let is_number = |word: &Word| word.term.len() <= 2 && word.term.starts_with(char::is_numeric);
    let noun = words[..at].iter().rev().take(LONGEST_LEAD).find(|word| !is_number(word) && word.term != "and");
    is_number(&words[at]) && noun.is_some_and(|noun| NUMBERED.has_stem(noun.stem()))
}

/// The statement without "However," "According to passage 2," or "The article says that".
pub fn without_lead(statement: &str) -> &str {
    let mut rest = statement.trim();
    while let Some(after) = after_lead(rest) {
        rest = after;
    }
    rest
}

fn after_lead(statement: &str) -> Option<&str> {
    let mut at = 0;
    let mut has_cue = false;
    let mut previous = String::new();
    for written in statement.split_inclusive(' ').take(LONGEST_LEAD) {
        at += written.len();
        for word in terms(written) {
            let numbers_a_source =
                previous.starts_with("passage") || matches!(previous.as_str(), "source" | "document");
            let is_cue = LEAD_WORDS.contains(&word);
            if !(is_cue || english::is_stop_word(&word) || numbers_a_source && word.starts_with(char::is_numeric)) {
                return None;
            }
            has_cue |= is_cue;
            previous = word;
        }
        if written.trim_end().ends_with([',', ':']) || previous == "that" {
            return Some(statement[at..].trim_start()).filter(|rest| has_cue && !rest.is_empty());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::without_lead;

    #[test]
    fn openings_that_only_point_at_the_evidence_are_dropped() {
        assert_eq!(without_lead("However, according to passage 2, tea is free."), "tea is free.");
        assert_eq!(without_lead("The article also says that tea is free."), "tea is free.");
    }

    #[test]
    fn openings_that_name_a_source_or_a_time_are_kept() {
        for statement in ["According to the mayor, tea is free.", "In 2019, tea was free.", "Overall,"] {
            assert_eq!(without_lead(statement), statement);
        }
    }
}
