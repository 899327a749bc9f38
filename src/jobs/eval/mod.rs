//! Accuracy on labelled rows, and calibrations fitted to them.
//!
//! [`measure`] runs the model once for each row. [`evaluate`] then tries any weights and bands on what it read.

mod figures;
mod fit;
mod measure;

use serde::{Deserialize, Serialize};

use self::figures::Figures;
pub use self::measure::measure;
use self::measure::{FOLDS, Measurement};
use crate::base::{Error, Result};
use crate::jobs::Options;
use crate::jobs::claims::Calibration;
use crate::jobs::claims::signals::SIGNALS;

/// Measured rows, file by file.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EvalRequest {
    /// The rows of each file.
    pub files: Vec<Vec<Measurement>>,
    /// Whether to fit a calibration to them.
    pub fit: bool,
}

/// How the checker fares.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EvalResult {
    /// For each file in order, under the configured calibration.
    pub files: Vec<FileReport>,
    /// The fitted calibration, if one was asked for.
    pub calibration: Option<Calibration>,
    /// The same under fitted weights. Each row is judged by weights fitted without its source.
    pub cross_validated: Vec<FileReport>,
}

/// The figures of one file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "EvalFileReport"))]
pub struct FileReport {
    /// How many rows it has.
    pub rows: usize,
    /// For claims: the balanced accuracy of a support of 0.5 or more.
    pub support_accuracy: Option<f64>,
    /// Its figures at several widths of the doubtful band.
    pub bands: Vec<Figures>,
    /// The indices of the sound rows that are refused and the unsound ones that are accepted, at the configured width.
    pub wrong: Vec<usize>,
}

/// Reports on measured rows, and fits a calibration to them if asked.
///
/// # Errors
/// If the rows were not measured by this release, or are too few to fit on.
pub fn evaluate(request: &EvalRequest, options: &Options) -> Result<EvalResult> {
    let mut claims = request.files.iter().flatten().flat_map(|row| &row.claims);
    if claims.any(|claim| claim.reading.has_model && claim.reading.signals.len() != SIGNALS.len()) {
        return Err(Error::input("files: the rows were measured by another release"));
    }
    let report = |calibrations: &[Calibration]| {
        request.files.iter().map(|rows| figures::report(rows, calibrations, options)).collect()
    };
    let files = report(std::slice::from_ref(&options.calibration));
    if !request.fit {
        return Ok(EvalResult { files, calibration: None, cross_validated: Vec::new() });
    }
    let fit_without = |fold: u8| {
        let kept = request.files.iter().map(|rows| rows.iter().filter(|row| row.fold != fold).collect());
        fit::fit(&kept.collect::<Vec<_>>(), &options.calibration)
    };
    let calibration = fit_without(FOLDS);
    if calibration == options.calibration {
        let fewest = fit::FEWEST_OF_A_LABEL;
        return Err(Error::input(format!("a fit needs at least {fewest} rows of each label that the model has read")));
    }
    let cross_validated = report(&(0..FOLDS).map(fit_without).collect::<Vec<_>>());
    Ok(EvalResult { files, calibration: Some(calibration), cross_validated })
}
