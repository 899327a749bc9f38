//! Tells everyday English words, which a translator translates, from names, which stay.

use crate::text::WordSet;
use crate::text::language::is_english_word;

const MIN_PART_LETTERS: usize = 4;
const MAX_COMPOUND_LETTERS: usize = 16;
const WORD_SUFFIXES: &str =
    "tion tions ment ments ity ities ism ics ize ized izing ised able ible ive ous ally ology ancy ency";
static WORD_PREFIXES: WordSet = WordSet::new("anti auto co de dis inter meta micro mis multi non pre re sub un up web");
/// Talk, computing and titles, which the word list is too old or too formal for.
static MORE_WORDS: WordSet = WordSet::new(
    "aah admin advisor ahh alright analytics app apps avatar aww blog browser bye capt chat checkbox checkout cmdr col \
     config cookie cpl dept download downloads dude email emails emoji feb fri gen gonna gosh gotta gov hashtag hey hmm \
     huh inbox info internet jeez kinda lemme login logout lol mon mrs nah nope offline okay online ooh oops ouch phew \
     plugin podcast prof rep rev reverend sen setup sgt signup smartphone spam sync thu tsunami tue ugh uhh umm upload \
     username wanna webinar whoa widget wiki wow yay yeah yep yikes yup",
);
static LOOSE_SUFFIXES: WordSet = WordSet::new("al er ers ic ings");
static NAME_ENDINGS: WordSet = WordSet::new("den don ford ham man sen son ton");
static NAMES_TOO: WordSet = WordSet::new(
    "barker brooks carter cooper fletcher ford fowler griffin harper marshall mason miller peter smith tanner trump \
     tucker turner walker warren wright",
);

/// Whether a folded word is everyday English.
pub(super) fn is_common(word: &str) -> bool {
    is_english_word(word)
        || MORE_WORDS.contains(word)
        || word.strip_suffix('s').is_some_and(|stem| MORE_WORDS.contains(stem))
}

/// Whether a folded word is built from everyday ones: "pretrial", "aftershocks", "customizable".
pub(super) fn is_derived(word: &str) -> bool {
    let is_part = |part: &str| part.len() >= MIN_PART_LETTERS && is_common(part);
    let halves = (1..word.len().min(MAX_COMPOUND_LETTERS)).filter_map(|at| word.split_at_checked(at));
    WORD_SUFFIXES.split(' ').any(|suffix| word.strip_suffix(suffix).is_some_and(|stem| stem.len() >= MIN_PART_LETTERS))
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
