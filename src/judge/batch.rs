//! Groups questions into requests.

use rustc_hash::FxHashSet;

use crate::cascade::Question;

/// The JSON around one claim or excerpt, so that many tiny ones still fill a batch.
const FRAMING_BYTES: usize = 24;

/// Splits questions, in order, into runs of at most `max_claims` and `max_bytes`. Shared evidence counts once. A
/// question that is too big by itself goes alone and whole.
pub fn split<'a, 'q>(questions: &'a [&'q Question], max_claims: usize, max_bytes: usize) -> Vec<&'a [&'q Question]> {
    let (mut batches, mut rest) = (Vec::new(), questions);
    while !rest.is_empty() {
        let (mut sent, mut bytes) = (FxHashSet::default(), 0);
        let fitting = rest.iter().take(max_claims).take_while(|question| {
            let new_excerpts = question.evidence.iter().chain(&question.context).filter(|text| sent.insert(*text));
            bytes += new_excerpts.chain([&question.claim]).map(|text| text.len() + FRAMING_BYTES).sum::<usize>();
            bytes <= max_bytes
        });
        batches.extend(rest.split_off(..fitting.count().max(1)));
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::tests::question;

    #[test]
    fn batches_close_on_count_or_size_and_shared_evidence_counts_once() {
        let shared = question("claim", &[&"a".repeat(600)]);
        let huge = question("claim", &[&"b".repeat(5000)]);
        let questions = [&shared, &shared, &shared, &shared, &huge, &shared];
        let sizes: Vec<usize> = split(&questions, 3, 1000).iter().map(|batch| batch.len()).collect();
        assert_eq!(sizes, [3, 1, 1, 1]);
    }
}
