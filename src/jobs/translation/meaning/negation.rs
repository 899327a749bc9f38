//! A negation on one side that nothing on the other side answers to.

use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::lexicon::{DENIALS, Lexicon, NEGATIONS, NEGATIVES};
use crate::jobs::translation::pair::Reading;
use crate::text::{Sentence, english, quote};

/// The cost when the other side has no negation at all, and when it only has fewer.
const ABSENT_PENALTY: f64 = 0.4;
const FEWER_PENALTY: f64 = 0.2;

crate::word_sets!("../words.txt": IDIOMS, UNCOUNTED);

/// Compares the negations of the two sides.
pub(crate) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (Some(in_source), Some(in_target)) = (negations(source), negations(target)) else {
        return findings.limit("negation: not known for one of the languages");
    };
    let was_dropped = in_source.len() > in_target.len();
    let (more, fewer, reading, other) =
        if was_dropped { (&in_source, &in_target, source, target) } else { (&in_target, &in_source, target, source) };
    let surplus = |list| stand_ins(list, other, fewer).saturating_sub(stand_ins(list, reading, more));
    if more.len() == fewer.len() || more.len() <= fewer.len() + surplus(&NEGATIVES).max(surplus(&DENIALS)) {
        return;
    }
    let (span, [side, other_side]) =
        (more[0], if was_dropped { ["source", "translation"] } else { ["translation", "source"] });
    let (message, penalty) = match fewer.len() {
        0 => (
            format!("the {side} is negated by {} and the {other_side} is not", quote(span.of(reading.text))),
            ABSENT_PENALTY,
        ),
        count => (format!("the {side} has {} negations and the {other_side} has {count}", more.len()), FEWER_PENALTY),
    };
    let finding = findings.fail(FailureCode::SoftContradiction, message).costing(penalty).doubtful();
    *(if was_dropped { &mut finding.source } else { &mut finding.target }) = Some(span);
}

/// Where a text is negated; none if that is not known for its language.
pub(crate) fn negations(reading: &Reading) -> Option<Vec<Span>> {
    if reading.language != "en" {
        return NEGATIONS.covers(reading.language).then(|| NEGATIONS.find(reading));
    }
    let sentence = Sentence::whole(reading.text);
    let negates = |&at: &usize| {
        let (term, span) = (sentence.term(at), sentence.words[at].span);
        // A bare "No" answers, and `--no-cache` or “none” is a name.
        let (before, after) = (&reading.text[..span.start], &reading.text[span.end..]);
        let is_mentioned = before.ends_with('-') && after.starts_with('-')
            || before.ends_with(['"', '“', '\'']) && after.starts_with(['"', '”', '\''])
            || term == "no" && at + 1 == sentence.words.len();
        // Other languages' lists hold only the particles, so "lack" and "hardly" count as stand-ins here too.
        english::is_negation(term)
            && !UNCOUNTED.contains(term)
            && sentence.negates(at)
            && !is_mentioned
            && !IDIOMS.lines().any(|idiom| idiom.split_once(' ') == Some((term, sentence.term(at + 1))))
    };
    Some(sentence.all().filter(negates).map(|at| sentence.words[at].span).collect())
}

/// How many other words could be carrying a negation.
fn stand_ins(list: &Lexicon, reading: &Reading, negations: &[Span]) -> usize {
    let is_counted = |span: &Span| {
        negations
            .get(negations.partition_point(|negation| negation.end <= span.start))
            .is_some_and(|negation| negation.overlaps(*span))
    };
    list.find(reading).iter().filter(|span| !is_counted(span)).count()
}
