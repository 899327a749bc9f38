//! The languages that a model declares.

use std::fmt;

use serde::Deserialize;

use crate::document::Document;
use crate::text::language;

const ANY: &str = "*";
/// The written forms of Norwegian, which models and tags name loosely.
const NORWEGIAN: [&str; 3] = ["no", "nb", "nn"];
/// A longer list is counted in a message, not spelt out.
const MAX_LISTED: usize = 6;

/// Languages without region or script, such as `pt`; `*` stands for all. The default is English.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Languages(pub Vec<String>);

impl Default for Languages {
    fn default() -> Self {
        Self(vec!["en".to_owned()])
    }
}

impl Languages {
    /// Whether this language is among them.
    pub fn include(&self, language: &str) -> bool {
        let is_norwegian = |code: &str| NORWEGIAN.contains(&code);
        self.0.iter().any(|own| own == ANY || own == language || is_norwegian(own) && is_norwegian(language))
    }

    /// Whether `text` is in one of them, or shows too little to say otherwise.
    pub fn cover(&self, text: &str) -> bool {
        self.admit(language::detect(text), || language::is_english(text))
    }

    /// The same for a document.
    pub fn cover_document(&self, document: &Document<'_>) -> bool {
        self.admit(document.language(), || document.is_english())
    }

    fn admit(&self, language: Option<&str>, could_be_english: impl Fn() -> bool) -> bool {
        language.map_or_else(|| could_be_english() || self.include(ANY), |language| self.include(language))
    }
}

/// As it follows "the model reads".
impl fmt::Display for Languages {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.len() {
            _ if *self == Self::default() => formatter.write_str("English only"),
            ..=MAX_LISTED => write!(formatter, "{} only", self.0.join(", ")),
            count => write!(formatter, "{count} other languages"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(codes: &str) -> Languages {
        Languages(codes.split(' ').map(str::to_owned).collect())
    }

    #[test]
    fn a_text_is_covered_by_its_own_language_or_by_all() {
        let (german, english) = ("Die Fähre ist nicht mit den Gästen gekommen.", "The ferry did not come with them.");
        let covered = |codes| [german, english, "42 kg", "ጥቅሉ አልደረሰም"].map(|text| of(codes).cover(text));
        assert_eq!(covered("en"), [false, true, true, false]);
        assert_eq!(covered("de fr"), [true, false, true, false]);
        assert_eq!(covered("*"), [true; 4]);
    }

    #[test]
    fn norwegian_goes_by_any_of_its_codes() {
        assert!(of("nb").include("no") && !of("nb").include("da"));
    }
}
