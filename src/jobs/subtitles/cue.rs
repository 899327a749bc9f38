//! A subtitle file, read.

use crate::base::Span;
use crate::base::unicode::{is_combining_mark, is_invisible};
use crate::jobs::translation::{FailureCode, Finding, Findings};
use crate::text::Reference;

/// The longest tag that is looked for, so that an unclosed one costs no more than this.
const MAX_TAG_BYTES: usize = 200;
const OPENERS: [char; 4] = ['[', '(', '（', '【'];
const CLOSERS: [char; 4] = [']', ')', '）', '】'];

/// Text that is shown for a time.
#[derive(Debug, Default)]
pub(super) struct Cue {
    /// The line of the file that holds its times, from 1.
    pub line: usize,
    pub start_ms: i64,
    pub end_ms: i64,
    /// What a viewer sees: no tags, and `\n` between lines.
    pub text: String,
    /// What is said, on one line: without sound descriptions in brackets, speakers' labels or dialogue dashes.
    pub speech: String,
    /// The same with what is in brackets, which may be speech after all.
    pub unabridged: String,
    /// Its times and text in the file.
    pub span: Span,
}

impl Cue {
    /// The cue with these lines as its text.
    pub fn showing(&self, lines: &[&str]) -> Self {
        let text = lines.join("\n");
        let speech = on_one_line(&without_brackets(&text));
        let has_brackets = text.contains(OPENERS) || text.contains(CLOSERS);
        let unabridged =
            if has_brackets { on_one_line(&text.replace(OPENERS, " ").replace(CLOSERS, " ")) } else { speech.clone() };
        Self { text, speech, unabridged, ..*self }
    }

    /// Whether anything is said outside brackets.
    pub fn is_spoken(&self) -> bool {
        self.speech.contains(char::is_alphanumeric)
    }

    /// Records a failure of this cue.
    pub fn fail<'a>(&self, findings: &'a mut Findings, code: FailureCode, message: String) -> &'a mut Finding {
        findings.fail(code, message).at_line(self.line, self.span)
    }

    /// How long it is shown.
    pub fn duration_ms(&self) -> i64 {
        self.end_ms - self.start_ms
    }

    /// Whether it is marked as sung.
    pub fn is_song(&self) -> bool {
        self.text.contains(['♪', '♫'])
    }

    /// Whether it is all in capitals, as signs and titles are.
    pub fn is_title(&self) -> bool {
        self.text.contains(char::is_uppercase) && !self.text.contains(char::is_lowercase)
    }
}

/// Some of the cues, by time.
pub(super) fn by_time(cues: &[Cue], is_wanted: impl Fn(&Cue) -> bool) -> Vec<&Cue> {
    let mut wanted: Vec<&Cue> = cues.iter().filter(|cue| is_wanted(cue)).collect();
    wanted.sort_by_key(|cue| cue.start_ms);
    wanted
}

fn without_brackets(text: &str) -> String {
    let mut pieces = text.split(OPENERS);
    let first = pieces.next();
    let after_brackets = pieces.map(|piece| piece.split_once(CLOSERS).map_or(piece, |(_, after)| after));
    first.into_iter().chain(after_brackets).collect()
}

fn on_one_line(spoken: &str) -> String {
    spoken.lines().map(without_speaker).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn without_speaker(line: &str) -> &str {
    let line = line.trim();
    let line = match line.strip_prefix(['-', '–', '—']).or(line.strip_prefix(">>")) {
        Some(rest) if !rest.starts_with(|c: char| c.is_ascii_digit()) => rest.trim_start(),
        _ => line,
    };
    match line.split_once(": ") {
        Some((label, words)) if label.chars().all(|c| c.is_uppercase() || c == ' ') => words,
        _ => line,
    }
}

/// The cues of a file in its own order.
#[derive(Debug, Default)]
pub(super) struct Track {
    pub cues: Vec<Cue>,
    /// What a player would not show.
    pub dropped: Findings,
}

impl Track {
    /// Adds a cue from its timing line and the lines under it.
    pub fn add(&mut self, timing: Line, (start_ms, end_ms): (i64, i64), payload: &[Line]) {
        let shown: Vec<String> = payload.iter().map(|line| visible(line.text)).collect();
        let lines: Vec<&str> =
            shown.iter().flat_map(|line| line.lines()).map(str::trim).filter(|line| !line.is_empty()).collect();
        let span = payload.last().map_or(timing.span, |last| timing.span.join(last.span));
        self.cues.push(Cue { line: timing.number, start_ms, end_ms, span, ..Cue::default() }.showing(&lines));
    }

    /// Records why a line is skipped.
    pub fn skip(&mut self, line: Line, reason: &str) {
        self.dropped.fail(FailureCode::HardTimingInvalid, reason).at_line(line.number, line.span);
    }
}

/// One line of a file, without its ending.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub span: Span,
}

/// Splits at LF, CRLF and CR, after one byte order mark.
pub(super) fn lines(file: &str) -> Vec<Line<'_>> {
    let mut rest = file.strip_prefix('\u{feff}').unwrap_or(file);
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let start = file.len() - rest.len();
        lines.push(Line { number: lines.len() + 1, text, span: Span::new(start, start + text.len()) });
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
    }
    lines
}

/// The characters that take room on the screen. Spaces count; line breaks, accents and direction marks do not.
pub(super) fn width(text: &str) -> usize {
    text.chars().filter(|&c| c != '\n' && (c.is_ascii() || !is_invisible(c) && !is_combining_mark(c))).count()
}

/// A time as `1:02:03.456`.
pub(super) fn clock(ms: i64) -> String {
    format!("{}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

/// Drops tags, ruby readings and `{\an8}` overrides, and decodes character references.
fn visible(mut line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    while let Some(next) = line.chars().next() {
        let through = |closer: &str| Some(line[..line.floor_char_boundary(MAX_TAG_BYTES)].find(closer)? + closer.len());
        let length = match next {
            '<' if line.starts_with("<rt>") => through("</rt>").or(through(">")),
            '<' if line.starts_with("<br") => through(">").inspect(|_| shown.push('\n')),
            '<' if line[1..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/') => through(">"),
            '{' if line.starts_with("{\\") => through("}"),
            '\\' if line.starts_with("\\N") => Some(2).inspect(|_| shown.push('\n')),
            // A name that is not known still counts as one character.
            '&' => Reference::opening(line).map(|reference| {
                shown.push(reference.character.unwrap_or(char::REPLACEMENT_CHARACTER));
                reference.length
            }),
            _ => None,
        };
        if length.is_none() {
            shown.push(next);
        }
        line = &line[length.unwrap_or(next.len_utf8())..];
    }
    shown
}
