//! What marks up one line of Markdown or plain text: bullets, item numbers, rules and the bars of a table.

use crate::base::Span;

/// The bytes taken by a list, quote or heading mark that opens `line`, with the space around it.
pub fn line_mark_length(line: &str) -> Option<usize> {
    let (mark, rest) = first_word(line)?;
    let is_heading = mark.bytes().all(|byte| byte == b'#');
    if is_heading || mark == ">" { Some(line.len() - rest.len()) } else { list_mark_length(line) }
}

/// The same for a bullet or an item number alone.
pub fn list_mark_length(line: &str) -> Option<usize> {
    let (mark, rest) = first_word(line)?;
    let is_bullet = matches!(mark, "-" | "*" | "+" | "•" | "◦" | "▪" | "‣" | "·" | "–" | "—");
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|label| {
        let label = label.trim_start_matches('(');
        let is_letter = mark.ends_with(')') && label.len() == 1;
        let is_area_code = mark.starts_with('(') && rest.starts_with(|c: char| c.is_ascii_digit());
        is_letter || (1..=3).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_digit()) && !is_area_code
    });
    (is_bullet || is_number).then(|| line.len() - rest.len())
}

/// What may be a mark, and the text after it. Only "•" needs no space.
fn first_word(line: &str) -> Option<(&str, &str)> {
    let content = line.trim_start();
    let (mark, rest) = content.strip_prefix('•').map(|rest| ("•", rest)).or_else(|| content.split_once([' ', '\t']))?;
    Some((mark, rest.trim_start()))
}

/// Whether a line only draws a line.
pub fn is_rule(line: &str) -> bool {
    let draws = |c| matches!(c, '-' | '=' | '_' | '*' | '+' | '|' | ':' | ' ' | '\t' | '—' | '\u{2500}'..='\u{257F}');
    line.len() >= 3 && line.chars().all(draws) && !line.chars().all(|c| matches!(c, '|' | ' '))
}

/// What stands between the bars of a table's row, trimmed. The outer bars may be left out.
pub fn cells(text: &str, row: Span) -> Vec<Span> {
    let written = row.of(text);
    let bars = written.match_indices(['|', '│']).filter(|(at, _)| !written[..*at].ends_with('\\'));
    let (mut cells, mut start) = (Vec::new(), 0);
    for (at, bar) in bars.chain([(written.len(), "")]) {
        let is_outside_frame = at == 0 || start == written.len();
        if !is_outside_frame {
            cells.push(Span::new(start, at).shift(row.start).trim(text));
        }
        start = at + bar.len();
    }
    cells
}
