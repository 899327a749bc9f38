//! The text that the model reads for one passage: enough to know who "she" or "the company" is, and no more.

use crate::base::Span;
use crate::document::Document;
use crate::field::Query;
use crate::value::Mention;

/// Of a sentence that is there only to introduce the subject, the model reads this many bytes past the name.
const INTRODUCTION: usize = 160;

/// A passage with its heading and what introduces its subject.
pub(super) fn around(query: &Query<'_>, passage: usize) -> String {
    let document = query.document;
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
    let sentences = heading.into_iter().chain(parts.iter().map(|(_, part)| *part));
    sentences
        .map(|part| if part.ends_with(char::is_alphanumeric) { format!("{part}.") } else { part.to_owned() })
        .collect::<Vec<_>>()
        .join(" ")
}

fn opening(sentence: &str) -> &str {
    let limit = sentence.floor_char_boundary(INTRODUCTION);
    if limit == sentence.len() {
        sentence
    } else {
        sentence[..limit].rsplit_once(' ').map_or(sentence, |(kept, _)| kept)
    }
}

/// For a date in "Ada Rook (1904–1988) was …", the birth and death that the model does not read there.
pub(super) fn of_life_date(document: &Document<'_>, passage: usize, place: Span) -> Option<String> {
    let (name, [born, died]) = life_dates(document, passage)?;
    let (verb, date) = [("was born", born), ("died", died)].into_iter().find(|(_, date)| date.span == place)?;
    let preposition = if date.date()?.day.is_some() { "on" } else { "in" };
    Some(format!("{name} {verb} {preposition} {}.", place.of(document.text())))
}

fn life_dates<'a>(document: &'a Document<'_>, passage: usize) -> Option<(&'a str, [&'a Mention; 2])> {
    let span = document.passages()[passage].span;
    let sentence = span.of(document.text());
    let (open, close) = (sentence.find('(')?, sentence.find(") was ")?);
    let brackets = Span::new(open, close.max(open)).shift(span.start);
    let inside = document.values(passage).iter().filter(|mention| brackets.contains(mention.span));
    let dates: Vec<&Mention> = inside.flat_map(Mention::parts).filter(|mention| mention.date().is_some()).collect();
    let [born, died] = dates[..] else { return None };
    let has_dash = document.text()[born.span.end..died.span.start].contains(['-', '–', '—']);
    has_dash.then(|| (sentence[..open].trim(), [born, died]))
}
