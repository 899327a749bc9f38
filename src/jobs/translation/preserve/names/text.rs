//! Links the names of one text to their renderings in the other.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::common::{is_common, is_mostly_a_name};
use super::places::{Place, Places};
use super::sound::{self, Fit};
use super::words::{Link, Standing, Word, is_title, words};
use crate::jobs::translation::{Pair, Side};
use crate::text::english::{is_auxiliary, is_stop_word};
use crate::text::{Script, is_unspaced};

/// A rendering is looked for this many words either side of the same relative place, which keeps the work linear.
const REACH: usize = 80;
/// A name this long may open a compound: "Brexitgegner".
const MIN_COMPOUND_BYTES: usize = 4;

crate::word_sets!("words.txt": SUBJECT_CUES);

/// One side of a pair, as words.
pub(super) struct Text<'a> {
    pub side: &'a Side<'a>,
    pub words: Vec<Word>,
    /// Any name would be written here by its sound. Chinese and Japanese have their own words for many.
    pub spells_names_out: bool,
    /// It is in Title Case and no sentence, so that a capital shows nothing.
    pub is_label: bool,
    is_source: bool,
    places: Places,
}

impl<'a> Text<'a> {
    fn new(side: &'a Side, is_source: bool) -> Self {
        let places = Places::new(side.text, side.language);
        let words = words(side, &places);
        let spells_names_out = words.iter().all(Word::has_sounds) && !side.text.contains(is_unspaced);
        let is_label = is_title(&words, 1) && !side.text.trim_end().ends_with(['.', '!', '?']);
        Self { side, words, spells_names_out, is_label, is_source, places }
    }

    /// The two sides of a pair, each linked to the other.
    pub fn linked(pair: &'a Pair) -> (Self, Self) {
        let (mut source, mut target) = (Self::new(&pair.source, true), Self::new(&pair.target, false));
        source.link_places(&target);
        target.link_places(&source);
        source.link_equal_words(&target);
        target.link_equal_words(&source);
        source.link_by_sound(&mut target);
        target.link_by_sound(&mut source);
        (source, target)
    }

    /// Whether a place in a source that is not English must be in the English translation, where its name is certain.
    pub fn is_surely_place(&self, index: usize, other: &Self) -> bool {
        // With no telling capital it may be an everyday word: "Haga clic".
        let is_marked =
            self.words[index].standing >= Standing::Marked || matches!(self.side.language, "de" | "zh" | "ja");
        self.is_source && other.side.language == "en" && is_marked
    }

    /// Whether it names a place that the other text does not.
    pub fn has_new_place(&self, other: &Self) -> bool {
        let is_new = |place: &Place| place.firm && !place.ids.iter().any(|id| other.places.suggested.contains(id));
        self.places.found.iter().take(REACH).any(is_new)
    }

    /// Whether a place only qualifies something, and may go unsaid: "US President", "Paris, France".
    pub fn is_qualifier(&self, index: usize) -> bool {
        let last = index + self.words[index + 1..].iter().take_while(|word| word.is_place && word.joined).count();
        let is_noun = |next: &Word| next.joined && !is_stop_word(&next.folded) && !Self::is_verb(next);
        let follows_place = index > 0
            && self.words[index - 1].is_place
            && self.side.text[self.words[index - 1].span.end..self.words[index].span.start] == *", "
            && !self.words.get(last + 1).is_some_and(|next| matches!(next.folded.as_str(), "and" | "or"));
        self.side.language == "en" && (follows_place || self.words.get(last + 1).is_some_and(is_noun))
    }

    fn is_verb(word: &Word) -> bool {
        is_auxiliary(&word.folded) || word.folded.ends_with("ed") || SUBJECT_CUES.contains(&word.folded)
    }

    /// Whether the everyday English word before this one is kept as it is, which shows that the phrase is not translated.
    pub fn ends_untranslated_phrase(&self, index: usize, other: &Self) -> bool {
        let Some(before) = self.neighbour(index, -1).map(|at| &self.words[at]) else { return false };
        let is_kept = matches!(before.link, Link::Word(at) if other.words[at].folded == before.folded);
        self.is_source && is_kept && before.standing == Standing::Marked && is_common(&before.folded)
    }

    /// Whether a lone English word stands as a name that must be kept. A call ("Come on, Thom!") may be dropped, and
    /// a sentence's first word may be a cry or a misprint unless a verb follows.
    pub fn is_used_as_name(&self, index: usize) -> bool {
        let (word, next) = (&self.words[index], self.words.get(index + 1));
        let (before, after) = (self.side.text[..word.span.start].trim_end(), &self.side.text[word.span.end..]);
        if !word.opens_sentence {
            return !(before.ends_with(',') && after.starts_with(['.', '!', '?']));
        }
        after.starts_with(['\'', '’'])
            || next.is_some_and(|next| next.joined && Self::is_verb(next))
            || is_mostly_a_name(&word.folded)
    }

    fn link_places(&mut self, other: &Self) {
        for place in &self.places.found {
            let first = self.words.partition_point(|word| word.span.end <= place.span.start);
            let last = self.words.partition_point(|word| word.span.start < place.span.end);
            let is_kept = place.ids.iter().any(|id| other.places.suggested.contains(id));
            for word in &mut self.words[first..last] {
                word.is_place |= place.firm;
                word.link = if is_kept { Link::Place } else { word.link };
                word.standing = match (place.firm, self.side.language) {
                    (true, "en") => Standing::Name,
                    // An adjective such as "German" has too many renderings to list.
                    (false, _) if place.is_adjective => Standing::Marked.min(word.standing),
                    _ => word.standing,
                };
            }
        }
    }

    fn link_equal_words(&mut self, other: &Self) {
        let indexes: FxHashMap<&str, usize> =
            other.words.iter().enumerate().rev().map(|(index, word)| (word.folded.as_str(), index)).collect();
        for word in &mut self.words {
            word.link = indexes.get(word.folded.as_str()).map_or(word.link, |&index| Link::Word(index));
        }
    }

    /// The words of `other` that are near the same relative place as a word of this text.
    pub fn near(&self, index: usize, other: &Self) -> Range<usize> {
        let middle = self.counterpart(index, other);
        middle.saturating_sub(REACH)..(middle + REACH).min(other.words.len())
    }

    /// The index at the same relative place in `other`.
    pub fn counterpart(&self, index: usize, other: &Self) -> usize {
        (index as u64 * other.words.len() as u64 / self.words.len() as u64) as usize
    }

    fn link_by_sound(&mut self, other: &mut Self) {
        for index in 0..self.words.len() {
            let word = &self.words[index];
            let least = if word.fit() == Fit::Start { Standing::Unmarked } else { Standing::Marked };
            if !word.is_loose() || word.standing < least {
                continue;
            }
            let distances = self.near(index, other).filter_map(|at| Some((likeness(word, &other.words[at])?, at)));
            if let Some((_, at)) = distances.min() {
                self.words[index].link = Link::Word(at);
                if other.words[at].is_loose() {
                    other.words[at].link = Link::Word(index);
                }
            }
        }
    }

    /// The runs of words that are marked as names and stand together: "Jaguar Land Rover".
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let is_marked = |word: &Word| word.standing >= Standing::Marked || word.is_place;
        let chunks = self.words.chunk_by(move |word, next| is_marked(word) && is_marked(next) && next.joined);
        let runs = chunks.scan(0, |end, chunk| Some(std::mem::replace(end, *end + chunk.len())..*end));
        runs.filter(move |run| is_marked(&self.words[run.start]))
    }

    /// The word of `other` that has taken this one's place beside a kept part of the same name.
    pub fn stand_in(&self, index: usize, other: &Self) -> Option<usize> {
        [-1, 1].into_iter().find_map(|step| {
            let Link::Word(kept) = self.words[self.neighbour(index, step)?].link else { return None };
            let at = other.neighbour(kept, -step)?;
            (other.words[at].is_loose() && other.words[kept].standing > Standing::Plain).then_some(at)
        })
    }

    /// The word before or after, if it is joined to this one and may be part of a name.
    fn neighbour(&self, index: usize, step: isize) -> Option<usize> {
        let at = index.checked_add_signed(step).filter(|&at| at < self.words.len())?;
        (self.words[at.max(index)].joined && self.words[at].standing > Standing::Plain).then_some(at)
    }
}

/// How far apart two words are, if one can be a rendering of the other.
fn likeness(word: &Word, other: &Word) -> Option<u32> {
    let (short, long) = if word.folded.len() <= other.folded.len() { (word, other) } else { (other, word) };
    let stem = short.folded.strip_suffix(['a', 'e', 'o', 'y']).unwrap_or(&short.folded);
    let stem = if stem.len() < MIN_COMPOUND_BYTES { &short.folded } else { stem };
    if short.standing > Standing::Plain && stem.len() >= MIN_COMPOUND_BYTES && long.folded.contains(stem) {
        return Some(0);
    }
    // Endings and prefixes belong to the word in the other script, or else to the longer word.
    let (name, rendering) = match (word.script, other.script) {
        (left, right) if left == right => (short, long),
        (Some(Script::Latin), _) => (word, other),
        _ if word.fit() == Fit::Start && other.fit() != Fit::Start => (word, other),
        _ => (other, word),
    };
    let (sounds, fit) = (name.sounds(), rendering.fit());
    let length = sounds.len() as u32;
    let allowed = match fit {
        _ if length < 2 || (fit != Fit::Anywhere && sounds.len() > 2 * rendering.sounds().len() + 2) => return None,
        _ if other.standing == Standing::Plain && word.standing < Standing::Name => length / 3,
        _ if other.standing == Standing::Plain => length * 2 / 3,
        Fit::Anywhere => length * 3 / 2,
        Fit::Start if name.script == rendering.script => length + 2,
        _ => length * 3 / 2 + 2,
    };
    sound::distance(sounds, rendering.sounds(), fit, allowed)
}
