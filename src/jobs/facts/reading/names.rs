//! Finds the record's subjects in a sentence, by full name, short name or abbreviation.

use rustc_hash::FxHashMap;

use super::{Dialect, Term, TermKind};
use crate::base::Span;
use crate::document::names::affixes;
use crate::text::{english, terms};

/// The most terms that one name is looked for in.
const LONGEST_NAME: usize = 8;
/// A name shared by more subjects than this identifies none of them.
const MOST_NAMESAKES: usize = 8;
/// "Steph" and "Stephen" agree this far; "Seth" does not.
const SHARED_PREFIX: usize = 2;

/// What sort of thing a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A sports team.
    Team,
    /// A player.
    Person,
    /// Anything else.
    Thing,
}

/// Who a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    /// This subject of the record.
    Subject(usize),
    /// One of several subjects.
    Unclear,
    /// Someone the record does not hold.
    Outsider,
}

/// What a name refers to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Referent {
    /// Its sort.
    pub role: Role,
    /// Its identity.
    pub who: Who,
}

/// How a name must be written to count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// In any letter case.
    Full,
    /// With a capital, as it may be an ordinary word too.
    Capitalised,
    /// In capitals, or beside a signed number.
    Abbreviation,
    /// With a capital, and not as part of somebody else's name.
    Part,
}

struct Entry {
    referent: Referent,
    form: Form,
    words: usize,
    /// How the full name starts, to accept "Steph Curry" and refuse "Seth Curry".
    opening: String,
}

/// Every name that a text may use.
#[derive(Default)]
pub struct Names {
    /// Keyed without spaces or punctuation, so that "C.J." is "CJ".
    entries: FxHashMap<String, Vec<Entry>>,
    /// Well-known names, which are indexed once for all requests.
    pub outsiders: Option<&'static Names>,
}

impl Referent {
    /// A subject of the record.
    pub fn subject(role: Role, subject: usize) -> Self {
        Self { role, who: Who::Subject(subject) }
    }

    /// Its subject, if the record holds it.
    pub fn id(self) -> Option<usize> {
        if let Who::Subject(subject) = self.who { Some(subject) } else { None }
    }
}

impl Names {
    /// Adds one way to write a name.
    pub fn add(&mut self, name: &str, referent: Referent, form: Form) {
        self.insert(&terms(name), referent, form, String::new());
    }

    /// Adds a name with its shorter forms: any leading or trailing words, and its initials.
    pub fn add_with_short_forms(&mut self, name: &str, referent: Referent) {
        let all = terms(name);
        self.insert(&all, referent, Form::Full, String::new());
        if referent.role == Role::Thing {
            self.insert(&terms(&format!("{name}s")), referent, Form::Full, String::new());
        }
        let is_suffix = if referent.role == Role::Person { affixes::is_personal_suffix } else { affixes::is_suffix };
        let words = &all[..all.len() - all.iter().rev().take_while(|word| is_suffix(word)).count()];
        let opening: String = words.concat().chars().take(SHARED_PREFIX).collect();
        if words.len() < all.len() {
            self.insert(words, referent, Form::Capitalised, String::new());
        }
        for cut in 1..words.len().min(LONGEST_NAME) {
            for part in [&words[..cut], &words[cut..]] {
                if !matches!(part, [word] if english::is_stop_word(word) || word.starts_with(char::is_numeric)) {
                    self.insert(part, referent, Form::Part, opening.clone());
                }
            }
        }
        if words.len() >= 3 {
            let initials = words.iter().filter_map(|word| word.chars().next()).collect();
            self.insert(&[initials], referent, Form::Abbreviation, String::new());
        }
    }

    fn insert(&mut self, words: &[String], referent: Referent, form: Form, opening: String) {
        let key = words.concat();
        if key.chars().count() > 1 && key.contains(char::is_alphabetic) {
            let entries = self.entries.entry(key).or_default();
            if entries.len() <= MOST_NAMESAKES {
                entries.push(Entry { referent, form, words: words.len(), opening });
            }
        }
    }

    /// Turns each name of a sentence into one term. `recent` holds the subjects named so far, the latest last.
    pub(super) fn mark(
        &self,
        text: &str,
        terms: Vec<Term>,
        recent: &mut Vec<usize>,
        dialect: Option<&Dialect>,
    ) -> Vec<Term> {
        let (mut marked, mut start) = (Vec::with_capacity(terms.len()), 0);
        while let Some(term) = terms.get(start) {
            let found = self.longest_name(Place { text, terms: &terms, start, end: start, dialect }, recent);
            marked.push(found.map_or_else(|| term.clone(), |(end, referent)| name(&terms[start..end], referent)));
            recent.extend(found.and_then(|(_, referent)| referent.id()));
            start = found.map_or(start + 1, |(end, _)| end);
        }
        marked
    }

    fn longest_name(&self, mut place: Place, recent: &[usize]) -> Option<(usize, Referent)> {
        let (mut key, mut found) = (String::new(), None);
        for term in place.terms[place.start..].iter().take(LONGEST_NAME) {
            match term.kind {
                TermKind::Mark if term.word == "'s" && place.end > place.start => key.push('s'),
                TermKind::Mark | TermKind::Moment => break,
                _ => key.push_str(&term.word),
            }
            place.end += 1;
            let entries = [self].into_iter().chain(self.outsiders).filter_map(|names| names.entries.get(&key));
            let fitting: Vec<&Entry> = entries.flatten().filter(|entry| place.fits(entry)).collect();
            found = choose(&fitting, recent).map(|referent| (place.end, referent)).or(found);
        }
        found
    }
}

/// The one term that stands for the terms of a name.
fn name(terms: &[Term], referent: Referent) -> Term {
    let class = match referent.role {
        Role::Team => "@team",
        Role::Person => "@person",
        Role::Thing => "@thing",
    };
    let (span, kind) = (terms[0].span.join(terms[terms.len() - 1].span), TermKind::Name(referent));
    Term { span, word: class.to_owned(), kind, is_content: false, is_title_case: false, ..terms[0] }
}

/// The record's own subjects come before outsiders, whole names before parts, and the latest named before the rest.
fn choose(entries: &[&Entry], recent: &[usize]) -> Option<Referent> {
    let rank = |entry: &Entry| (entry.referent.who == Who::Outsider, entry.form == Form::Part);
    let best = entries.iter().min_by_key(|entry| rank(entry))?;
    let rivals = || entries.iter().filter(|entry| rank(entry) == rank(best)).map(|entry| entry.referent);
    if rivals().all(|referent| referent == best.referent) {
        return Some(best.referent);
    }
    let mut latest = recent.iter().rev().take(MOST_NAMESAKES).filter(|_| best.form == Form::Part);
    let named = latest.find_map(|&subject| rivals().find(|referent| referent.id() == Some(subject)));
    Some(named.unwrap_or(Referent { who: Who::Unclear, ..best.referent }))
}

/// A run of terms that may be a name.
struct Place<'a> {
    text: &'a str,
    terms: &'a [Term],
    start: usize,
    end: usize,
    dialect: Option<&'a Dialect>,
}

impl Place<'_> {
    fn fits(&self, entry: &Entry) -> bool {
        let written = self.terms[self.start].span.join(self.terms[self.end - 1].span).of(self.text);
        let has_capital = !written.starts_with(char::is_lowercase) || written.contains(char::is_uppercase);
        match entry.form {
            Form::Full => has_capital || entry.words >= self.end - self.start,
            Form::Capitalised => has_capital,
            Form::Abbreviation => self.is_abbreviation(written),
            Form::Part => has_capital && !self.is_in_another_name(entry),
        }
    }

    fn is_abbreviation(&self, written: &str) -> bool {
        let (word, next) = (&self.terms[self.start].word, self.terms.get(self.end));
        let in_capitals = !written.contains(char::is_lowercase);
        let is_signed = next.is_some_and(|next| matches!(next.kind, TermKind::Number(number) if number.signed));
        let is_common = english::is_stop_word(word) || english::is_negation(word) || word == "min";
        let beside = [self.terms[..self.start].last(), next];
        let cues = self.dialect.map_or(&[][..], |dialect| dialect.beside_abbreviation);
        let is_cued = beside.iter().flatten().any(|term| cues.contains(&term.word.as_str()));
        if is_common && self.end == self.start + 1 {
            in_capitals && (is_signed || is_cued)
        } else {
            in_capitals || is_signed && self.end == self.start + 1
        }
    }

    fn is_in_another_name(&self, entry: &Entry) -> bool {
        let is_name_word = |term: &Term| term.is_title_case && !english::is_stop_word(&term.word);
        let touch = |left: &Term, right: &Term| Span::new(left.span.end, right.span.start).of(self.text) == " ";
        let (first, last) = (&self.terms[self.start], &self.terms[self.end - 1]);
        let other_first_name = self.terms[..self.start].last().is_some_and(|before| {
            let may_open_sentence = self.start == 1 && super::is_opener(&before.word, self.dialect);
            let is_own = before.word.starts_with(&entry.opening);
            is_name_word(before) && touch(before, first) && !is_own && !may_open_sentence
        });
        let other_surname = self.terms.get(self.end).is_some_and(|after| is_name_word(after) && touch(last, after));
        entry.referent.role == Role::Person && (other_first_name || other_surname)
    }
}
