//! Tells a text's language: by its script, and within a script by whatlang's trigrams.
//!
//! The detector's best guess at a few words is often wrong. How far that guess is ahead of one named language is much
//! surer, so every decision here is such a duel.

mod dictionary;

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use whatlang::{Detector, Lang};

pub use dictionary::is_english_word;

use super::Script;

const TABLE: &str = include_str!("languages.txt");
/// Only this much is read, so the cost does not grow with the text.
const SAMPLE_BYTES: usize = 1024;
/// A character of an unspaced script says about as much as this many letters.
const IDEOGRAPH_WEIGHT: usize = 3;
/// Fewer letters than this fit too many languages by chance.
const MIN_LETTERS: usize = 12;
const MIN_LETTERS_FOR_RARER: usize = 160;
/// Shorter words are in every language's dictionary.
const MIN_WORD_LETTERS: usize = 3;
/// Text with this share of dictionary words is English. Below half of it, a small lead over English is enough.
const ENGLISH_SHARE: f64 = 0.8;
const FORM_WORDS: usize = 12;
const SMALL_LEAD: f64 = 0.4;
/// The lead over the other common languages below which the best is a toss-up.
const LEAST_LEAD: f64 = 0.05;

/// A language in one of its scripts.
struct Row {
    code: &'static str,
    /// None for a script that [`Script`] lacks.
    script: Option<Script>,
    known_as: Option<Lang>,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let scripts = Script::all().map(|script| (Some(script), format!("{script:?}"))).chain([(None, "Other".into())]);
    let mut rows = Vec::new();
    for (script, name) in scripts {
        let entries = lists(&name).flatten().map(|entry| entry.split_once('=').unwrap_or((entry, "")));
        rows.extend(entries.map(|(code, theirs)| Row { code, script, known_as: Lang::from_code(theirs) }));
    }
    rows
});

fn lists(name: &str) -> impl Iterator<Item = std::str::Split<'static, char>> {
    static LINES: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| TABLE.lines().filter_map(|line| line.split_once(": ")).collect());
    LINES.iter().filter(move |(heading, _)| *heading == name).map(|(_, list)| list.split(' '))
}

fn is_common(code: &str) -> bool {
    static COMMON: LazyLock<FxHashSet<&str>> = LazyLock::new(|| lists("common").flatten().collect());
    COMMON.contains(code)
}

/// The scripts that a language is written in; none if they are not known.
pub fn scripts_of(language: &str) -> Vec<Script> {
    ROWS.iter().filter(|row| row.code == language).filter_map(|row| row.script).collect()
}

/// The ISO 639-1 code of the language of `text`; none if it shows too little.
pub fn detect(text: &str) -> Option<&'static str> {
    let sample = Sample::new(text);
    let is_clear = |best: &&str| !is_common(best) || sample.best(is_common).is_some_and(|(_, lead)| lead >= LEAST_LEAD);
    if sample.script != Some(Script::Latin) {
        return sample.likeliest().filter(is_clear).or_else(|| Some(sample.script.and(sample.rows().next())?.code));
    }
    if sample.is_plainly_english() {
        return Some("en");
    }
    let english = || sample.is_telling().then(|| sample.likeliest())?.filter(|best| *best == "en");
    sample.foreign().or_else(english).filter(is_clear)
}

/// Whether `text` can be taken for English: true unless it shows another language or script.
pub fn is_english(text: &str) -> bool {
    let sample = Sample::new(text);
    sample.script == Some(Script::Latin) && sample.foreign().is_none()
}

/// The language that `text` is clearly in rather than in `expected`, if the two share a script.
pub fn rival(text: &str, expected: &str) -> Option<&'static str> {
    let sample = Sample::new(text);
    if expected == "en" && sample.is_plainly_english() {
        return None;
    }
    // There are so many rarer languages that a short text fits one of them by chance.
    let is_long = sample.letters.chars().count() >= MIN_LETTERS_FOR_RARER;
    let best = if is_long { sample.likeliest()? } else { sample.best(|code| is_common(code) || code == expected)?.0 };
    let are_alike = || lists("alike").any(|group| group.filter(|code| [best, expected].contains(code)).count() == 2);
    (best != expected && !are_alike() && sample.beats(best, expected)).then_some(best)
}

/// Whether `text` is more like the first of two languages than the second.
pub fn is_nearer(text: &str, first: &str, second: &str) -> bool {
    let sample = Sample::new(text);
    let best = sample.best(|code| code == first || code == second).map(|(code, _)| code);
    best.map_or_else(|| sample.rows().any(|row| row.code == first), |code| code == first)
}

/// The words of a text that are in its main script.
struct Sample {
    script: Option<Script>,
    letters: String,
}

impl Sample {
    fn new(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let script = main_script(text);
        let is_latin = script == Some(Script::Latin);
        let is_stray = |c| if is_latin { !char::is_alphanumeric(c) } else { Script::of(c) == Some(Script::Latin) };
        let words = text.split(|c: char| is_stray(c) || c.is_whitespace() || c.is_ascii() && !c.is_alphabetic());
        Self { script, letters: words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ") }
    }

    fn is_telling(&self) -> bool {
        self.letters.chars().filter(|&c| c != ' ').count() >= MIN_LETTERS
    }

    /// The languages of its script. Chinese characters with no kana or Hangul among them are Chinese.
    fn rows(&self) -> impl Iterator<Item = &'static Row> {
        let most = if self.script == Some(Script::Han) { 1 } else { usize::MAX };
        ROWS.iter().filter(|row| row.script == self.script).take(most)
    }

    /// The likeliest of some languages, and how far it is ahead of the rest, up to 1.
    fn best(&self, is_candidate: impl Fn(&str) -> bool) -> Option<(&'static str, f64)> {
        let rows = || self.rows().filter(|row| is_candidate(row.code));
        let guess = Detector::with_allowlist(rows().filter_map(|row| row.known_as).collect()).detect(&self.letters)?;
        Some((rows().find(|row| row.known_as == Some(guess.lang()))?.code, guess.confidence()))
    }

    fn beats(&self, winner: &str, loser: &str) -> bool {
        let known_as = |code: &str| self.rows().find(|row| row.code == code).and_then(|row| row.known_as);
        known_as(loser).is_some_and(|loser| Some(loser) != known_as(winner))
            && self.best(|code| code == winner || code == loser) == Some((winner, 1.0))
    }

    fn likeliest(&self) -> Option<&'static str> {
        let (best, _) = self.best(|_| true)?;
        let usual = if is_common(best) { None } else { self.best(is_common) };
        Some(usual.filter(|(usual, _)| !self.beats(best, usual)).map_or(best, |(usual, _)| usual))
    }

    /// The words that are not capitalised as names, which keep their own language in any text.
    fn prose(&self) -> Vec<&str> {
        let words: Vec<&str> = self.letters.split(' ').collect();
        let is_pronoun = |word: &str| lists("capitalised").flatten().any(|pronoun| pronoun == word);
        let is_name =
            |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && !is_pronoun(word);
        let is_prose = |at: &usize| !is_name(words[*at]) || *at == 0 && !words.get(1).is_some_and(|next| is_name(next));
        (0..words.len()).filter(is_prose).map(|at| words[at]).collect()
    }

    /// This is quick, and spares English that is full of French loans from the trigrams.
    fn is_plainly_english(&self) -> bool {
        matches!(english_share(self.prose()), (2.., ENGLISH_SHARE..))
    }

    /// The language of Latin text that is clearly not English, and not just by its names.
    fn foreign(&self) -> Option<&'static str> {
        let (count, share) = english_share(self.prose());
        // A form or a menu is nearly all capitalised, so there its labels must be heard too.
        let (all, share_of_all) = english_share(self.letters.split(' ').collect());
        // An opening word alone may be a name or a loan: "Café opens Monday".
        let is_foreign = |word: &&str| {
            word.len() >= MIN_WORD_LETTERS && !word.starts_with(char::is_uppercase) && !is_english_word(word)
        };
        let is_too_little = count <= 2 && !self.prose().iter().any(is_foreign);
        let is_english_form = all >= FORM_WORDS && count * 3 < all && share_of_all >= ENGLISH_SHARE / 2.0;
        if is_too_little || share >= ENGLISH_SHARE || is_english_form || !self.is_telling() {
            return None;
        }
        let best = self.likeliest().filter(|best| *best != "en")?;
        let lead = |sample: &Self| {
            sample.best(|code| code == "en" || code == best).filter(|won| won.0 == best).map(|won| won.1)
        };
        let needed = if count > 1 && share <= ENGLISH_SHARE / 2.0 { SMALL_LEAD } else { 1.0 };
        (lead(self)? >= needed && (needed < 1.0 || lead(&Self::new(&self.prose().join(" "))).is_some())).then_some(best)
    }
}

/// How many of the words are long enough to tell, and the share of those that are English.
fn english_share(mut words: Vec<&str>) -> (usize, f64) {
    words.retain(|word| word.len() >= MIN_WORD_LETTERS);
    let known = words.iter().filter(|word| word.is_ascii() && is_english_word(&word.to_ascii_lowercase())).count();
    (words.len(), known as f64 / words.len().max(1) as f64)
}

/// Latin for a text with no letters, and none for one in a script that is not known.
fn main_script(sample: &str) -> Option<Script> {
    if sample.is_ascii() {
        return Some(Script::Latin);
    }
    let (mut latin, mut unknown, mut counts) = (0, 0, [0; Script::COUNT]);
    for c in sample.chars().filter(|c| c.is_alphabetic()) {
        match Script::of(c) {
            Some(Script::Latin) => latin += 1,
            Some(script) => counts[script as usize] += if c >= 'ぁ' { IDEOGRAPH_WEIGHT } else { 1 },
            None if c < 'Ͱ' || matches!(c, 'ﬀ'..='ﬆ' | 'Ａ'..='ｚ') => latin += 1,
            None => unknown += 1,
        }
    }
    // Japanese is kana and Chinese characters together.
    let (kana, han) = (Script::Kana as usize, Script::Han as usize);
    if counts[kana] * 10 > counts[han] {
        counts[kana] += std::mem::take(&mut counts[han]);
    }
    // Names and terms in Latin letters are common in every script, and the reverse is rare.
    match counts.into_iter().zip(Script::all()).max_by_key(|&(count, _)| count) {
        Some((count, script)) if count * 2 > latin && count >= unknown => Some(script),
        _ => (unknown * 2 <= latin).then_some(Script::Latin),
    }
}
