//! Checks that names are kept: as they are, inflected, transliterated or as a listed exonym.
//!
//! English is the one language whose everyday words are known here, so it is on the English side of a pair that a
//! name is surest. "Supreme Court" is translated; "Kavanaugh" must be found.

mod common;
mod places;
mod sound;
mod text;
mod words;

use std::ops::Range;

use text::Text;
use words::Standing;

use super::{Reading, changed};
use crate::text::Span;
use crate::translation::failure::{FailureCode, Findings};

const CODE: FailureCode = FailureCode::HardEntityMissing;

/// A name that one text has and the other lacks.
struct Loss {
    span: Span,
    /// What the other text has in its place.
    stand_in: Option<Span>,
    sure: bool,
}

pub(super) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (mut from, mut to) = (Text::new(source), Text::new(target));
    Text::link(&mut from, &mut to);
    let mut reported = Vec::new();
    for loss in losses(&from, &to) {
        let name = source.quote(loss.span);
        match loss.stand_in {
            _ if !loss.sure => findings.limit(format!("entities: {name} was not found, but may be translated")),
            Some(other) => {
                reported.push(other.start);
                changed(findings, CODE, (source, loss.span), (target, other));
            }
            None => {
                findings.fail(CODE, format!("{name} is not in the translation")).in_source(loss.span);
            }
        }
    }
    reported.sort_unstable();
    let is_new = |span: Span| reported.get(reported.partition_point(|&start| start < span.start)).is_none_or(|&start| start >= span.end);
    // A name that only the translation has shows a replacement where the source's names cannot be told from its words.
    for gain in losses(&to, &from).filter(|gain| gain.sure && is_new(gain.span)) {
        match gain.stand_in {
            Some(other) => changed(findings, CODE, (source, other), (target, gain.span)),
            None => {
                findings.fail(CODE, format!("{} is not in the source", target.quote(gain.span))).in_target(gain.span);
            }
        }
    }
}

fn losses<'a>(this: &'a Text, other: &'a Text) -> impl Iterator<Item = Loss> {
    this.runs().into_iter().filter_map(|run| loss(this, other, run))
}

/// What is lost of one run of name-like words.
fn loss(this: &Text, other: &Text, run: Range<usize>) -> Option<Loss> {
    let loose = || run.clone().filter(|&index| this.is_loose(index));
    if let Some((index, at)) = loose().find_map(|index| Some((index, replaced_part(this, other, index)?))) {
        return Some(Loss { span: this.words[index].span, stand_in: Some(other.words[at].span), sure: true });
    }
    let span = this.words[loose().next()?].span.join(this.words[loose().next_back()?].span);
    let is_name = |index: usize| this.words[index].standing == Standing::Name;
    if let Some(place) = loose().find(|&index| this.is_place(index)) {
        let other_place = this.near(place, other).find(|&at| other.is_loose(at) && other.is_place(at));
        let sure = other_place.is_some() || (is_name(place) && other.reading.locale.has_words());
        return Some(Loss { span, stand_in: other_place.map(|at| other.words[at].span), sure });
    }
    let has_name = loose().any(is_name);
    // Part of a name is often left out: "Donald Trump" becomes "Trump".
    if run.clone().any(|index| !this.is_loose(index) && is_name(index)) || (!has_name && this.reading.language == "en") {
        return None;
    }
    let strangers = this.near(run.start, other).filter(|&at| other.is_loose(at) && other.words[at].standing >= Standing::Marked);
    let stand_in = strangers.min_by_key(|&at| at.abs_diff(this.counterpart(run.start, other)));
    Some(Loss { span, stand_in: stand_in.map(|at| other.words[at].span), sure: has_name && other.spells_names_out })
}

/// The word that has replaced one part of a name whose other part is kept: "Ian Beattie" as "Ian Harrison".
fn replaced_part(this: &Text, other: &Text, index: usize) -> Option<usize> {
    let at = this.stand_in(index, other)?;
    let has_english = [this, other].iter().any(|text| text.reading.language == "en");
    let is_surname = |text: &Text, index: usize| index > 0 && text.words[index].may_be_surname() && !text.is_loose(index - 1);
    let is_name = this.words[index].standing == Standing::Name || (!has_english && is_surname(this, index) && is_surname(other, at));
    (is_name && (other.words[at].standing >= Standing::Marked || other.reading.language == "de")).then_some(at)
}
