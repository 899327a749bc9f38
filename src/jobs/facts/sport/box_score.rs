//! The figures that a recap gives for players and teams.

use std::ops::Range;

use super::scores::names_period;
use super::stats::{self, FIELD_GOALS, SHOTS, Shot, Stat, THREES};
use super::subject::{is_opponent, owner_at, team_at};
use super::{Owner, Side, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Marked, Pattern, Referent, Role, Tolerance, patterns, show};

/// A percentage may be rounded, by the text or by the record.
const PERCENT_ROUNDING: Tolerance = Tolerance::Absolute(0.5);
/// From this many wrong figures that are all somebody else's, the name is the fault.
const SWAPPED_FIGURES: usize = 2;

patterns!("phrases/box_score.txt":
    ONE, SINGLE_COUNT, FILLER, SCORED, NOT_A_TALLY, MARGIN, STAT_LINE, SHOT_JOIN, BEFORE_SHOT_NAME, PERCENT, SHOOTS,
    TAKEN, CONCEDES, OWN_AGAIN, OWN_TURNOVERS, TURNED_OVER, TO_THEIRS, FROM_PLAYER, SHARED, COMBINED, PARTNERS,
    AND_BEFORE, OF_HIS, IN_LIST, ONE_PLAY
);

/// One figure, as the text gives it.
struct Figure {
    terms: Range<usize>,
    /// The statistic's name, if it follows the number.
    noun: Range<usize>,
    amount: f64,
    stat: Stat,
}

impl Figure {
    fn new(at: usize, amount: f64, stat: Stat) -> Self {
        Self { terms: at..at + 1, noun: at + 1..at + 1, amount, stat }
    }

    fn is_percentage(&self) -> bool {
        SHOTS.iter().any(|shot| shot.percentage == self.stat)
    }

    fn in_own_unit(&self, stored: f64) -> f64 {
        if self.is_percentage() && stored < 1.0 { stored * 100.0 } else { stored }
    }
}

impl Sport<'_> {
    /// Checks every figure of this game that the sentence gives.
    pub(super) fn check_box_score(&self, check: &mut Check) {
        let (sentence, mut owned, mut at) = (check.sentence, Vec::new(), 0);
        while at < sentence.len() {
            let read = check.is_open(at).then(|| read_figures(sentence, at)).flatten();
            let (figures, end) = read.unwrap_or((Vec::new(), at + 1));
            if !figures.is_empty() && !self.is_aside(sentence, at) && !is_partial(sentence, at..end) {
                let owner = self.owner_of(check, at..end, figures[0].stat);
                check.consume(figures[figures.len() - 1].terms.end..end);
                owned.extend(figures.into_iter().filter_map(|figure| Some((owner?, figure))));
            }
            at = end;
        }
        for group in owned.chunk_by(|a, b| a.0 == b.0) {
            self.settle_figures(check, group[0].0, &group.iter().map(|(_, figure)| figure).collect::<Vec<_>>());
        }
    }

    fn owner_of(&self, check: &Check, terms: Range<usize>, stat: Stat) -> Option<Owner> {
        let sentence = check.sentence;
        let named_after = sentence.match_from(terms.end, &FROM_PLAYER).map(|end| end - 1);
        let owner = owner_at(check, terms.start);
        let is_players = owner.is_some_and(Owner::is_player);
        if let Some(name) = named_after.filter(|&name| sentence.word(name) == "@person" || !is_players) {
            return Owner::named(sentence, name);
        }
        let conceded = sentence.find_all(&CONCEDES).into_iter().rfind(|verb| verb.end <= terms.start);
        let Some(verb) = conceded.filter(|_| !is_players) else { return owner };
        let is_own_again = sentence.has(verb.start.saturating_sub(1)..terms.start, &OWN_AGAIN)
            && (stat == stats::TURNOVERS || verb.end + 2 > terms.start);
        if is_own_again || owner.and_then(|owner| owner.at) >= Some(verb.start) {
            return owner;
        }
        let object = (verb.end..terms.start).find(|&at| sentence.word(at) == "@team" && is_opponent(sentence, at));
        object.and_then(|at| Owner::named(sentence, at)).or_else(|| {
            let opponent = self.side_of(team_at(check, verb.start))?.other();
            Some(Owner { referent: Referent::subject(Role::Team, self.team(opponent)), at: None })
        })
    }

    fn settle_figures(&self, check: &mut Check, owner: Owner, figures: &[&Figure]) {
        let (sentence, record, Some(subject)) = (check.sentence, self.record, owner.referent.id()) else { return };
        let partner =
            owner.at.filter(|&at| sentence.follows(at + 1, &PARTNERS)).and_then(|at| sentence.subject(at - 2));
        if let Some(partner) = partner {
            return self.settle_shared(check, [partner, subject], figures);
        }
        let swapped = self.rightful_owner(sentence, owner, figures).map(|rightful| {
            let truth = format!("those are the figures of {}", record.name(rightful));
            Fault::new(FactCode::WrongSubject, record.path(rightful), record.name(rightful).into(), truth)
        });
        let absent = record
            .field(subject, "played")
            .filter(|played| played.flag() == Some(false))
            .map(|played| Fault::untrue(&played.path, false.into(), format!("{} did not play", record.name(subject))));
        let Some((name, fault)) = owner.at.zip(swapped.or(absent)) else {
            return figures.iter().for_each(|figure| self.settle_figure(check, subject, figure));
        };
        check.reject(name..name + 1, fault);
        figures.iter().for_each(|figure| check.consume(figure.terms.start..figure.noun.end));
    }

    /// "Wall and Beal had 20 points each", "combined for 40", or "had 24 and 16 points respectively".
    fn settle_shared(&self, check: &mut Check, players: [usize; 2], figures: &[&Figure]) {
        let sentence = check.sentence;
        for figure in figures {
            let at = figure.terms.start;
            let [Some(first), Some(second)] = players.map(|player| self.figure(player, figure.stat)) else { continue };
            if sentence.has(sentence.all(), &COMBINED) {
                let whose = players.map(|player| self.record.name(player)).join(" and ");
                self.settle(check, figure, (first.0 + second.0, second.1), &whose);
            } else if let Some(number) = sentence.match_until(at, &AND_BEFORE).and_then(|at| sentence.number(at)) {
                self.settle_figure(check, players[0], &Figure::new(at - 2, number.amount, figure.stat));
                self.settle_figure(check, players[1], figure);
            } else if sentence.clause_has(at, &SHARED) {
                self.settle_figure(check, players[usize::from(self.agrees(sentence, figure, first.0))], figure);
            }
        }
    }

    /// The other player or team whose figures these all are, if several are wrong for the one named.
    fn rightful_owner(&self, sentence: &Marked, owner: Owner, figures: &[&Figure]) -> Option<usize> {
        let holds = |subject, figure: &Figure| {
            self.figure(subject, figure.stat).is_some_and(|own| self.agrees(sentence, figure, own.0))
        };
        let named = owner.referent.id()?;
        let others: Vec<usize> = match owner.is_player() {
            _ if figures.iter().filter(|figure| !holds(named, figure)).count() < SWAPPED_FIGURES => return None,
            true if figures.len() == SWAPPED_FIGURES => return None,
            true => Side::BOTH.into_iter().flat_map(|side| self.players(side)).collect(),
            false => self.teams.into(),
        };
        let mut holders = others.into_iter().filter(|&other| figures.iter().all(|figure| holds(other, figure)));
        holders.next().filter(|_| holders.next().is_none())
    }

    fn settle_figure(&self, check: &mut Check, subject: usize, figure: &Figure) {
        if let Some(actual) = self.figure(subject, figure.stat) {
            self.settle(check, figure, actual, self.record.name(subject));
        }
    }

    fn agrees(&self, sentence: &Marked, figure: &Figure, stored: f64) -> bool {
        let (at, actual) = (figure.terms.start, figure.in_own_unit(stored));
        let own = figure.stat.keys().split(' ').find_map(|key| self.rules.tolerance(key));
        let is_rounded = figure.is_percentage() || figure.stat == stats::MINUTES;
        let tolerance = own.unwrap_or(if is_rounded { PERCENT_ROUNDING } else { Tolerance::EXACT });
        // "Over 30 minutes" is as often "during" as "more than".
        let is_turned_over = sentence.follows(at + 2, &TURNED_OVER);
        let may_be_exact = is_rounded || is_turned_over || !sentence.is_bounded(at);
        may_be_exact && tolerance.allows(figure.amount, actual)
            || !is_turned_over && sentence.is_within_bound(at, figure.amount, actual)
    }

    fn settle(&self, check: &mut Check, figure: &Figure, (stored, path): (f64, &str), whose: &str) {
        let (sentence, actual, Figure { terms, noun, .. }) = (check.sentence, figure.in_own_unit(stored), figure);
        check.consume(noun.clone());
        if self.agrees(sentence, figure, stored) {
            return check.confirm(terms.clone(), path);
        }
        let truth = format!("the record has {} {} for {whose}", show(actual), figure.stat.0);
        let mut fault = Fault::numeric(FactCode::ValueMismatch, path, figure.amount, actual, truth);
        let mut fix = sentence.restyle(terms.start, actual);
        // "One steal" becomes "two steals", but "12-rebound" keeps its noun.
        let is_inflected =
            !noun.is_empty() && !sentence.terms[noun.start].hyphenated && sentence.before(noun.end).len() > 3;
        if is_inflected && (figure.amount == 1.0) != (actual == 1.0) {
            let singular = sentence.written(noun.clone()).trim_end_matches('s');
            fix = format!("{fix} {singular}{}", if actual == 1.0 { "" } else { "s" });
            fault.fixed = Some(sentence.span(terms.start..noun.end));
        }
        check.reject(terms.clone(), fault.fixed_by((!sentence.is_bounded(terms.start)).then_some(fix)));
    }
}

/// Whether the figure is for a part of the game only.
fn is_partial(sentence: &Marked, terms: Range<usize>) -> bool {
    let clause = sentence.clause(terms.start);
    let next_number = (terms.end..clause.end).find(|&at| sentence.number(at).is_some()).unwrap_or(clause.end);
    let is_fronted = !sentence.has(clause.start..terms.start, &FIELD_GOALS.words)
        && names_period(sentence, clause.start..terms.start);
    !sentence.follows(terms.start, &OF_HIS) && (is_fronted || names_period(sentence, terms.start..next_number))
}

/// The figures that start at `at`, and where their words end.
fn read_figures(sentence: &Marked, at: usize) -> Option<(Vec<Figure>, usize)> {
    let Some(number) = sentence.number(at).filter(|number| !number.signed) else { return read_article(sentence, at) };
    if let Some(end) = sentence.match_from(at + 1, &PERCENT) {
        let (shot, end) = shot_named(sentence, at, end)?;
        return Some((vec![Figure::new(at, number.amount, shot.percentage)], end));
    }
    // "30/10/5" is points, rebounds and assists.
    if let Some(end) = sentence.match_from(at, &STAT_LINE) {
        let figure = |(at, stat)| Some(Figure::new(at, sentence.number(at)?.amount, stat));
        return Some((
            (at..).step_by(2).zip([stats::POINTS, stats::REBOUNDS, stats::ASSISTS]).filter_map(figure).collect(),
            end,
        ));
    }
    read_shooting(sentence, at).or_else(|| read_count(sentence, at, number.amount))
}

/// "8-of-15 shooting", "4-7 3Pt", "3 for 5 from the line".
fn read_shooting(sentence: &Marked, at: usize) -> Option<(Vec<Figure>, usize)> {
    let last = sentence.match_from(at, &SHOT_JOIN).filter(|&end| end > at + 2 || sentence.pair(at).is_some())? - 1;
    let (made, attempted) = (sentence.number(at)?.amount, sentence.number(last)?.amount);
    let Some((shot, end)) = shot_named(sentence, at, last + 1) else {
        // The second number of "12 of his 30 points" is a figure of its own; that of a score is not.
        return Some((Vec::new(), if sentence.pair(at).is_some() { last + 1 } else { last }));
    };
    let figures = vec![Figure::new(at, made, shot.made), Figure::new(last, attempted, shot.attempted)];
    Some((figures, if sentence.word(last + 1) == "[" { last + 1 } else { end }))
}

/// The kind of shot named after a figure or, failing that, earlier in a sentence about shooting.
fn shot_named(sentence: &Marked, figure: usize, after: usize) -> Option<(&'static Shot, usize)> {
    let reach = sentence.match_from(after, &BEFORE_SHOT_NAME).unwrap_or(after);
    let following =
        |shot: &'static Shot| Some((shot, (after..=reach).rev().find_map(|at| sentence.match_from(at, &shot.words))?));
    SHOTS.into_iter().find_map(following).or_else(|| {
        // Words that follow an earlier figure belong to it.
        let is_topic = |at: usize| {
            !(at.saturating_sub(6)..at).any(|at| sentence.starts(at, &PERCENT) || sentence.pair(at).is_some())
        };
        let latest = |shot: &Shot| (0..=figure).rev().find(|&at| sentence.follows(at, &shot.words) && is_topic(at));
        let earlier = SHOTS.into_iter().rev().max_by_key(|shot| latest(shot)).filter(|shot| latest(shot).is_some());
        let is_shooting =
            sentence.has(figure.saturating_sub(3)..figure, &SHOOTS) && stats::named_at(sentence, after).is_none();
        is_shooting.then(|| (earlier.unwrap_or(&FIELD_GOALS), after))
    })
}

/// "17 points", "a 12-rebound night", "scored 30".
fn read_count(sentence: &Marked, at: usize, amount: f64) -> Option<(Vec<Figure>, usize)> {
    let is_shot_name = sentence.match_from(at, &THREES.words).is_some() && sentence.word(at + 1) != "pts";
    let start = sentence.match_from(at + 1, &FILLER).unwrap_or(at + 1);
    let attempts = sentence.match_from(start, &TAKEN).filter(|_| sentence.before(at) != "blocked");
    let is_bare = !sentence.is_content(at + 1);
    let named = attempts.map(|end| (FIELD_GOALS.attempted, end)).or_else(|| stats::named_at(sentence, start));
    let (stat, end) = match named {
        Some(named) => named,
        None if sentence.starts(at + 1, &OWN_TURNOVERS) && sentence.led_by(at, &OWN_AGAIN) => (stats::TURNOVERS, start),
        None if sentence.follows(at + 2, &TURNED_OVER) => (stats::TURNOVERS, at + 2),
        None if is_bare && sentence.follows(at, &TO_THEIRS) => {
            ((0..at).rev().find_map(|at| stats::named_at(sentence, at))?.0, start)
        }
        None if sentence.before(at) == "blocked" => (stats::BLOCKS, start),
        None if is_bare && sentence.follows(at, &SCORED) && sentence.word(at + 1) != "of" => (stats::POINTS, start),
        None => return None,
    };
    let is_tally = !is_shot_name && !sentence.starts(end, &NOT_A_TALLY) && !sentence.follows(at, &MARGIN)
        || sentence.before(at) == "by" && sentence.word(end) == "from";
    is_tally.then(|| (vec![Figure { noun: start..end, ..Figure::new(at, amount, stat) }], end))
}

/// "A steal", "a pair of blocks", "no turnovers".
fn read_article(sentence: &Marked, at: usize) -> Option<(Vec<Figure>, usize)> {
    let start = sentence.match_from(at, &ONE)?;
    let (stat, end) = stats::named_at(sentence, start)?;
    let amount = match sentence.word(at + 1) {
        _ if sentence.word(at) == "no" => 0.0,
        "pair" => 2.0,
        "trio" => 3.0,
        _ => sentence.starts(start, &SINGLE_COUNT).then_some(1.0)?,
    };
    let follows_figure = (0..at).any(|at| sentence.number(at).is_some());
    let is_one_play = sentence.starts(end, &ONE_PLAY) && sentence.number(end + 1).is_none() && !follows_figure;
    let is_tally = sentence.follows(at, &IN_LIST) && !is_one_play && !sentence.starts(end, &NOT_A_TALLY);
    is_tally.then(|| (vec![Figure { terms: at..start, noun: start..end, ..Figure::new(at, amount, stat) }], end))
}
