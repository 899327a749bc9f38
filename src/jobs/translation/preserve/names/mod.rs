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
use words::{Standing, Word};

use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, Pair};

const CODE: FailureCode = FailureCode::HardEntityMissing;
crate::word_sets!("words.txt": TITLES);

/// A name that one text has and the other lacks.
struct Loss {
    span: Span,
    /// What the other text has in its place.
    stand_in: Option<Span>,
    /// It is surely a name, and has no rendering that is not known here.
    is_gone: bool,
    /// It is not such a name as translators leave unsaid, or spell out.
    matters: bool,
}

pub(super) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    let (from, to) = Text::linked(pair);
    let mut reported = Vec::new();
    for Loss { span, stand_in, is_gone, matters } in from.runs().filter_map(|run| loss(&from, &to, run)) {
        let name = source.quote(span);
        if !is_gone {
            findings.limit(format!("entities: {name} was not found, but may be translated"));
        } else if !matters {
            let message = format!("{name} may be missing from the translation");
            findings.fail(FailureCode::SoftSemanticDrift, message).in_source(span).doubtful();
        } else if let Some(other) = stand_in {
            reported.push(other.start);
            findings.changed(CODE, pair, span, other);
        } else {
            findings.fail(CODE, format!("{name} is not in the translation")).in_source(span);
        }
    }
    reported.sort_unstable();
    let is_new = |span: Span| {
        reported.get(reported.partition_point(|&start| start < span.start)).is_none_or(|&start| start >= span.end)
    };
    // A name that only the translation has shows a replacement where the source's names cannot be told from its words.
    for gain in to.runs().filter_map(|run| loss(&to, &from, run)).filter(|gain| gain.is_gone && is_new(gain.span)) {
        match gain.stand_in {
            Some(other) => findings.changed(CODE, pair, other, gain.span),
            None => {
                findings.fail(CODE, format!("{} is not in the source", target.quote(gain.span))).in_target(gain.span)
            }
        };
    }
}

/// What is lost of one run of name-like words.
fn loss(this: &Text, other: &Text, run: Range<usize>) -> Option<Loss> {
    let loose = || run.clone().filter(|&index| this.words[index].is_loose());
    if let Some((index, at)) = loose().find_map(|index| Some((index, replaced_part(this, other, index)?))) {
        let (span, stand_in) = (this.words[index].span, Some(other.words[at].span));
        return Some(Loss { span, stand_in, is_gone: true, matters: true });
    }
    let span = this.words[loose().next()?].span.join(this.words[loose().next_back()?].span);
    let is_name = |word: &Word| word.standing == Standing::Name;
    if let Some(place) = loose().find(|&index| this.words[index].is_place) {
        let strangers = || other.words[this.near(place, other)].iter().filter(|word| word.is_loose());
        let stand_in = strangers().find(|word| word.is_place).map(|word| word.span);
        let is_sure = is_name(&this.words[place]) || this.is_surely_place(place, other);
        let is_replaced = stand_in.is_some() || strangers().any(is_name) || other.has_new_place(this);
        // Other scripts have many spellings and short forms of a place, and Chinese and Japanese no adjectives of one.
        let is_plain = |text: &Text| text.words.iter().all(|word| word.fit() == Fit::Start) && text.spells_names_out;
        let matters = is_replaced || is_plain(this) && is_plain(other) && !this.is_qualifier(place);
        let is_gone = stand_in.is_some() || is_sure && other.side.locale().has_words();
        return Some(Loss { span, stand_in, is_gone, matters });
    }
    let names = || this.words[run.clone()].iter().filter(|word| is_name(word));
    let count = names().count();
    // Part of a name is often left out: "Donald Trump" becomes "Trump".
    if !names().all(Word::is_loose) || count == 0 && this.side.language == "en" {
        return None;
    }
    let is_stranger = |at: &usize| other.words[*at].is_loose() && other.words[*at].standing >= Standing::Marked;
    let distance = |at: &usize| at.abs_diff(this.counterpart(run.start, other));
    let stand_in = this.near(run.start, other).filter(is_stranger).min_by_key(distance).map(|at| &other.words[at]);
    // In Title Case, only another name in its place suggests that a word was one.
    let is_telling = !this.is_label || stand_in.is_some_and(|word| word.fit() == Fit::Start);
    let is_gone =
        count > 0 && is_telling && other.spells_names_out && (run.len() > 1 || this.is_used_as_name(run.start));
    let is_phrase = 2 * count < run.len() || this.is_label && count == 1;
    Some(Loss { span, stand_in: stand_in.map(|word| word.span), is_gone, matters: !is_phrase })
}

/// The word that has replaced one part of a name whose other part is kept: "Ian Beattie" as "Ian Harrison".
fn replaced_part(this: &Text, other: &Text, index: usize) -> Option<usize> {
    let at = this.stand_in(index, other)?;
    let (word, stand_in) = (&this.words[index], &other.words[at]);
    if TITLES.contains(&stand_in.folded) || (stand_in.standing < Standing::Marked && other.side.language != "de") {
        return None;
    }
    let is_surname = |text: &Text, index: usize| {
        index > 0 && text.words[index].may_be_surname() && !text.words[index - 1].is_loose()
    };
    let is_replaced = match (this.side.language, other.side.language) {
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
