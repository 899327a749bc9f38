//! The hard checks of what a translation must keep: numbers, dates, currencies and names.
//!
//! A hard failure discards a candidate, so each check fails only on firm evidence and notes the rest as limited.

mod facts;
mod money;
mod names;
mod qualifiers;
mod values;

use super::{FailureCode, Findings, Pair};
use crate::base::Span;
use crate::text::opposed_notation;

/// Checks that the values and names of the source are in the translation, unchanged.
pub(super) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    for side in [source, target].into_iter().filter(|side| !side.locale().has_words()) {
        let language = if side.language.is_empty() { "an unknown language" } else { side.language };
        findings.limit(format!("numbers: only digits and symbols are read in {language}"));
    }
    values::check(pair, findings);
    if let Some((before, after)) = opposed_notation(source.text, target.text) {
        let is_unit = before.ends_with(char::is_alphabetic);
        let code = if is_unit { FailureCode::HardNumberChanged } else { FailureCode::HardEntityMissing };
        findings.changed(code, pair, Span::within(source.text, before), Span::within(target.text, after));
    }
    names::check(pair, findings);
}
