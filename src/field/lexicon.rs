//! The one table of what fields are called, under a label or in prose.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::english;

crate::word_sets!("words.txt": LABELS_ONLY);

/// What a line of the table says.
#[derive(Clone, Copy)]
pub enum Relation {
    /// The labels mean the same.
    Synonym,
    /// Prose uses the words for the same field.
    Prose,
    /// The labels stand in for the key.
    Fallback,
    /// The words hint at the key.
    Cue,
    /// The sentences say the keys.
    Wording,
}

/// The lines with a relation, each as its head and the rest.
pub fn entries(relation: Relation) -> impl DoubleEndedIterator<Item = &'static (&'static str, Vec<&'static str>)> {
    type Lines = Vec<(&'static str, Vec<&'static str>)>;
    static TABLES: LazyLock<[Lines; 5]> = LazyLock::new(|| {
        let lines = || include_str!("lexicon.txt").lines().filter(|line| !line.starts_with('#'));
        let entry = |(head, rest): (_, &'static str)| (head, rest.split(", ").collect());
        let with = |sign| lines().filter_map(|line| line.split_once(sign)).map(entry).collect();
        [" = ", " ~ ", " > ", " ? ", " : "].map(with)
    });
    TABLES[relation as usize].iter()
}

/// The usual label for folded words.
pub fn usual_label(words: &str) -> Option<&'static str> {
    static USUAL: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let lines = entries(Relation::Synonym);
        lines.flat_map(|(head, others)| others.iter().chain([head]).map(|other| (*other, *head))).collect()
    });
    USUAL.get(words).copied()
}

/// Whether a label is one word that means the same in a sentence.
fn is_plain(label: &str) -> bool {
    label.len() > 2 && !label.contains(' ') && !LABELS_ONLY.contains(label)
}

/// The words that mean the same as a folded word, in a sentence as in a label.
pub fn synonyms(word: &str) -> impl Iterator<Item = &'static str> + use<> {
    let usual = usual_label(word).filter(|_| is_plain(word));
    let line = usual.and_then(|usual| entries(Relation::Synonym).find(|(head, _)| *head == usual));
    line.into_iter().flat_map(|(head, others)| others.iter().chain([head])).copied().filter(|other| is_plain(other))
}

/// The stem of each word that prose may use for a field, and that of the usual one.
static PROSE_HEADS: LazyLock<FxHashMap<String, String>> = LazyLock::new(|| {
    let mut heads = FxHashMap::default();
    let lines = entries(Relation::Prose).chain(entries(Relation::Synonym));
    for (head, others) in lines.filter(|(head, _)| !head.contains(' ')) {
        let stem = english::stem(head);
        let usual: String = heads.get(&stem).cloned().unwrap_or(stem);
        for word in others.iter().filter(|word| is_plain(word)).chain([head]) {
            heads.entry(english::stem(word)).or_insert_with(|| usual.clone());
        }
    }
    heads
});

/// What a folded word names in prose: "cost" and "priced" give the same.
pub fn prose_concept(word: &str) -> String {
    let stem = english::stem(word);
    PROSE_HEADS.get(&stem).cloned().unwrap_or(stem)
}

/// A stem, and those of the words that prose uses for the same field.
pub fn prose_stems(stem: &str) -> Vec<String> {
    static GROUPS: LazyLock<FxHashMap<&str, Vec<String>>> = LazyLock::new(|| {
        let mut groups: FxHashMap<&str, Vec<String>> = FxHashMap::default();
        PROSE_HEADS.iter().for_each(|(stem, head)| groups.entry(head).or_default().push(stem.clone()));
        groups.values_mut().for_each(|stems| stems.sort_unstable());
        groups
    });
    PROSE_HEADS.get(stem).map_or_else(|| vec![stem.to_owned()], |head| GROUPS[head.as_str()].clone())
}

/// How people say a key that is given as folded words.
pub fn wordings(key: &str) -> &'static [&'static str] {
    static SAID: LazyLock<FxHashMap<&str, &[&str]>> = LazyLock::new(|| {
        // In reverse, so that the first line with a key wins.
        let lines = entries(Relation::Wording).rev();
        lines.flat_map(|(keys, said)| keys.split(", ").map(|key| (key, &said[..]))).collect()
    });
    SAID.get(key).copied().unwrap_or_default()
}
