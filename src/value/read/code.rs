//! Digits that count nothing: identifiers, versions and phone numbers.

use std::ops::RangeInclusive;

use super::atoms::{Gap, Shape};
use super::{Reader, Step};
use crate::value::lexicon::Role;
use crate::value::{Decimal, Mention, Quantity, Unit, Value};

const PHONE_DIGITS: RangeInclusive<usize> = 9..=15;
/// With fewer digits than this, hyphens between digits matter: "10-2-1" is not "1-0-21".
const MIN_UNGROUPED_DIGITS: usize = 7;
/// A word this long after digits is a word of its own, as in "18jährig".
const MIN_WORD_LETTERS: usize = 4;

impl Reader<'_> {
    /// "+44 20 7946 0958", "(555) 010-4477", "020 7946 0958", "555.010.4477".
    pub(super) fn phone(&self, at: usize) -> Step<Mention> {
        let opener = self.mark(at).filter(|mark| matches!(mark, '+' | '('));
        let first = at + usize::from(opener.is_some());
        let is_grouped = || self.has_leading_zero(at) || self.link(at + 1).is_some();
        let may_open = if opener.is_some() { self.touches(first) } else { is_grouped() };
        if !self.is_digits(first) || !may_open {
            return None;
        }
        let (digits, widths, end) = self.phone_groups(first);
        let is_american = matches!(widths[..], [3, 3, 4] | [1, 3, 3, 4]);
        let is_phone = match opener {
            Some('+') => widths.len() > 2 || widths.iter().any(|&width| width > 3),
            Some(_) => self.attached(first + 1, ')') && (is_american || self.has_leading_zero(first)),
            // "01.02.2024 10" is a date and an hour.
            None if self.has_leading_zero(first) => widths[0] > 1 && !widths.starts_with(&[2, 2, 4]),
            None => is_american && self.link(first + 1).is_some(),
        };
        if !is_phone || !PHONE_DIGITS.contains(&digits.len()) || self.link(end) == Some(':') {
            return None;
        }
        self.found(Value::Code(if opener == Some('+') { format!("+{digits}") } else { digits }), None, at, end)
    }

    /// The digits of a run of groups, each group's length, and the end of the run.
    fn phone_groups(&self, first: usize) -> (String, Vec<usize>, usize) {
        let (mut digits, mut widths, mut group) = (String::new(), Vec::new(), first);
        loop {
            // The trunk prefix in "+44 (0)20" is not dialled.
            if group == first || self.written(group) != "0" || !self.attached(group + 1, ')') {
                digits.extend(self.ascii_digits(group).take(PHONE_DIGITS.end() + 1));
            }
            widths.push(self.width(group));
            let mut next = self.skip_mark(group + 1, ')');
            next += usize::from(matches!(self.link(next), Some('-' | '.' | '/')));
            next += usize::from(self.mark(next) == Some('(') && self.attached(next + 2, ')'));
            if !self.is_digits(next) || self.gap(next) > Gap::Space || widths.len() > *PHONE_DIGITS.end() {
                return (digits, widths, group + 1);
            }
            group = next;
        }
    }

    fn is_latin_word(&self, at: usize) -> bool {
        self.shape(at) == Some(Shape::Word) && self.written(at).bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    /// Whether letters at `at` open an identifier: "A17", "B-52", but not "top-10".
    pub(super) fn opens_code(&self, at: usize) -> bool {
        if !self.touches(at + 1) || !self.is_latin_word(at) {
            return false;
        }
        if self.is_digits(at + 1) {
            return !self.is(at, Role::Counter) && self.written(at) != "FY" && self.written(at) != "x";
        }
        let capitals = !self.written(at).contains(char::is_lowercase);
        let is_name =
            capitals || (self.written(at).starts_with(char::is_uppercase) && self.atoms[at].term.roles.is_empty());
        self.link(at + 1) == Some('_') || (self.link(at + 1) == Some('-') && is_name && !self.is_betting_line(at + 2))
    }

    /// Whether a value that ends before `at` runs on into an identifier: "5G", "2.1.3", "4x4".
    pub(super) fn runs_on(&self, at: usize) -> bool {
        let after_digits = self.is_digits(at - 1);
        let letters = self.is_latin_word(at) && after_digits && !self.is(at, Role::To);
        let is_word = self.written(at).len() >= MIN_WORD_LETTERS && !self.written(at).contains(char::is_uppercase);
        let digits = self.is_digits(at) && self.is_latin_word(at - 1);
        (self.touches(at) && ((letters && !is_word) || digits))
            || (after_digits && matches!(self.link(at), Some('.' | '_')))
    }

    /// The whole run of letters and digits that starts at `at`.
    pub(super) fn code(&self, at: usize) -> Step<Mention> {
        let is_part = |at| self.touches(at) && (self.is_digits(at) || self.is_latin_word(at));
        let is_no_word = |at| !self.written(at).contains(char::is_lowercase) || self.opens_code(at);
        let mut end = at + 1;
        loop {
            let joins = match self.mark(end).filter(|_| self.touches(end)) {
                Some('.' | '_') => self.is_digits(end + 1) && self.touches(end + 1),
                // "B-52-based" ends before "based".
                Some('-') => is_part(end + 1) && is_no_word(end + 1),
                _ => false,
            };
            if !joins && !is_part(end) {
                return self.found(Value::Code(self.code_text(at, end)), None, at, end);
            }
            end += 1 + usize::from(joins);
        }
    }

    fn code_text(&self, from: usize, to: usize) -> String {
        let is_short = (from..to).map(|at| self.width(at)).sum::<usize>() < MIN_UNGROUPED_DIGITS;
        let is_version = self.written(from).eq_ignore_ascii_case("v") && self.is_digits(from + 1);
        let mut code = String::new();
        for at in from + usize::from(is_version)..to {
            let parts_digits = || is_short && at > from && self.is_digits(at - 1) && self.is_digits(at + 1);
            match self.mark(at) {
                Some(mark) => code.extend((mark == '.' || parts_digits()).then_some(mark)),
                None if self.is_digits(at) => code.extend(self.ascii_digits(at)),
                None => code.push_str(&self.written(at).to_ascii_lowercase()),
            }
        }
        code
    }

    /// "0042": an identifier that data may hold as a number.
    pub(super) fn padded_code(&self, at: usize) -> Step<Mention> {
        if self.width(at) < 3 || !self.has_leading_zero(at) {
            return None;
        }
        let (mention, next) = self.code(at)?;
        let amount = if let Value::Code(code) = &mention.value { Decimal::parse(code) } else { None };
        Some((mention.or(amount.map(|amount| Value::Quantity(Quantity::new(amount, Unit::None)))), next))
    }
}
