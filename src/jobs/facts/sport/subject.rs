//! Whom a statement is about: the team or player named before it, or the one a pronoun points back to.

use crate::jobs::facts::{Check, Focus, Marked, Pattern, Referent, Role, Who, patterns};

patterns!("phrases/subject.txt":
    BEFORE_OPPONENT, TEAM_AND_VERB, BEFORE_OWN_TEAM, BEFORE_BYSTANDER, TAKES_OVER, PLAYER_PRONOUN, TEAM_PRONOUN,
    UNNAMED, DESCRIBES, NOT_A_PERSON
);

const UNKNOWN_PERSON: Referent = Referent { role: Role::Person, who: Who::Outsider };

/// The subject of a statement.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Owner {
    pub referent: Referent,
    /// Its name in this sentence; none if an earlier sentence supplied it.
    pub at: Option<usize>,
}

impl Owner {
    /// The one named at `at`.
    pub fn named(sentence: &Marked, at: usize) -> Option<Self> {
        sentence.name(at).map(|referent| Self { referent, at: Some(at) })
    }

    /// Whether it is a player, and not a team.
    pub fn is_player(self) -> bool {
        self.referent.role == Role::Person
    }

    fn recalled(referent: Referent) -> Self {
        Self { referent, at: None }
    }
}

/// Whether the name at `at` is the one acted on, and so not the subject of what follows.
pub fn is_opponent(sentence: &Marked, at: usize) -> bool {
    let is_object =
        sentence.match_until(at, &TEAM_AND_VERB).is_some_and(|subject| sentence.clause(at).contains(&subject));
    (is_object || sentence.follows(at, &BEFORE_OPPONENT)) && !sentence.starts(at + 1, &TAKES_OVER)
}

/// The first of the terms that names a team which is not the one acted on.
fn acting_team(sentence: &Marked, mut terms: impl Iterator<Item = usize>) -> Option<Owner> {
    Owner::named(sentence, terms.find(|&at| sentence.word(at) == "@team" && !is_opponent(sentence, at))?)
}

/// The team that the term at `at` speaks of.
pub fn team_at(check: &Check, at: usize) -> Option<Owner> {
    let (sentence, recalled) = (check.sentence, check.focus.team.map(Owner::recalled));
    acting_team(sentence, (0..at).rev())
        .or(recalled.filter(|_| sentence.has(0..at, &TEAM_PRONOUN)))
        .or_else(|| acting_team(sentence, at..sentence.len()))
        .or(recalled.filter(|_| sentence.first(0..at, "@team").is_none()))
}

/// The player that the term at `at` speaks of.
pub fn player_at(check: &Check, at: usize) -> Option<Owner> {
    let sentence = check.sentence;
    let following = || (at..sentence.len()).find_map(|at| person(sentence, at));
    let is_fronted = sentence.word(0).ends_with("ing") || sentence.clause(at).contains(&0) && sentence.word(0) != "it";
    (0..at).rev().find_map(|at| person(sentence, at)).or_else(|| {
        let has_pronoun = sentence.has(0..at, &PLAYER_PRONOUN);
        following().filter(|_| is_fronted && !has_pronoun).or(check.focus.person.map(Owner::recalled))
    })
}

/// The player or team whose figure stands at `at`.
pub fn owner_at(check: &Check, at: usize) -> Option<Owner> {
    let sentence = check.sentence;
    for before in (0..at).rev() {
        let opens_clause = || sentence.clause(before).start + 2 >= before;
        if sentence.starts(before, &PLAYER_PRONOUN) {
            return player_at(check, before + 1).or(Some(Owner::recalled(UNKNOWN_PERSON)));
        }
        if sentence.word(before).starts_with("they") && opens_clause() {
            return team_at(check, before + 1);
        }
        let team = || acting_team(sentence, before..before + 1).filter(|_| !sentence.follows(before, &BEFORE_OWN_TEAM));
        if let Some(owner) = person(sentence, before).or_else(team) {
            return Some(owner);
        }
    }
    let named_later = (at..sentence.len()).find_map(|at| person(sentence, at));
    named_later.or_else(|| team_at(check, at).filter(|team| team.at.is_some() || sentence.has(0..at, &TEAM_PRONOUN)))
}

/// The person at `at`, whether in the record or not, unless they are only mentioned in passing.
fn person(sentence: &Marked, at: usize) -> Option<Owner> {
    let is_passing = || sentence.follows(at, &BEFORE_BYSTANDER) && !sentence.starts(at + 1, &TAKES_OVER);
    if sentence.word(at) == "@person" {
        return Owner::named(sentence, at).filter(|_| !is_passing());
    }
    let is_apposition = || sentence.follows(at + 1, &DESCRIBES) && !matches!(sentence.word(at), "former" | "latter");
    let is_unnamed = sentence.is_content(at) && sentence.follows(at + 1, &UNNAMED) && !is_apposition();
    (is_unnamed || is_unknown_name(sentence, at) && !is_passing())
        .then_some(Owner { referent: UNKNOWN_PERSON, at: Some(at) })
}

/// A capitalised word or two that name no place and follow no number.
fn is_unknown_name(sentence: &Marked, at: usize) -> bool {
    let Some(start) = (0..=at).rev().take_while(|&at| sentence.is_stranger(at)).last() else { return false };
    let is_place = sentence.follows(start, &NOT_A_PERSON) && start > sentence.clause(at).start + 1;
    !is_place && sentence.number(at.wrapping_sub(1)).is_none()
}

/// Notes what the next sentence's pronouns will point back to.
pub fn turn_focus(sentence: &Marked, focus: &mut Focus) {
    let player = sentence.all().rev().find_map(|at| person(sentence, at));
    focus.team = acting_team(sentence, sentence.all()).map(|team| team.referent).or(focus.team);
    focus.person = player.map(|player| player.referent).or(focus.person);
}
