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

use sound::Fit;
use text::Text;
use words::Standing;

use super::{Reading, changed};
use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};

const CODE: FailureCode = FailureCode::HardEntityMissing;
crate::word_sets!("words.txt": TITLES);

/// A name that one text has and the other lacks.
struct Loss {
    span: Span,
    /// What the other text has in its place.
    stand_in: Option<Span>,
    certainty: Certainty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// It may be no name, or have a rendering that is not known here.
    Unknown,
    /// It is gone, but translators do leave such a name unsaid, or spell it out.
    Doubtful,
    Sure,
}

impl Certainty {
    fn of(is_gone: bool, matters: bool) -> Self {
        match (is_gone, matters) {
            (false, _) => Self::Unknown,
            (true, false) => Self::Doubtful,
            (true, true) => Self::Sure,
        }
    }
}

pub(super) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (from, to) = Text::linked(source, target);
    let mut reported = Vec::new();
    for loss in losses(&from, &to) {
        let name = source.quote(loss.span);
        match loss.stand_in {
            _ if loss.certainty == Certainty::Unknown => {
                findings.limit(format!("entities: {name} was not found, but may be translated"))
            }
            _ if loss.certainty == Certainty::Doubtful => {
                findings
                    .fail(FailureCode::SoftSemanticDrift, format!("{name} may be missing from the translation"))
                    .in_source(loss.span)
                    .doubtful();
            }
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
    let is_new = |span: Span| {
        reported.get(reported.partition_point(|&start| start < span.start)).is_none_or(|&start| start >= span.end)
    };
    // A name that only the translation has shows a replacement where the source's names cannot be told from its words.
    for gain in losses(&to, &from).filter(|gain| gain.certainty != Certainty::Unknown && is_new(gain.span)) {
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
        return Some(Loss {
            span: this.words[index].span,
            stand_in: Some(other.words[at].span),
            certainty: Certainty::Sure,
        });
    }
    let span = this.words[loose().next()?].span.join(this.words[loose().next_back()?].span);
    let is_name = |index: usize| this.words[index].standing == Standing::Name;
    if let Some(place) = loose().find(|&index| this.is_place(index)) {
        let other_place = this.near(place, other).find(|&at| other.is_loose(at) && other.is_place(at));
        let sure = other_place.is_some()
            || (other.reading.locale.has_words() && (is_name(place) || this.is_surely_place(place, other)));
        let is_stranger = |at: usize| other.is_loose(at) && other.words[at].standing == Standing::Name;
        let is_replaced = other_place.is_some() || this.near(place, other).any(is_stranger);
        // Other scripts have many spellings and short forms of a place, and Chinese and Japanese no adjectives of one.
        let is_plain = |text: &Text| text.words.iter().all(|word| word.fit() == Fit::Start) && text.spells_names_out;
        let matters =
            other.has_new_place(this) || is_replaced || is_plain(this) && is_plain(other) && !this.is_qualifier(place);
        let stand_in = other_place.map(|at| other.words[at].span);
        return Some(Loss { span, stand_in, certainty: Certainty::of(sure, matters) });
    }
    let has_name = loose().any(is_name);
    // Part of a name is often left out: "Donald Trump" becomes "Trump".
    if run.clone().any(|index| !this.is_loose(index) && is_name(index)) || (!has_name && this.reading.language == "en")
    {
        return None;
    }
    let sure = has_name && other.spells_names_out && (run.len() > 1 || this.is_used_as_name(run.start));
    let strangers =
        this.near(run.start, other).filter(|&at| other.is_loose(at) && other.words[at].standing >= Standing::Marked);
    let stand_in = strangers.min_by_key(|&at| at.abs_diff(this.counterpart(run.start, other)));
    // In Title Case, only another name in its place suggests that a word was one.
    let sure = sure && (!this.is_label || stand_in.is_some_and(|at| other.words[at].fit() == Fit::Start));
    let names = run.clone().filter(|&index| is_name(index)).count();
    let is_phrase = 2 * names < run.len() || this.is_label && names == 1;
    Some(Loss { span, stand_in: stand_in.map(|at| other.words[at].span), certainty: Certainty::of(sure, !is_phrase) })
}

/// The word that has replaced one part of a name whose other part is kept: "Ian Beattie" as "Ian Harrison".
fn replaced_part(this: &Text, other: &Text, index: usize) -> Option<usize> {
    let at = this.stand_in(index, other)?;
    let (word, stand_in) = (&this.words[index], &other.words[at]);
    if TITLES.contains(&stand_in.folded) || (stand_in.standing < Standing::Marked && other.reading.language != "de") {
        return None;
    }
    let is_surname =
        |text: &Text, index: usize| index > 0 && text.words[index].may_be_surname() && !text.is_loose(index - 1);
    let is_replaced = match (this.reading.language, other.reading.language) {
        // German and Dutch keep English word order when they translate the last word: "Windows-Einstellungen".
        ("en", "de" | "nl") => word.standing == Standing::Name,
        ("en", _) => {
            word.standing == Standing::Name || (is_surname(other, at) && this.ends_untranslated_phrase(index, other))
        }
        (_, "en") => false,
        _ => is_surname(this, index) && is_surname(other, at),
    };
    is_replaced.then_some(at)
}
