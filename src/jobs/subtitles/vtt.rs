//! WebVTT, by the W3C parsing algorithm: the cues read here are those that a browser shows.

use super::cue::{Line, Track};

const ARROW: &str = "-->";
const SPACE: [char; 3] = [' ', '\t', '\u{c}'];

/// Whether a browser accepts a file that starts with this line.
pub(super) fn is_signature(line: &str) -> bool {
    line.strip_prefix("WEBVTT").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// Reads the lines after the signature.
pub(super) fn read(lines: &[Line]) -> Track {
    let mut track = Track::default();
    let mut rest = &lines[text_length(lines)..];
    while let Some(first) = rest.first() {
        if first.text.is_empty() {
            rest = &rest[1..];
            continue;
        }
        // Times are on a block's first or second line. Any later arrow starts the next block.
        let before = text_length(rest);
        let Some(&timing) = rest.get(before).filter(|line| before <= 1 && line.text.contains(ARROW)) else {
            if !is_silent_block(&rest[..before]) {
                track.skip(*first, "this text has no times, so a browser drops it");
            }
            rest = &rest[before..];
            continue;
        };
        let after = &rest[before + 1..];
        let (payload, next) = after.split_at(text_length(after));
        match times(timing.text) {
            Some(times) => track.add(timing, times, payload),
            None => track.skip(timing, "a browser drops this cue: its times must read 00:00:01.000 --> 00:00:02.000"),
        }
        rest = next;
    }
    track
}

/// The number of lines before the next blank line or arrow.
fn text_length(lines: &[Line]) -> usize {
    lines.iter().take_while(|line| !line.text.is_empty() && !line.text.contains(ARROW)).count()
}

fn is_silent_block(block: &[Line]) -> bool {
    let first_word = block.iter().find_map(|line| line.text.split_whitespace().next());
    matches!(first_word, None | Some("NOTE" | "STYLE" | "REGION"))
}

fn times(line: &str) -> Option<(i64, i64)> {
    let (start, rest) = timestamp(line.trim_start_matches(SPACE))?;
    let (end, _settings) = timestamp(rest.trim_start_matches(SPACE).strip_prefix(ARROW)?.trim_start_matches(SPACE))?;
    Some((start, end))
}

/// Reads `[hours:]mm:ss.ttt`, and gives what follows.
fn timestamp(text: &str) -> Option<(i64, &str)> {
    let (clock, rest) = text.split_once('.')?;
    let (thousandths, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let is_padded = thousandths.len() == 3 && clock.rsplit(':').take(2).all(|field| field.len() == 2);
    is_padded.then_some((clock_ms(clock)? + number(thousandths)?, rest))
}

/// Reads `[h:]m:s`.
pub(super) fn clock_ms(clock: &str) -> Option<i64> {
    let mut fields = clock.rsplitn(3, ':').map(number);
    let (seconds, minutes, hours) = (fields.next()??, fields.next()??, fields.next().unwrap_or(Some(0))?);
    (seconds < 60 && minutes < 60).then_some(((hours * 60 + minutes) * 60 + seconds) * 1000)
}

/// The value of a run of digits, capped so that no time overflows.
pub(super) fn number(digits: &str) -> Option<i64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX).into())
}
