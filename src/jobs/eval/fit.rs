//! A calibration fitted to labelled rows.

use super::figures::standings;
use super::measure::{MeasuredClaim, Measurement};
use crate::base::logistic::{self, Example};
use crate::jobs::answer::risk::{self, RISK_SIGNALS};
use crate::jobs::claims::calibration::{Weights, in_order, signal_names};
use crate::jobs::claims::signals::without_model;
use crate::jobs::claims::{Calibration, Grader};

/// How many rows' worth of pull the starting weights have.
const RIDGE: f64 = 2.0;
/// With fewer rows of either label, a set of weights stays as it was.
pub const FEWEST_OF_A_LABEL: usize = 10;
/// What a lone claim counts for beside the claims of answers, if false and if true. Real answers have few outright
/// reversals, which lone claims supply; the true ones weigh more so that the share of true claims stays realistic.
const LONE_CLAIM_WEIGHTS: [f64; 2] = [0.5, 1.0];
const WEIGHT_DECIMALS: f64 = 1000.0;

/// Fits each set of weights that the rows suffice for, starting from `base`. Each file counts equally.
pub fn fit(files: &[Vec<&Measurement>], base: &Calibration) -> Calibration {
    let mut fitted = base.clone();
    let names = signal_names();
    let lone = balanced(files.iter().map(|rows| claim_examples(rows, &|row| row.hallucinated.is_none())).collect());
    refit(&mut fitted.claims.weights, &names, &lone);
    let unread: Vec<_> =
        lone.iter().map(|example| Example { inputs: without_model(&example.inputs), ..*example }).collect();
    refit(&mut fitted.without_model, &names, &unread);

    let reweighted = |example: &Example| Example {
        inputs: example.inputs.clone(),
        weight: example.weight * LONE_CLAIM_WEIGHTS[usize::from(example.label)],
        ..*example
    };
    let of_replies = fitted.replies.as_mut().map(|scale| (scale, Some(true)));
    let of_answers = (&mut fitted.answers, of_replies.as_ref().map(|_| false));
    for (scale, is_reply) in of_replies.into_iter().chain([of_answers]) {
        let is_own = |row: &Measurement| row.hallucinated.is_some() && is_reply.is_none_or(|kind| kind == row.is_reply);
        let mut examples: Vec<_> = files.iter().flat_map(|rows| claim_examples(rows, &is_own)).collect();
        if has_both_labels(&examples) {
            examples.extend(lone.iter().map(reweighted));
            refit(&mut scale.weights, &names, &examples);
        }
    }

    let grader = Grader::new(&fitted, &fitted.answers, 1.0);
    let answers =
        balanced(files.iter().map(|rows| rows.iter().filter_map(|row| risk_example(row, &grader)).collect()).collect());
    refit(&mut fitted.risk, &RISK_SIGNALS, &answers);
    fitted
}

/// The labelled claims that the model read, from some of the rows.
fn claim_examples(rows: &[&Measurement], is_wanted: &dyn Fn(&Measurement) -> bool) -> Vec<Example> {
    let example = |claim: &MeasuredClaim| {
        let label = claim.supported.filter(|_| claim.reading.has_model)?;
        Some(Example { inputs: claim.reading.signals.clone(), label, weight: 1.0 })
    };
    let rows = rows.iter().filter(|row| is_wanted(row));
    rows.flat_map(|row| &row.claims).filter_map(example).collect()
}

fn risk_example(row: &Measurement, grader: &Grader) -> Option<Example> {
    let label = row.hallucinated.filter(|_| !row.is_reply)?;
    let supports: Vec<f64> = standings(row, grader).iter().map(|claim| claim.support).collect();
    Some(Example { inputs: risk::signals(&supports, row.is_structured), label, weight: 1.0 })
}

/// Weights the examples so that each label of each file counts the same, and the mean weight is about 1.
fn balanced(mut files: Vec<Vec<Example>>) -> Vec<Example> {
    files.retain(|examples| !examples.is_empty());
    let per_label = files.iter().map(Vec::len).sum::<usize>() as f64 / (2 * files.len()) as f64;
    for examples in &mut files {
        let counts = label_counts(examples);
        examples.iter_mut().for_each(|example| example.weight = per_label / counts[usize::from(example.label)] as f64);
    }
    files.into_iter().flatten().collect()
}

fn label_counts(examples: &[Example]) -> [usize; 2] {
    [false, true].map(|label| examples.iter().filter(|example| example.label == label).count())
}

fn has_both_labels(examples: &[Example]) -> bool {
    label_counts(examples).iter().all(|&count| count >= FEWEST_OF_A_LABEL)
}

fn refit(weights: &mut Weights, names: &[&str], examples: &[Example]) {
    if has_both_labels(examples) {
        let fitted = logistic::fit(examples, &in_order(weights, names), RIDGE);
        let rounded = fitted.iter().map(|weight| (weight * WEIGHT_DECIMALS).round() / WEIGHT_DECIMALS);
        let named = names.iter().zip(rounded).filter(|(_, weight)| *weight != 0.0);
        *weights = named.map(|(name, weight)| ((*name).to_owned(), weight.into())).collect();
    }
}
