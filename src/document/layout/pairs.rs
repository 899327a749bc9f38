//! Labels and values within one stretch of a line.

use super::{inline, labels};
use crate::base::Span;

const COLONS: [char; 2] = [':', '：'];
/// How far into a line the first colon may be; a question is longer than a label.
const MAX_QUESTION_BYTES: usize = 140;
/// The most words guessed to be a label where only a space parts it from the value before.
const MAX_GUESSED_WORDS: usize = 4;

/// A label and its value, which may be empty.
#[derive(Debug, Clone)]
pub(super) struct Pair {
    pub label: String,
    pub label_start: usize,
    pub value: Span,
}

impl Pair {
    /// The pair whose label is the words in `label`.
    pub fn new(text: &str, label: Span, value: Span) -> Self {
        let words = inline::plain(label.of(text));
        let words = words.trim_matches(|c: char| matches!(c, '*' | '_' | '"' | ':' | '：') || c.is_whitespace());
        Self { label: words.to_owned(), label_start: label.start, value: value.trim(text) }
    }
}

/// Reads "Label: value", any number of times over. Empty unless `span` opens with a label.
pub(super) fn with_colons(text: &str, span: Span) -> Vec<Pair> {
    let head = &span.of(text)[..span.of(text).floor_char_boundary(MAX_QUESTION_BYTES)];
    if !head.as_bytes().contains(&b':') && !head.as_bytes().contains(&0xEF) {
        return Vec::new();
    }
    let mut colons = colons(text, span);
    let Some(first) = colons.next().and_then(|colon| first_pair(text, span, colon)) else { return Vec::new() };
    let mut pairs = vec![first];
    let mut from = pairs[0].value.start;
    for colon in colons {
        let last = pairs.len() - 1;
        let before = Span::new(from.min(colon.start), colon.start);
        from = colon.end;
        let Some(label) = trailing_label(text, before) else { continue };
        let value = text[pairs[last].value.start..label.start].trim_end_matches([' ', ',', ';', '/', '-']);
        if labels::is_running_text(value) {
            break;
        }
        pairs[last].value.end = pairs[last].value.start + value.len();
        pairs.push(Pair::new(text, label, Span::new(colon.end, span.end)));
    }
    pairs
}

/// The colons that could end a label, each with any emphasis that closes after it.
fn colons(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let line = span.of(text);
    line.match_indices(COLONS).filter_map(move |(at, colon)| {
        let (before, after) = (&line[..at], &line[at + colon.len()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_time = before.ends_with(is_digit) && after.starts_with(is_digit);
        let is_address = after.starts_with(['/', '\\', ':']) || before.ends_with(':') || before.ends_with("mailto");
        let closes =
            |mark: &&str| after.strip_prefix(*mark).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
        let emphasis = ["**", "__", "*"].into_iter().find(closes).map_or(0, str::len);
        (!is_time && !is_address).then(|| Span::new(at, at + colon.len() + emphasis).shift(span.start))
    })
}

fn first_pair(text: &str, span: Span, colon: Span) -> Option<Pair> {
    let label = Some(Span::new(span.start, colon.start)).filter(|label| label.len() <= MAX_QUESTION_BYTES)?;
    let pair = Pair::new(text, label, Span::new(colon.end, span.end));
    let is_enclosed = pair.label.matches('(').count() > pair.label.matches(')').count();
    let is_label = labels::could_label(&pair.label) || pair.label.ends_with('?');
    (is_label && !is_enclosed && !labels::is_aside(&pair.label)).then_some(pair)
}

/// The label at the end of `before`, which starts with the previous label's value.
fn trailing_label(text: &str, before: Span) -> Option<Span> {
    let line = before.of(text).trim_end();
    let tail = |label: &str| Span::new(before.start + line.len() - label.len(), before.start + line.len());
    let marks = [", ", "; ", " / ", " - ", " **"].iter().filter_map(|mark| Some(line.rfind(mark)? + mark.len()));
    let is_brief = |label: &&str| label.split(' ').count() <= 2 && !label.contains(char::is_numeric);
    if let Some(label) = marks.max().map(|at| &line[at..]).filter(|label| labels::could_label(label)).filter(is_brief) {
        return Some(tail(label));
    }
    // The value before keeps at least one word.
    let starts =
        line.trim_start().rmatch_indices(' ').map(|(at, _)| &line.trim_start()[at + 1..]).take(MAX_GUESSED_WORDS);
    let mut label = None;
    for candidate in starts {
        let word = candidate.split(' ').next().unwrap_or_default();
        let follows_number = line[..line.len() - candidate.len()].trim_end().ends_with(|c: char| c.is_ascii_digit());
        let is_lone_word = label.is_none() && follows_number && word.chars().all(char::is_alphabetic);
        if !(labels::is_label_word(word) || word == "#" || is_lone_word) {
            break;
        }
        label = Some(candidate);
    }
    label.map(|label| label.trim_start_matches("of ").trim_start_matches("and ")).map(tail)
}

/// Reads a pair that has no colon: "Total 95.00", "Invoice #88", "Status - paid", "Do you smoke? No".
pub(super) fn without_colon(text: &str, span: Span) -> Option<Pair> {
    let line = Some(span.of(text)).filter(|line| line.len() <= MAX_QUESTION_BYTES)?;
    let (label_end, value_start) = answered_question(line).or_else(|| known_label(line))?;
    let value = Span::new(span.start + value_start, span.end);
    let pair = Pair::new(text, Span::new(span.start, span.start + label_end), value);
    (!labels::is_running_text(value.of(text))).then_some(pair)
}

fn answered_question(line: &str) -> Option<(usize, usize)> {
    let (question, answer) = line.rsplit_once("? ")?;
    let is_answer =
        ["yes", "no", "y", "n"].iter().any(|word| answer.trim().trim_end_matches('.').eq_ignore_ascii_case(word));
    (is_answer && !question.contains(". ")).then_some((question.len() + 1, question.len() + 1))
}

fn known_label(line: &str) -> Option<(usize, usize)> {
    const MAX_VALUE_WORDS: usize = 4;
    let is_rate = |word: &str| word == "@" || word.trim_end_matches(')').ends_with('%');
    let mut label_end = 0;
    for word in line.split(' ').take_while(|word| labels::is_label_word(word) || *word == "#" || is_rate(word)) {
        if label_end + word.len() < line.len() {
            label_end += word.len() + 1;
        }
    }
    let (label, rest) = line.split_at(label_end);
    if !labels::is_known(label) {
        return None;
    }
    if let Some(value) = rest.strip_prefix(['-', '–', '—', '=']).filter(|value| value.starts_with(' ')) {
        return Some((label_end, line.len() - value.len()));
    }
    let is_lowercase_word = |word: &str| word.chars().all(char::is_lowercase) && word.len() > 2;
    let is_value = rest.split(' ').take(2).any(|word| word.contains(char::is_numeric))
        && rest.split(' ').count() <= MAX_VALUE_WORDS
        && !rest.split(' ').any(is_lowercase_word);
    let number_sign = usize::from(rest.starts_with('#'));
    is_value.then_some((label_end + number_sign, label_end + number_sign))
}
