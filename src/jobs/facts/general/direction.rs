//! Which way something went: a rise or a fall, and the two ends of a route.

use std::ops::Range;

use super::column::Column;
use super::context::{FALL, RISE};
use super::{General, Scene, Spoken};
use crate::field::Aspect;
use crate::jobs::facts::check::{Check, Fault};
use crate::jobs::facts::reading::Pattern;
use crate::jobs::facts::report::FactCode;

crate::word_sets!("words.txt": DESTINATIONS, OPPOSITES, ORIGINS);

static EXCEEDS: Pattern =
    Pattern::new("beat | beats | beating | topped | topping | exceeded | exceeding | ahead of | above");
static FALLS_SHORT: Pattern = Pattern::new("missed | misses | missing | short of | below | trailed");
static PARTICLE: Pattern = Pattern::new("(up|down) (from|to|by|#|$|£|€)");
static LEAVING: Pattern = Pattern::new("(from | leaves | leaving | departs | departing) the? _?");
static REACHING: Pattern = Pattern::new("(to | into | reaches | (arrives|arriving|lands|landing) (in|at)) the? _?");

/// Whether a field holds where something comes from or goes to, and the rest of its name.
fn end_of<'c>(column: &'c Column) -> Option<(bool, Vec<&'c String>)> {
    let words = || column.key.outer_words.iter().chain(&column.key.words);
    let is_end = |word: &&String| ORIGINS.contains(word) || DESTINATIONS.contains(word);
    let is_origin = ORIGINS.contains(words().find(is_end)?);
    Some((is_origin, words().filter(|word| !is_end(word)).collect()))
}

impl<'a> General<'a> {
    /// Rejects terms that give one end of a route as the other, and says whether they do.
    pub(super) fn reject_swapped_end(
        &self,
        check: &mut Check,
        scene: &Scene,
        run: Range<usize>,
        column: &Column,
    ) -> bool {
        let sentence = check.sentence;
        let Some((is_origin, rest)) = end_of(column).filter(|_| column.quantity().is_none()) else { return false };
        let is_led = |pattern| {
            let lead = sentence.match_until(run.start, pattern);
            lead.is_some_and(|start| {
                (start + 1..run.start).all(|at| !sentence.is_content(at) || column.is_named(scene.concept(at)))
            })
        };
        // "Welcome to Dublin" says nothing of a route.
        let has_both = [&LEAVING, &REACHING].iter().all(|end| sentence.has(sentence.statement(run.start), end));
        let is_other_end = |other: &&&Column| {
            end_of(other) == Some((!is_origin, rest.clone()))
                && other.subject == column.subject
                && other.field.value != column.field.value
        };
        let other = scene.columns.iter().find(is_other_end);
        let Some(other) = other.filter(|_| has_both && is_led(if is_origin { &REACHING } else { &LEAVING })) else {
            return false;
        };
        let written = sentence.written(run.clone());
        let fault = Fault::against(FactCode::WrongDirection, other.field, written);
        check.reject(run.clone(), fault.fixed_by(sentence.span(run), Some(other.in_style_of(written))));
        true
    }

    /// Checks a word for a rise or a fall against the figure beside it and that figure's earlier or expected value.
    pub(super) fn check_directions(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        let sentence = check.sentence;
        let others = [(Aspect::Prior, [&RISE, &FALL]), (Aspect::Forecast, [&EXCEEDS, &FALLS_SHORT])];
        for (aspect, [up, down]) in others {
            let pairs = pairs(scene, aspect);
            for statement in sentence.statements().filter(|_| !pairs.is_empty()) {
                let is_direction = |run: &Range<usize>| {
                    statement.contains(&run.start)
                        && (sentence.is_content(run.start) || sentence.starts(run.start, &PARTICLE))
                };
                let words = [(up, true), (down, false)]
                    .map(|(words, is_up)| sentence.find_all(words).into_iter().map(move |run| (run, is_up)));
                let words: Vec<_> = words.into_iter().flatten().filter(|(run, _)| is_direction(run)).collect();
                let is_given = |column: &Column| {
                    check.entries_in(statement.clone()).any(|entry| entry.path() == Some(&column.field.path))
                };
                let is_meant = |(now, then): &&(&Column, &Column)| {
                    let is_anothers = |at| sentence.name(at).is_some_and(|name| name.id() != Some(now.subject));
                    is_given(now)
                        || is_given(then)
                        || !statement.clone().any(is_anothers)
                            && scene.naming(sentence, statement.clone(), now) >= now.labels[0].len().max(1)
                };
                let meant: Vec<_> = pairs.iter().filter(is_meant).collect();
                if let ([(run, is_up)], [(now, then)]) = (&words[..], &meant[..])
                    && check.is_open(run.start)
                    && !sentence.is_negated(run.start)
                {
                    settle_direction(check, run.clone(), *is_up, now, then);
                }
            }
        }
    }
}

/// Each figure that the record also has in another aspect, with that one.
fn pairs<'g, 'a>(scene: &Scene<'g, 'a>, aspect: Aspect) -> Vec<(&'g Column<'a>, &'g Column<'a>)> {
    let amounts = |aspect| {
        scene.columns.iter().copied().filter(move |column| column.aspect == aspect && column.quantity().is_some())
    };
    let name = |column: &'g Column| column.labels[0].iter().filter(|concept| *concept != "new");
    let pair = |then: &'g Column<'a>| {
        Some((amounts(Aspect::Present).find(|now| now.subject == then.subject && name(now).eq(name(then)))?, then))
    };
    amounts(aspect).filter_map(pair).collect()
}

fn settle_direction(check: &mut Check, run: Range<usize>, is_up: bool, now: &Column, then: &Column) {
    let Some((present, earlier)) = now.quantity().zip(then.quantity()) else { return };
    if present.amount != earlier.amount && (present.amount > earlier.amount) == is_up {
        return check.confirm(run, &now.field.path);
    }
    let truth = format!("{} is {} and {} is {}", now.field.path, now.field.value, then.field.path, then.field.value);
    reject_direction(check, run, now, truth);
}

/// Rejects a word for a rise or a fall, and offers its opposite.
pub fn reject_direction(check: &mut Check, run: Range<usize>, column: &Column, truth: String) {
    let (span, written) = (check.sentence.span(run.clone()), check.sentence.written(run.clone()));
    let mut lines = OPPOSITES.lines().filter_map(|line| line.split_once(' '));
    let opposite = lines.find_map(|(up, down)| [(up, down), (down, up)].into_iter().find(|(word, _)| *word == written));
    let fault = Fault { truth, ..Fault::against(FactCode::WrongDirection, column.field, written) };
    check.reject(run, fault.fixed_by(span, opposite.map(|(_, other)| other.to_owned())));
}
