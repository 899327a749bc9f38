//! SubRip, which has no standard: read as leniently as players read it, going by the timing lines.

use super::cue::{Line, Track};
use super::vtt::{clock_ms, number};

const UNREADABLE: &str = "the times cannot be read: they must look like 00:00:01,000 --> 00:00:02,000";

/// Reads every cue. Numbers and blank lines may be missing.
pub(super) fn read(lines: &[Line]) -> Track {
    let lines: Vec<Line> = lines.iter().map(trimmed).filter(|line| !line.text.is_empty()).collect();
    let timings: Vec<usize> = (0..lines.len()).filter(|&at| is_timing(lines[at].text)).collect();
    let mut track = Track::default();
    let mut counter = timings.first().and_then(|&at| number(lines[..at].last()?.text));
    for (index, &at) in timings.iter().enumerate() {
        let next = timings.get(index + 1).copied();
        counter = next.filter(|&next| next > at + 1).and_then(|next| next_counter(&lines[next - 2..=next], counter));
        let end = next.unwrap_or(lines.len()) - usize::from(counter.is_some());
        match times(lines[at].text) {
            Some(times) => track.add(lines[at], times, &lines[at + 1..end]),
            None => track.skip(lines[at], UNREADABLE),
        }
    }
    track
}

/// Files that were joined have byte order marks in the middle, and DOS files end in Ctrl-Z.
fn trimmed<'a>(line: &Line<'a>) -> Line<'a> {
    Line { text: line.text.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}'), ..*line }
}

/// The number of the next cue, if the line above its times is that and not the last words of this cue.
fn next_counter(lines: &[Line], counter: Option<i64>) -> Option<i64> {
    let [above, candidate, timing] = lines else { return None };
    let value = number(candidate.text)?;
    let touches_times = candidate.number + 1 == timing.number;
    let starts_block = above.number + 1 < candidate.number;
    (counter == Some(value - 1) || touches_times && (starts_block || counter.is_some())).then_some(value)
}

/// Whether the line is meant as a cue's times, readable or not.
fn is_timing(line: &str) -> bool {
    let is_clock = |side: &str| side.contains(':') && side.contains(|c: char| c.is_ascii_digit());
    let is_bare = |side: &str| is_clock(side) && !side.contains(char::is_alphabetic);
    match line.split_once("-->") {
        Some((start, end)) => {
            is_bare(start) || is_bare(end) || is_clock(start) && is_clock(end) && !start.trim().contains(' ')
        }
        None => is_bare(line) && line.split(':').count() > 4 && line.contains([',', '.']),
    }
}

fn times(line: &str) -> Option<(i64, i64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((timestamp(start.trim())?, timestamp(rest.split_whitespace().next()?)?))
}

/// Reads `[h:]m:s[,ttt]`, with a comma, full stop or colon before the fraction.
fn timestamp(text: &str) -> Option<i64> {
    let after_colon = || text.rsplit_once(':').filter(|_| text.split(':').count() == 4);
    let (clock, fraction) = text.split_once([',', '.']).or_else(after_colon).unwrap_or((text, "0"));
    Some(clock_ms(clock)? + number(fraction)? * [100, 10, 1].get(fraction.len() - 1)?)
}
