//! What the pieces of a job's or a course's heading name, by their telling words and their order.

use super::dated::is_ongoing;
use crate::base::Span;
use crate::document::names::affixes::legal_form;
use crate::field::Key;
use crate::field::claimed::Reading;
use crate::jobs::extraction::stretch::Stretch;
use crate::text::{line_mark_length, terms};

const HEADING_LINES: usize = 4;

crate::word_sets!("words.txt": DEGREES, INSTITUTIONS, JOBS);

/// What a piece names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Job,
    Organisation,
    Degree,
    Subject,
    Location,
}

/// What a key asks for.
pub fn wanted(key: &Key) -> Option<Named> {
    let kinds = [
        (Named::Location, "location city"),
        (Named::Subject, "major study subject discipline"),
        (Named::Degree, "degree qualification"),
        (Named::Organisation, "company employer institution school university college"),
        (Named::Job, "title role job profession"),
    ];
    let named = kinds.into_iter().find(|(_, concepts)| key.own.has_any(concepts)).map(|(named, _)| named);
    // `field` alone has no concept.
    named.or(key.own.is_empty().then_some(Named::Subject))
}

/// What words name, if one of them tells.
pub fn kind_of(piece: &str) -> Option<Named> {
    let words = terms(&piece.replace('.', ""));
    if words.first().is_some_and(|word| DEGREES.contains(word)) {
        Some(Named::Degree)
    } else if words.last().is_some_and(|word| legal_form(word).is_some()) {
        Some(Named::Organisation)
    } else if words.iter().any(|word| JOBS.contains(word)) {
        Some(Named::Job)
    } else {
        words.iter().any(|word| INSTITUTIONS.contains(word)).then_some(Named::Organisation)
    }
}

/// Whether the words at `found` are what the key asks for, if the entry is of a job or a course.
pub(super) fn read(entry: &Stretch, key: &Key, found: Span) -> Option<Reading> {
    let wanted = wanted(key)?;
    let (piece, named) = pieces(entry).into_iter().find(|(piece, _)| piece.overlaps(found))?;
    // "MSc Data Science" is a degree and then its subject.
    let of_degree = (named == Named::Degree).then_some(if found.start == piece.start { named } else { Named::Subject });
    Some(Reading::of_match(entry.is_piece(found).then_some(named).or(of_degree)? == wanted))
}

/// The piece that a key asks for.
pub(super) fn piece(entry: &Stretch, key: &Key) -> Option<Span> {
    let wanted = wanted(key)?;
    pieces(entry).into_iter().find(|(_, named)| *named == wanted).map(|(piece, _)| piece)
}

/// The pieces of the heading whose roles show.
fn pieces(entry: &Stretch) -> Vec<(Span, Named)> {
    let text = entry.document.text();
    let lines = entry.span.of(text).split_inclusive('\n').enumerate().take(HEADING_LINES);
    let heading = lines.take_while(|(number, line)| *number == 0 || line_mark_length(line).is_none());
    let end = entry.span.start + heading.map(|(_, line)| line.len()).sum::<usize>();
    let is_name = |words: &str| !is_ongoing(words) && !words.starts_with(char::is_lowercase);
    let pieces: Vec<Span> =
        entry.pieces().into_iter().filter(|piece| piece.start < end && is_name(piece.of(text))).collect();
    let mut kinds: Vec<Option<Named>> = pieces.iter().map(|piece| kind_of(piece.of(text))).collect();
    for (index, piece) in pieces.iter().enumerate() {
        kinds[index] = kinds[index].or_else(|| by_order(&kinds, index, entry.before(*piece).ends_with(" in")));
    }
    pieces.into_iter().zip(kinds).filter_map(|(piece, named)| Some((piece, named?))).collect()
}

/// Pieces with no telling word come in the order job or subject, organisation, location.
fn by_order(kinds: &[Option<Named>], index: usize, follows_in: bool) -> Option<Named> {
    let has = |named: Named| kinds.contains(&Some(named));
    let is_after_organisation = kinds[..index].contains(&Some(Named::Organisation));
    let follows_degree = kinds[..index].last() == Some(&Some(Named::Degree));
    if !has(Named::Job) && !has(Named::Degree) {
        (has(Named::Organisation) && index == 0).then_some(Named::Job)
    } else if follows_degree && (follows_in || (has(Named::Organisation) && !is_after_organisation)) {
        Some(Named::Subject)
    } else if is_after_organisation {
        Some(Named::Location)
    } else {
        (!has(Named::Organisation)).then_some(Named::Organisation)
    }
}
