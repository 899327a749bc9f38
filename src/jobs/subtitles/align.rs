//! Pairs cues with source cues by time.

use rustc_hash::FxHashSet;

use super::completeness::ends_sentence;
use super::cue::{Cue, by_time, clock};
use super::passage::{Passage, Setting, joined, unabridged};
use super::shift;
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::{FailureCode, Findings};
use crate::text::quote;

/// Cues on each side of the nearest one that are tried as a partner.
const NEIGHBOURS: usize = 8;
/// How far apart two cues may start and still be counterparts, if neither has another.
const NEAR_MISS_MS: i64 = 1500;
/// Cues of one sentence that are read together, as word order moves values between them.
const MAX_SENTENCE_CUES: usize = 6;
/// Subtitlers leave out or add a "Hey!" or an "OK". This many letters are more than that.
const SUBSTANTIAL_LETTERS: f64 = 7.0;

/// The most words of a sound's description.
const DESCRIPTION_WORDS: usize = 3;

/// Source cues and the cues that are shown in their time: at least one of each.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub source: Vec<&'a Cue>,
    pub target: Vec<&'a Cue>,
}

impl<'a> Group<'a> {
    /// Takes the cues of the next group if the source's sentence runs on, and tells whether it did.
    fn take_rest_of_sentence(&mut self, next: &mut Self) -> bool {
        let speech = &self.source[self.source.len() - 1].speech;
        let runs_on = !ends_sentence(speech) || speech.ends_with("...") || speech.ends_with('…');
        let is_open = runs_on && self.source.len() < MAX_SENTENCE_CUES;
        if is_open {
            self.source.append(&mut next.source);
            self.target.append(&mut next.target);
        }
        is_open
    }

    fn into_passage(self) -> Passage<'a> {
        let Self { source, target } = self;
        Passage::new(joined(&source), unabridged(&source), source[0].span.join(source[source.len() - 1].span), target)
    }
}

/// Reports missing, added and shifted cues, and gives the passages that can be compared. Both lists are sorted by time.
pub(super) fn passages<'a>(
    source: &[&'a Cue],
    target: &[&'a Cue],
    setting: Setting,
    findings: &mut Findings,
) -> Vec<Passage<'a>> {
    let delay = shift::constant_delay(source, target).unwrap_or(0);
    if let Some(first) = target.first().filter(|_| delay != 0) {
        let direction = if delay > 0 { "later" } else { "earlier" };
        let message = format!("the cues are all {} ms {direction} than the source's", delay.abs());
        first.fail(findings, FailureCode::HardTimingInvalid, message);
    }
    let links = links(source, target, delay);
    let (linked_sources, linked_targets): (FxHashSet<_>, FxHashSet<_>) = links.iter().copied().unzip();
    for cue in (0..source.len()).filter(|at| !linked_sources.contains(at)).map(|at| source[at]) {
        let is_missed = is_substantial(cue, setting.source_tag);
        let code = if is_missed { FailureCode::HardCueMissing } else { FailureCode::SoftSemanticDrift };
        let message = format!("no cue has the source's {} at {}", quote(&cue.speech), clock(cue.start_ms));
        findings.fail(code, message).in_source(cue.span);
    }
    for cue in (0..target.len()).filter(|at| !linked_targets.contains(at)).map(|at| target[at]) {
        // A sign or title on the screen needs a subtitle only in translation.
        let is_invented = is_substantial(cue, setting.target_tag) && !cue.is_title();
        let code = if is_invented { FailureCode::HardContentHallucinated } else { FailureCode::SoftSemanticDrift };
        cue.fail(findings, code, format!("the source says nothing while {} is shown", quote(&cue.speech)));
    }
    let mut groups = groups(source, target, &links);
    shift::check_text(&groups, setting, findings);
    groups.dedup_by(|next, group| group.take_rest_of_sentence(next));
    groups.into_iter().map(Group::into_passage).collect()
}

/// Takes a cue that is all in brackets for speech, where the other file has speech that nothing else answers to.
pub(super) fn admit_brackets(cues: &mut [Cue], others: &[Cue]) {
    let spoken = by_time(cues, Cue::is_spoken);
    let unanswered = by_time(others, |other| other.is_spoken() && partner(other, &spoken, 0).is_none());
    for cue in cues.iter_mut().filter(|cue| !cue.is_spoken() && partner(cue, &unanswered, 0).is_some()) {
        // "[music]" and "(sighs)" are no translation of anything.
        let words = cue.unabridged.split_whitespace().count();
        if ends_sentence(&cue.unabridged) || cue.text.starts_with('（') || words > DESCRIPTION_WORDS && !cue.is_title()
        {
            cue.speech = cue.unabridged.clone();
        }
    }
}

fn is_substantial(cue: &Cue, tag: &str) -> bool {
    let letters = Length::of(&cue.speech, tag).letters;
    let characters: Vec<char> = cue.speech.chars().collect();
    let is_cry =
        !cue.speech.contains(' ') && characters.windows(3).any(|run| run[0].is_alphabetic() && run == [run[0]; 3]);
    !cue.is_song() && !is_cry && (letters >= SUBSTANTIAL_LETTERS || cue.speech.contains(char::is_numeric))
}

/// Each cue of either side with the one of the other that it shares most time with, as sorted pairs of positions.
fn links(source: &[&Cue], target: &[&Cue], delay: i64) -> Vec<(usize, usize)> {
    let forward = source.iter().enumerate().filter_map(|(at, cue)| Some((at, partner(cue, target, delay)?)));
    let backward = target.iter().enumerate().filter_map(|(at, cue)| Some((partner(cue, source, -delay)?, at)));
    let mut links: Vec<_> = forward.chain(backward).collect();
    links.sort_unstable();
    // Between two links, cues that were left without a partner may only be timed a little differently.
    let mut next = (0, 0);
    for after in links.clone().into_iter().chain([(source.len(), target.len())]) {
        let strays = (next.0..after.0).zip(next.1..after.1);
        let apart = |from: usize, to: usize| (source[from].start_ms + delay - target[to].start_ms).abs();
        links.extend(strays.filter(|&(from, to)| apart(from, to) <= NEAR_MISS_MS));
        next = (after.0 + 1, next.1.max(after.1 + 1));
    }
    links.sort_unstable();
    links
}

fn partner(cue: &Cue, others: &[&Cue], delay: i64) -> Option<usize> {
    let (start, end) = (cue.start_ms + delay, cue.end_ms + delay);
    let nearest = others.partition_point(|other| other.start_ms < start);
    let shared = |at: &usize| end.min(others[*at].end_ms) - start.max(others[*at].start_ms);
    let best = (nearest.saturating_sub(NEIGHBOURS)..others.len().min(nearest + NEIGHBOURS)).max_by_key(shared)?;
    // Brushing against a neighbour does not make it a counterpart.
    (shared(&best) * 5 > cue.duration_ms().min(others[best].duration_ms())).then_some(best)
}

fn groups<'a>(source: &[&'a Cue], target: &[&'a Cue], links: &[(usize, usize)]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let (mut last_source, mut last_target) = (None, None);
    for &(from, to) in links {
        let (new_source, new_target) = (Some(from) > last_source, Some(to) > last_target);
        if new_source && new_target {
            groups.push(Group::default());
        }
        if let Some(group) = groups.last_mut() {
            group.source.extend(new_source.then_some(source[from]));
            group.target.extend(new_target.then_some(target[to]));
        }
        (last_source, last_target) = (Some(from), last_target.max(Some(to)));
    }
    groups
}
