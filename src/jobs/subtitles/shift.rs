//! Subtitles that are out of step with their source, in time or in text.

use std::ops::Range;

use super::align::Group;
use super::cue::Cue;
use super::passage::{Setting, joined};
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::{FailureCode, Findings};

/// A delay that a viewer notices, and how far the cues' delays may differ and still be one.
const NOTICEABLE_MS: i64 = 500;
const JITTER_MS: i64 = 100;

/// The most that one pair's lengths can count against it, and what a different closing mark counts.
const MAX_LENGTH_COST: f64 = 4.0;
const MARK_COST: f64 = 1.5;
const SHIFTS: Shifts = Shifts { steps: &[1, -1, 2, -2], gain_per_item: 0.5, convincing_gain: 9.0 };

/// The delay that four cues in five have against the source cue of the same number, if there is one.
pub(super) fn constant_delay(source: &[&Cue], target: &[&Cue]) -> Option<i64> {
    let mut delays: Vec<i64> = source.iter().zip(target).map(|(from, to)| to.start_ms - from.start_ms).collect();
    delays.sort_unstable();
    let median = *delays.get(delays.len() / 2)?;
    let agreeing = delays.iter().filter(|delay| (*delay - median).abs() <= JITTER_MS).count();
    let is_constant = source.len() == target.len() && agreeing > 1 && agreeing * 5 >= delays.len() * 4;
    (is_constant && median.abs() >= NOTICEABLE_MS).then_some(median)
}

/// What a cue keeps in any language: its length, and whether it asks or exclaims.
struct Shape {
    length: Length,
    mark: Option<bool>,
}

impl Shape {
    fn of(cues: &[&Cue], tag: &str) -> Self {
        let text = joined(cues);
        let mark = text.chars().rev().take(2).find_map(|c| match c {
            '?' | '？' | '؟' => Some(true),
            '!' | '！' => Some(false),
            _ => None,
        });
        Self { length: Length::of(&text, tag), mark }
    }

    fn cost(&self, target: &Self) -> f64 {
        let excess = self.length.excess(target.length);
        (excess * excess / 2.0).min(MAX_LENGTH_COST) + if self.mark == target.mark { 0.0 } else { MARK_COST }
    }
}

/// Finds a run of cues that fit their neighbours' source far better than their own, as after two cues were merged.
pub(super) fn check_text(groups: &[Group], setting: Setting, findings: &mut Findings) {
    let sources: Vec<Shape> = groups.iter().map(|group| Shape::of(&group.source, setting.source_tag)).collect();
    let targets: Vec<Shape> = groups.iter().map(|group| Shape::of(&group.target, setting.target_tag)).collect();
    let shifts = SHIFTS.find(groups.len(), |source, target| -sources[source].cost(&targets[target]));
    if let Some((run, step)) = shifts.first() {
        let (first, line) = (&groups[run.start], groups[run.end - 1].target[0].line);
        let distance = if step.abs() == 1 { "one cue" } else { "two cues" };
        let direction = if *step > 0 { "early" } else { "late" };
        let message = format!("from about here to line {line}, the text comes {distance} too {direction}");
        first.target[0].fail(findings, FailureCode::HardCueMissing, message).in_source(first.source[0].span);
    }
}

/// How far away an item's source is looked for, and what each item and a run in all must gain from being moved.
pub(super) struct Shifts {
    pub steps: &'static [isize],
    pub gain_per_item: f64,
    pub convincing_gain: f64,
}

impl Shifts {
    /// The runs of items that fit the source some steps away far better than their own, with that step, the best first.
    pub fn find(&self, count: usize, fit: impl Fn(usize, usize) -> f64) -> Vec<(Range<usize>, isize)> {
        let mut runs = Vec::new();
        for &step in self.steps {
            let moved = |at: usize| at.checked_add_signed(step).filter(|&other| other < count);
            let gain = |at| moved(at).map_or(0.0, |other| fit(other, at) - fit(at, at)) - self.gain_per_item;
            runs.extend(convincing_runs((0..count).map(gain), self.convincing_gain).map(|(sum, run)| (sum, run, step)));
        }
        runs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept: Vec<(Range<usize>, isize)> = Vec::new();
        for (_, run, step) in runs {
            if kept.iter().all(|(other, _)| other.end <= run.start || run.end <= other.start) {
                kept.push((run, step));
            }
        }
        kept
    }
}

/// The runs of several gains that add up to `enough`, each with its sum. A run ends once as much is lost again.
fn convincing_runs(gains: impl Iterator<Item = f64>, enough: f64) -> impl Iterator<Item = (f64, Range<usize>)> {
    let (mut runs, mut sum, mut best) = (Vec::new(), 0.0, (0.0, 0..0));
    for (at, gain) in gains.chain([f64::NEG_INFINITY]).enumerate() {
        sum += gain;
        if sum > best.0 {
            best = (sum, best.1.start..at + 1);
        } else if sum <= 0.0 || best.0 - sum > enough {
            runs.push(std::mem::replace(&mut best, (0.0, at + 1..at + 1)));
            sum = 0.0;
        }
    }
    runs.into_iter().filter(move |(sum, run)| *sum >= enough && run.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_outlasts_one_poor_passage_but_one_passage_is_no_run() {
        let runs = |gains: &[f64]| convincing_runs(gains.iter().copied(), 0.8).map(|(_, run)| run).collect::<Vec<_>>();
        assert_eq!(runs(&[-0.6, 0.5, -0.2, 0.6, -0.6, -0.6, 0.5, 0.5]), [1..4, 6..8]);
        assert!(runs(&[-0.6, 0.9, -0.6, 0.2, 0.2]).is_empty());
    }
}
