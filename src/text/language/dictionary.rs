//! Everyday English words.

/// A Bloom filter of about 20,000 uninflected words, written by `scripts/tables/english.mjs`. It takes about one name
/// in twenty for a word.
const FILTER: &[u8] = include_bytes!("english.bin");
const PROBES: u32 = 4;
/// Endings, and what stands in their place in the uninflected word. The script has the same list.
const ENDINGS: [(&str, &str); 11] = [
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("ness", ""),
];

/// Whether a folded word is a listed one, or a regular form of one.
pub fn is_english_word(word: &str) -> bool {
    ENDINGS
        .iter()
        .any(|(ending, base)| word.strip_suffix(ending).is_some_and(|stem| is_listed(stem.bytes().chain(base.bytes()))))
}

fn is_listed(word: impl Iterator<Item = u8>) -> bool {
    let mut hash = word.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (0..PROBES).all(|_| {
        hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
        let bit = (hash >> 8) as usize % (FILTER.len() * 8);
        FILTER[bit / 8] >> (bit % 8) & 1 == 1
    })
}
