//! Checks that a report, from any verifier, follows the format.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::report::{Components, VERSION};
use crate::base::json::from_json;
use crate::base::{Error, ErrorCode, Result};
use crate::jobs::Options;

const COMPONENTS: [&str; 6] = ["fidelity", "glossary", "entities", "numbers", "style", "safety"];
/// Allows for scores that were rounded to two decimals.
const ROUNDING: f64 = 0.0051;

/// A report to check.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ValidateReportRequest {
    /// The report, or its JSON text.
    pub report: Value,
    /// The task that it must be for.
    #[serde(default)]
    pub task_id: Value,
}

/// The answer for a compliant report.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ValidReport {
    /// Always true: any other report is refused with an error.
    pub valid: bool,
}

/// Accepts a compliant report.
///
/// # Errors
/// Naming the first field that breaks the format.
pub fn validate_report(request: &ValidateReportRequest, _: &Options) -> Result<ValidReport> {
    let parsed;
    let mut report = &request.report;
    if let Value::String(text) = report {
        parsed =
            serde_json::from_str(text).map_err(|error| Error::input(format!("report: not valid JSON: {error}")))?;
        report = &parsed;
    }
    let names = ["task_id", "verifier_id", "version", "scores", "failures", "notes"];
    fields("report", report, &names[..names.len() - usize::from(report.get("notes").is_none())])?;
    let task_id = &report["task_id"];
    require(task_id.is_string() || task_id.is_number(), "task_id", "must be a string or a number")?;
    require(request.task_id.is_null() || *task_id == request.task_id, "task_id", "is not that of the task")?;
    require(is_text(&report["verifier_id"]), "verifier_id", "must be a string that is not empty")?;
    require(report["version"] == VERSION, "version", &format!("must be \"{VERSION}\""))?;
    require(report.get("notes").is_none_or(Value::is_object), "notes", "must be an object")?;
    let is_rejected = check_failures(&report["failures"])?;
    require(report["notes"]["passed"].as_bool() != Some(is_rejected), "notes.passed", "disagrees with the failures")?;
    check_scores(&report["scores"], &report["notes"]["weights"], is_rejected)?;
    Ok(ValidReport { valid: true })
}

/// Tells whether any failure is hard.
fn check_failures(failures: &Value) -> Result<bool> {
    let failures = failures.as_array().ok_or_else(|| Error::input("failures: must be a list"))?;
    let mut is_rejected = false;
    for (at, failure) in failures.iter().enumerate() {
        let path = format!("failures[{at}]");
        fields(&path, failure, &["code", "component", "message"])?;
        let code = failure["code"].as_str().unwrap_or_default();
        let name = code.strip_prefix("HARD_").or(code.strip_prefix("SOFT_")).unwrap_or_default();
        let is_code = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        require(is_code, &path, "its code must be in capitals and start with HARD_ or SOFT_")?;
        let is_component = COMPONENTS.iter().any(|name| failure["component"] == *name);
        require(is_component, &path, "its component is not one of the six")?;
        require(is_text(&failure["message"]), &path, "its message must be a string that is not empty")?;
        is_rejected |= code.starts_with("HARD_");
    }
    Ok(is_rejected)
}

fn check_scores(scores: &Value, weights: &Value, is_rejected: bool) -> Result<()> {
    fields("scores", scores, &["total", "components"])?;
    for (name, value) in fields("scores.components", &scores["components"], &COMPONENTS)? {
        score(&format!("scores.components.{name}"), value)?;
    }
    let total = score("scores.total", &scores["total"])?;
    if is_rejected {
        return require(total == 0.0, "scores.total", "must be 0 after a hard failure");
    }
    let read = |json: &Value| from_json::<Components>(json.clone(), ErrorCode::InvalidInput);
    let mean = read(&scores["components"])?.mean(read(weights).unwrap_or_default());
    require((total - mean).abs() <= ROUNDING, "scores.total", "must be the mean of the components")
}

fn fields<'a>(path: &str, value: &'a Value, names: &[&str]) -> Result<&'a Map<String, Value>> {
    let object = value.as_object().ok_or_else(|| Error::input(format!("{path}: must be an object")))?;
    if let Some(name) = names.iter().find(|name| !object.contains_key(**name)) {
        return Err(Error::input(format!("{path}: `{name}` is missing")));
    }
    let rule = format!("must have just these fields, in this order: {}", names.join(", "));
    require(object.keys().eq(names), path, &rule)?;
    Ok(object)
}

fn score(path: &str, value: &Value) -> Result<f64> {
    let score = value.as_f64().filter(|score| (0.0..=1.0).contains(score));
    score.ok_or_else(|| Error::input(format!("{path}: must be a number from 0 to 1")))
}

fn is_text(value: &Value) -> bool {
    value.as_str().is_some_and(|text| !text.is_empty())
}

fn require(holds: bool, path: &str, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::input(format!("{path}: {rule}"))) }
}
