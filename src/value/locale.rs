//! Which words, decimal mark and date order a text is read with.

use std::sync::OnceLock;

use super::lexicon::Lexicon;
use crate::base::language_files;

/// Symbols and codes that every language uses.
const COMMON: [&str; 2] = [include_str!("data/words/common.txt"), include_str!("data/cldr/common.txt")];
/// A line for each locale that differs from its language: tag, decimal mark, and `d`, `m` or `y` for what leads a date.
const CONVENTIONS: &str = include_str!("data/cldr/conventions.txt");

/// Languages whose countries disagree about the decimal mark, so that a tag with no region settles nothing.
const MIXED_DECIMAL_MARKS: [&str; 2] = ["es", "ar"];
const WRITES_COMPOUNDS: [&str; 3] = ["de", "nl", "it"];
const SAYS_UNITS_FIRST: [&str; 3] = ["de", "nl", "ar"];

/// English comes first. Each has two tables: the words that CLDR lacks, then CLDR's.
const LANGUAGES: [&str; 16] =
    ["en", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "ru", "uk", "zh", "ja", "ar", "fa", "hi"];
const ENGLISH: [&str; 2] = [include_str!("data/words/en.txt"), include_str!("data/cldr/en.txt")];

/// Which of day and month comes first in a date such as 3/4/25.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// How values are written somewhere. The default reads English words and keeps both readings of `1.250` and `3/4/25`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Locale {
    /// An index into `LANGUAGES`; past its end, only digits and symbols are read.
    language: usize,
    pub(super) prefers_comma: bool,
    mark_is_settled: bool,
    pub(super) date_order: Option<DateOrder>,
}

impl Locale {
    /// Digits and symbols alone, with every ambiguous reading: for text in an unknown language.
    pub fn neutral() -> Self {
        Self { language: LANGUAGES.len(), ..Self::default() }
    }

    /// The locale of a BCP 47 tag such as `de` or `en-GB`; none if the tag is malformed.
    pub fn parse(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let subtags: Vec<&str> = tag.split(['-', '_']).collect();
        let (language, rest) = subtags.split_first()?;
        let is_subtag =
            |subtag: &&str| (1..=8).contains(&subtag.len()) && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_language = (2..=3).contains(&language.len()) && language.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !is_language || !rest.iter().all(is_subtag) {
            return None;
        }
        let region = rest.iter().take_while(|subtag| subtag.len() > 1).find(|subtag| subtag.len() <= 3);
        let found =
            region.and_then(|region| conventions(&format!("{language}-{region}"))).or_else(|| conventions(language));
        let date_order = match found.map(|(_, leader)| leader) {
            _ if *language == "en" && region.is_none() => None,
            Some(b'd') => Some(DateOrder::DayFirst),
            Some(b'm') => Some(DateOrder::MonthFirst),
            _ => None,
        };
        Some(Self {
            language: LANGUAGES.iter().position(|known| known == language).unwrap_or(LANGUAGES.len()),
            prefers_comma: found.is_some_and(|(mark, _)| mark == b','),
            mark_is_settled: found.is_some() && (region.is_some() || !MIXED_DECIMAL_MARKS.contains(language)),
            date_order,
        })
    }

    /// The language whose words are read, or `und` if there is no table for it.
    pub fn language(&self) -> &'static str {
        LANGUAGES.get(self.language).unwrap_or(&"und")
    }

    /// Whether number words, months and currency names are read, and not only digits and symbols.
    pub fn has_words(&self) -> bool {
        self.language < LANGUAGES.len()
    }

    /// Whether its words are among the language files.
    pub fn needs_language_files(&self) -> bool {
        self.has_words() && !self.is_english()
    }

    pub(super) fn is_english(&self) -> bool {
        self.language == 0
    }

    /// The decimal mark, if the locale settles it.
    pub(super) fn decimal_mark(&self) -> Option<char> {
        self.mark_is_settled.then_some(if self.prefers_comma { ',' } else { '.' })
    }

    /// Whether a number after a month's name may be its day.
    pub(super) fn may_put_month_first(&self) -> bool {
        self.is_english() || !self.prefers_comma
    }

    /// Whether large numbers are written as one word.
    pub(super) fn writes_compounds(&self) -> bool {
        WRITES_COMPOUNDS.contains(&self.language())
    }

    /// Whether 21 is "one and twenty".
    pub(super) fn says_units_first(&self) -> bool {
        SAYS_UNITS_FIRST.contains(&self.language())
    }

    /// Its words, loaded on first use.
    pub(super) fn lexicon(&self) -> &'static Lexicon {
        static LEXICONS: [OnceLock<Lexicon>; LANGUAGES.len() + 1] = [const { OnceLock::new() }; LANGUAGES.len() + 1];
        LEXICONS[self.language].get_or_init(|| {
            let table = |folder| language_files::text(&format!("value/data/{folder}/{}.txt", self.language()));
            let [words, cldr] = match self.language() {
                "en" => ENGLISH,
                "und" => [""; 2],
                _ => ["words", "cldr"].map(table),
            };
            Lexicon::new(&[words, COMMON[0], cldr, COMMON[1]])
        })
    }
}

/// The decimal mark and the leading part of a date.
fn conventions(tag: &str) -> Option<(u8, u8)> {
    CONVENTIONS.lines().find_map(|line| match *line.strip_prefix(tag)?.as_bytes() {
        [b' ', mark, leader] => Some((mark, leader)),
        _ => None,
    })
}
