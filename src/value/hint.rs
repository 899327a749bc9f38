//! Words that suggest a value without stating one. They can excuse a value in a translation, but never accuse one.

use super::lexicon::{Role, Term};
use super::trie::Class;
use super::{Decimal, Locale};
use crate::base::Span;

/// A shorter word at the start of another is there by chance.
const MIN_PREFIX_LETTERS: usize = 3;
/// Cyrillic texts write the numerals with letters that look the same.
const ROMAN_DIGITS: [(char, i64); 6] = [('I', 1), ('V', 5), ('X', 10), ('L', 50), ('І', 1), ('Х', 10)];

/// What a word suggests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Hint {
    Number(Decimal),
    Month(u8),
    Weekday(u8),
}

/// The hints of a text: "both", "XIX", the start of "dreijährig" or "Freitagabend", a month that may be another word.
pub(crate) fn hints(text: &str, locale: &Locale) -> Vec<Hint> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let class = Class::of(first);
        let span = Span::new(at, class.run_end(text, at + first.len_utf8()));
        at = span.end;
        if class == Class::Other {
            continue;
        }
        let (lexicon, word) = (locale.lexicon(), span.of(text));
        found.extend(roman_numeral(word).map(|number| Hint::Number(number.into())));
        let clitics = lexicon.clitics.iter().filter(|clitic| word.starts_with(**clitic)).map(|clitic| clitic.len());
        for start in std::iter::once(0).chain(clitics).map(|skipped| span.start + skipped) {
            // Only the longest opening counts: "septembre" does not suggest seven.
            let mut opening = None;
            lexicon.prefixes(text, start, |term| {
                if term.end >= span.end {
                    found.extend(suggested(term, true));
                    opening = None;
                } else if !locale.is_english() && text[start..term.end].chars().count() >= MIN_PREFIX_LETTERS {
                    opening = Some(term);
                }
            });
            found.extend(opening.into_iter().flat_map(|term| suggested(term, false)));
        }
    }
    found
}

fn suggested(term: Term, is_whole: bool) -> impl Iterator<Item = Hint> {
    term.meanings().filter_map(move |meaning| match meaning.role {
        Role::Cardinal | Role::Ordinal | Role::Hint | Role::Multiple | Role::Fraction => {
            Some(Hint::Number(i64::from(meaning.number).into()))
        }
        Role::Scale => Some(Hint::Number(Decimal::new(1, meaning.number))),
        Role::Month => Some(Hint::Month(meaning.number as u8)),
        Role::WeakMonth if is_whole => Some(Hint::Month(meaning.number as u8)),
        Role::Weekday => Some(Hint::Weekday(meaning.number as u8)),
        Role::WeakWeekday if is_whole => Some(Hint::Weekday(meaning.number as u8)),
        _ => None,
    })
}

/// "XIX", and the French "XIXe".
fn roman_numeral(word: &str) -> Option<i64> {
    let (mut total, mut highest) = (0, 0);
    for letter in word.strip_suffix('e').unwrap_or(word).chars().rev() {
        let value = ROMAN_DIGITS.iter().find(|digit| digit.0 == letter)?.1;
        total += if value < highest { -value } else { value };
        highest = highest.max(value);
    }
    (total > 0).then_some(total)
}
