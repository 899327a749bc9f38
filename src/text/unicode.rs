//! Unicode's invisible characters, combining marks and decompositions. `build.rs` writes the tables.

use std::sync::LazyLock;

include!(concat!(env!("OUT_DIR"), "/unicode.rs"));

// A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant, in this order of significance.
const FIRST_SYLLABLE: char = '\u{AC00}';
const LAST_SYLLABLE: char = '\u{D7A3}';
const FIRST_LEAD: u32 = 0x1100;
const FIRST_VOWEL: u32 = 0x1161;
const NO_TRAIL: u32 = 0x11A7;
const VOWELS: u32 = 21;
const TRAILS: u32 = 28;

static DECOMPOSED: LazyLock<Vec<(char, &str)>> = LazyLock::new(|| {
    DECOMPOSING.iter().flat_map(|&(first, last)| first..=last).zip(DECOMPOSITIONS.split('\n')).collect()
});

/// Whether `c` is an accent, a vowel sign or another mark that belongs to the character before it.
pub fn is_combining_mark(c: char) -> bool {
    c >= MARKS[0].0 && MARKS.get(MARKS.partition_point(|&(_, last)| last < c)).is_some_and(|&(first, _)| first <= c)
}

/// Whether `c` takes no room and changes no meaning: a soft hyphen, joiner, direction mark or variation selector.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

/// Emits the characters of the compatibility decomposition (NFKD) of `c`: itself, if it has none.
pub fn decompose_compatible(c: char, mut emit: impl FnMut(char)) {
    decompose(c, &mut emit);
}

fn decompose(c: char, emit: &mut dyn FnMut(char)) {
    if (FIRST_SYLLABLE..=LAST_SYLLABLE).contains(&c) {
        let index = u32::from(c) - u32::from(FIRST_SYLLABLE);
        let (lead, vowel, trail) = (index / TRAILS / VOWELS, index / TRAILS % VOWELS, index % TRAILS);
        let letters = [FIRST_LEAD + lead, FIRST_VOWEL + vowel, NO_TRAIL + trail];
        letters.into_iter().filter(|&letter| letter != NO_TRAIL).filter_map(char::from_u32).for_each(emit);
    } else if let Ok(index) = DECOMPOSED.binary_search_by_key(&c, |&(whole, _)| whole) {
        DECOMPOSED[index].1.chars().for_each(emit);
    } else {
        emit(c);
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char as reference;

    #[test]
    fn every_character_agrees_with_the_reference() {
        for c in '\0'..=char::MAX {
            let (mut ours, mut theirs) = (String::new(), String::new());
            super::decompose_compatible(c, |part| ours.push(part));
            reference::decompose_compatible(c, |part| theirs.push(part));
            assert_eq!((ours, super::is_combining_mark(c)), (theirs, reference::is_combining_mark(c)), "{c:?}");
        }
    }
}
