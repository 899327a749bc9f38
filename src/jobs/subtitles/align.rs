//! Pairs cues with source cues by time.

use super::completeness::ends_sentence;
use super::cue::{Cue, clock};
use super::passage::{Passage, Setting, joined, unabridged};
use super::shift;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::meaning::length::Length;
use crate::jobs::translation::pair::{Reading, Side};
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

/// Source cues and the cues that are shown in their time.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub source: Vec<&'a Cue>,
    pub target: Vec<&'a Cue>,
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
        first.fail(
            findings,
            FailureCode::HardTimingInvalid,
            format!("the cues are all {} ms {direction} than the source's", delay.abs()),
        );
    }
    let links = links(source, target, delay);
    let (mut source_linked, mut target_linked) = (vec![false; source.len()], vec![false; target.len()]);
    for &(from, to) in &links {
        (source_linked[from], target_linked[to]) = (true, true);
    }
    for (cue, _) in source.iter().zip(source_linked).filter(|(_, linked)| !linked) {
        let code = if is_substantial(cue, setting.source_tag) {
            FailureCode::HardCueMissing
        } else {
            FailureCode::SoftSemanticDrift
        };
        findings
            .fail(code, format!("no cue has the source's {} at {}", quote(&cue.speech), clock(cue.start_ms)))
            .in_source(cue.span);
    }
    for (cue, _) in target.iter().zip(target_linked).filter(|(_, linked)| !linked) {
        // A sign or title on the screen needs a subtitle only in translation.
        let is_invented = is_substantial(cue, setting.target_tag) && !cue.is_title();
        let code = if is_invented { FailureCode::HardContentHallucinated } else { FailureCode::SoftSemanticDrift };
        cue.fail(findings, code, format!("the source says nothing while {} is shown", quote(&cue.speech)));
    }
    let groups = groups(source, target, &links);
    shift::check_text(&groups, setting, findings);
    by_sentence(groups).into_iter().filter_map(passage).collect()
}

/// Takes a cue that is all in brackets for speech, where the other file has speech that nothing else answers to.
pub(super) fn admit_brackets(cues: &mut [Cue], others: &[Cue]) {
    fn by_time(cues: &[Cue], is_wanted: impl Fn(&Cue) -> bool) -> Vec<&Cue> {
        let mut wanted: Vec<&Cue> = cues.iter().filter(|cue| is_wanted(cue)).collect();
        wanted.sort_by_key(|cue| cue.start_ms);
        wanted
    }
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
    let letters = Length::of(&Reading::new(Side { text: &cue.speech, tag })).letters;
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
        links.extend(
            strays.filter(|&(from, to)| (source[from].start_ms + delay - target[to].start_ms).abs() <= NEAR_MISS_MS),
        );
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

fn by_sentence(groups: Vec<Group>) -> Vec<Group> {
    let is_open = |group: &Group| {
        let runs_on =
            |cue: &&Cue| !ends_sentence(&cue.speech) || cue.speech.ends_with("...") || cue.speech.ends_with('…');
        group.source.len() < MAX_SENTENCE_CUES && group.source.last().is_some_and(runs_on)
    };
    let mut merged: Vec<Group> = Vec::new();
    for group in groups {
        match merged.last_mut().filter(|last| is_open(last)) {
            Some(last) => {
                last.source.extend(group.source);
                last.target.extend(group.target);
            }
            None => merged.push(group),
        }
    }
    merged
}

fn passage(group: Group) -> Option<Passage> {
    let source_span = group.source.first()?.span.join(group.source.last()?.span);
    Some(Passage {
        source: joined(&group.source),
        unabridged: unabridged(&group.source),
        source_span,
        cues: group.target,
    })
}
