//! Accuracy on labelled rows, and calibrations fitted to them.

mod measure;

pub use measure::measure;
