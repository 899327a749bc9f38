//! Markdown within a line: emphasis, links, list markers and struck-out text.

use pulldown_cmark::{Event, LinkType, Parser, Tag};

use crate::base::Span;
use crate::text::markdown;

const STRIKE: &str = "~~";
/// Combining strokes, with which plain text strikes out the character before.
const STROKES: [char; 2] = ['\u{335}', '\u{336}'];

/// The words of `raw` without Markdown or struck-out text.
pub(super) fn plain(raw: &str) -> String {
    if !raw.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'~' | b'\\' | b'<' | b'&' | b']' | 0xCC)) {
        return raw.trim().to_owned();
    }
    let mut kept = String::with_capacity(raw.len());
    let mut from = 0;
    for span in struck(raw) {
        kept.push_str(&raw[from..span.start.max(from)]);
        from = from.max(span.end);
    }
    kept.push_str(&raw[from..]);
    if kept.trim().bytes().all(|byte| byte == b'_') {
        return String::new();
    }
    kept.lines().map(without_markup).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn without_markup(line: &str) -> String {
    // After a lead, "1. Tea" and "- 5" open no list.
    const LEAD: &str = "x ";
    let led = format!("{LEAD}{line}");
    let mut words = String::with_capacity(led.len());
    let mut copied = 0;
    for (event, range) in Parser::new(&led).into_offset_iter() {
        let written = &led[range.clone()];
        let is_literal = match &event {
            _ if range.start < copied => continue,
            // A run of stars masks a card number, and "5*3*2" is a product.
            Event::Start(Tag::Emphasis | Tag::Strong) => {
                written.contains("****") || led[..range.start].ends_with(char::is_numeric)
            }
            Event::Start(Tag::Link { link_type, .. }) => matches!(link_type, LinkType::Autolink | LinkType::Email),
            Event::InlineHtml(tag) => !tag.starts_with("<br"),
            _ => false,
        };
        match event {
            _ if is_literal => {
                words.push_str(written);
                copied = range.end;
            }
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::InlineHtml(_) => words.push_str(", "),
            _ => {}
        }
    }
    words.split_off(LEAD.len().min(words.len()))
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
        spans.sort_unstable();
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
