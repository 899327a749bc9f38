//! The grammar of values. Each rule looks at a bounded number of atoms or consumes what it looks at, so reading is
//! linear.

mod atoms;
mod code;
mod date;
mod digits;
mod number;
mod phrase;
mod quantity;
mod time;

use atoms::{Atom, Gap, Shape};

use super::lexicon::{Meaning, Role, Roles};
use super::{Decimal, Locale, Mention, Value};
use crate::base::{Span, work};

/// How far [`number_at`] looks. It holds fewer atoms than one batch.
const MAX_NUMBER_BYTES: usize = 96;

/// Every value in `text`, in order. No two overlap.
pub fn read(text: &str, locale: &Locale) -> Vec<Mention> {
    work::spend(text.len());
    let mut mentions = Vec::new();
    atoms::scan(text, locale, &mut |atoms| {
        let mut reader = Reader::new(text, atoms, locale);
        let mut at = 0;
        while at < atoms.len() {
            match reader.phrase(at) {
                Some((mention, next)) => {
                    mentions.push(mention);
                    (at, reader.floor) = (next, next);
                }
                None => at += 1,
            }
        }
    });
    mentions
}

/// The value that the whole of `text` states, apart from white space, "the" and a closing full stop.
pub fn parse(text: &str, locale: &Locale) -> Option<Mention> {
    let mut mentions = read(text, locale);
    let only = mentions.pop().filter(|_| mentions.is_empty())?;
    let (before, after) = (&text[..only.extent.start], &text[only.extent.end..]);
    (matches!(before.trim(), "" | "the") && matches!(after.trim(), "" | ".")).then_some(only)
}

/// The unsigned number that starts at byte `start`, without any unit or range, and the byte after it.
pub fn number_at(text: &str, start: usize, locale: &Locale) -> Option<(Decimal, usize)> {
    let rest = text.get(start..).filter(|rest| !rest.starts_with(char::is_whitespace))?;
    let window = &rest[..rest.floor_char_boundary(MAX_NUMBER_BYTES)];
    let mut found = None;
    atoms::scan(window, locale, &mut |atoms| {
        let reader = Reader::new(window, atoms, locale);
        found = reader.number(0).map(|(number, next)| (number.amount, start + reader.span(0, next).end));
    });
    found
}

/// Every listed phrase of `text` that has one of `roles`, whether or not it is part of a value.
pub(super) fn terms(text: &str, locale: &Locale, roles: &[Role]) -> Vec<(Span, &'static Meaning)> {
    let mut found = Vec::new();
    let term = |atom: &Atom| Some((atom.span, roles.iter().find_map(|&role| atom.term.meaning(role))?));
    atoms::scan(text, locale, &mut |atoms| found.extend(atoms.iter().filter_map(term)));
    found
}

/// What a rule read, and the index of the atom after it.
type Step<T> = Option<(T, usize)>;

/// Looks at one batch of atoms by index. An index past either end holds nothing.
struct Reader<'a> {
    text: &'a str,
    atoms: &'a [Atom],
    locale: &'a Locale,
    /// Atoms before this belong to an earlier mention.
    floor: usize,
    /// The roles of all the atoms, so that a rule whose word is not there need not read a number first.
    roles: Roles,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, atoms: &'a [Atom], locale: &'a Locale) -> Self {
        let roles = atoms.iter().fold(Roles::default(), |roles, atom| roles.with(atom.term.roles));
        Self { text, atoms, locale, floor: 0, roles }
    }

    fn shape(&self, at: usize) -> Option<Shape> {
        self.atoms.get(at).map(|atom| atom.shape)
    }

    fn gap(&self, at: usize) -> Gap {
        self.atoms.get(at).filter(|_| at > 0).map_or(Gap::Line, |atom| atom.gap)
    }

    /// Whether the atom touches the one before.
    fn touches(&self, at: usize) -> bool {
        self.gap(at) == Gap::None
    }

    /// Whether the atom is within a space of the one before.
    fn follows(&self, at: usize) -> bool {
        self.gap(at) <= Gap::Space
    }

    fn written(&self, at: usize) -> &str {
        self.atoms.get(at).map_or("", |atom| atom.span.of(self.text))
    }

    fn is_digits(&self, at: usize) -> bool {
        self.shape(at) == Some(Shape::Digits)
    }

    fn mark(&self, at: usize) -> Option<char> {
        if let Shape::Mark(mark) = self.shape(at)? { Some(mark) } else { None }
    }

    /// Whether the atom is this mark and touches the one before.
    fn attached(&self, at: usize, mark: char) -> bool {
        self.mark(at) == Some(mark) && self.touches(at)
    }

    /// The mark at `at`, if it touches the atom before it and digits after it.
    fn link(&self, at: usize) -> Option<char> {
        self.mark(at).filter(|_| self.touches(at) && self.touches(at + 1) && self.is_digits(at + 1))
    }

    /// The index after `mark`, if that is attached at `at`; otherwise `at`.
    fn skip_mark(&self, at: usize, mark: char) -> usize {
        at + usize::from(self.attached(at, mark))
    }

    /// The index after a hyphen that touches both its neighbours; otherwise `at`.
    fn skip_hyphen(&self, at: usize) -> usize {
        at + usize::from(self.attached(at, '-') && self.touches(at + 1))
    }

    /// The index after a word in `role` that follows at `at`; otherwise `at`.
    fn skip(&self, at: usize, role: Role) -> usize {
        at + usize::from(self.then(at, role).is_some())
    }

    fn meaning(&self, at: usize, role: Role) -> Option<&'static Meaning> {
        self.atoms.get(at)?.term.meaning(role)
    }

    fn is(&self, at: usize, role: Role) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.term.roles.has(role))
    }

    /// The meaning of an atom that carries on from the one before.
    fn then(&self, at: usize, role: Role) -> Option<&'static Meaning> {
        self.meaning(at, role).filter(|_| self.follows(at))
    }

    /// The meaning of the unclaimed atom that leads up to `at`.
    fn before(&self, at: usize, role: Role) -> Option<&'static Meaning> {
        if at > self.floor && self.follows(at) { self.meaning(at - 1, role) } else { None }
    }

    /// The text of the atoms from `from` up to `to`.
    fn span(&self, from: usize, to: usize) -> Span {
        self.atoms[from].span.join(self.atoms[to - 1].span)
    }

    /// A mention of the atoms from `from` up to `to`.
    fn found(&self, value: Value, alternative: Option<Value>, from: usize, to: usize) -> Step<Mention> {
        let spelled = !(from..to).any(|at| self.is_digits(at));
        Some((Mention { spelled, ..Mention::new(value, self.span(from, to)) }.or(alternative), to))
    }
}
