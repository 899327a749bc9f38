//! Markdown within a line: emphasis, links, list markers and struck-out text.

use crate::base::Span;
use crate::text::markdown;

const STRIKE: &str = "~~";
/// Combining strokes, with which plain text strikes out the character before.
const STROKES: [char; 2] = ['\u{335}', '\u{336}'];

/// The words of `raw` without Markdown or struck-out text.
pub(super) fn plain(raw: &str) -> String {
    if !raw.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'~' | b'\\' | b'<' | b']' | 0xCC)) {
        return raw.trim().to_owned();
    }
    let mut kept = String::with_capacity(raw.len());
    let mut from = 0;
    for span in struck(raw) {
        kept.push_str(&raw[from..span.start.max(from)]);
        from = from.max(span.end);
    }
    kept.push_str(&raw[from..]);
    for (markup, meaning) in [("\\|", "|"), ("<br>", ", "), ("<br/>", ", "), ("<br />", ", "), ("`", "")] {
        kept = kept.replace(markup, meaning);
    }
    // A run of stars masks a card number; a pair is emphasis.
    if !kept.contains("****") {
        kept = kept.replace("**", "");
    }
    unwrap_link(unwrap_emphasis(kept.trim())).trim().to_owned()
}

fn unwrap_emphasis(text: &str) -> &str {
    let wrapped = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    ["__", "_", "*"].into_iter().find_map(wrapped).unwrap_or(text)
}

fn unwrap_link(text: &str) -> &str {
    let link = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(')')?.split_once("]("));
    link.filter(|(_, target)| !target.contains(' ')).map_or(text, |(words, _)| words)
}

/// The span after any quote mark, bullet or item number that opens it.
pub(super) fn after_marker(text: &str, span: Span) -> Span {
    let line = span.of(text).trim_start_matches(['>', ' ']);
    let rest = &line[markdown::list_mark_length(line).unwrap_or(0)..];
    Span::new(span.end - rest.len(), span.end).trim(text)
}

/// Everything struck out with `~~` or combining strokes, by where it starts.
pub(super) fn struck(text: &str) -> Vec<Span> {
    let mut spans = between_tildes(text);
    if text.as_bytes().contains(&0xCC) {
        for (at, stroke) in text.match_indices(STROKES) {
            let start = text[..at].char_indices().next_back().map_or(at, |(start, _)| start);
            spans.push(Span::new(start, at + stroke.len()));
        }
        spans.sort();
    }
    spans
}

fn between_tildes(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    if !text.as_bytes().contains(&b'~') {
        return spans;
    }
    let mut open: Option<usize> = None;
    for (at, _) in text.match_indices(STRIKE) {
        let end = at + STRIKE.len();
        if text[..at].ends_with('~') || text[end..].starts_with('~') {
            continue;
        }
        match open.take() {
            Some(start) if !text[start..at].contains("\n\n") => spans.push(Span::new(start, end)),
            _ => open = Some(at),
        }
    }
    spans
}
