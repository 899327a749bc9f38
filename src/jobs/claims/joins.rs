//! Claims that join what the evidence keeps apart. The model accepts almost any claim whose words are all present.

use super::{Blame, Excerpt, Grounds, Premise, subject};
use crate::base::{FaultCode, Span};
use crate::document::layout::RecordKind;
use crate::text::{Word, english, words};

/// A claim with no more key words than this makes one point, which one sentence should hold.
const ONE_POINT: usize = 3;
/// How many sentences back the subject of a pronoun may stand.
const PRONOUN_REACH: usize = 3;
/// The most bytes in a transcript's "Name:".
const LONGEST_SPEAKER: usize = 30;

/// A short claim takes words from a sentence that nothing links to its best: "Parking is free" from "Parking is at the
/// back" and "Tea is free".
pub fn disjointed(premise: &Premise<'_>) -> Option<Grounds> {
    let best = premise.best();
    let is_linked = |other: &Excerpt| {
        let later = if other.passage > best.passage { other } else { best };
        let refers_back = later.words.iter().any(|word| english::is_pronoun(&word.term))
            && other.passage.abs_diff(best.passage) <= PRONOUN_REACH;
        other.document == best.document && refers_back
            || other.layout().or(best.layout()).is_some()
            || other.words.iter().any(|word| word.is_content && best.has_stem(word.stem()))
    };
    (premise.claim.key_words().count() <= ONE_POINT && !premise.supplements().all(is_linked))
        .then(|| Blame::whole(FaultCode::WrongSubject, None).because("its words are found only in unrelated sentences"))
}

/// A claim about the Basic plan, whose other words the evidence has only of the Pro plan.
pub fn other_subject(premise: &Premise<'_>) -> Option<Grounds> {
    let claim = premise.claim;
    let own = Span::new(0, subject(&claim.text)?.len());
    let own_words = &claim.words[..claim.words.partition_point(|word| own.contains(word.span))];
    let sibling = |excerpt| subject_of(excerpt).filter(|other| are_siblings(own_words, &words(other), excerpt));
    let siblings: Vec<_> = premise.read.iter().map(|excerpt| (excerpt, sibling(excerpt))).collect();
    let other = claim.telling_words().filter(|word| word.span.start >= own.end).find_map(|word| {
        let mut holders = siblings.iter().filter(|(excerpt, _)| excerpt.has_stem(word.stem()));
        holders.next()?.1.filter(|_| holders.all(|(_, sibling)| sibling.is_some()))
    })?;
    Some(
        claim
            .blame(FaultCode::WrongSubject, own, Some(other))
            .because(format!("the evidence says this of \"{other}\"")),
    )
}

/// The same noun, each with a word of its own before it.
fn are_siblings(own: &[Word], other: &[Word], excerpt: &Excerpt<'_>) -> bool {
    let lacks = |words: &[Word], word: &Word| word.is_content && words.iter().all(|own| own.stem() != word.stem());
    own.last().map(Word::stem) == other.last().map(Word::stem)
        && own.iter().any(|word| lacks(other, word) && !excerpt.has_stem(word.stem()))
        && other.iter().any(|word| lacks(own, word))
}

fn subject_of<'a>(excerpt: &Excerpt<'a>) -> Option<&'a str> {
    let reach = if excerpt.opens_with_pronoun() { PRONOUN_REACH } else { 0 };
    let mut before = (excerpt.passage.saturating_sub(reach)..=excerpt.passage).rev();
    // A key is no subject: "The alternatives seat is 9A".
    (excerpt.layout() != Some(RecordKind::Object)).then(|| before.find_map(|at| subject(excerpt.source.wording(at))))?
}

/// "Tom will book the room", where it is "Ann: I'll book the room".
pub fn other_speaker(premise: &Premise<'_>) -> Option<Grounds> {
    let claim = premise.claim;
    let mut keys = claim.key_words();
    let (name, verb) = (keys.next().filter(|name| name.span.start == 0)?, keys.next()?);
    let written = name.span.of(&claim.text);
    let mut speakers = premise.compared().filter(|excerpt| excerpt.has_stem(verb.stem())).map(|excerpt| {
        let text =
            Some(excerpt.source.text()).filter(|_| excerpt.speaks_of(&["i"]) && !excerpt.has_stem(name.stem()))?;
        let line = text[..excerpt.source.passages()[excerpt.passage].span.start].rfind('\n').map_or(0, |at| at + 1);
        let (speaker, _) = text[line..text.floor_char_boundary(line + LONGEST_SPEAKER)].split_once(':')?;
        (!speaker.contains(written) && text.contains(&format!("\n{written}:"))).then_some(speaker)
    });
    let other = speakers.next()?.filter(|_| speakers.all(|speaker| speaker.is_some()))?;
    Some(claim.blame(FaultCode::WrongSubject, name.span, Some(other)).because(format!("it is {other} who says this")))
}
