//! Cuts a text into the pieces that the grammar reads: runs of digits, listed phrases, other words and marks.

use crate::base::Span;
use crate::value::Locale;
use crate::value::lexicon::{Lexicon, Role, Term};
use crate::value::trie::{Class, key};

/// Atoms are handed over at the first pause after this many, which keeps memory flat.
const BATCH: usize = 256;
/// The most number words that one compound may hold.
const MAX_COMPOUND_PARTS: usize = 8;
/// The zero of each script's digits: Arabic, Persian, nine Indic scripts, Thai, Burmese and full width.
const ZEROS: [char; 14] = ['٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '၀', '０'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Digits,
    /// A word or a listed phrase.
    Word,
    /// Anything else, in its plain form: `-` for every hyphen.
    Mark(char),
}

/// What stands between an atom and the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    /// A thin or no-break space.
    Thin,
    Space,
    /// The space between columns.
    Wide,
    /// The start of a line.
    Line,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Atom {
    pub span: Span,
    pub shape: Shape,
    pub gap: Gap,
    /// With no roles unless the lexicon lists it.
    pub term: Term,
    /// How many digits it has.
    pub width: usize,
    /// Their value, if there are fewer than ten.
    pub integer: u32,
}

/// The value of a digit of any script.
pub(crate) fn digit(c: char) -> Option<u32> {
    if c < ZEROS[0] {
        return c.to_digit(10);
    }
    ZEROS.iter().map(|&zero| (c as u32).wrapping_sub(zero as u32)).find(|&value| value < 10)
}

/// Hands `visit` the atoms of `text` in batches that no value straddles.
pub(super) fn scan(text: &str, locale: &Locale, visit: &mut dyn FnMut(&[Atom])) {
    let atoms = Vec::with_capacity(BATCH.min(text.len() / 2 + 1));
    let mut scanner = Scanner { text, lexicon: locale.lexicon(), compounds: locale.writes_compounds(), atoms };
    let mut at = 0;
    while let Some((start, first, gap)) = skip_space(text, at) {
        if scanner.atoms.len() >= BATCH && gap > Gap::None && (gap == Gap::Line || scanner.ends_in_plain_word()) {
            visit(&scanner.atoms);
            scanner.atoms.clear();
        }
        at = scanner.push_next(start, first, gap);
    }
    visit(&scanner.atoms);
}

/// The next visible character, where it is and the gap before it.
fn skip_space(text: &str, from: usize) -> Option<(usize, char, Gap)> {
    let (mut gap, mut line_breaks) = (Gap::None, 0);
    for (offset, c) in text[from..].char_indices() {
        gap = match c {
            ' ' if gap == Gap::None => Gap::Space,
            '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' if gap == Gap::None => Gap::Thin,
            '\n' => {
                line_breaks += 1;
                Gap::Line
            }
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{61c}' | '\u{feff}' => gap,
            _ if c.is_whitespace() => gap.max(Gap::Wide),
            _ if gap > Gap::Space && carries_on(c, line_breaks) => return Some((from + offset, c, Gap::Space)),
            _ => return Some((from + offset, c, gap)),
        };
    }
    None
}

/// Whether a word that starts with `first` carries on prose that was wrapped or spaced unevenly.
fn carries_on(first: char, line_breaks: usize) -> bool {
    match line_breaks {
        0 => first.is_alphabetic() && !first.is_uppercase(),
        1 => first.is_lowercase(),
        _ => false,
    }
}

struct Scanner<'a> {
    text: &'a str,
    lexicon: &'static Lexicon,
    compounds: bool,
    atoms: Vec<Atom>,
}

impl Scanner<'_> {
    fn ends_in_plain_word(&self) -> bool {
        self.atoms.last().is_some_and(|atom| atom.shape == Shape::Word && atom.term.roles.is_empty())
    }

    /// Adds the atom or atoms that start at `start`, and returns their end.
    fn push_next(&mut self, start: usize, first: char, gap: Gap) -> usize {
        let (text, after_first) = (self.text, start + first.len_utf8());
        if digit(first).is_some() {
            return self.push_digits(start, gap);
        }
        let class = Class::of(first);
        let after_digits = gap == Gap::None && self.atoms.last().is_some_and(|atom| atom.shape == Shape::Digits);
        let term = self.lexicon.term(text, start, after_digits).filter(|term| !self.splits_digits(term.end));
        if class == Class::Other {
            return self.push(start, Shape::Mark(plain_mark(first)), gap, term.unwrap_or(Term::unlisted(after_first)));
        }
        if let Some(term) = term.or_else(|| self.term_after_clitic(start)) {
            return self.push(start, Shape::Word, gap, term);
        }
        let end = class.run_end(text, after_first);
        if self.compounds && self.push_compound(start, end, gap) {
            return end;
        }
        self.push(start, Shape::Word, gap, Term::unlisted(end))
    }

    fn push(&mut self, start: usize, shape: Shape, gap: Gap, term: Term) -> usize {
        self.atoms.push(Atom { span: Span::new(start, term.end), shape, gap, term, width: 0, integer: 0 });
        term.end
    }

    fn push_digits(&mut self, start: usize, gap: Gap) -> usize {
        let (mut end, mut width, mut integer) = (start, 0, 0_u32);
        for (bytes, value) in self.text[start..].chars().map_while(|c| Some((c.len_utf8(), digit(c)?))) {
            (end, width, integer) = (end + bytes, width + 1, integer.wrapping_mul(10).wrapping_add(value));
        }
        let (span, term) = (Span::new(start, end), Term::unlisted(end));
        self.atoms.push(Atom { span, shape: Shape::Digits, gap, term, width, integer });
        end
    }

    /// Whether a phrase such as "m2" would end inside a run of digits.
    fn splits_digits(&self, end: usize) -> bool {
        let is_digit = |at: usize| self.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        is_digit(end - 1) && is_digit(end)
    }

    fn term_after_clitic(&self, start: usize) -> Option<Term> {
        let clitics = self.lexicon.clitics.iter().filter(|clitic| self.text[start..].starts_with(**clitic));
        let mut stems =
            clitics.map(|clitic| start + clitic.len()).filter(|&at| self.text[at..].starts_with(char::is_alphabetic));
        stems.find_map(|at| self.lexicon.term(self.text, at, false))
    }

    /// Adds the parts of a word such as "zweihundertfünfzig", if it is all number words.
    fn push_compound(&mut self, start: usize, end: usize, gap: Gap) -> bool {
        let (before, mut at) = (self.atoms.len(), start);
        while at < end && self.atoms.len() - before < MAX_COMPOUND_PARTS {
            let Some(part) = self.lexicon.number_part(self.text, at) else { break };
            at = self.push(at, Shape::Word, if at == start { gap } else { Gap::None }, part);
        }
        let whole = at == end && self.atoms[before..].iter().any(|part| part.term.roles.has(Role::Scale));
        if !whole {
            self.atoms.truncate(before);
        }
        whole
    }
}

fn plain_mark(c: char) -> char {
    match c {
        '-' | '‐' | '‑' | '－' => '-',
        '‒' | '–' => '–',
        '〜' | '～' => '~',
        '⁄' => '/',
        '’' | '′' => '\'',
        '！'..='｝' => key(c).unwrap_or(c),
        _ => c,
    }
}
