//! What tells a label from a sentence, and the words that forms use for labels.

use crate::text::{WordSet, fold};

pub(super) const MAX_LABEL_BYTES: usize = 64;
const MAX_LABEL_WORDS: usize = 7;
/// A value longer than this is running text.
const MAX_VALUE_WORDS: usize = 24;
/// From this length, words that end in a full stop are a sentence.
const MIN_SENTENCE_WORDS: usize = 7;

crate::word_sets!("words.txt":
    ADDRESSES, ARTICLES, ASIDES, BLANKS, CARRIED, CLAUSE_WORDS, NAMING, NUMERIC, OTHER_LABELS, PARTICULARS, PARTICULAR_FILLERS,
    PARTIES, PARTY_FILLERS, QUALIFIERS, SECTIONS, SUMS,
);

/// Whether the set has the word in any case, without allocating.
pub(super) fn lists(set: &WordSet, word: &str) -> bool {
    const LONGEST_WORD: usize = 16;
    if !word.is_ascii() {
        return set.contains(&fold(word));
    }
    let mut buffer = [0; LONGEST_WORD];
    buffer.get_mut(..word.len()).is_some_and(|lower| {
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        str::from_utf8(lower).is_ok_and(|lower| set.contains(lower))
    })
}

/// The words of a label that hold a letter.
fn words(label: &str) -> impl Iterator<Item = &str> {
    let parts = label.split(|c: char| !(c.is_alphanumeric() || matches!(c, '-' | '\'' | '.')));
    parts.map(|word| word.trim_matches(['-', '\'', '.'])).filter(|word| word.contains(char::is_alphabetic))
}

/// Whether forms commonly use the word in a label.
pub(super) fn is_label_word(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    [&QUALIFIERS, &OTHER_LABELS, &PARTIES, &PARTICULARS, &SUMS, &NUMERIC, &NAMING].iter().any(|list| lists(list, word))
}

/// Whether the text could be a label: a few words that are not a clause.
pub(super) fn could_label(text: &str) -> bool {
    text.len() <= MAX_LABEL_BYTES
        && text.contains(char::is_alphabetic)
        && text.split_whitespace().count() <= MAX_LABEL_WORDS
        && !text.contains(['"', '“', '”', '!', ';', '{', '。', '，'])
        && text.split('@').skip(1).all(|rate| rate.starts_with(|c: char| c == ' ' || c.is_ascii_digit()))
        && !ends_a_sentence_within(text)
        && !words(text).any(is_clause_word)
}

/// Whether the text is a label even with no colon after it.
pub(crate) fn is_known(text: &str) -> bool {
    text.len() <= MAX_LABEL_BYTES
        && words(text).all(is_label_word)
        && words(text).any(|word| !lists(&QUALIFIERS, word) || word.eq_ignore_ascii_case("id"))
}

/// Whether any word of the text is usual in labels.
pub(crate) fn has_label_word(text: &str) -> bool {
    words(text).any(|word| is_label_word(word) && !lists(&QUALIFIERS, word))
}

/// Whether the label names a party and nothing about it: "Ship to", "Patient details".
pub(crate) fn is_party(label: &str) -> bool {
    let completes = |word: &str| lists(&PARTY_FILLERS, word);
    let is_role = |word: &str| lists(&PARTIES, word) || word.eq_ignore_ascii_case("emergency");
    let is_role_of_address = |word: &str| {
        ["shipping", "delivery"].iter().any(|role| word.eq_ignore_ascii_case(role)) && words(label).count() > 1
    };
    label.len() <= MAX_LABEL_BYTES
        && words(label).any(|word| is_role(word) || is_role_of_address(word))
        && words(label).all(|word| is_role(word) || is_role_of_address(word) || completes(word))
}

/// Whether the label is for something that any party has, such as a phone number.
pub(crate) fn is_particular(label: &str) -> bool {
    words(label).any(|word| lists(&PARTICULARS, word) || word.eq_ignore_ascii_case("id"))
        && words(label)
            .all(|word| lists(&PARTICULARS, word) || lists(&QUALIFIERS, word) || lists(&PARTICULAR_FILLERS, word))
        && !label.contains('%')
}

/// Whether the label's value often runs over several lines.
pub(super) fn is_address(label: &str) -> bool {
    is_party(label) || words(label).any(|word| lists(&ADDRESSES, word))
}

/// Whether the label is that of a subtotal, tax, total or the like.
pub(crate) fn is_sum(label: &str) -> bool {
    is_known(label) && words(label).any(|word| lists(&SUMS, word))
}

/// Whether the label ends like one: "Loyalty discount".
pub(crate) fn ends_like_sum(label: &str) -> bool {
    words(label).last().is_some_and(|word| lists(&SUMS, word))
}

/// Whether a line only marks a page break: "Carried forward", "Page 1 of 2".
pub(super) fn is_carried(text: &str) -> bool {
    let mut telling = words(text).filter(|word| !lists(&QUALIFIERS, word) && !lists(&SUMS, word)).peekable();
    telling.peek().is_some() && telling.all(|word| lists(&CARRIED, word))
}

/// Whether a column with this header holds numbers.
pub(super) fn is_numeric(header: &str) -> bool {
    words(header).last().is_some_and(|word| lists(&NUMERIC, word) || lists(&SUMS, word))
}

/// Whether a column with this header names its rows.
pub(super) fn is_naming(header: &str) -> bool {
    words(header).last().is_some_and(|word| lists(&NAMING, word))
}

/// Whether the text titles a usual part of a document: "Work experience".
pub(crate) fn is_section(text: &str) -> bool {
    could_label(text) && words(text).count() <= 3 && words(text).last().is_some_and(|word| lists(&SECTIONS, word))
}

/// Whether what follows the label is quoted or supposed: "Myth 2".
pub(super) fn is_aside(label: &str) -> bool {
    let mut telling = words(label).filter(|word| !lists(&ARTICLES, word));
    telling.next().is_some_and(|word| lists(&ASIDES, word.trim_end_matches(|c: char| c.is_ascii_digit())))
        && telling.next().is_none()
}

/// Whether a value is running text.
pub(super) fn is_running_text(value: &str) -> bool {
    let count = value.split_whitespace().take(MAX_VALUE_WORDS + 1).count();
    count > MAX_VALUE_WORDS
        || (count >= MIN_SENTENCE_WORDS && value.ends_with(['.', '?', '!']))
        || (count > 2 && words(value).any(is_clause_word))
        || value.contains('。')
}

/// Whether a value says that there is none.
pub(super) fn is_blank(value: &str) -> bool {
    value.chars().all(|c| c.is_whitespace() || matches!(c, '_' | '-' | '–' | '—' | '.' | '…')) || lists(&BLANKS, value)
}

/// Capitals are left alone: "IT" and "WHO" are names.
fn is_clause_word(word: &str) -> bool {
    (word.len() == 1 || word.contains(char::is_lowercase)) && lists(&CLAUSE_WORDS, word)
}

/// A full stop after a word too long to be an abbreviation, with more to follow.
fn ends_a_sentence_within(text: &str) -> bool {
    const LONGEST_ABBREVIATION: usize = 6;
    text.match_indices(". ")
        .any(|(at, _)| text[..at].rsplit(' ').next().is_some_and(|word| word.len() > LONGEST_ABBREVIATION))
}
