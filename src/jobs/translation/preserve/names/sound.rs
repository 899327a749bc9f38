//! Rough pronunciations, by which a name is known in another script or with another ending.

use std::array::from_fn;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

crate::word_sets!("words.txt": SPELLINGS, NEAR_SOUNDS);

/// The sounds of the folded letters outside the Latin script that names are written with.
pub(super) static LETTERS: LazyLock<FxHashMap<char, &str>> = LazyLock::new(|| {
    let lines = crate::base::language_files::text("jobs/translation/preserve/data/sounds.txt").lines();
    let entries = lines.filter(|line| !line.starts_with('#')).flat_map(|line| line.split(' '));
    let entries = entries.filter_map(|entry| entry.split_once(':'));
    entries.flat_map(|(sound, letters)| letters.chars().map(move |letter| (letter, sound))).collect()
});

/// For each letter from "a", the spellings that start with it and their sounds.
static SPELLINGS_BY_LETTER: LazyLock<[Vec<(&str, &str)>; 26]> = LazyLock::new(|| {
    let spellings = || SPELLINGS.iter().filter_map(|entry| entry.split_once('>'));
    from_fn(|at| spellings().filter(|(spelling, _)| rank(spelling.as_bytes()[0]) == at).collect())
});

/// For each two sounds, what it costs to take one for the other.
static SWAP_COSTS: LazyLock<[[u32; 26]; 26]> = LazyLock::new(|| {
    let cost = |pair: [u8; 2]| match pair {
        [left, right] if left == right => 0,
        _ if pair.iter().all(|&sound| is_vowel(sound) || sound == b'y') => VOWEL_COST,
        _ if NEAR_SOUNDS.iter().any(|near| pair.iter().all(|sound| near.as_bytes().contains(sound))) => NEAR_COST,
        _ => UNLIKE,
    };
    from_fn(|left| from_fn(|right| cost([left, right].map(|rank| b'a' + rank as u8))))
});

const UNLIKE: u32 = 10;
const NEAR_COST: u32 = 3;
const VOWEL_COST: u32 = 1;
/// The most letters that a case ending or an Arabic prefix adds.
const MAX_AFFIX: usize = 4;
/// No name is longer; it bounds the work on one word.
const MAX_SOUNDS: usize = 40;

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

fn rank(letter: u8) -> usize {
    usize::from(letter - b'a')
}

/// The sounds of a folded word, as ASCII letters with none doubled.
pub(super) fn of_word(folded: &str) -> Vec<u8> {
    let mut latin = String::new();
    for letter in folded.chars().take(MAX_SOUNDS) {
        match letter {
            'a'..='z' => latin.push(letter),
            // Kana fold to a plain letter and a mark that voices it.
            '\u{3099}' | '\u{309a}' => voice(&mut latin, letter == '\u{309a}'),
            _ => latin.push_str(LETTERS.get(&letter).unwrap_or(&"")),
        }
    }
    let (mut sounds, mut rest) = (Vec::new(), latin.as_str());
    while let Some(first) = rest.get(..1) {
        let mut spellings = SPELLINGS_BY_LETTER[rank(first.as_bytes()[0])].iter().copied();
        let (spelling, sound) = spellings.find(|entry| rest.starts_with(entry.0)).unwrap_or((first, first));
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
        let (mut least, swaps) = (row[0], &SWAP_COSTS[rank(wanted)]);
        for (index, &sound) in word.iter().enumerate() {
            let is_liquid = fit == Fit::Anywhere && matches!((wanted, sound), (b'l', b'r') | (b'r', b'l'));
            let swapped = diagonal + if is_liquid { VOWEL_COST } else { swaps[rank(sound)] };
            let best = swapped.min(row[index + 1] + skipped).min(row[index] + skip_cost(sound, fit));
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
