//! Whether a text asserts the value that it has for a field. The guard reads the text here, as elsewhere the evidence.

use std::ops::Range;

use super::Column;
use crate::field::Claimed;
use crate::guard::{self, Objection, Qualifier};
use crate::jobs::facts::FactCode;
use crate::jobs::facts::check::Check;
use crate::value::Locale;

impl Check<'_> {
    /// Why the terms do not plainly state the column's value, if they do not.
    pub(super) fn objection(&self, terms: Range<usize>, column: &Column) -> Option<Objection> {
        let field = Claimed::new(&column.key, column.field.value, Locale::default());
        let text = format!("{} {}", column.key.words.join(" "), self.sentence.written(terms.clone()));
        // A plan, a remark or "instead of" still gives that value.
        let stands = |objection: &Objection| {
            let is_replaced =
                objection.qualifier == Qualifier::Negated && matches!(objection.cue.as_str(), "instead" | "rather");
            !is_replaced
                && !matches!(objection.qualifier, Qualifier::Planned | Qualifier::Ordered | Qualifier::Remarked)
        };
        let claim = guard::Claim { field: Some(&field), stands: &stands, ..guard::Claim::new(&text) };
        guard::objection_in(&self.sentence.plain(), self.sentence.span(terms), &claim)
    }

    /// Enters the outcome of terms that the guard objects to, and says whether it did.
    ///
    /// `is_true` says that their words alone agree with the column.
    pub(super) fn settle_objection(&mut self, terms: Range<usize>, column: &Column, is_true: bool) -> bool {
        let Some(objection) = self.objection(terms.clone(), column) else { return false };
        let code = match objection.qualifier {
            Qualifier::Lookalike => Some(FactCode::ValueMismatch),
            Qualifier::Rate if column.key.own.has_any("hour day week month quarter year") => {
                Some(FactCode::ValueMismatch)
            }
            Qualifier::Disowned if is_true => Some(FactCode::FalseStatement),
            _ => None,
        };
        let field = column.field;
        match code {
            Some(code) => self.assert(
                terms,
                false,
                code,
                &field.path,
                field.value.clone(),
                format!("{} is {}", field.path, field.value),
            ),
            None => self.leave(terms, "The text does not plainly state this value."),
        }
        true
    }
}
