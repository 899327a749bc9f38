//! Strings that say how to write a date, such as `%B %d, %Y` or `MMM d, yyyy`. A translation rearranges them.

use super::message::Message;
use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings};

/// What a date must go on showing, and the strftime conversions that show it.
const FIELDS: [(&str, &str); 5] =
    [("year", "YyGgDFxcv"), ("month", "mBbhDFxcv"), ("day", "dejDFxcv"), ("hour", "HIklRTrXc"), ("minute", "MRTrXc")];
const OTHER_CONVERSIONS: &str = "%AaCLNnPpStUuVWwZz";
/// Conversions that printf has no use for, and so give a pattern away.
const TELLING: &str = "YyBbHMAklRTDI";

/// The strftime conversions of a text, with their spans; none if it has a `%` that is something else.
pub(super) fn conversions(text: &str) -> Option<Vec<(Span, char)>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find('%').map(|skipped| at + skipped) {
        let rest = text[start + 1..].trim_start_matches(['-', '_', '0', '^', '#', ':', 'E', 'O']);
        let letter = rest.chars().next()?;
        at = text.len() - rest.len() + letter.len_utf8();
        // `%ld` and `%Id` are printf, and `%Total` is a name.
        let runs_on = text[at..].starts_with(|c: char| c.is_ascii_lowercase()) && !matches!(letter, 'H' | 'M' | 'S');
        let is_known = OTHER_CONVERSIONS.contains(letter) || FIELDS.iter().any(|field| field.1.contains(letter));
        if runs_on || !is_known {
            return None;
        }
        found.push((Span::new(start, at), letter));
    }
    Some(found)
}

/// Whether the source is a strftime pattern. One as bare as `%x` or `%d/%m` is known only by what it became.
pub(super) fn is_strftime(source: &str, target: &str) -> bool {
    let letters =
        |text| conversions(text).unwrap_or_default().into_iter().map(|(_, letter)| letter).collect::<String>();
    let (before, after) = (letters(source), letters(target));
    before.contains(|c| TELLING.contains(c))
        || is_bare(source) && (after.contains(|c| TELLING.contains(c)) || before.contains('m') && before.len() > 1)
}

/// Whether a text is strftime conversions and no words.
pub(super) fn is_bare(text: &str) -> bool {
    conversions(text).is_some_and(|found| !found.is_empty() && found.len() == text.matches(char::is_alphabetic).count())
}

/// Whether the text is all Unicode date fields: each word is one letter repeated.
pub(super) fn is_unicode_pattern(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_field = |word: &str| {
        word.starts_with(|c| "yYMLdDEHhmsaA".contains(c)) && word.trim_start_matches(&word[..1]).is_empty()
    };
    words().all(is_field) && words().any(|word| word.len() > 1) && !text.contains(char::is_numeric)
}

/// Reports the fields that the translation no longer shows.
pub(super) fn check(source: &Message, target: &Message, findings: &mut Findings) {
    let shows = |text, letters: &str| Some(conversions(text)?.iter().any(|&(_, letter)| letters.contains(letter)));
    for (field, letters) in FIELDS {
        if shows(source.text, letters) == Some(true) && shows(target.text, letters) == Some(false) {
            findings.fail(FailureCode::HardPlaceholderChanged, format!("the date pattern no longer shows the {field}"));
        }
    }
    if conversions(target.text).is_none() && !target.text.contains("%H") && !target.text.contains("%Y") {
        findings.fail(FailureCode::HardPlaceholderChanged, "the date pattern has a % that strftime does not know");
    }
}
