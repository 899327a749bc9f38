//! Headings: Markdown's, underlined, bold, in capitals, numbered, and the usual section titles.

use super::lines::{Line, Reader, Segment};
use super::{Heading, inline, labels};
use crate::base::Span;

const MAX_MARKED_LEVEL: usize = 6;
/// Below every marked level: capitals and section titles, then bold and numbered lines.
const SECTION_LEVEL: u8 = 7;
const MINOR_LEVEL: u8 = 8;
const MAX_HEADING_BYTES: usize = 200;

/// Reads `line` as a heading, and returns where to go on.
pub(super) fn read(reader: &mut Reader, line: Line, segments: &[Segment]) -> Option<usize> {
    let text = reader.text;
    if line.span.len() > MAX_HEADING_BYTES {
        return None;
    }
    let marked = marked(text, line);
    let (span, level) = marked.or_else(|| unmarked(reader, line, segments))?;
    let words = inline::plain(span.of(text)).trim_end_matches(':').to_owned();
    reader.form.close();
    if marked.is_some() && (words.contains(": ") || words.contains(char::is_numeric)) {
        reader.read_form_line(line, &[Segment { span, columns: Span::new(0, span.len()) }]);
    } else if labels::is_known(&words) {
        reader.open_label(span, &words);
    }
    let section = Span::new(line.next, text.len());
    reader.found.headings.push(Heading { span, text: words, level, section, parent: None });
    Some(line.next)
}

fn marked(text: &str, line: Line) -> Option<(Span, u8)> {
    let raw = line.span.of(text);
    let hashes = raw.bytes().take_while(|&byte| byte == b'#').count();
    if !(1..=MAX_MARKED_LEVEL).contains(&hashes) || !raw[hashes..].starts_with(' ') {
        return None;
    }
    let words = Span::new(hashes, raw.trim_end_matches('#').len()).shift(line.span.start).trim(text);
    Some((words, hashes as u8))
}

fn unmarked(reader: &Reader, line: Line, segments: &[Segment]) -> Option<(Span, u8)> {
    let raw = line.span.of(reader.text);
    let [segment] = segments else { return None };
    if !labels::could_label(raw) || raw.ends_with(['.', ',']) {
        return None;
    }
    let plain = inline::plain(segment.span.of(reader.text));
    let words = plain.trim_end_matches(':');
    let has_marker = segment.span.start > line.span.start;
    let has_figure = words.contains(char::is_numeric) && !raw.starts_with("**");
    if words.contains([':', '[', '☐', '☑', '☒']) {
        return None;
    }
    if labels::is_section(words) && words.starts_with(char::is_uppercase) && !has_marker {
        return Some((line.span, SECTION_LEVEL));
    }
    if plain.ends_with(':') || labels::is_known(words) || reader.form.awaits_value() || has_figure {
        return None;
    }
    let is_major = (is_in_capitals(words) && !has_marker) || is_underlined(reader.text, line);
    let is_bold = raw.starts_with("**") && raw.ends_with("**");
    let is_heading = is_major || is_bold || (has_marker && is_clause_title(reader.text, line, words));
    is_heading.then_some((line.span, if is_major { SECTION_LEVEL } else { MINOR_LEVEL }))
}

fn is_in_capitals(words: &str) -> bool {
    const FEWEST_LETTERS: usize = 4;
    !words.contains(char::is_lowercase) && words.chars().filter(|c| c.is_uppercase()).count() >= FEWEST_LETTERS
}

fn is_underlined(text: &str, line: Line) -> bool {
    line.following(text).is_some_and(|next| next.is_rule(text) && next.span.len() <= line.span.len() + 3)
}

/// "4. Termination" over its clause, as opposed to one item of a list over the next.
fn is_clause_title(text: &str, line: Line, words: &str) -> bool {
    let mut following = Line::all_from(text, line.next).take(2);
    let is_clause =
        |next: Line| inline::after_marker(text, next.span) == next.span && labels::is_running_text(next.span.of(text));
    line.span.of(text).starts_with(|c: char| c.is_ascii_digit())
        && words.starts_with(char::is_uppercase)
        && following.find(|next| !next.span.is_empty()).is_some_and(is_clause)
}

/// Gives each heading its parent and the end of its section.
pub(super) fn nest(headings: &mut [Heading], text_end: usize) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..headings.len() {
        let (level, start) = (headings[index].level, headings[index].span.start);
        while let Some(closed) = open.pop_if(|outer| headings[*outer].level >= level) {
            headings[closed].section.end = start.max(headings[closed].section.start);
        }
        headings[index].parent = open.last().copied();
        headings[index].section.end = text_end;
        open.push(index);
    }
}
