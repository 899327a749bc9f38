//! The subject of an English sentence, found without a parser, and its use in place of a pronoun.

use crate::text::{Word, english, words};

/// A subject is not looked for beyond this many words.
const LONGEST_SUBJECT: usize = 7;

crate::word_sets!("words.txt": ADVERBS, DETERMINERS, IMPERSONAL, NAME_JOINERS);

/// The noun phrase that opens the sentence, if it is plain enough to be sure of.
pub fn subject(sentence: &str) -> Option<&str> {
    let words = words(sentence);
    let first = words.first()?;
    let has_determiner = DETERMINERS.contains(&first.term);
    if !has_determiner && (!first.is_content || english::is_preposition(&first.term)) {
        return None;
    }
    let head = usize::from(has_determiner);
    let end = (head + 1..words.len()).take(LONGEST_SUBJECT).find(|&at| ends_subject(sentence, &words, at))?;
    let is_plain = |word: &Word| word.is_content || word.is_name || NAME_JOINERS.contains(&word.term);
    let is_set_off = sentence[words[end - 1].span.end..].starts_with([',', ':']) && !words[end - 1].is_name;
    // In "Staff get 25 days", the number shows that the verb was missed. In "Apollo 11" it is part of a name.
    let is_count = |at: usize| words[at].term.starts_with(char::is_numeric) && at > head + 1 && !words[at - 1].is_name;
    (words[head..end].iter().all(is_plain) && !is_set_off && !(head..end).any(is_count))
        .then(|| &sentence[..words[end - 1].span.end])
}

fn ends_subject(sentence: &str, words: &[Word], at: usize) -> bool {
    let (previous, word) = (&words[at - 1], &words[at]);
    let gap = &sentence[previous.span.end..word.span.start];
    if gap.contains([',', ':', '(']) {
        return true;
    }
    let is_followed_by_verb = words.get(at + 1).is_some_and(|next| english::is_auxiliary(&next.term));
    let is_inflected = word.term.ends_with("ed") || word.term.ends_with('s') && !word.term.ends_with("ss");
    let is_verb = word.is_content && (is_inflected || word.is_irregular()) && !is_followed_by_verb;
    !word.is_name
        && gap == " "
        && (is_verb || english::is_auxiliary(&word.term) || word.term.ends_with("n't") || ADVERBS.contains(&word.term))
}

/// The sentence with `subject` for the pronoun that opens it, if one does.
pub fn in_place_of_pronoun(sentence: &str, subject: &str) -> Option<String> {
    let words = words(sentence);
    let (pronoun, next) = (words.first()?, &words[1..words.len().min(4)]);
    let rest = &sentence[pronoun.span.end..];
    let ending = match pronoun.term.as_str() {
        "it" if next.iter().any(|word| IMPERSONAL.contains(&word.term)) => return None,
        "he" | "she" | "it" | "they" => "",
        "his" | "her" | "its" | "their" => "'s",
        _ => return None,
    };
    let predicate = rest.strip_prefix("'s ").or(rest.strip_prefix("’s "));
    let rest = predicate.map_or(rest.to_owned(), |predicate| format!(" is {predicate}"));
    Some(format!("{}{ending}{rest}", capitalised(subject)))
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| std::iter::once(first.to_ascii_uppercase()).chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subject_ends_at_its_verb() {
        assert_eq!(subject("The Pro plan costs $20."), Some("The Pro plan"));
        assert_eq!(subject("Mira Holt wrote the score."), Some("Mira Holt"));
        assert_eq!(subject("The night trains are slow."), Some("The night trains"));
        assert_eq!(subject("Mira Holt, a cellist, left."), Some("Mira Holt"));
        assert_eq!(subject("In May, the line closed."), None);
        assert_eq!(subject("You can pay by card."), None);
    }

    #[test]
    fn a_pronoun_that_stands_for_nothing_stays() {
        assert_eq!(in_place_of_pronoun("Its roof is new.", "the mill").as_deref(), Some("The mill's roof is new."));
        assert_eq!(in_place_of_pronoun("It is important to book.", "The mill"), None);
    }
}
