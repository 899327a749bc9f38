//! Whether cues can be shown and read: order, overlap, gaps, duration, line length and speed.

use super::cue::{Cue, clock, width};
use super::limits::Limits;
use crate::jobs::translation::{FailureCode, Findings};

/// Checks every cue, in the file's order.
pub(super) fn check(cues: &[Cue], limits: &Limits, findings: &mut Findings) {
    let mut previous: Option<&Cue> = None;
    let mut last_to_end: Option<&Cue> = None;
    for cue in cues {
        let start = || clock(cue.start_ms);
        if cue.duration_ms() <= 0 {
            let message = format!("the cue ends at {}, which is not after its start at {}", clock(cue.end_ms), start());
            cue.fail(findings, FailureCode::HardTimingInvalid, message);
        } else {
            check_time_to_read(cue, limits, findings);
        }
        if let Some(previous) = previous.filter(|previous| cue.start_ms < previous.start_ms) {
            let message =
                format!("the cue starts at {}, before the one above it at {}", start(), clock(previous.start_ms));
            cue.fail(findings, FailureCode::HardTimingInvalid, message);
            last_to_end = None;
        }
        if let Some(earlier) = last_to_end {
            check_gap(earlier, cue, limits, findings);
        }
        check_lines(cue, limits, findings);
        previous = Some(cue);
        last_to_end = last_to_end.filter(|earlier| earlier.end_ms > cue.end_ms).or(previous);
    }
}

fn check_gap(earlier: &Cue, cue: &Cue, limits: &Limits, findings: &mut Findings) {
    let message = match cue.start_ms - earlier.end_ms {
        gap if gap < 0 => format!("the cue starts {} ms before the one at line {} ends", -gap, earlier.line),
        gap if gap > 0 && gap < limits.min_gap_ms => {
            format!("the gap before the cue is {gap} ms; the least is {}", limits.min_gap_ms)
        }
        _ => return,
    };
    cue.fail(findings, FailureCode::SoftCueOverlap, message);
}

fn check_time_to_read(cue: &Cue, limits: &Limits, findings: &mut Findings) {
    let (duration, least, most) = (cue.duration_ms(), limits.min_duration_ms, limits.max_duration_ms);
    if !(least..=most).contains(&duration) {
        let message = format!("the cue is shown for {duration} ms; the limits are {least} to {most}");
        cue.fail(findings, FailureCode::SoftCueDuration, message);
    }
    let (speed, most) = (width(&cue.text) as f64 * 1000.0 / duration as f64, limits.max_chars_per_second);
    if speed > most {
        let speed = (speed * 10.0).ceil() / 10.0;
        let message = format!("the cue has {speed} characters a second; the most is {most}");
        cue.fail(findings, FailureCode::SoftReadingSpeed, message);
    }
}

fn check_lines(cue: &Cue, limits: &Limits, findings: &mut Findings) {
    let (count, longest) = (cue.text.lines().count(), cue.text.lines().map(width).max().unwrap_or(0));
    if count > limits.max_lines {
        let message = format!("the cue has {count} lines; the most is {}", limits.max_lines);
        cue.fail(findings, FailureCode::SoftLineLength, message);
    }
    if longest > limits.max_line_length {
        let message = format!("a line has {longest} characters; the most is {}", limits.max_line_length);
        cue.fail(findings, FailureCode::SoftLineLength, message);
    }
}
