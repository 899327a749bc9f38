//! Rough pronunciations, by which a name is known in another script or with another ending.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

/// Entries of `sound:letters`, for folded letters of scripts other than Latin.
const LETTERS: &str = "jobs/translation/preserve/data/sounds.txt";
/// Latin spellings of one sound, the longer first. `c` is any "ch" or "ts", and `s` any "s" or "sh".
const SPELLINGS: [(&str, &str); 23] = [
    ("tsch", "c"),
    ("sch", "s"),
    ("tch", "c"),
    ("dzh", "j"),
    ("ph", "f"),
    ("sh", "s"),
    ("sz", "s"),
    ("ch", "c"),
    ("cz", "c"),
    ("ts", "c"),
    ("tz", "c"),
    ("ck", "k"),
    ("kh", "k"),
    ("gh", "h"),
    ("zh", "j"),
    ("dj", "j"),
    ("dg", "j"),
    ("bj", "by"),
    ("tj", "ty"),
    ("ng", "n"),
    ("gn", "n"),
    ("q", "k"),
    ("x", "ks"),
];
/// Pairs of letters that transliteration confuses.
const NEAR: &str = "bp bv bw fv fp fh vw vu wu wo td tc ts tz dz dj kg kc kh cs cz cj ch sz sj jg jz jy ji jh gh lr mn";

const UNLIKE: u32 = 10;
const NEAR_COST: u32 = 3;
const VOWEL_COST: u32 = 1;
/// The most letters that a case ending or an Arabic prefix adds.
const MAX_AFFIX: usize = 4;
/// No name is longer; it bounds the work on one word.
pub(super) const MAX_SOUNDS: usize = 40;

/// How much of a word a name must account for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    /// All but an ending.
    Start,
    /// All but a prefix and an ending, in a script that leaves out most vowels.
    Consonants,
    /// Any part of it, in a script without spaces.
    Anywhere,
}

/// The sound of a letter outside the Latin script, if it is one that names are written with.
pub(super) fn of_letter(letter: char) -> Option<&'static str> {
    static SOUNDS: OnceLock<FxHashMap<char, &'static str>> = OnceLock::new();
    let sounds = SOUNDS.get_or_init(|| {
        let entries = crate::base::language_files::text(LETTERS)
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| line.split(' '));
        let entries = entries.filter_map(|entry| entry.split_once(':'));
        entries.flat_map(|(sound, letters)| letters.chars().map(move |letter| (letter, sound))).collect()
    });
    sounds.get(&letter).copied()
}

/// The sounds of a folded word, as ASCII letters with none doubled.
pub(super) fn of_word(folded: &str) -> Vec<u8> {
    let mut latin = String::new();
    for letter in folded.chars().take(MAX_SOUNDS) {
        match letter {
            'a'..='z' => latin.push(letter),
            // Kana fold to a plain letter and a mark that voices it.
            '\u{3099}' | '\u{309a}' => voice(&mut latin, letter == '\u{309a}'),
            _ => latin.push_str(of_letter(letter).unwrap_or_default()),
        }
    }
    let (mut sounds, mut rest) = (Vec::new(), latin.as_str());
    while !rest.is_empty() {
        let (spelling, sound) =
            SPELLINGS.iter().copied().find(|entry| rest.starts_with(entry.0)).unwrap_or((&rest[..1], &rest[..1]));
        sounds.extend(sound.bytes());
        rest = &rest[spelling.len()..];
    }
    sounds.dedup();
    sounds.truncate(MAX_SOUNDS);
    sounds
}

fn voice(latin: &mut String, half: bool) {
    let Some(vowel) = latin.pop() else { return };
    let voiced = match (latin.chars().next_back(), half) {
        (Some('h' | 'f'), true) => 'p',
        (Some('h' | 'f'), false) => 'b',
        (Some('k'), _) => 'g',
        (Some('s'), _) => 'z',
        (Some('t'), _) => 'd',
        (Some('c'), _) => 'j',
        _ => return latin.push('v'),
    };
    latin.pop();
    latin.extend([voiced, vowel]);
}

fn is_vowel(sound: u8) -> bool {
    matches!(sound, b'a' | b'e' | b'i' | b'o' | b'u')
}

fn swap_cost(left: u8, right: u8, fit: Fit) -> u32 {
    static NEAR_BITS: OnceLock<[u32; 26]> = OnceLock::new();
    let near = NEAR_BITS.get_or_init(|| {
        let mut bits = [0; 26];
        for pair in NEAR.split(' ').map(str::as_bytes) {
            bits[usize::from(pair[0] - b'a')] |= 1 << (pair[1] - b'a');
            bits[usize::from(pair[1] - b'a')] |= 1 << (pair[0] - b'a');
        }
        bits
    });
    match () {
        () if left == right => 0,
        () if (is_vowel(left) || left == b'y') && (is_vowel(right) || right == b'y') => VOWEL_COST,
        () if fit == Fit::Anywhere && matches!((left, right), (b'l', b'r') | (b'r', b'l')) => VOWEL_COST,
        () if near[usize::from(left - b'a')] >> (right - b'a') & 1 == 1 => NEAR_COST,
        () => UNLIKE,
    }
}

fn skip_cost(sound: u8, fit: Fit) -> u32 {
    match sound {
        _ if is_vowel(sound) && fit != Fit::Start => VOWEL_COST,
        _ if is_vowel(sound) => 2 * VOWEL_COST,
        b'h' | b'w' | b'y' => 2 * VOWEL_COST,
        b'r' if fit == Fit::Anywhere => NEAR_COST,
        _ => UNLIKE,
    }
}

/// How far `word` is from being a rendering of `name`: 0 for the same sounds, 10 for each unlike consonant.
/// None if it is further than `limit`.
pub(super) fn distance(name: &[u8], word: &[u8], fit: Fit, limit: u32) -> Option<u32> {
    let mut row = [0; MAX_SOUNDS + 1];
    for (index, &sound) in word.iter().enumerate() {
        row[index + 1] = match fit {
            Fit::Anywhere => 0,
            Fit::Consonants if index < MAX_AFFIX && b"wblakf".contains(&sound) => row[index] + 1,
            _ => row[index] + skip_cost(sound, fit),
        };
    }
    for (position, &wanted) in name.iter().enumerate() {
        // A last letter may be silent, as in French.
        let may_be_silent = position + 1 == name.len() && position >= MAX_AFFIX && b"dstz".contains(&wanted);
        let (mut diagonal, skipped) = (row[0], if may_be_silent { NEAR_COST } else { skip_cost(wanted, fit) });
        row[0] += skipped;
        let mut least = row[0];
        for (index, &sound) in word.iter().enumerate() {
            let best = (diagonal + swap_cost(wanted, sound, fit))
                .min(row[index + 1] + skipped)
                .min(row[index] + skip_cost(sound, fit));
            diagonal = std::mem::replace(&mut row[index + 1], best);
            least = least.min(best);
        }
        // Costs only add up, and most words are out of reach after two sounds.
        if least > limit {
            return None;
        }
    }
    let ends = row[..=word.len()].iter().rev().zip(0..);
    match fit {
        Fit::Anywhere => ends.map(|(&cost, _)| cost).min(),
        _ => ends.take(MAX_AFFIX + 1).map(|(&cost, ending)| cost + ending).min(),
    }
    .filter(|&distance| distance <= limit)
}
