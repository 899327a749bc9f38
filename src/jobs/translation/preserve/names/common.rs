//! Tells everyday English words, which a translator translates, from names, which stay.

use crate::text::language::is_english_word;

const MIN_PART_LETTERS: usize = 4;
const MAX_COMPOUND_LETTERS: usize = 16;
crate::word_sets!("words.txt": WORD_PREFIXES, WORD_SUFFIXES, LOOSE_SUFFIXES, NAME_ENDINGS, MORE_WORDS, NAMES_TOO);

/// Whether a folded word is everyday English.
pub(super) fn is_common(word: &str) -> bool {
    let is_listed = |word| MORE_WORDS.contains(word);
    is_english_word(word) || is_listed(word) || word.strip_suffix('s').is_some_and(is_listed)
}

/// Whether a folded word is built from everyday ones: "pretrial", "aftershocks", "customizable".
pub(super) fn is_derived(word: &str) -> bool {
    let is_part = |part: &str| part.len() >= MIN_PART_LETTERS && is_common(part);
    let halves = (1..word.len().min(MAX_COMPOUND_LETTERS)).filter_map(|at| word.split_at_checked(at));
    WORD_SUFFIXES.iter().any(|suffix| word.strip_suffix(suffix).is_some_and(|stem| stem.len() >= MIN_PART_LETTERS))
        || halves.into_iter().any(|(front, back)| (WORD_PREFIXES.contains(front) || is_part(front)) && is_part(back))
}

/// The same more loosely, for where any word would have a capital: "Timeout", "Roadmap", "Dotless".
pub(super) fn may_be_derived(word: &str) -> bool {
    let is_part = |part: &str| part.len() >= MIN_PART_LETTERS - 1 && is_common(part);
    let mut halves = (1..word.len().min(MAX_COMPOUND_LETTERS)).filter_map(|at| word.split_at_checked(at));
    word.len() > 2 * (MIN_PART_LETTERS - 1)
        && halves.any(|(front, back)| {
            is_part(front) && (is_part(back) || LOOSE_SUFFIXES.contains(back)) && !NAME_ENDINGS.contains(back)
        })
}

/// Whether an everyday word is nearly always a name when it has a capital.
pub(super) fn is_mostly_a_name(word: &str) -> bool {
    NAMES_TOO.contains(word)
}

#[cfg(test)]
mod tests {
    use super::is_common;

    #[test]
    fn inflected_words_are_common_and_names_are_not() {
        assert!(["ministry", "ministries", "senators", "organised", "stopping", "quickly"].into_iter().all(is_common));
        assert!(!["norrvik", "kavanaugh", "ilves", "toyota"].into_iter().any(is_common));
    }
}
