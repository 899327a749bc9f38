//! Subtitles that are out of step with their source, in time or in text.

use super::align::Group;
use super::cue::Cue;
use super::passage::{Setting, joined};
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::pair::{Reading, Side};

/// A delay that a viewer notices, and how far the cues' delays may differ and still be one.
const NOTICEABLE_MS: i64 = 500;
const JITTER_MS: i64 = 100;

/// The most that one pair's lengths can count against it, and what a different closing mark counts.
const MAX_LENGTH_COST: f64 = 4.0;
const MARK_COST: f64 = 1.5;
/// What each cue must gain from being moved, and what a run must gain in all, to be called shifted.
const GAIN_PER_CUE: f64 = 0.5;
const CONVINCING_GAIN: f64 = 9.0;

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
        Self { length: Length::of(&Reading::new(Side { text: &text, tag })), mark }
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
    let runs = [1, -1, 2, -2].map(|step: isize| {
        let gains = targets.iter().enumerate().map(|(at, target)| {
            let moved = at.checked_add_signed(step).and_then(|other| sources.get(other));
            moved.map_or(0.0, |moved| sources[at].cost(target) - moved.cost(target)) - GAIN_PER_CUE
        });
        (best_run(gains), step)
    });
    let best =
        runs.into_iter().max_by(|a, b| a.0.0.total_cmp(&b.0.0)).filter(|((gain, ..), _)| *gain >= CONVINCING_GAIN);
    if let Some(((_, first, last), step)) = best {
        let (distance, direction) =
            (if step.abs() == 1 { "one cue" } else { "two cues" }, if step > 0 { "early" } else { "late" });
        let message = format!(
            "from about here to line {}, the text comes {distance} too {direction}",
            groups[last].target[0].line
        );
        groups[first].target[0]
            .fail(findings, FailureCode::HardCueMissing, message)
            .in_source(groups[first].source[0].span);
    }
}

/// The greatest sum of consecutive gains, with its first and last position.
fn best_run(gains: impl Iterator<Item = f64>) -> (f64, usize, usize) {
    let (mut best, mut sum, mut first) = ((0.0, 0, 0), 0.0, 0);
    for (at, gain) in gains.enumerate() {
        if sum <= 0.0 {
            (sum, first) = (0.0, at);
        }
        sum += gain;
        if sum > best.0 {
            best = (sum, first, at);
        }
    }
    best
}
