//! Ways to mention a thing without saying that it is so: to disown, ask, order, plan or guess it.

use super::Sentence;
use crate::text::english;

crate::word_sets!("words.txt": CONSIDERING, DISOWNING, HEDGES, IMPERATIVES, INTENDING, OBJECT_OPENERS, PAST, VERDICTS);

impl Sentence<'_> {
    /// Whether the word at a position disowns the sentence: "Myth: …", "It is false that …", "…, which is not true".
    pub fn disowns(&self, at: usize) -> bool {
        let (before, term, next) = (self.term_before(at), self.term(at), self.term(at + 1));
        let is_predicate = matches!(before, "" | "is" | "was" | "'s" | "are" | "were" | "proved");
        let closes = matches!(next, "that" | ":" | "." | "," | "");
        let is_insincere = matches!(term, "lied" | "joked" | "pretended" | "imagined")
            && (next == "that" || closes && (at.saturating_sub(3)..at).any(|at| self.term(at) == ","));
        let is_negation = || english::is_negation(term) && term != "no" || (before, term) == ("no", "longer");
        DISOWNING.contains(term)
            || is_insincere
            || VERDICTS.contains(term) && is_predicate && closes
            || matches!(next, "true" | "correct") && is_negation()
    }

    /// Whether it makes a question of the words up to `end`.
    pub fn asks(&self, at: usize, end: usize) -> bool {
        match self.term(at) {
            "?" => self.words[at..].iter().all(|word| !word.is_content),
            "whether" => at < end && !matches!(self.term_before(at), "" | "of" | ","),
            "if" => at < end && matches!(self.term_before(at), "asked" | "asks" | "wondered" | "wonders"),
            _ => false,
        }
    }

    /// Whether it is the verb of an order.
    pub fn orders(&self, at: usize) -> bool {
        matches!(self.term_before(at), "" | ":" | "please")
            && IMPERATIVES.contains(self.term(at))
            && OBJECT_OPENERS.contains(self.term(at + 1))
    }

    /// Whether it makes a plan of what follows.
    pub fn plans(&self, at: usize) -> bool {
        let (term, next) = (self.term(at), self.term(at + 1));
        let takes_verb = next == "to" && (self.term(at + 2) == "be" || !english::is_stop_word(self.term(at + 2)));
        INTENDING.contains(term) && takes_verb || CONSIDERING.contains(term)
    }

    /// Whether it makes what follows only possible or alleged.
    pub fn hedges(&self, at: usize) -> bool {
        let (term, next) = (self.term(at), self.term(at + 1));
        let is_month =
            term == "may" && [self.term_before(at), next].iter().any(|term| term.starts_with(char::is_numeric));
        let alleges = matches!(term, "allege" | "alleges" | "alleged" | "alleging") && matches!(next, "that" | ":");
        HEDGES.contains(term) && !is_month || alleges
    }

    /// Whether the sentence says that something has happened, which a promise or a duty does not show.
    pub fn is_past(&self) -> bool {
        let is_past_verb = |at: usize| {
            let before = self.term_before(at);
            let is_adjective = matches!(before, "is" | "are" | "be" | "you're") || before.ends_with("ly");
            self.term(at).ends_with("ed") && !is_adjective && !self.is_name(at)
        };
        let is_present = self.has(|term| matches!(term, "is" | "are" | "can" | "may"));
        self.has(|term| PAST.contains(term)) || !is_present && self.all().any(is_past_verb)
    }
}
