//! What a sentence denies, and how far each denial reaches.

use std::ops::Range;

use super::{Sentence, is_connective};
use crate::text::{english, truth};

crate::word_sets!("words.txt": ABSENT, FAILING, LACKING, PRESENT, SUBJECT_OPENERS);

/// How many words after a thing's name its verb may stand.
const PREDICATE_REACH: usize = 6;
/// More words than this between two commas are a clause, not an item of a list.
const LONGEST_ITEM: usize = 5;

/// Whether a folded word or mark opens a new statement, given the one after it: "but", "and it", ", there".
pub fn opens_statement(term: &str, next: &str) -> bool {
    let is_anew = || english::is_auxiliary(next.trim_end_matches("n't")) || SUBJECT_OPENERS.contains(next);
    term == ";" || is_connective(term) || matches!(term, "and" | ",") && is_anew()
}

impl Sentence<'_> {
    /// Whether the word at a position denies something: "not", "lacks", "failed to", but not "not only".
    pub fn negates(&self, at: usize) -> bool {
        let next = self.term(at + 1);
        match self.term(at) {
            "not" => !matches!(next, "only" | "just") && !LACKING.contains(next),
            "no" => {
                !matches!(next, "." | ":" | "," | "matter" | "more" | "less" | "fewer" | "later")
                    && !next.starts_with(char::is_numeric)
            }
            // It negates one word, which a claim that drops it no longer matches.
            "non" => false,
            "rather" => next == "than",
            "instead" => next == "of",
            term if LACKING.contains(term) => !english::is_negation(self.term_before(at)),
            term => english::is_negation(term) && !LACKING.contains(next) || FAILING.contains(term) && next == "to",
        }
    }

    /// Whether it denies anything at all.
    pub fn is_negative(&self) -> bool {
        self.all().any(|at| self.negates(at) || self.says_absent(at) || self.answers_no(at))
    }

    /// The position of the word that denies what a run names, if one does.
    ///
    /// It may stand before the run ("no pool, gym or spa") or in its predicate ("parking is not offered").
    pub fn denial(&self, run: Range<usize>) -> Option<usize> {
        let is_cue = |&at: &usize| self.negates(at) && !self.is_name(at);
        let before = (0..run.end).rev().find(is_cue).filter(|&cue| self.reaches(cue, run.start));
        before.or_else(|| self.denial_after(run))
    }

    fn reaches(&self, cue: usize, position: usize) -> bool {
        // "Did not, however, win" goes on after its aside.
        let aside = (self.term(cue + 1) == ",").then(|| (cue + 2..position).find(|&at| self.term(at) == ",")).flatten();
        !(aside.unwrap_or(cue) + 1..position).any(|at| {
            self.opens_statement(at)
                || match self.term(at) {
                    // "No pool and free parking" denies one thing, and "does not offer wifi and parking" two.
                    "and" => matches!(self.term(cue), "no" | "without") || self.is_verb_like(at + 1),
                    "," => !self.carries_list_on(at),
                    term => matches!(term, "(" | ")" | "—" | "."),
                }
        })
    }

    fn opens_statement(&self, at: usize) -> bool {
        opens_statement(self.term(at), self.term(at + 1))
    }

    /// "…and costs $40", "…and opened in May".
    fn is_verb_like(&self, at: usize) -> bool {
        let is_inflected = self.term(at).ends_with("ed") || self.term(at).ends_with('s');
        is_inflected && !matches!(self.term(at + 1), "" | "." | "," | ";")
    }

    /// Whether short items follow a comma, up to the "or" that closes a list.
    fn carries_list_on(&self, comma: usize) -> bool {
        let mut item_start = comma;
        for at in comma + 1..self.words.len() {
            match self.term(at) {
                "or" | "nor" => return true,
                "and" => {
                    return at > comma + 1
                        || self.words[..comma].iter().rev().take(LONGEST_ITEM).any(|word| word.term == ",");
                }
                "," => item_start = at,
                term if english::is_auxiliary(term) || at - item_start > LONGEST_ITEM => break,
                _ => {}
            }
        }
        false
    }

    /// "…is not offered", "…unavailable" and "…: no" deny their subject. "…is not heated" does not.
    fn denial_after(&self, run: Range<usize>) -> Option<usize> {
        let (end, mut lead) = (run.end, self.clauses(run.clone()).start + 1..run.start);
        // Only a subject shares its verb with what "and" joins to it.
        let is_object = lead.any(|at| english::is_auxiliary(self.term(at)) || self.is_verb_like(at));
        let is_own = |&at: &usize| !(self.opens_statement(at) || is_object && matches!(self.term(at), "," | "and"));
        let ahead = (end..self.words.len()).take(PREDICATE_REACH).take_while(is_own);
        let is_verb = |&at: &usize| english::is_auxiliary(self.term(at).trim_end_matches("n't"));
        let Some(verb) = ahead.into_iter().find(is_verb).filter(|_| self.term(end) != ":") else {
            let at = end + usize::from(self.term(end) == ":");
            let is_denied = self.term(at) == "not" && PRESENT.contains(self.term(at + 1));
            return (is_denied || self.says_absent(at) || self.answers_no(at)).then_some(at);
        };
        let predicate = verb..self.clauses(verb..verb + 1).end.min(verb + PREDICATE_REACH);
        let head = predicate.clone().find(|&at| {
            let is_adverb = self.term(at).ends_with("ly") || matches!(self.term(at), "longer" | "yet");
            self.words[at].is_content && !english::is_negation(self.term(at)) && !is_adverb
        });
        match (verb..head.unwrap_or(predicate.end)).find(|&at| self.negates(at)) {
            Some(cue) => head.is_none_or(|head| PRESENT.contains(self.term(head))).then_some(cue),
            None => head.filter(|&head| self.says_absent(head)),
        }
    }

    fn says_absent(&self, at: usize) -> bool {
        ABSENT.contains(self.term(at)) && !english::is_negation(self.term_before(at))
    }

    fn answers_no(&self, at: usize) -> bool {
        let stands_alone = !self.words.get(at + 1).is_some_and(|next| next.is_content);
        self.term_before(at) == ":" && stands_alone && truth(self.term(at)) == Some(false)
    }
}
