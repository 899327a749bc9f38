//! HTML, rewritten as the Markdown that the other readers know.

use html5gum::{DefaultEmitter, Error, Token, Tokenizer};

use super::flat::Flat;
use super::table::DITTO;
use crate::base::Span;
use crate::text::Reference;

const MAX_TAG_BYTES: usize = 2000;
const MAX_SPANNED_CELLS: usize = 32;

crate::word_sets!("words.txt": BLOCK_TAGS, SHAPING_TAGS);

#[derive(Default)]
struct Tag {
    span: Span,
    name: String,
    is_closing: bool,
    attributes: Vec<(String, String)>,
}

/// The table being rewritten.
#[derive(Default)]
struct Grid {
    /// It only arranges the page, so its cells are blocks of text.
    is_layout: bool,
    in_cell: bool,
    column: usize,
    /// For each column, how many more rows the cell above covers.
    spanned_rows: Vec<usize>,
    /// Columns that the open cell covers beyond its own.
    spanned_columns: usize,
}

/// Rewrites `text` if it is HTML, or has HTML tables or deletions in it.
pub(super) fn flatten(text: &str) -> Option<Flat> {
    let tags = tags(text);
    if !tags.iter().any(|tag| (tag.is_closing && SHAPING_TAGS.contains(&tag.name)) || tag.name == "table") {
        return None;
    }
    let is_page = text.trim_start_matches(['\u{FEFF}', ' ', '\n', '\r', '\t']).starts_with('<');
    let mut writer =
        Writer { source: text, flat: Flat::default(), grids: Vec::new(), layouts: layouts(&tags), is_page };
    let mut at = 0;
    for tag in &tags {
        writer.write_text(Span::new(at, tag.span.start));
        writer.write_tag(tag);
        at = tag.span.end;
    }
    writer.write_text(Span::new(at, text.len()));
    writer.flat.tags = tags.iter().map(|tag| tag.span).collect();
    Some(writer.flat)
}

/// Every tag. A comment, script or style sheet counts as one.
fn tags(text: &str) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find('<').map(|offset| at + offset) {
        let tag = tag_at(text, start);
        at = tag.as_ref().map_or(start + 1, |tag| tag.span.end);
        tags.extend(tag);
    }
    tags
}

/// Each tag is read alone, since a source may be prose in which "a <b" opens none.
fn tag_at(text: &str, start: usize) -> Option<Tag> {
    let rest = &text[start..];
    let through = |ending: &str| rest.find(ending).map_or(rest.len(), |at| at + ending.len());
    let is_comment = rest.starts_with("<!--");
    let window = &rest[..if is_comment { through("-->") } else { rest.floor_char_boundary(MAX_TAG_BYTES) }];
    if !window[1..].starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!')) {
        return None;
    }
    let text_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut tag = Tag::default();
    let mut tokens = Tokenizer::new_with_emitter(window, DefaultEmitter::<usize>::new_with_span()).flatten();
    let is_minor = |error: Error| error != Error::UnexpectedCharacterInAttributeName;
    let length = match tokens.find(|token| !matches!(token, Token::Error(error) if is_minor(error.value)))? {
        Token::StartTag(opening) => {
            tag.name = text_of(&opening.name);
            tag.attributes = opening.attributes.iter().map(|(name, value)| (text_of(name), text_of(value))).collect();
            let is_code = matches!(&*tag.name, "script" | "style");
            if is_code { through(&format!("</{}>", tag.name)) } else { opening.span.end }
        }
        Token::EndTag(closing) => {
            (tag.name, tag.is_closing) = (text_of(&closing.name), true);
            closing.span.end
        }
        Token::Comment(_) | Token::Doctype(_) if is_comment => window.len(),
        Token::Comment(_) | Token::Doctype(_) => window.find('>')? + 1,
        _ => return None,
    };
    // "<ada@example.com>" and "<https://example.com>" are addresses.
    let is_tag = !tag.name.contains(['@', '.', '<']) && !tag.name.ends_with(':');
    is_tag.then(|| Tag { span: Span::new(start, start + length), ..tag })
}

/// For each table, last first: whether it has a single row or another table inside it.
fn layouts(tags: &[Tag]) -> Vec<bool> {
    let (mut layouts, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
    for tag in tags {
        match (&*tag.name, tag.is_closing, open.last_mut()) {
            ("table", false, outer) => {
                if let Some((outer, _)) = outer {
                    layouts[*outer] = true;
                }
                open.push((layouts.len(), 0));
                layouts.push(false);
            }
            ("tr", false, Some((_, rows))) => *rows += 1,
            ("table", true, Some((table, rows))) => {
                layouts[*table] |= *rows == 1;
                open.pop();
            }
            _ => {}
        }
    }
    layouts.reverse();
    layouts
}

impl Tag {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn extra_cells(&self, attribute: &str) -> usize {
        let count = self.attribute(attribute).and_then(|count| count.parse::<usize>().ok());
        count.unwrap_or(1).clamp(1, MAX_SPANNED_CELLS) - 1
    }
}

struct Writer<'a> {
    source: &'a str,
    flat: Flat,
    grids: Vec<Grid>,
    layouts: Vec<bool>,
    /// All of it is HTML, so its own line breaks mean nothing.
    is_page: bool,
}

impl Writer<'_> {
    fn in_grid(&self) -> bool {
        self.grids.last().is_some_and(|grid| !grid.is_layout)
    }

    fn write_text(&mut self, span: Span) {
        let collapses = self.is_page || !self.grids.is_empty();
        let mut at = span.start;
        while let Some(c) = self.source[at..span.end].chars().next() {
            let (c, length) = match Reference::opening(&self.source[at..span.end]) {
                Some(Reference { character: Some('\u{A0}'), length }) => (' ', length),
                Some(Reference { character: Some(named), length }) => (named, length),
                _ => (c, c.len_utf8()),
            };
            let origin = Span::new(at, at + length);
            if collapses && c.is_whitespace() {
                if !self.flat.text.is_empty() && !self.flat.text.ends_with([' ', '\n']) {
                    self.flat.push(" ", origin);
                }
            } else if c == '|' && self.in_grid() {
                self.flat.push("\\|", origin);
            } else {
                self.flat.push(c.encode_utf8(&mut [0; 4]), origin);
            }
            at = origin.end;
        }
    }

    fn write_tag(&mut self, tag: &Tag) {
        let (name, in_grid) = (tag.name.as_str(), self.in_grid());
        let in_cell = in_grid && self.grids.last().is_some_and(|grid| grid.in_cell);
        let level = name.strip_prefix('h').and_then(|level| level.parse::<usize>().ok());
        let heading = level.filter(|level| (1..=6).contains(level));
        let markdown = match (name, tag.is_closing) {
            ("del" | "s" | "strike", _) => "~~",
            ("input", false) => return self.write_input(tag),
            ("table", _) => return self.write_table(tag),
            ("tr" | "td" | "th", _) if in_grid => return self.write_grid(tag),
            ("br", _) if in_cell => "<br>",
            ("p" | "div" | "li", true) if in_cell => " ",
            _ if in_grid => "",
            ("dt", true) if !self.flat.text.trim_end().ends_with(':') => ": ",
            ("dd", false) | ("dt", true) => "",
            ("span" | "label", false) if self.flat.text.ends_with(char::is_alphanumeric) => " ",
            ("br" | "div" | "p" | "li" | "dt" | "dd" | "tr" | "legend" | "title", _) => return self.break_line(tag, 1),
            ("td" | "th" | "hr", _) => return self.break_line(tag, 2),
            _ if heading.is_some() || BLOCK_TAGS.contains(name) => {
                self.break_line(tag, 2);
                heading.filter(|_| !tag.is_closing).map_or("", |level| &"###### "[6 - level..])
            }
            _ => "",
        };
        self.flat.push(markdown, tag.span);
    }

    fn break_line(&mut self, tag: &Tag, breaks: usize) {
        let present = self.flat.text.bytes().rev().take(breaks).take_while(|&byte| byte == b'\n').count();
        self.flat.push(&"\n\n"[..breaks - present], tag.span);
    }

    fn write_input(&mut self, tag: &Tag) {
        let is_ticked = tag.attribute("checked").is_some() || tag.attribute("aria-checked") == Some("true");
        let shown = match tag.attribute("type").map(str::to_ascii_lowercase).as_deref() {
            Some("checkbox" | "radio") if is_ticked => " [x] ",
            Some("checkbox" | "radio") => " [ ] ",
            Some("hidden" | "submit" | "button") => "",
            _ => tag.attribute("value").unwrap_or_default(),
        };
        self.flat.push(shown, tag.span);
    }

    fn write_table(&mut self, tag: &Tag) {
        if tag.is_closing {
            self.close_cell(tag);
            self.grids.pop();
        } else {
            self.grids.push(Grid { is_layout: self.layouts.pop().unwrap_or(false), ..Grid::default() });
        }
        self.break_line(tag, 2);
    }

    fn write_grid(&mut self, tag: &Tag) {
        self.close_cell(tag);
        if tag.name == "tr" {
            self.break_line(tag, 1);
        }
        let Some(grid) = self.grids.last_mut().filter(|_| !tag.is_closing) else { return };
        if tag.name == "tr" {
            grid.column = 0;
            return self.flat.push("| ", tag.span);
        }
        while let Some(rows) = grid.spanned_rows.get_mut(grid.column).filter(|rows| **rows > 0) {
            *rows -= 1;
            grid.column += 1;
            self.flat.push(&format!("{DITTO} | "), tag.span);
        }
        grid.spanned_rows.resize(grid.spanned_rows.len().max(grid.column + 1), 0);
        grid.spanned_rows[grid.column] = tag.extra_cells("rowspan");
        (grid.in_cell, grid.spanned_columns) = (true, tag.extra_cells("colspan"));
    }

    fn close_cell(&mut self, tag: &Tag) {
        if let Some(grid) = self.grids.last_mut().filter(|grid| grid.in_cell) {
            grid.in_cell = false;
            grid.column += grid.spanned_columns + 1;
            self.flat.push(&" | ".repeat(grid.spanned_columns + 1), tag.span);
        }
    }
}
