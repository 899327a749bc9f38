//! Currencies by ISO 4217 code, symbol or name.

use super::lexicon::Role;
use super::{Locale, read};
use crate::base::Span;

/// A currency, or the several that a symbol or name may stand for: "$" is any dollar or peso.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Currency(
    /// ISO 4217 codes between spaces, the likeliest first.
    pub(super) &'static str,
);

/// Names that several currencies share, by which the word tables refer to them.
const FAMILIES: [(&str, &str); 9] = [
    ("dollar", "USD CAD AUD NZD SGD HKD TWD"),
    ("cent", "USD CAD AUD NZD SGD EUR"),
    ("pound", "GBP EGP"),
    ("rupee", "INR PKR LKR NPR"),
    ("krona", "SEK NOK DKK ISK CZK"),
    ("rouble", "RUB BYN"),
    ("franc", "CHF XOF XAF"),
    ("peso", "MXN ARS CLP COP PHP UYU"),
    ("riyal", "SAR QAR IRR OMR"),
];

impl Currency {
    /// The currency that a word table gives as codes or as a family.
    pub(super) fn listed(argument: &'static str) -> Self {
        Self(FAMILIES.iter().find(|family| family.0 == argument).map_or(argument, |family| family.1))
    }

    /// The likeliest ISO 4217 code.
    pub fn code(self) -> &'static str {
        self.codes().next().unwrap_or_default()
    }

    /// Whether the two may be the same currency.
    pub fn matches(self, other: Self) -> bool {
        self == other || self.codes().any(|code| other.codes().any(|candidate| candidate == code))
    }

    fn codes(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }
}

/// The currency that the whole of `text` names: "EUR", "eur", "€", "euros".
pub fn currency(text: &str) -> Option<Currency> {
    let (lexicon, text) = (Locale::default().lexicon(), text.trim().to_ascii_uppercase());
    let meaning = lexicon.meaning(&text, Role::Sign).or_else(|| lexicon.meaning(&text, Role::Money))?;
    Some(Currency::listed(meaning.text))
}

/// Every currency code, symbol or name in `text`, with or without an amount.
pub fn currencies(text: &str, locale: &Locale) -> Vec<(Span, Currency)> {
    let terms = read::terms(text, locale, &[Role::Sign, Role::Money]);
    terms.into_iter().map(|(span, meaning)| (span, Currency::listed(meaning.text))).collect()
}
