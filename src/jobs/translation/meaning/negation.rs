//! A negation on one side that nothing on the other side answers to.

use crate::base::Span;
use crate::jobs::translation::lexicon::{DENIALS, Lexicon, NEGATIONS, NEGATIVES};
use crate::jobs::translation::{FailureCode, Findings, Pair, Side};
use crate::text::{Sentence, english};

/// The cost when the other side has no negation at all, and when it only has fewer.
const ABSENT_PENALTY: f64 = 0.4;
const FEWER_PENALTY: f64 = 0.2;

crate::word_sets!("../words.txt": IDIOMS, UNCOUNTED);

/// Compares the negations of the two sides.
pub(crate) fn check(Pair { source, target }: &Pair, findings: &mut Findings) {
    let (Some(in_source), Some(in_target)) = (negations(source), negations(target)) else {
        return findings.limit("negation: not known for one of the languages");
    };
    let was_dropped = in_source.len() > in_target.len();
    let (more, fewer, side, other) =
        if was_dropped { (&in_source, &in_target, source, target) } else { (&in_target, &in_source, target, source) };
    let surplus = |list| stand_ins(list, other, fewer).saturating_sub(stand_ins(list, side, more));
    if more.len() == fewer.len() || more.len() <= fewer.len() + surplus(&NEGATIVES).max(surplus(&DENIALS)) {
        return;
    }
    let [name, other_name] = if was_dropped { ["source", "translation"] } else { ["translation", "source"] };
    let (message, penalty) = match fewer.len() {
        0 => (format!("the {name} is negated by {} and the {other_name} is not", side.quote(more[0])), ABSENT_PENALTY),
        count => (format!("the {name} has {} negations and the {other_name} has {count}", more.len()), FEWER_PENALTY),
    };
    let finding = findings.fail(FailureCode::SoftContradiction, message).costing(penalty).doubtful();
    *(if was_dropped { &mut finding.source } else { &mut finding.target }) = Some(more[0]);
}

/// Where a text is negated; none if that is not known for its language.
pub(crate) fn negations(side: &Side) -> Option<Vec<Span>> {
    if side.language != "en" {
        return NEGATIONS.covers(side.language).then(|| NEGATIONS.find(side));
    }
    let words = side.words();
    // Other languages' lists hold only the particles, so "lack" and "hardly" count as stand-ins here too.
    let is_particle = |&at: &usize| english::is_negation(&words[at].term) && !UNCOUNTED.contains(&words[at].term);
    let negates = |&at: &usize| {
        let (term, span) = (words[at].term.as_str(), words[at].span);
        let end = words.get(at + 1).map_or(side.text.len(), |next| next.span.end);
        let phrase = Sentence::new(side.text, Span::new(span.start, end));
        // A bare "No" answers, and `--no-cache` or “none” is a name.
        let (before, after) = (&side.text[..span.start], &side.text[span.end..]);
        let is_mentioned = before.ends_with('-') && after.starts_with('-')
            || before.ends_with(['"', '“', '\'']) && after.starts_with(['"', '”', '\''])
            || term == "no" && phrase.words.len() == 1;
        let is_idiom = IDIOMS.lines().any(|idiom| idiom.split_once(' ') == Some((term, phrase.term(1))));
        phrase.negates(0) && !is_mentioned && !is_idiom
    };
    Some((0..words.len()).filter(is_particle).filter(negates).map(|at| words[at].span).collect())
}

/// How many other words could be carrying a negation.
fn stand_ins(list: &Lexicon, side: &Side, negations: &[Span]) -> usize {
    let is_counted = |span: &Span| {
        let next = negations.get(negations.partition_point(|negation| negation.end <= span.start));
        next.is_some_and(|negation| negation.overlaps(*span))
    };
    list.find(side).iter().filter(|span| !is_counted(span)).count()
}
