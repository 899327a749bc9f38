//! Which way something went: a rise or a fall, and the two ends of a route.

use std::ops::Range;

use super::context::{FALL, RISE};
use super::{Column, Scene};
use crate::field::Aspect;
use crate::jobs::facts::{FactCode, Fault, Pattern, patterns};

crate::word_sets!("words.txt": DESTINATIONS, OPPOSITES, ORIGINS);

patterns!("phrases/direction.txt": EXCEEDS, FALLS_SHORT, PARTICLE, LEAVING, REACHING);

/// Whether a field holds where something comes from or goes to, and the rest of its name.
fn end_of<'c>(column: &'c Column) -> Option<(bool, Vec<&'c String>)> {
    let words = || column.key.outer_words.iter().chain(&column.key.words);
    let is_end = |word: &&String| ORIGINS.contains(word) || DESTINATIONS.contains(word);
    let is_origin = ORIGINS.contains(words().find(is_end)?);
    Some((is_origin, words().filter(|word| !is_end(word)).collect()))
}

impl<'g> Scene<'g, '_> {
    /// Rejects terms that give one end of a route as the other, and says whether they do.
    pub fn reject_swapped_end(&mut self, run: &Range<usize>, column: &Column) -> bool {
        let sentence = self.sentence;
        let Some((is_origin, rest)) = end_of(column).filter(|_| column.quantity().is_none()) else { return false };
        let lead = sentence.match_until(run.start, if is_origin { &REACHING } else { &LEAVING });
        let is_own = |at| !sentence.is_content(at) || column.is_named(sentence.concept(at));
        let is_led = lead.is_some_and(|start| (start + 1..run.start).all(is_own));
        // "Welcome to Dublin" says nothing of a route.
        let has_both = [&LEAVING, &REACHING].iter().all(|end| sentence.has(sentence.statement(run.start), end));
        let is_other_end = |other: &&Column| {
            let is_other = other.subject == column.subject && other.field.value != column.field.value;
            is_led && has_both && is_other && end_of(other) == Some((!is_origin, rest.clone()))
        };
        let Some(other) = self.columns.iter().copied().find(is_other_end) else { return false };
        self.reject_in_place_of(run.clone(), FactCode::WrongDirection, other, true);
        true
    }

    /// Checks a word for a rise or a fall against the figure beside it and that figure's earlier or expected value.
    pub fn check_directions(&mut self) {
        let sentence = self.sentence;
        for (aspect, words) in [(Aspect::Prior, [&RISE, &FALL]), (Aspect::Forecast, [&EXCEEDS, &FALLS_SHORT])] {
            let pairs = self.pairs(aspect);
            for statement in sentence.statements().filter(|_| !pairs.is_empty()) {
                let is_direction =
                    |at| statement.contains(&at) && (sentence.is_content(at) || sentence.starts(at, &PARTICLE));
                let mut said: Vec<_> = words.iter().flat_map(|words| sentence.find_all(words)).collect();
                said.retain(|run| is_direction(run.start));
                let is_given = |column: &Column| self.check.gives(statement.clone(), &column.field.path);
                let is_meant = |(now, then): &&(&Column, &Column)| {
                    let is_anothers = |at| sentence.name(at).is_some_and(|name| name.id() != Some(now.subject));
                    let is_named = now.naming(sentence, statement.clone()) >= now.labels[0].len().max(1);
                    is_given(now) || is_given(then) || is_named && !statement.clone().any(is_anothers)
                };
                if let ([run], [(now, then)]) = (&said[..], &pairs.iter().filter(is_meant).collect::<Vec<_>>()[..])
                    && self.check.is_open(run.start)
                    && !sentence.is_negated(run.start)
                {
                    self.settle_direction(run.clone(), sentence.starts(run.start, words[0]), now, then);
                }
            }
        }
    }

    /// Each figure that the record also has in another aspect, with that one.
    fn pairs(&self, aspect: Aspect) -> Vec<(&'g Column<'g>, &'g Column<'g>)> {
        let amounts =
            |of| self.columns.iter().copied().filter(move |own| own.key.aspect == of && own.quantity().is_some());
        let name = |column: &'g Column| column.labels[0].iter().filter(|concept| *concept != "new");
        let is_pair = |now: &'g Column, then: &'g Column| now.subject == then.subject && name(now).eq(name(then));
        amounts(aspect)
            .filter_map(|then| Some((amounts(Aspect::Present).find(|now| is_pair(now, then))?, then)))
            .collect()
    }

    fn settle_direction(&mut self, run: Range<usize>, is_up: bool, now: &Column, then: &Column) {
        let Some((present, earlier)) = now.quantity().zip(then.quantity()) else { return };
        if present.amount != earlier.amount && (present.amount > earlier.amount) == is_up {
            return self.check.confirm(run, &now.field.path);
        }
        let truth = [now, then].map(|column| format!("{} is {}", column.field.path, column.field.value));
        self.reject_direction(run, now, truth.join(" and "));
    }

    /// Rejects a word for a rise or a fall, and offers its opposite.
    pub fn reject_direction(&mut self, run: Range<usize>, column: &Column, truth: String) {
        let written = self.sentence.written(run.clone());
        let mut pairs = OPPOSITES.lines().filter_map(|line| line.split_once(' ')).flat_map(|(a, b)| [(a, b), (b, a)]);
        let fix = pairs.find(|&(word, _)| word == written).map(|(_, opposite)| opposite.to_owned());
        self.check.reject(run, Fault { truth, fix, ..Fault::against(FactCode::WrongDirection, column.field) });
    }
}
