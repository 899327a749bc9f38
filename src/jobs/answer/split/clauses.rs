//! Compound sentences, cut where each half can stand alone.

use crate::base::Span;
use crate::jobs::answer::citations::Citation;
use crate::jobs::claims::{LONGEST_CLAIM, subject};
use crate::text::{SpeechAct, Word, english, truth, words};

/// Neither half may have fewer words.
const SHORTEST_CLAUSE: usize = 3;
/// An opening courtesy has no more words than this.
const LONGEST_GREETING: usize = 4;

crate::word_sets!("words.txt": GOVERNORS, JOINERS, SUBJECT_PRONOUNS);

/// The sentence in parts, of which two at most are claims, so that a sentence never costs more than two calls of the model.
pub fn split(text: &str, sentence: Span, citations: &[Citation]) -> Vec<Span> {
    let written = sentence.of(text);
    if written.len() > LONGEST_CLAIM {
        return vec![sentence];
    }
    let halves =
        aside_cut(written).map_or(vec![sentence], |halves| halves.map(|half| half.shift(sentence.start)).to_vec());
    halves.into_iter().flat_map(|half| in_clauses(text, half, citations)).collect()
}

/// Cuts off what is no claim: "Good news: …" at the start, or "…, so I'd keep the receipt" at the end.
fn aside_cut(sentence: &str) -> Option<[Span; 2]> {
    use SpeechAct::{Advice, Courtesy, Offer, Question};
    let cut = |at: usize, gap: usize| [Span::new(0, at), Span::new(at + gap, sentence.len())];
    let opening = [", ", ": ", " — ", "—"].iter().filter_map(|mark| Some(cut(sentence.find(mark)?, mark.len()))).min();
    let is_greeting = |[first, _]: &[Span; 2]| {
        truth(first.of(sentence)).is_none()
            && first.of(sentence).split(' ').count() <= LONGEST_GREETING
            && SpeechAct::of(first.of(sentence)) == Some(Courtesy)
    };
    let closing =
        || [", so ", ", but ", ", and "].iter().filter_map(|mark| Some(cut(sentence.rfind(mark)?, mark.len()))).max();
    let is_advice = |[_, second]: &[Span; 2]| {
        matches!(SpeechAct::of(second.of(sentence)), Some(Advice | Offer | Courtesy | Question))
    };
    opening
        .filter(|halves| is_greeting(halves) && SpeechAct::of_wording(sentence).is_none())
        .or_else(|| closing().filter(is_advice))
}

fn in_clauses(text: &str, sentence: Span, citations: &[Citation]) -> Vec<Span> {
    let written = sentence.of(text);
    let words = words(written);
    let free = words.iter().position(|word| GOVERNORS.contains(&word.term)).unwrap_or(words.len());
    let cut = (SHORTEST_CLAUSE..free.min(words.len().saturating_sub(SHORTEST_CLAUSE))).find_map(|at| {
        let end = written[..words[at].span.start].trim_end();
        let is_cited = citations.iter().any(|mark| mark.span.end == sentence.start + end.trim_end_matches(',').len());
        let start = second_clause(written, &words, at, is_cited)?;
        Some([Span::new(0, end.trim_end_matches([',', ';']).len()), Span::new(start, written.len())])
    });
    cut.map_or(vec![sentence], |halves| halves.map(|half| half.shift(sentence.start)).to_vec())
}

/// Where the second clause starts, if one is joined on at the word `at`.
fn second_clause(sentence: &str, words: &[Word], at: usize, follows_citation: bool) -> Option<usize> {
    let before = sentence[..words[at].span.start].trim_end();
    let is_joiner = JOINERS.contains(&words[at].term);
    // With an earlier comma, this one may only be closing a list.
    let is_comma_break = before.strip_suffix(',').is_some_and(|rest| words[at].term != "and" || !rest.contains(", "));
    let is_break =
        before.ends_with(';') || is_joiner && (is_comma_break || follows_citation || words[at].term == "but");
    let is_enclosed = || before.matches(['(', ')', '"', '“', '”']).count() % 2 == 1;
    let opening = &words[at + usize::from(is_joiner)];
    let clause = &sentence[opening.span.start..];
    let is_subject = |subject: &str| {
        let rest = &clause[subject.len()..];
        let is_sure = opening.is_name || subject.contains(' ') && !opening.is_content;
        !rest.starts_with([',', ':']) && (is_sure || rest.split_whitespace().next().is_some_and(english::is_auxiliary))
    };
    let has_subject = || !english::is_auxiliary(&opening.term) && subject(clause).is_some_and(is_subject);
    (is_break && !is_enclosed() && (SUBJECT_PRONOUNS.contains(&opening.term) || has_subject()))
        .then_some(opening.span.start)
}
