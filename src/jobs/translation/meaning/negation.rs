//! A negation on one side that nothing on the other side answers to.

use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::lexicon::{DENIALS, Lexicon, NEGATIONS, NEGATIVES};
use crate::jobs::translation::pair::Reading;
use crate::text::{english, quote};

/// The cost when the other side has no negation at all, and when it only has fewer.
const ABSENT_PENALTY: f64 = 0.4;
const FEWER_PENALTY: f64 = 0.2;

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
    let words = &reading.words;
    let negates = |at: &usize| {
        let (term, next) = (words[*at].term.as_str(), words.get(at + 1));
        let is_idiom = next.is_some_and(|next| match term {
            "not" => matches!(next.term.as_str(), "only" | "just" | "least"),
            "no" => matches!(next.term.as_str(), "doubt" | "matter") || next.term.starts_with(char::is_numeric),
            _ => false,
        });
        // A bare "No" answers, and `--no-cache` or “none” is a name.
        let (before, after) = (&reading.text[..words[*at].span.start], &reading.text[words[*at].span.end..]);
        let is_mentioned = before.ends_with('-') && after.starts_with('-')
            || before.ends_with(['"', '“', '\'']) && after.starts_with(['"', '”', '\'']);
        let is_idiom = is_idiom || is_mentioned || term == "no" && next.is_none();
        english::is_negation(term) && !is_idiom && !matches!(term, "non" | "nor" | "hardly" | "scarcely")
    };
    Some((0..words.len()).filter(negates).map(|at| words[at].span).collect())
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
