//! Field names as the words they are made of.

use super::fold;

/// The folded words of a key in any naming style: `birthPlace`, `birth_place` and "Birth place" give the same two.
pub fn key_words(key: &str) -> Vec<String> {
    key.split(|c: char| !c.is_alphanumeric() && !crate::base::unicode::is_combining_mark(c))
        .flat_map(split_at_case_changes)
        .map(fold)
        .collect()
}

/// A name without its letter case or separators: `homeML` and `home_ml` give the same one.
pub fn plain_key(name: &str) -> String {
    let mut key = if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase() };
    key.retain(char::is_alphanumeric);
    key
}

fn split_at_case_changes(part: &str) -> Vec<&str> {
    let letters: Vec<(usize, char)> = part.char_indices().collect();
    let mut words = Vec::new();
    let mut start = 0;
    for (i, pair) in letters.windows(2).enumerate() {
        let ((_, previous), (at, current)) = (pair[0], pair[1]);
        let after = letters.get(i + 2).map(|&(_, c)| c);
        let is_plural_acronym = after == Some('s') && i + 3 == letters.len();
        let ends_acronym = previous.is_uppercase() && after.is_some_and(char::is_lowercase) && !is_plural_acronym;
        let starts_word = current.is_uppercase() && (previous.is_lowercase() || ends_acronym);
        if starts_word || previous.is_numeric() != current.is_numeric() {
            words.push(&part[start..at]);
            start = at;
        }
    }
    words.extend((!part.is_empty()).then(|| &part[start..]));
    words
}
