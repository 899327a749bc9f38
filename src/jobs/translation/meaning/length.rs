//! How long a translation is against what its languages lead one to expect.

use crate::base::unicode::is_combining_mark;
use crate::jobs::translation::primary_language;
use crate::text::Script;

/// Letters that a language takes for each English one. Those that NTREX-128 or DEMETR has are measured on it; the
/// rest are estimates from related languages.
const EXPANSION: [(&str, f64); 7] = [
    ("de fr", 1.22),
    ("es it nl ru pl pt ro ca", 1.14),
    ("uk bg el hu fi", 1.1),
    ("en hi sv da no nb tr zh ko", 1.0),
    ("ja", 1.05),
    ("cs sk fa ar", 0.94),
    ("he", 0.8),
];

/// The standard deviation of the log ratio for long texts, and the variance that shortness adds, times the letters.
const SPREAD: f64 = 0.12;
const SHORT_TEXT_VARIANCE: f64 = 1.2;
/// Added to the spread where scripts differ in density, or a language is not in the table.
const LOOSE_SPREAD: f64 = 0.06;

/// The size of a text in English letters.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Length {
    pub letters: f64,
    is_loose: bool,
}

impl Length {
    /// Measures a text.
    pub fn of(text: &str, tag: &str) -> Self {
        let language = primary_language(tag);
        let weight = |c: char| match Script::of(c) {
            Some(Script::Han) if language == "ja" => 2.5,
            Some(Script::Han) => 2.9,
            Some(Script::Hangul) => 2.3,
            Some(Script::Kana) => 1.7,
            _ => f64::from(c.is_alphanumeric() || is_combining_mark(c)),
        };
        let listed = EXPANSION.iter().find(|(languages, _)| languages.split(' ').any(|code| code == language));
        Self {
            letters: text.chars().map(weight).sum::<f64>() / listed.map_or(1.0, |(_, expansion)| *expansion),
            is_loose: listed.is_none() || matches!(language, "zh" | "ja" | "ko"),
        }
    }

    /// By how many standard deviations `target` is longer than a translation of this text would be.
    pub fn excess(self, target: Self) -> f64 {
        let (source_letters, target_letters) = (self.letters + 1.0, target.letters + 1.0);
        let spread = SPREAD + if self.is_loose || target.is_loose { LOOSE_SPREAD } else { 0.0 };
        let variance =
            spread * spread + SHORT_TEXT_VARIANCE / source_letters.min(target_letters).max(source_letters / 2.0);
        // The symmetric difference is close to the log ratio, and needs no function that varies by platform.
        (target_letters - source_letters) / (source_letters * target_letters * variance).sqrt()
    }
}
