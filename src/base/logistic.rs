//! Logistic regression. Exponentials come from `libm`, so every platform computes the same bits.

const NEWTON_STEPS: usize = 12;

/// One labelled case.
pub struct Example {
    /// Its signals.
    pub inputs: Vec<f64>,
    /// The outcome to predict.
    pub label: bool,
    /// How many cases it counts for.
    pub weight: f64,
}

/// The probability that log-odds stand for.
pub fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The log-odds of a probability, which is first kept `margin` away from 0 and 1.
pub fn logit(probability: f64, margin: f64) -> f64 {
    let kept = probability.clamp(margin, 1.0 - margin);
    libm::log(kept / (1.0 - kept))
}

/// The probability that `weights` give to `inputs`.
pub fn predict(weights: &[f64], inputs: &[f64]) -> f64 {
    sigmoid(weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum())
}

/// The likeliest weights, each pulled towards its `prior` with the strength `ridge`, which must be positive.
pub fn fit(examples: &[Example], prior: &[f64], ridge: f64) -> Vec<f64> {
    // From zero, Newton's method cannot overshoot as it can from a confident prior that the examples refute.
    let mut weights = vec![0.0; prior.len()];
    for _ in 0..NEWTON_STEPS {
        let step = solve(newton_system(examples, &weights, prior, ridge));
        weights.iter_mut().zip(step).for_each(|(weight, change)| *weight -= change);
    }
    weights
}

/// The rows of the loss's Hessian, each followed by its entry of the gradient.
fn newton_system(examples: &[Example], weights: &[f64], prior: &[f64], ridge: f64) -> Vec<Vec<f64>> {
    let size = weights.len();
    let mut rows = vec![vec![0.0; size + 1]; size];
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] = ridge;
        row[size] = ridge * (weights[index] - prior[index]);
    }
    for Example { inputs, label, weight } in examples {
        let predicted = predict(weights, inputs);
        for (row, &input) in rows.iter_mut().zip(inputs).filter(|(_, input)| **input != 0.0) {
            let curvature = weight * predicted * (1.0 - predicted) * input;
            row.iter_mut().zip(inputs).for_each(|(cell, other)| *cell += curvature * other);
            row[size] += weight * (predicted - f64::from(*label)) * input;
        }
    }
    rows
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for column in 0..rows.len() {
        let pivot: Vec<f64> = rows[column].iter().map(|cell| cell / rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        rows[column] = pivot;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example(input: f64, label: bool, weight: f64) -> Example {
        Example { inputs: vec![1.0, input], label, weight }
    }

    #[test]
    fn a_fit_recovers_the_observed_rates() {
        let examples =
            [example(0.0, true, 20.0), example(0.0, false, 80.0), example(1.0, true, 90.0), example(1.0, false, 10.0)];
        let weights = fit(&examples, &[0.0, 0.0], 1e-6);
        assert!((predict(&weights, &[1.0, 0.0]) - 0.2).abs() < 1e-4);
        assert!((predict(&weights, &[1.0, 1.0]) - 0.9).abs() < 1e-4);
    }

    #[test]
    fn a_signal_that_no_example_shows_keeps_its_prior() {
        let weights = fit(&[example(0.0, true, 5.0), example(0.0, false, 5.0)], &[0.0, -2.5], 1.0);
        assert!((weights[1] + 2.5).abs() < 1e-9);
    }
}
