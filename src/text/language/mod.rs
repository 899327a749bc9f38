//! Tells a text's language from its script, frequent words, endings and letters.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Script, WordSet};

const CLUES: &str = include_str!("clues.txt");
/// Only this many words are read, so the cost does not grow with the text.
const SAMPLE_WORDS: usize = 200;
const SAMPLE_BYTES: usize = 8192;
const WORD_WEIGHT: u32 = 2;
const LETTER_WEIGHT: u32 = 2;
/// More than one clue: "Rio de Janeiro" and "café" occur in English.
const MIN_FOREIGN_SCORE: u32 = 3;
const MAX_ENDING_LETTERS: usize = 6;
/// A word must have this many letters before its ending.
const MIN_STEM_LETTERS: usize = 2;
/// A character of an unspaced script says about as much as this many letters.
const IDEOGRAPH_WEIGHT: usize = 3;

const MAX_ACRONYM_LETTERS: usize = 3;
/// The bits of the first two lines of clues.
const ENGLISH: u64 = 1;
const GERMAN: u64 = 2;
static NAME_PARTICLES: WordSet = WordSet::new("al da das de del della di do dos du el la las le los van von y");

/// The ISO 639-1 code of the language of `text`; none if it shows too little.
pub fn detect(text: &str) -> Option<&'static str> {
    let sample = sample(text);
    let script = main_script(sample)?;
    let mut scores = clues().scores(sample);
    if script != Script::Latin {
        scores.retain(|(language, _)| script.languages().any(|own| own == *language));
    }
    match scores.into_iter().rev().max_by_key(|&(_, score)| score) {
        Some((best, _)) if script != Script::Latin => Some(best),
        Some((best, score)) => (score >= if best == "en" { WORD_WEIGHT } else { MIN_FOREIGN_SCORE }).then_some(best),
        None => script.languages().next(),
    }
}

/// Whether `text` can be taken for English: true unless it shows another language or script.
pub fn is_english(text: &str) -> bool {
    main_script(sample(text)).is_some() && detect(text).is_none_or(|language| language == "en")
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE_BYTES)]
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

/// Whether the word is capitalised as a name is, or is a particle inside a name.
fn is_in_name(words: &[&str], index: usize) -> bool {
    let is_capitalised = |at: usize| words.get(at).is_some_and(|word| word.starts_with(char::is_uppercase));
    let is_part = |at: usize| is_capitalised(at) || words.get(at).is_some_and(|word| NAME_PARTICLES.contains(word));
    let is_shouted = words[index].len() > 1 && !words[index].contains(char::is_lowercase);
    match index {
        0 => is_capitalised(0) && is_capitalised(1) && !is_shouted,
        _ if is_capitalised(index) => !is_shouted || words[index].len() <= MAX_ACRONYM_LETTERS,
        _ => is_part(index) && is_part(index - 1) && is_part(index + 1),
    }
}

/// Each clue with the languages that it points to, as bits.
#[derive(Default)]
struct Clues {
    languages: Vec<&'static str>,
    words: FxHashMap<&'static str, u64>,
    endings: FxHashMap<&'static str, u64>,
    letters: FxHashMap<&'static str, u64>,
}

fn clues() -> &'static Clues {
    static LOADED: OnceLock<Clues> = OnceLock::new();
    LOADED.get_or_init(|| {
        let mut clues = Clues::default();
        for (language, line) in
            CLUES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
        {
            clues.add(language, line);
        }
        clues
    })
}

impl Clues {
    fn add(&mut self, language: &'static str, line: &'static str) {
        let bit = 1 << self.languages.len();
        self.languages.push(language);
        for clue in line.split(' ') {
            match (clue.strip_prefix('-'), clue.strip_prefix('+')) {
                (Some(ending), _) => *self.endings.entry(ending).or_default() |= bit,
                (_, Some(letters)) => {
                    letters.matches(|_| true).for_each(|letter| *self.letters.entry(letter).or_default() |= bit)
                }
                _ => *self.words.entry(clue).or_default() |= bit,
            }
        }
    }

    fn scores(&self, sample: &str) -> Vec<(&'static str, u32)> {
        let mut scores: Vec<_> = self.languages.iter().map(|&language| (language, 0)).collect();
        let mut credit = |mut languages: u64, weight: u32| {
            while languages != 0 {
                scores[languages.trailing_zeros() as usize].1 += weight;
                languages &= languages - 1;
            }
        };
        let words = sample.split(|c: char| !c.is_alphanumeric() && !matches!(c, '्' | '-'));
        let words: Vec<&str> = words.filter(|word| word.starts_with(char::is_alphabetic)).take(SAMPLE_WORDS).collect();
        for (index, word) in words.iter().enumerate() {
            let lower = word.to_lowercase();
            // Names keep their own language in any text, so they say little, unless they are German nouns.
            let is_name = is_in_name(&words, index);
            match self
                .words
                .get(word)
                .filter(|_| lower != *word)
                .or_else(|| self.words.get(lower.as_str()).filter(|_| !is_name))
            {
                Some(&languages) => credit(languages, WORD_WEIGHT),
                None if is_name => match self.words.get(lower.as_str()) {
                    Some(&languages) if index == 0 => credit(languages, 1),
                    Some(&languages) => credit(languages & ENGLISH, 1),
                    None => credit(self.by_ending(&lower) & GERMAN, 1),
                },
                None => credit(self.by_ending(&lower), 1),
            }
            if !is_name && !word.is_ascii() {
                let letters = lower.matches(|c: char| !c.is_ascii()).filter_map(|letter| self.letters.get(letter));
                credit(letters.copied().reduce(|all, next| all & next).unwrap_or(0), LETTER_WEIGHT);
            }
        }
        scores
    }

    fn by_ending(&self, word: &str) -> u64 {
        let starts = word.char_indices().rev().take(MAX_ENDING_LETTERS).filter(|&(start, _)| start >= MIN_STEM_LETTERS);
        starts.filter_map(|(start, _)| self.endings.get(&word[start..])).fold(0, |all, next| all | next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_texts_are_told_apart() {
        for (language, text) in [
            ("en", "The parcel was not delivered."),
            ("de", "Das Paket wurde nicht zugestellt."),
            ("de", "Wählen Sie die Ansicht."),
            ("fr", "Le colis n'a pas été livré."),
            ("es", "El paquete no fue entregado."),
            ("it", "Il pacco non è stato consegnato."),
            ("pt", "A encomenda não foi entregue."),
            ("nl", "Het pakket is niet bezorgd."),
            ("pl", "Paczka nie została dostarczona."),
            ("cs", "Balík nebyl doručen, protože je pryč."),
            ("tr", "Ödeme kabul edilmedi."),
            ("sv", "Paketet har inte levererats till dig."),
            ("id", "Paket itu tidak dikirim."),
            ("vi", "Gói hàng không được giao."),
            ("ru", "Посылка не была доставлена."),
            ("uk", "Посилку не було доставлено, і це все."),
            ("zh", "iPhone 包裹未送达。"),
            ("ja", "荷物は配達されなかった。"),
            ("ko", "소포가 배달되지 않았습니다."),
            ("ar", "لم يتم تسليم الطرد في الموعد."),
            ("fa", "بسته تحویل داده نشد."),
            ("hi", "पार्सल नहीं पहुँचा।"),
        ] {
            assert_eq!(detect(text), Some(language), "{text}");
            assert_eq!(is_english(text), language == "en", "{text}");
        }
    }

    #[test]
    fn foreign_names_and_bare_data_pass_for_english() {
        for text in [
            "Recep Tayyip Erdoğan visited São José dos Campos.",
            "Leonardo da Vinci, Rio de Janeiro, Los Angeles",
            "Wilk helped co-found Rage.",
            "Café opens Monday",
            "The office in 東京 has closed.",
            "Total: 3,450.00",
            "",
        ] {
            assert!(is_english(text), "{text}");
        }
    }

    #[test]
    fn an_unlisted_script_is_not_english() {
        assert!(!is_english("ጥቅሉ አልደረሰም") && detect("ጥቅሉ አልደረሰም").is_none());
    }
}
