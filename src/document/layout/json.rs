//! JSON within a text, read with its positions. Python's spelling of it is accepted too, as tools often print that.

use std::rc::Rc;

use super::lines::{Line, Reader};
use super::pointers::{Member, Step, Within};
use super::table::shared;
use super::{Cell, CellKind, Record, RecordKind};
use crate::base::Span;
use crate::text::plain_key;

const MAX_DEPTH: usize = 64;
/// JSON may follow a short lead-in such as "Result: ".
const MAX_LEAD_BYTES: usize = 60;
/// How many of the keys above an object make its context.
const CONTEXT_KEYS: usize = 3;

crate::word_sets!("words.txt": pub NAME_KEYS);

enum Node {
    Scalar(Span, String, CellKind),
    Array(Span, Vec<Node>),
    Object(Span, Vec<(Rc<str>, Node)>),
}

/// Reads the JSON document that starts on `line`, and returns where to go on.
pub(super) fn read(reader: &mut Reader, line: Line) -> Option<usize> {
    let text = reader.text;
    let lead = line.span.of(text).bytes().take(MAX_LEAD_BYTES).position(|byte| matches!(byte, b'{' | b'['))?;
    let start = line.span.start + lead;
    let is_introduced = lead == 0 || text[line.span.start..start].trim_end().ends_with([':', '=', ',']);
    if start < reader.json_failed_at || !is_introduced {
        return None;
    }
    let mut parser = Parser { text, at: start };
    let is_whole_text = |end: usize| text[end..].trim_start().is_empty() && start == 0;
    let Some(root) = parser.node(0).filter(|root| holds_data(root, is_whole_text(parser.at))) else {
        reader.json_failed_at = parser.at;
        return None;
    };
    reader.form.close();
    reader.found.layout.push(Span::new(start, parser.at));
    let group = reader.new_group();
    let mut strays = Vec::new();
    Walk { reader, keys: Vec::new() }.visit(root, None, group, None, &mut strays);
    if !strays.is_empty() {
        reader.found.records.push(Record::new(RecordKind::Object, Span::new(start, parser.at), group, strays));
    }
    // The rest of a line is read as a line of its own, which must not be measured again for each document on it.
    let rest_is_long = line.next.saturating_sub(parser.at) > MAX_LEAD_BYTES;
    reader.json_failed_at = if rest_is_long { line.next } else { 0 };
    Some(parser.at)
}

/// "[1]" in prose is a citation; an array of scalars is data only when it is the whole text.
fn holds_data(node: &Node, is_whole_text: bool) -> bool {
    match node {
        Node::Object(_, members) => !members.is_empty(),
        Node::Array(_, items) => is_whole_text || items.iter().any(|item| holds_data(item, false)),
        Node::Scalar(..) => false,
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<u8> {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn node(&mut self, depth: usize) -> Option<Node> {
        let opening = self.peek().filter(|_| depth < MAX_DEPTH)?;
        let start = self.at;
        match opening {
            b'{' => {
                let members = self.list(b'}', |parser| {
                    let (_, key) = parser.string()?;
                    parser.eat(b':').then_some(())?;
                    Some((shared(&key), parser.node(depth + 1)?))
                })?;
                Some(Node::Object(Span::new(start, self.at), members))
            }
            b'[' => {
                let items = self.list(b']', |parser| parser.node(depth + 1))?;
                Some(Node::Array(Span::new(start, self.at), items))
            }
            b'"' | b'\'' => {
                let (span, text) = self.string()?;
                let kind = if text.trim().is_empty() { CellKind::Blank } else { CellKind::Text };
                Some(Node::Scalar(span, text, kind))
            }
            _ => self.literal(),
        }
    }

    fn list<T>(&mut self, closing: u8, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.at += 1;
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(item(self)?);
            if !self.eat(b',') && self.peek() != Some(closing) {
                return None;
            }
        }
        Some(items)
    }

    fn literal(&mut self) -> Option<Node> {
        let rest = &self.text[self.at..];
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let span = Span::new(self.at, self.at + length);
        let (text, kind) = match &rest[..length] {
            "null" | "None" | "NaN" | "nan" => ("", CellKind::Blank),
            "true" | "True" => ("true", CellKind::Text),
            "false" | "False" => ("false", CellKind::Text),
            number => (number.parse::<f64>().is_ok().then_some(number)?, CellKind::Text),
        };
        self.at = span.end;
        Some(Node::Scalar(span, text.to_owned(), kind))
    }

    /// The span inside the quotes, and the text with its escapes undone.
    fn string(&mut self) -> Option<(Span, String)> {
        let quote = self.peek().filter(|byte| matches!(byte, b'"' | b'\''))?;
        let start = self.at + 1;
        self.at = start;
        let mut text = String::new();
        loop {
            let rest = &self.text[self.at..];
            let run = rest.bytes().position(|byte| byte == quote || byte == b'\\' || byte == b'\n');
            text.push_str(&rest[..run.unwrap_or(0)]);
            self.at += run.unwrap_or(rest.len());
            match *self.text.as_bytes().get(self.at)? {
                b'\\' => self.escape(&mut text)?,
                b'\n' => return None,
                _ => break,
            }
        }
        self.at += 1;
        Some((Span::new(start, self.at - 1), text))
    }

    fn escape(&mut self, text: &mut String) -> Option<()> {
        let mut units = Vec::new();
        while let Some(digits) = self.text[self.at..].strip_prefix("\\u") {
            units.push(u16::from_str_radix(digits.get(..4)?, 16).ok()?);
            self.at += "\\u0000".len();
        }
        if !units.is_empty() {
            text.push_str(&String::from_utf16_lossy(&units));
            return Some(());
        }
        let escaped = self.text[self.at + 1..].chars().next()?;
        self.at += 1 + escaped.len_utf8();
        text.push(match escaped {
            'n' => '\n',
            't' | 'r' | 'b' | 'f' => ' ',
            other => other,
        });
        Some(())
    }
}

struct Walk<'a, 'text> {
    reader: &'a mut Reader<'text>,
    keys: Vec<Rc<str>>,
}

impl Walk<'_, '_> {
    /// Lists `node` as a member `within` another, and adds a record for each object in it and its scalars to `cells`.
    fn visit(&mut self, node: Node, within: Within, group: usize, subject: Option<&Rc<str>>, cells: &mut Vec<Cell>) {
        let (Node::Scalar(span, ..) | Node::Array(span, _) | Node::Object(span, _)) = node;
        let own = self.reader.found.members.len();
        self.reader.found.members.push(Member { span, within });
        let cell =
            |text, kind| Cell { label: self.keys.last().cloned().unwrap_or_default(), span, text, kind, scale: None };
        match node {
            Node::Scalar(_, text, kind) => cells.push(cell(text, kind)),
            Node::Array(_, items) if items.is_empty() => cells.push(cell(String::new(), CellKind::Blank)),
            Node::Array(_, items) => {
                for (at, item) in items.into_iter().enumerate() {
                    self.visit(item, Some((own, Step::Index(at))), group, subject, cells);
                }
            }
            Node::Object(_, members) => self.add_object(own, members, group, subject),
        }
    }

    fn add_object(&mut self, own: usize, members: Vec<(Rc<str>, Node)>, group: usize, inherited: Option<&Rc<str>>) {
        let (span, subject) = (self.reader.found.members[own].span, name(&members).or_else(|| inherited.cloned()));
        let context = self.keys[self.keys.len().saturating_sub(CONTEXT_KEYS)..].join(" ").into();
        let mut cells = Vec::new();
        for (key, member) in members {
            self.keys.push(Rc::clone(&key));
            let member_group = self.reader.new_group();
            self.visit(member, Some((own, Step::Key(key))), member_group, subject.as_ref(), &mut cells);
            self.keys.pop();
        }
        if !cells.is_empty() {
            self.reader.found.records.push(Record { kind: RecordKind::Object, span, context, subject, group, cells });
        }
    }
}

fn name(members: &[(Rc<str>, Node)]) -> Option<Rc<str>> {
    let named = members.iter().filter_map(|(key, member)| {
        let Node::Scalar(_, text, CellKind::Text) = member else { return None };
        let key = plain_key(key);
        let is_name = NAME_KEYS.contains(&key) || key == "id";
        is_name.then(|| (NAME_KEYS.iter().take_while(|better| *better != key).count(), text))
    });
    named.min_by_key(|(rank, _)| *rank).map(|(_, text)| shared(text))
}
