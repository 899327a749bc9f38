//! Tells statements about this game from those about other games, seasons or guesses, which the record cannot settle.

use super::Sport;
use super::teams::OUTSIDER;
use crate::jobs::facts::{Marked, Pattern};

/// A time that is not this game's.
pub static OTHER_TIME: Pattern = Pattern::new(
    "(last|previous|prior|past) (#|week|weekend|night|season|year|month|game|games|time|meeting|meetings|matchup \
     |outing|start |starts|few|several|couple|@weekday) | next (#|week|season|month|game|games|up|@weekday) \
     | up next | on deck | yesterday | ago | earlier (this|in the) (season|year|month) \
     | in (january|february|march|april|october|november|december) | (first|earlier) meeting \
     | since (#|@date|@weekday|the) | in the (playoffs|finals|preseason)",
);
/// Words that speak of a run of games.
pub static TREND: Pattern = Pattern::new(
    "average | averages | averaged | averaging | per (game|night|contest|outing) | ppg | rpg | apg | ypg \
     | straight (games|game|time|win|loss) | (this|the|all|on the|for the) (season|year|month) \
     | (his|her|their) career | in a row | consecutive | streak | stretch | ats | against the spread | all time \
     | lately | recently | historically | usually | typically | always | tend | tends \
     | (has|have|'s|they've) now? combined for",
);
static GUESS: Pattern = Pattern::new(
    "if | unless | would | i'd | we'd | could | might | should | project | projects | projected | projection \
     | predict | predicts | predicted | prediction | model | need | needs | needed",
);
/// Before a game is played, these report other games.
static PAST_ACTION: Pattern = Pattern::new(
    "won | lost | beat | beaten | played | went | covered | scored | dropped | fell | hosted the? @team | visited \
     | faced | defeated | blew | allowed | rested | practiced | practised | returned | missed | sat | announced \
     | ruled | coming off | fresh off | (win|loss|victory|defeat|blowout|game) (on|over|to|in|at|against) the? \
     @team? on? @weekday $$ | (after|since|from|following) ~ @weekday",
);
/// After a game is played, these look ahead to the next.
static FUTURE: Pattern = Pattern::new(
    "will | they'll | he'll | up next | next up | on deck | next (game|contest|matchup|outing) | await | awaits \
     | head | heads | travel | travels | (home|action) again | (return|returns|remain|remains|stay|stays) (home|to \
     |on) | look to | looks to | (face|faces|hosts|visit|visits|play|plays|take on|takes on) the? @team | @team host",
);
static THIS_GAME: Pattern = Pattern::new("tonight | today | this (game|one|matchup|spot|afternoon|evening)");
static VENUE_SPLIT: Pattern =
    Pattern::new("at home | on the road | as ~ #? ~ (favorites|favourites|underdogs|dogs|favorite|underdog) | when");
static WON_LOST: Pattern = Pattern::new("(is|are|'s|they're|went|gone|been|just|only) (now|a|an)? _? # #");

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
        if self.is_played {
            return is_other || sentence.has(0..at + 1, &FUTURE) || sentence.clause_has(at, &FUTURE);
        }
        (is_other || sentence.clause_has(at, &PAST_ACTION)) && !sentence.starts(at + 1, &THIS_GAME)
    }

    /// Whether it does, or the term is supposed or predicted rather than stated.
    pub(super) fn is_aside(&self, sentence: &Marked, at: usize) -> bool {
        self.is_elsewhere(sentence, at) || is_guess(sentence, at)
    }
}
