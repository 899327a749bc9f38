//! Words that present a statement without adding to it.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::claim::Word;
use crate::text::{WordSet, english, terms};

/// An opening phrase longer than this says something of its own.
const LONGEST_LEAD: usize = 10;

/// Connectives, verbs of reporting and vague nouns. Writers add them freely, so evidence need not have them.
const FRAMING: &str = "according additionally however overall based provide given passage article text source data \
    structured information mention state note include various variety range offer feature locate known another \
    several many well furthermore moreover therefore despite although though finally next step follow example \
    instance particularly especially specifically generally describe report say highlight discuss suggest indicate \
    make use option available due like more most summary answer question while if please one addition thus";

/// An opening phrase made of these and stop words is dropped.
static LEAD_WORDS: WordSet = WordSet::new(
    "according based provided given retrieved passage passages article text texts source sources document documents \
     documentation context data structured information additionally however overall furthermore moreover therefore \
     finally addition summary conclusion meanwhile example instance short thus lastly firstly secondly similarly \
     alternatively specifically note please states mentions says notes explains reports highlights suggests indicates \
     clarifies reiterates provides adds confirms state mention stated mentioned described important worth noting unfortunately sure certainly",
);

/// Whether a stem is that of a framing word.
pub fn is_framing(stem: &str) -> bool {
    static STEMS: OnceLock<FxHashSet<String>> = OnceLock::new();
    STEMS.get_or_init(|| FRAMING.split_ascii_whitespace().map(english::stem).collect()).contains(stem)
}

/// Whether the word is a number that points into the evidence or the answer: "passages 1 and 2", "step 3".
pub fn is_pointer(words: &[Word], at: usize) -> bool {
    let is_number = |word: &Word| word.term.len() <= 2 && word.term.starts_with(char::is_numeric);
    let noun = words[..at].iter().rev().take(LONGEST_LEAD).find(|word| !is_number(word) && word.term != "and");
    is_number(&words[at])
        && noun.is_some_and(|noun| matches!(noun.stem.as_str(), "passag" | "step" | "sourc" | "document"))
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
