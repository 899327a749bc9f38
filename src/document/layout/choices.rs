//! Tick boxes, before or after their options.

use std::rc::Rc;

use super::{Cell, CellKind, inline};
use crate::base::Span;

const TICKED: [&str; 12] = ["[x]", "[X]", "[✓]", "[✔]", "[ x ]", "[ X ]", "☑", "☒", "✅", "🗹", "◉", "⦿"];
const UNTICKED: [&str; 8] = ["[ ]", "[  ]", "[_]", "( )", "☐", "□", "❌", "⬜"];
/// Bullets and numerals too, so these count only on a line with a box of the other state.
const TICKED_BY_CONTRAST: [&str; 7] = ["(x)", "(X)", "(•)", "■", "●", "✓", "✔"];
const UNTICKED_BY_CONTRAST: [&str; 3] = ["[]", "○", "✗"];

struct TickBox {
    span: Span,
    kind: CellKind,
    is_certain: bool,
}

/// The options on a line, and the question before them, which may be empty.
pub(super) fn read(text: &str, line: Span) -> Option<(Span, Vec<Cell>)> {
    let boxes = boxes(text, line);
    let (first, last) = (boxes.first()?, boxes.last()?);
    if !boxes.iter().any(|tick| tick.is_certain || tick.kind != first.kind) {
        return None;
    }
    let lead = Span::new(line.start, first.span.start);
    let between = boxes.windows(2).map(|pair| Span::new(pair[0].span.end, pair[1].span.start));
    let trail = Span::new(last.span.end, line.end);
    let (question, options): (Span, Vec<Span>) = if trail.of(text).contains(char::is_alphanumeric) {
        (lead, between.chain([trail]).collect())
    } else {
        // The boxes follow their options, so the question ends where the first of several starts.
        let words = lead.of(text).trim_end();
        let question_end = words.rfind([':', '?']).or_else(|| words.rfind(' ')).filter(|_| boxes.len() > 1);
        let split = lead.start + question_end.map_or(0, |at| at + 1);
        (Span::new(lead.start, split), [Span::new(split, lead.end)].into_iter().chain(between).collect())
    };
    let cell = |(option, tick): (Span, &TickBox)| {
        let span = option.trim(text);
        let words = inline::plain(span.of(text)).trim_matches([',', ';', '/', ':', '|', ' ', '\u{FE0F}']).to_owned();
        Cell { label: Rc::default(), span, text: words, kind: tick.kind, scale: None }
    };
    Some((question.trim(text), options.into_iter().zip(&boxes).map(cell).collect()))
}

fn boxes(text: &str, line: Span) -> Vec<TickBox> {
    let lists: [(&[&str], CellKind, bool); 4] = [
        (&TICKED, CellKind::Ticked, true),
        (&UNTICKED, CellKind::Unticked, true),
        (&TICKED_BY_CONTRAST, CellKind::Ticked, false),
        (&UNTICKED_BY_CONTRAST, CellKind::Unticked, false),
    ];
    let mut boxes: Vec<TickBox> = Vec::new();
    for (at, byte) in (line.start..).zip(line.of(text).bytes()) {
        if !matches!(byte, b'[' | b'(' | 0xE2 | 0xF0) || boxes.last().is_some_and(|last| at < last.span.end) {
            continue;
        }
        // `list[x]` is code.
        if byte.is_ascii() && text[..at].ends_with(char::is_alphanumeric) {
            continue;
        }
        boxes.extend(lists.iter().find_map(|&(marks, kind, is_certain)| {
            let mark = marks.iter().find(|mark| text[at..line.end].starts_with(**mark))?;
            Some(TickBox { span: Span::new(at, at + mark.len()), kind, is_certain })
        }));
    }
    boxes
}

/// What a cell that holds only a tick or a box says.
pub(super) fn lone_mark(words: &str) -> Option<&'static str> {
    let mark = words.trim_end_matches('\u{FE0F}');
    if TICKED.contains(&mark) || matches!(mark, "✓" | "✔") {
        Some("yes")
    } else {
        (UNTICKED.contains(&mark) || matches!(mark, "✗" | "✘")).then_some("no")
    }
}
