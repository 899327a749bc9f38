//! Plural forms divided by `|`, as in vue-i18n, Symfony and Laravel.

use super::choices::has_plural_forms;
use super::message::{ChoiceKind, Message};
use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings};

/// Letters that two forms of one word share.
const STEM_LETTERS: usize = 3;
/// Bytes of a string beyond which it is no plural, which bounds the comparison of its words.
const MAX_BYTES: usize = 2000;
const SEPARATORS: [char; 6] = [',', ';', '/', '，', '、', '،'];

/// The forms of a text. A table's row, "yes|no" and "Home | Acme" have none: their parts are not alike.
pub(super) fn forms(text: &str, is_expected: bool) -> Vec<Span> {
    if !text.contains('|') || text.contains('\n') || text.len() > MAX_BYTES {
        return Vec::new();
    }
    let parts: Vec<&str> = text.split('|').collect();
    let stems = |part: &str| -> Vec<String> {
        let words = part.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= STEM_LETTERS);
        words.map(|word| word.to_lowercase().chars().take(STEM_LETTERS).collect()).collect()
    };
    let (singular, plural) = (stems(parts[parts.len() - 2]), stems(parts[parts.len() - 1]));
    let shared = plural.iter().filter(|stem| singular.contains(stem)).count();
    let counts = ["{n}", "{count}", "%count%", ":count"].iter().any(|count| parts[parts.len() - 1].contains(count));
    let is_plural = is_expected || counts || shared > 0 && 2 * shared >= singular.len().max(plural.len());
    let spans = parts.iter().map(|part| Span::within(text, part));
    if is_plural && parts.iter().all(|part| !part.trim().is_empty()) { spans.collect() } else { Vec::new() }
}

/// Reports a translation that has one form where the source has several.
pub(super) fn check(source: &Message, target: &Message, tag: &str, findings: &mut Findings) {
    let Some(last) = source.forms.last().filter(|_| !target.text.contains('|')) else { return };
    let in_last = source.placeholders.iter().filter(|(span, _)| last.contains(*span)).count();
    let separators = |text: &str| text.matches(SEPARATORS).count();
    let is_run_together = target.text.contains('｜')
        || in_last > 0 && target.placeholders.len() > in_last && source.placeholders.len() > in_last
        || separators(target.text) + 1 >= separators(last.of(source.text)) + source.forms.len().max(3);
    // "Files: {n}" is right for any count.
    let counts_word =
        |(span, _): &(Span, String)| target.text[span.end..].trim_start().starts_with(char::is_alphabetic);
    if is_run_together {
        findings.fail(FailureCode::HardPlaceholderChanged, "the plural forms are no longer divided by |");
    } else if has_plural_forms(ChoiceKind::Plural, tag) && (in_last == 0 || target.placeholders.iter().any(counts_word))
    {
        let message = "one form stands for all the plural forms that the source divides by |";
        findings.fail(FailureCode::SoftStyleMismatch, message);
    }
}
