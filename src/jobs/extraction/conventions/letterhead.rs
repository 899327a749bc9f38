//! The name and address that head a receipt or letter, however its lines were broken.

use super::{Sighting, is_firm, line_around};
use crate::base::Span;
use crate::document::Document;
use crate::document::layout::labels;
use crate::field::Claimed;
use crate::field::parts::contact_kind;
use crate::text::terms;

crate::word_sets!("words.txt": COURTESIES);

/// The lines that may be the letterhead, and those among them that may hold its name.
const HEAD_LINES: usize = 16;
const NAME_LINES: usize = 6;
const HEAD_BYTES: usize = 1200;

/// Where the letterhead has the value, and how many of its lines stand before that.
///
/// OCR and transcribers do as they please with commas, stops and spaces, so only letters and digits are compared.
fn find(document: &Document<'_>, value: &str) -> Option<(Span, usize)> {
    let text = document.text();
    let is_own =
        |line: &&str| !labels::is_party(line.split(':').next().unwrap_or(line).trim()) && !labels::is_section(line);
    let head =
        text[..text.floor_char_boundary(HEAD_BYTES)].lines().filter(|line| !line.trim().is_empty()).take(HEAD_LINES);
    let end = Span::within(text, head.take_while(is_own).last()?).end;
    let spans = document.words().runs(&terms(value)).into_iter().map(|run| document.words().span_of(run));
    let span = spans.filter(|span| span.end <= end).min_by_key(|span| !fills_lines(text, *span))?;
    let above = &text[..text[..span.start].rfind('\n').unwrap_or(0)];
    Some((span, above.lines().filter(|line| !line.trim().is_empty()).count()))
}

/// Whether only a label, a registration number or another column shares the lines of a place.
fn fills_lines(text: &str, span: Span) -> bool {
    let (before, after) = line_around(text, span);
    let (before, after) = (before.rsplit("  ").next().unwrap_or(before), after.split("  ").next().unwrap_or(after));
    let rest = after.trim_start_matches(['.', ',', ' ', ')', '*']);
    let is_labelled = before.trim_end().ends_with(':') || terms(before).last().is_some_and(|word| word == "by");
    let is_remark = rest.starts_with('(') || labels::has_label_word(rest.split([' ', ':']).next().unwrap_or(rest));
    let is_number = rest.matches(char::is_numeric).count() >= 5 && !rest.contains(' ');
    (!before.contains(char::is_alphanumeric) || is_labelled)
        && (!rest.contains(char::is_alphanumeric) || is_remark || is_number)
}

fn is_address(text: &str) -> bool {
    text.contains(char::is_numeric) && text.contains(',') || text.starts_with(char::is_numeric) && text.contains(' ')
}

pub(super) fn name(document: &Document<'_>, claimed: &Claimed) -> Option<Sighting> {
    let ((span, line), text, name) = (find(document, &claimed.text)?, document.text(), claimed.text.as_str());
    let label = line_around(text, span).0.split(':').next().unwrap_or_default();
    let is_firm = is_firm(name);
    let is_place = is_address(name) && !is_firm && name.contains(',');
    let is_own_label = terms(label).iter().any(|word| matches!(word.as_str(), "company" | "by"));
    // A CV opens with a person's name, so a key that could be an employer needs a firm's name or a bill.
    let is_bill = document.words().contains("total") || document.words().contains("receipt");
    let signs = [
        (line < NAME_LINES, 2.0),
        (is_firm, 2.5),
        (!is_firm && !is_bill, -3.0),
        (!is_firm && text[..span.start].lines().any(|line| is_address(line) && line.contains(',')), -3.0),
        (!fills_lines(text, span), -4.0),
        (is_place || contact_kind(name).is_some() || !name.contains(char::is_alphabetic), -5.0),
        (labels::is_known(name) || terms(name).iter().any(|word| COURTESIES.contains(word)), -5.0),
        (labels::has_label_word(label) && !is_own_label, -5.0),
    ];
    Some(Sighting::new(span, true, -0.5, &signs))
}

pub(super) fn address(document: &Document<'_>, claimed: &Claimed) -> Option<Sighting> {
    let ((span, line), address) = (find(document, &claimed.text)?, claimed.text.as_str());
    let signs = [
        (is_address(address), 3.0),
        (address.contains(',') || span.of(document.text()).contains('\n'), 1.5),
        (line == 0, -2.5),
        (!fills_lines(document.text(), span), -2.0),
        (contact_kind(address).is_some() || claimed.mention.is_some(), -5.0),
    ];
    Some(Sighting::new(span, true, -1.0, &signs))
}
