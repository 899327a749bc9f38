//! A user's words inside a message.

/// The most of a text that a message quotes, in characters.
const QUOTED_CHARS: usize = 60;

/// The start of a text, on one line and in quotation marks.
pub fn quote(text: &str) -> String {
    let end = text.char_indices().nth(QUOTED_CHARS).map_or(text.len(), |(at, _)| at);
    let shown = text[..end].split_whitespace().collect::<Vec<_>>().join(" ");
    format!("\"{shown}{}\"", if end < text.len() { "…" } else { "" })
}
