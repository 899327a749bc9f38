//! The words of one text, indexed once so that no look-up scans it again.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::{Span, work};
use crate::text::{english, scan, terms};

/// Letters at either end of a term that bucket it. One edit cannot change both ends of a longer word.
const AFFIX: usize = 2;
/// A search compares this many words for each word of the text. Only a longer phrase that overlaps itself needs more,
/// and then some of its overlapping places are passed over.
const STEPS_PER_WORD: usize = 32;
/// A word of more bytes than this is not looked for with spaces inside it.
const LONGEST_RESPACED: usize = 256;
/// Looking up one piece of a phrase costs about as much as trying this many places.
const PLACES_PER_LOOKUP: usize = 2;

/// A significant token and the number of its term. Narrow fields keep a large source small.
#[derive(Clone, Copy)]
struct Word {
    start: u32,
    end: u32,
    term: u32,
}

/// The significant tokens of a text, by position and by term.
#[derive(Default)]
pub struct WordIndex {
    words: Vec<Word>,
    terms: Vec<Rc<str>>,
    term_numbers: FxHashMap<Rc<str>, u32>,
    /// The positions of term `t` are `positions[first_position[t]..first_position[t + 1]]`.
    positions: Vec<u32>,
    first_position: Vec<u32>,
    by_affix: OnceCell<FxHashMap<Affix, Vec<u32>>>,
    stems: Vec<OnceCell<Box<str>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Affix {
    Start([char; AFFIX]),
    End([char; AFFIX]),
}

impl WordIndex {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        let mut terms: Vec<Rc<str>> = Vec::new();
        let mut term_numbers: FxHashMap<Rc<str>, u32> = FxHashMap::default();
        let mut words = Vec::new();
        let mut folded = String::new();
        for token in scan(text).filter(|token| token.is_significant()) {
            folded.clear();
            token.write_term(text, &mut folded);
            let term = term_numbers.get(folded.as_str()).copied().unwrap_or_else(|| {
                let (term, number) = (Rc::from(folded.as_str()), terms.len() as u32);
                term_numbers.insert(Rc::clone(&term), number);
                terms.push(term);
                number
            });
            words.push(Word { start: token.span.start as u32, end: token.span.end as u32, term });
        }
        let (positions, first_position) = group_by_term(&words, terms.len());
        let stems = vec![OnceCell::new(); terms.len()];
        Self { words, terms, term_numbers, positions, first_position, by_affix: OnceCell::new(), stems }
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether the text has no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The folded word at a position, if there is one.
    pub fn term(&self, position: usize) -> Option<&str> {
        self.words.get(position).map(|word| &*self.terms[word.term as usize])
    }

    /// Where the word at a position comes in [`Self::vocabulary`].
    pub(super) fn term_number(&self, position: usize) -> usize {
        self.words[position].term as usize
    }

    /// The English stem of the word at a position.
    pub fn stem(&self, position: usize) -> &str {
        let term = self.words[position].term as usize;
        self.stems[term].get_or_init(|| english::stem(&self.terms[term]).into())
    }

    /// Where the word at a position stands.
    pub fn span(&self, position: usize) -> Span {
        let word = self.words[position];
        Span::new(word.start as usize, word.end as usize)
    }

    /// Where a non-empty run of words stands.
    pub fn span_of(&self, run: Range<usize>) -> Span {
        self.span(run.start).join(self.span(run.end - 1))
    }

    /// The positions of the words that start inside `span`.
    pub fn within(&self, span: Span) -> Range<usize> {
        let first_from = |offset| self.words.partition_point(|word| (word.start as usize) < offset);
        first_from(span.start)..first_from(span.end)
    }

    /// The positions of a folded word, in order.
    pub fn positions(&self, term: &str) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        let first = |number: u32| self.first_position[number as usize] as usize;
        let slot = |&number: &u32| first(number)..first(number + 1);
        self.positions[self.term_numbers.get(term).map_or(0..0, slot)].iter().map(|&position| position as usize)
    }

    /// Each folded word that the text has, once.
    pub fn vocabulary(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| &**term)
    }

    /// Whether the text has the folded word.
    pub fn contains(&self, term: &str) -> bool {
        self.term_numbers.contains_key(term)
    }

    /// The runs of whole words that spell `phrase`, however it is spaced: "U.S.A." is a run for `["usa"]`.
    pub fn runs(&self, phrase: &[String]) -> Vec<Range<usize>> {
        let spelling = spell(phrase);
        let (mut runs, mut steps) = (Vec::new(), 0);
        for start in self.starts(phrase, &spelling) {
            if steps / STEPS_PER_WORD > start + phrase.len() {
                continue;
            }
            let (end, is_whole) = self.follow(start, &spelling);
            steps += end - start;
            work::spend(1 + end - start);
            if is_whole {
                runs.push(start..end);
            }
        }
        runs
    }

    /// The positions, in order, at which a run that has this spelling could start.
    fn starts(&self, phrase: &[String], spelling: &str) -> Vec<usize> {
        // Only the first few words of the phrase can plausibly be written as one.
        let longest = phrase.iter().take(8).map(String::len).sum::<usize>();
        let first_word = phrase.first().map_or(0, String::len);
        let ends = spelling.char_indices().map(|(at, c)| at + c.len_utf8()).take_while(|&end| end <= longest);
        let ends = ends.filter(|&end| end <= LONGEST_RESPACED || end == first_word || end == longest);
        let openings: Vec<_> = ends.map(|end| self.positions(&spelling[..end])).collect();
        let places: usize = openings.iter().map(ExactSizeIterator::len).sum();
        let mut starts: Vec<_> = if places / PLACES_PER_LOOKUP / spelling.len().max(1) > spelling.len() / 2 {
            self.starts_by_rarest_piece(spelling)
        } else {
            openings.into_iter().flatten().collect()
        };
        starts.sort_unstable();
        starts
    }

    /// The same for a phrase with a common opening. Some word of a run holds each of its letters, so it is enough to
    /// work back from the words that could hold the least common one.
    fn starts_by_rarest_piece(&self, spelling: &str) -> Vec<usize> {
        let (mut pieces, mut places) = (Vec::new(), vec![0; spelling.len()]);
        for (start, _) in spelling.char_indices() {
            for end in (start + 1..=spelling.len()).filter(|&end| spelling.is_char_boundary(end)) {
                let count = self.positions(&spelling[start..end]).len();
                if count > 0 {
                    places[start..end].iter_mut().for_each(|total| *total += count);
                    pieces.push(start..end);
                }
            }
        }
        let letters = (0..spelling.len()).filter(|&at| spelling.as_bytes()[at] != b' ');
        let rarest = letters.min_by_key(|&at| places[at]).unwrap_or_default();
        let mut starts = Vec::new();
        for piece in pieces.into_iter().filter(|piece| piece.contains(&rarest)) {
            let before = &spelling[..piece.start];
            starts.extend(self.positions(&spelling[piece]).filter_map(|position| self.back(position, before)));
        }
        starts
    }

    /// Where the words that lead up to `position` start, if they spell `before`.
    fn back(&self, mut position: usize, mut before: &str) -> Option<usize> {
        while !before.is_empty() {
            position = position.checked_sub(1)?;
            before = before.trim_end_matches(' ').strip_suffix(self.term(position)?)?;
        }
        Some(position)
    }

    /// Where the words from `start` stop agreeing with `spelling`, and whether they have spelt it all.
    fn follow(&self, start: usize, spelling: &str) -> (usize, bool) {
        let (mut rest, mut position) = (spelling, start);
        while let Some(term) = self.term(position).filter(|_| !rest.is_empty()) {
            let is_spaced = position > start && self.term(position - 1).is_some_and(|last| digits_meet(last, term));
            let unspaced = if is_spaced { rest.strip_prefix(' ') } else { Some(rest) };
            let Some(after) = unspaced.and_then(|rest| rest.strip_prefix(term)) else { break };
            (rest, position) = (after, position + 1);
        }
        (position, rest.is_empty())
    }

    /// The text's terms that start with a prefix.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.vocabulary().filter(move |term| term.starts_with(prefix))
    }

    /// The text's terms that start or end like `term`: the only ones that can be a slip away from it.
    pub fn lookalikes(&self, term: &str) -> impl Iterator<Item = &str> + use<'_> {
        let by_affix = self.by_affix.get_or_init(|| {
            let mut buckets: FxHashMap<Affix, Vec<u32>> = FxHashMap::default();
            for (number, term) in self.terms.iter().enumerate() {
                affixes(term).into_iter().for_each(|affix| buckets.entry(affix).or_default().push(number as u32));
            }
            buckets
        });
        let numbers = affixes(term).into_iter().filter_map(|affix| by_affix.get(&affix)).flatten();
        numbers.map(|&number| &*self.terms[number as usize])
    }
}

/// A counting sort of word positions by term.
fn group_by_term(words: &[Word], term_count: usize) -> (Vec<u32>, Vec<u32>) {
    let mut first_position = vec![0u32; term_count + 1];
    words.iter().for_each(|word| first_position[word.term as usize + 1] += 1);
    (1..=term_count).for_each(|term| first_position[term] += first_position[term - 1]);
    let mut next = first_position.clone();
    let mut positions = vec![0; words.len()];
    for (position, word) in words.iter().enumerate() {
        let slot = &mut next[word.term as usize];
        positions[*slot as usize] = position as u32;
        *slot += 1;
    }
    (positions, first_position)
}

/// The text with only what matters to a match: two texts with one spelling are found at the same places.
pub fn spelling(text: &str) -> String {
    spell(&terms(text))
}

/// Terms run together, but for a space between two numbers: "1 5" is not "15".
fn spell(terms: &[String]) -> String {
    terms.iter().fold(String::new(), |mut spelling, term| {
        if digits_meet(&spelling, term) {
            spelling.push(' ');
        }
        spelling + term
    })
}

fn digits_meet(left: &str, right: &str) -> bool {
    left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric)
}

fn affixes(term: &str) -> [Affix; 2] {
    let (mut forwards, mut backwards) = (term.chars(), term.chars().rev());
    [
        Affix::Start(std::array::from_fn(|_| forwards.next().unwrap_or_default())),
        Affix::End(std::array::from_fn(|_| backwards.next().unwrap_or_default())),
    ]
}
