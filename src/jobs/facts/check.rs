//! The check of one sentence: what has been settled in it, and how.

use std::ops::Range;

use serde_json::Value;

use super::ledger::{Entry, Fault, Outcome};
use super::reading::{Marked, Pattern, Referent, TermKind, Who};
use crate::value::{self, Bound, Decimal, Mention};

const SMALL_NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// Numbers are shown to this many parts of one, which hides the error of binary fractions.
const SHOWN_PRECISION: f64 = 1e6;

/// Why a statement that touches no field is unchecked.
pub const NOT_SPOKEN_TO: &str = "Nothing in the record speaks to this.";

static REFERS_BACK: Pattern = Pattern::new(
    "he | his | him | she | her | they | their | them | they're | they've | they'll | its | ^ it | the company",
);
static SPEAKER: Pattern = Pattern::new("i | i'm | i'll | i've | we | we're | we've | my | our | you");

/// The last team, player and other subject that earlier sentences were about, for pronouns and fragments.
#[derive(Debug, Clone, Copy, Default)]
pub struct Focus {
    pub team: Option<Referent>,
    pub person: Option<Referent>,
    pub thing: Option<Referent>,
}

/// One sentence on its way through the rules. Each rule settles the terms that it understands.
pub struct Check<'a> {
    pub sentence: &'a Marked<'a>,
    pub focus: Focus,
    /// The outcomes so far.
    pub entries: Vec<Entry>,
    settled: Vec<bool>,
    /// The numbers and days that are only words here, and no figure to be listed: "four-legged".
    pub wordlike: Vec<usize>,
}

impl<'a> Check<'a> {
    /// Starts on a sentence.
    pub fn new(sentence: &'a Marked<'a>, focus: Focus) -> Self {
        Self { sentence, focus, entries: Vec::new(), settled: vec![false; sentence.len()], wordlike: Vec::new() }
    }

    /// Whether no rule has dealt with term `at` yet.
    pub fn is_open(&self, at: usize) -> bool {
        self.settled.get(at) == Some(&false)
    }

    /// Marks terms as dealt with, though they make no statement of their own.
    pub fn consume(&mut self, terms: Range<usize>) {
        self.settled[terms].fill(true);
    }

    /// Whether the term at `at` is a word that may carry a claim, or is taken as one.
    pub fn is_content(&self, at: usize) -> bool {
        self.sentence.is_content(at) || self.wordlike.contains(&at)
    }

    /// Records that the terms agree with the field at `path`.
    pub fn confirm(&mut self, terms: Range<usize>, path: &str) {
        self.enter(terms, Outcome::Agrees(path.to_owned()));
    }

    /// Records that the record contradicts the terms.
    pub fn reject(&mut self, terms: Range<usize>, fault: Fault) {
        self.enter(terms, Outcome::Wrong(Box::new(fault)));
    }

    /// Records a statement that `holds`, or else has the fault.
    pub fn assert(&mut self, terms: Range<usize>, holds: bool, fault: Fault) {
        self.enter(terms, if holds { Outcome::Agrees(fault.path) } else { Outcome::Wrong(Box::new(fault)) });
    }

    /// Records that the clause around the terms says something which could not be compared.
    pub fn leave(&mut self, terms: Range<usize>, reason: &'static str) {
        let about_record = self.is_about_record(terms.start);
        self.leave_as(terms, reason, about_record);
    }

    /// The same, where the rule knows whom the statement is about.
    pub fn leave_as(&mut self, terms: Range<usize>, reason: &'static str, about_record: bool) {
        self.enter(terms, Outcome::Unchecked { reason: reason.to_owned(), about_record });
    }

    /// Settles the terms.
    pub fn enter(&mut self, terms: Range<usize>, outcome: Outcome) -> &mut Entry {
        let (sentence, index) = (self.sentence, self.entries.len());
        self.consume(terms.clone());
        self.entries.push(Entry::new(sentence.span(terms), sentence.span(sentence.all()), outcome));
        &mut self.entries[index]
    }

    /// The entries for words among the terms.
    pub fn entries_in(&self, terms: Range<usize>) -> impl Iterator<Item = &Entry> {
        let span = self.sentence.span(terms);
        self.entries.iter().filter(move |entry| entry.span.overlaps(span))
    }

    /// Whether any of the terms has an entry.
    pub fn has_entry_in(&self, terms: Range<usize>) -> bool {
        !terms.is_empty() && self.entries_in(terms).next().is_some()
    }

    /// Whether words among the terms were compared with the field at `path`.
    pub fn gives(&self, terms: Range<usize>, path: &str) -> bool {
        self.entries_in(terms).any(|entry| entry.path() == Some(path))
    }

    /// Lists what a rule pack did not deal with: each value left over, and each clause with a claim but no entry.
    pub fn list_leftovers(&mut self) {
        let sentence = self.sentence;
        for clause in sentence.clauses() {
            if self.has_entry_in(clause.clone()) {
                self.list_values(clause);
            } else if clause.clone().any(|at| self.is_open(at) && (self.is_content(at) || self.is_value(at))) {
                self.leave(clause, NOT_SPOKEN_TO);
            }
        }
    }

    /// Lists each value among the terms that no rule dealt with.
    pub fn list_values(&mut self, terms: Range<usize>) {
        let sentence = self.sentence;
        for at in terms.clone() {
            if self.is_open(at) && self.is_value(at) {
                let end = sentence.covering(at).map_or(at + 1, |(terms, _)| terms.end);
                let noun = usize::from(end < terms.end && self.is_open(end) && sentence.is_content(end));
                self.leave(at..end + noun, "No field of the record could be bound to this value.");
            }
        }
    }

    /// Whether the term at `at` is a number, date or time.
    pub fn is_value(&self, at: usize) -> bool {
        match self.sentence.terms[at].kind {
            _ if self.wordlike.contains(&at) => false,
            TermKind::Number(number) => !number.spelled || self.sentence.value(at).is_some(),
            kind => kind == TermKind::Moment,
        }
    }

    /// A clause with no subject of its own ("…, and is unbeaten") speaks of whoever was named before it.
    pub fn is_about_record(&self, at: usize) -> bool {
        let (sentence, clause) = (self.sentence, self.sentence.clause(at));
        let names_own =
            |terms: Range<usize>| terms.filter_map(|at| sentence.name(at)).any(|name| name.who != Who::Outsider);
        names_own(clause.clone())
            || sentence.has(clause.clone(), &REFERS_BACK)
            || !sentence.has(clause.clone(), &SPEAKER) && names_own(0..clause.start)
    }
}

impl Marked<'_> {
    /// Whether the number at `at` is loosened by words such as "over" or "nearly".
    pub fn is_bounded(&self, at: usize) -> bool {
        self.value(at).is_some_and(|mention| mention.bound != Bound::Exact)
    }

    /// Whether the number at `at` is loosened, and `claimed` so loosened takes in `actual`.
    pub fn is_within_bound(&self, at: usize, claimed: f64, actual: f64) -> bool {
        let bare = |amount| Decimal::from_f64(amount).map(Mention::from_number);
        let bound = self.value(at).map_or(Bound::Exact, |mention| mention.bound);
        let both = bare(claimed).zip(bare(actual)).filter(|_| bound != Bound::Exact);
        both.is_some_and(|(claimed, actual)| value::compare(&Mention { bound, ..claimed }, &actual).supports())
    }

    /// `amount` in the style of the number at `at`: with its sign, or in words.
    pub fn restyle(&self, at: usize, amount: f64) -> String {
        let number = self.number(at);
        let in_words = (0..).zip(SMALL_NUMBERS).find(|&(small, _)| f64::from(small) == amount);
        match in_words {
            _ if number.is_some_and(|number| number.signed) => show_signed(amount),
            Some((_, word)) if number.is_none_or(|number| number.spelled) => {
                let has_capital = self.written(at..at + 1).starts_with(char::is_uppercase);
                if has_capital { word[..1].to_ascii_uppercase() + &word[1..] } else { word.to_owned() }
            }
            _ => show(amount),
        }
    }
}

/// A number as JSON, whole where it can be.
pub fn json_number(amount: f64) -> Value {
    show(amount).parse().map_or(Value::Null, Value::Number)
}

/// A number as a message gives it.
pub fn show(amount: f64) -> String {
    let rounded = (amount * SHOWN_PRECISION).round() / SHOWN_PRECISION;
    // Adding zero turns -0 into 0.
    (if amount.fract() == 0.0 { amount } else { rounded } + 0.0).to_string()
}

/// A number with its sign, as lines and odds are written.
pub fn show_signed(amount: f64) -> String {
    if amount > 0.0 { format!("+{}", show(amount)) } else { show(amount) }
}
