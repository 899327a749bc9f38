//! The text that the model reads for one passage: enough to know who "she" or "the company" is, and no more.

use crate::base::Span;
use crate::document::Document;
use crate::field::Query;
use crate::guard::Focus;
use crate::value::Mention;

/// Of a sentence that is there only to introduce the subject, the model reads this many bytes past the name.
const INTRODUCTION: usize = 160;

/// A passage with its heading and what introduces its subject.
pub(super) fn around(query: &Query<'_>, passage: usize, focus: Focus) -> String {
    let document = query.document;
    if let Focus::Words(place) = focus
        && let Some(event) = of_life_date(document, passage, place)
    {
        return event;
    }
    let mut parts: Vec<(usize, &str)> = vec![(passage, document.wording(passage))];
    if let Some(naming) = query.antecedent(passage) {
        parts.push((naming, document.wording(naming)));
        // Whoever the sentence before is about may be the one that a pronoun means.
        if naming + 1 < passage {
            parts.push((passage - 1, opening(document.wording(passage - 1))));
        }
    }
    parts.sort_by_key(|(index, _)| *index);
    let heading = document.heading(passage).filter(|heading| parts.iter().all(|(_, part)| part != heading));
    let ended = |part: &str| if part.ends_with(char::is_alphanumeric) { format!("{part}.") } else { part.to_owned() };
    heading.into_iter().chain(parts.iter().map(|(_, part)| *part)).map(ended).collect::<Vec<_>>().join(" ")
}

fn opening(sentence: &str) -> &str {
    let cut = sentence[..sentence.floor_char_boundary(INTRODUCTION)].rsplit_once(' ');
    cut.filter(|_| sentence.len() > INTRODUCTION).map_or(sentence, |(kept, _)| kept)
}

/// For a date in "Ada Rook (1904–1988) was …", the birth and death that the model does not read there.
fn of_life_date(document: &Document<'_>, passage: usize, place: Span) -> Option<String> {
    let span = document.passages()[passage].span;
    let sentence = span.of(document.text());
    let (open, close) = (sentence.find('(')?, sentence.find(") was ")?);
    let brackets = Span::new(open, close.max(open)).shift(span.start);
    let inside = document.values(passage).iter().filter(|mention| brackets.contains(mention.span));
    let dates: Vec<&Mention> = inside.flat_map(Mention::parts).filter(|mention| mention.date().is_some()).collect();
    let [born, died] = dates[..] else { return None };
    let has_dash = document.text()[born.span.end..died.span.start].contains(['-', '–', '—']);
    let (verb, date) = [("was born", born), ("died", died)].into_iter().find(|(_, date)| date.span == place)?;
    let preposition = if date.date()?.day.is_some() { "on" } else { "in" };
    has_dash.then(|| format!("{} {verb} {preposition} {}.", sentence[..open].trim(), place.of(document.text())))
}
