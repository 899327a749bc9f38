//! Prose as a reader sees it, for the model.

use super::layout::Structure;
use crate::base::Span;
use crate::text::{TokenKind, scan};

/// The words of `span` on one line, without markup, emphasis marks, deletions or line-end hyphens.
pub(super) fn readable(text: &str, span: Span, structure: &Structure) -> String {
    let prose = span.of(text);
    let mut out = String::with_capacity(prose.len());
    let mut previous_end = 0;
    for token in scan(prose) {
        if token.span.start > previous_end && !out.is_empty() && !out.ends_with(' ') {
            out.push(' ');
        }
        previous_end = token.span.end;
        match token.span.of(prose) {
            _ if token.kind == TokenKind::Markup || structure.is_struck(token.span.shift(span.start)) => {}
            "*" | "`" => {}
            "&amp;" => out.push('&'),
            broken if broken.contains('\n') => out.extend(broken.chars().filter(|&c| c != '-' && !c.is_whitespace())),
            written => out.push_str(written),
        }
    }
    out.truncate(out.trim_end().len());
    out
}
