//! The hard checks of what a translation must keep: numbers, dates, currencies and names.
//!
//! A hard failure discards a candidate, so each check fails only on firm evidence and notes the rest as limited.

mod bounds;
mod facts;
mod money;
mod names;
mod rates;
mod values;

#[cfg(test)]
mod tests;

use super::failure::{FailureCode, Findings};
use super::pair::{Pair, Side};
use crate::base::Span;
use crate::text::{opposed_notation, quote};
use crate::value::{self, Currency, Locale, Mention};

/// One side with its values read.
struct Reading<'a> {
    text: &'a str,
    language: &'a str,
    locale: Locale,
    mentions: Vec<Mention>,
    currencies: Vec<(Span, Currency)>,
}

impl<'a> Reading<'a> {
    fn new(side: Side<'a>) -> Self {
        let (text, locale) = (side.text, Locale::parse(side.tag).unwrap_or_else(Locale::neutral));
        let (mentions, currencies) = (value::read(text, &locale), value::currencies(text, &locale));
        Self { text, language: side.language(), locale, mentions, currencies }
    }

    fn quote(&self, span: Span) -> String {
        quote(span.of(self.text))
    }
}

/// Reports that words of the source have become other words.
fn changed(
    findings: &mut Findings,
    code: FailureCode,
    (source, before): (&Reading, Span),
    (target, after): (&Reading, Span),
) {
    findings
        .fail(code, format!("{} became {}", source.quote(before), target.quote(after)))
        .in_source(before)
        .in_target(after);
}

/// Checks that the values and names of the source are in the translation, unchanged.
pub(crate) fn check(pair: Pair, findings: &mut Findings) {
    let (source, target) = (Reading::new(pair.source), Reading::new(pair.target));
    for side in [&source, &target].into_iter().filter(|side| !side.locale.has_words()) {
        let language = if side.language.is_empty() { "an unknown language" } else { side.language };
        findings.limit(format!("numbers: only digits and symbols are read in {language}"));
    }
    values::check(&source, &target, findings);
    if let Some((before, after)) = opposed_notation(source.text, target.text) {
        let is_unit = before.ends_with(char::is_alphabetic);
        let code = if is_unit { FailureCode::HardNumberChanged } else { FailureCode::HardEntityMissing };
        changed(
            findings,
            code,
            (&source, Span::within(source.text, before)),
            (&target, Span::within(target.text, after)),
        );
    }
    names::check(&source, &target, findings);
}
