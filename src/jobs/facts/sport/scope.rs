//! Tells statements about this game from those about other games, seasons or guesses, which the record cannot settle.

use super::Sport;
use super::teams::OUTSIDER;
use crate::jobs::facts::{Marked, Pattern, patterns};

patterns!("phrases/scope.txt": pub OTHER_TIME, pub TREND, GUESS, PAST_ACTION, FUTURE, THIS_GAME, VENUE_SPLIT, WON_LOST);

/// Whether the clause of term `at` gives a won-lost record under some condition: "8-2 at home".
pub fn is_split(sentence: &Marked, at: usize) -> bool {
    sentence.clause_has(at, &WON_LOST) && sentence.clause_has(at, &VENUE_SPLIT)
}

/// Whether the term at `at` is supposed or predicted rather than stated.
pub fn is_guess(sentence: &Marked, at: usize) -> bool {
    sentence.led_by(at, &GUESS)
}

/// Whether a team from outside the game is named in the clause of term `at`.
pub fn names_outsider(sentence: &Marked, at: usize) -> bool {
    sentence.clause(at).any(|at| sentence.name(at) == Some(OUTSIDER))
}

impl Sport<'_> {
    /// Whether the clause of term `at` speaks of another game, or of several.
    pub fn is_elsewhere(&self, sentence: &Marked, at: usize) -> bool {
        let is_other =
            sentence.clause_has(at, &OTHER_TIME) || sentence.clause_has(at, &TREND) || is_split(sentence, at);
        if self.is_played() {
            return is_other || sentence.has(0..at + 1, &FUTURE) || sentence.clause_has(at, &FUTURE);
        }
        (is_other || sentence.clause_has(at, &PAST_ACTION)) && !sentence.starts(at + 1, &THIS_GAME)
    }

    /// Whether it does, or the term is supposed or predicted rather than stated.
    pub(super) fn is_aside(&self, sentence: &Marked, at: usize) -> bool {
        self.is_elsewhere(sentence, at) || is_guess(sentence, at)
    }
}
