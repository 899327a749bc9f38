//! Values that rule each other out, and the words that prose has for each: statuses, colours, materials.

use std::ops::Range;
use std::sync::LazyLock;

use crate::text::WordSet;

crate::word_sets!("contrasts.txt": KINDS, STATES);

/// One value of a set, with its wordings.
pub struct Member {
    /// Members of one set rule each other out.
    pub set: usize,
    /// Members of one chain follow each other in time, and a later one implies those before it.
    chain: usize,
    step: usize,
    is_state: bool,
    /// Words of the keys under which a longer or capitalised value may hold it: "Midnight Black".
    keys: Vec<&'static str>,
    /// The words of each way to say it.
    pub wordings: Vec<Vec<&'static str>>,
}

/// Every member of every set.
pub static MEMBERS: LazyLock<Vec<Member>> = LazyLock::new(|| {
    let lines = |list: &WordSet, is_state| list.lines().map(move |line| (line, is_state));
    let mut members = Vec::new();
    for (set, (line, is_state)) in lines(&STATES, true).chain(lines(&KINDS, false)).enumerate() {
        let (keys, chains) = line.split_once(": ").unwrap_or(("", line));
        for (chain, steps) in chains.split(" | ").enumerate() {
            members.extend(steps.split(" < ").enumerate().map(|(step, wordings)| {
                let wordings = wordings.split(", ").map(|wording| wording.split(' ').collect()).collect();
                Member { set, chain, step, is_state, keys: keys.split(' ').collect(), wordings }
            }));
        }
    }
    members
});

/// The members that a value is. `words` are its folded words and `key` those of its key.
pub fn members_of(words: &[String], key: &[String], is_name: bool) -> Vec<&'static Member> {
    const LONGEST_VALUE: usize = 4;
    let is_value = |member: &&Member| {
        let is_keyed = key.iter().any(|word| member.keys.contains(&word.as_str()));
        let may_hold = !member.is_state && (is_keyed || !is_name);
        member.wordings.iter().any(|wording| {
            wording == words && (is_keyed || member.is_state || !is_name || words.len() == 1)
                || may_hold && words.windows(wording.len()).any(|run| wording == run)
        })
    };
    if words.len() > LONGEST_VALUE { Vec::new() } else { MEMBERS.iter().filter(is_value).collect() }
}

impl Member {
    /// Where `count` folded words, each given by its index, have one of its wordings.
    pub fn places<'w>(&self, count: usize, word: impl Fn(usize) -> &'w str) -> Vec<Range<usize>> {
        let mut places = Vec::new();
        for wording in &self.wordings {
            let runs = (wording.len()..=count).map(|end| end - wording.len()..end);
            places.extend(runs.filter(|run| run.clone().zip(wording).all(|(at, own)| word(at) == *own)));
        }
        places
    }

    /// Whether it says what has become of something.
    pub fn is_state(&self) -> bool {
        self.is_state
    }

    /// Whether it is the other, or a later step of the same chain.
    pub fn implies(&self, other: &Self) -> bool {
        (self.set, self.chain) == (other.set, other.chain) && self.step >= other.step
    }
}
