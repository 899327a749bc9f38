//! Reads a model's reply into rulings. Whatever is unclear is no ruling.

use serde_json::Value;

use super::failure::Failure;
use crate::cascade::{Ruling, Verdict};
use crate::text::json_in_reply;

/// For each claim of a batch, its ruling or why there is none.
pub type Rulings = Vec<Result<Ruling, String>>;

/// Reads the text that a model wrote about `count` claims.
pub fn from_text(text: &str, count: usize) -> Result<Rulings, Failure> {
    match &json_in_reply(text)[..] {
        [Ok(json)] => from_json(json, count),
        _ => Err(Failure::of_batch("the judge's reply was not the JSON asked for")),
    }
}

/// Reads `{verdicts: [...]}`, or the bare list.
pub fn from_json(json: &Value, count: usize) -> Result<Rulings, Failure> {
    let entries = json.as_array().or(json["verdicts"].as_array());
    let entries = entries.ok_or_else(|| Failure::of_batch("the judge's reply held no list of verdicts"))?;
    if entries.len() == count && entries.iter().all(|entry| entry["id"].is_null()) {
        return Ok(entries.iter().map(ruling).collect());
    }

    let mut rulings: Vec<Option<Result<Ruling, String>>> = vec![None; count];
    for entry in entries {
        let Some(id) = claim_id(entry) else { continue };
        // Counted from 0, every verdict would land on its neighbour.
        let index = id.checked_sub(1).ok_or_else(|| Failure::of_batch("the judge renumbered the claims"))?;
        if let Some(slot) = rulings.get_mut(index) {
            *slot = Some(reconcile(slot.take(), ruling(entry)));
        }
    }
    let missing = || Err("the judge gave no verdict on this claim".to_owned());
    Ok(rulings.into_iter().map(|ruling| ruling.unwrap_or_else(missing)).collect())
}

fn claim_id(entry: &Value) -> Option<usize> {
    let id = &entry["id"];
    usize::try_from(id.as_u64().or_else(|| id.as_str()?.trim().parse().ok())?).ok()
}

fn reconcile(earlier: Option<Result<Ruling, String>>, later: Result<Ruling, String>) -> Result<Ruling, String> {
    match (earlier, later) {
        (None, only) => only,
        (Some(Ok(earlier)), Ok(later)) if earlier.verdict == later.verdict => Ok(earlier),
        _ => Err("the judge gave conflicting verdicts on this claim".to_owned()),
    }
}

fn ruling(entry: &Value) -> Result<Ruling, String> {
    let text = |field: &str| entry[field].as_str().unwrap_or_default().trim().to_owned();
    if entry["error"].is_string() {
        return Err(text("error"));
    }
    let verdict = match text("verdict").to_ascii_lowercase().as_str() {
        "supported" => Verdict::Supported,
        "contradicted" => Verdict::Contradicted,
        "unsupported" => Verdict::Unsupported,
        _ => return Err("the judge's verdict was not supported, contradicted or unsupported".to_owned()),
    };
    Ok(Ruling { verdict, quote: text("quote"), reason: text("reason") })
}

#[cfg(test)]
mod tests {
    use crate::base::cases::{assert_cases, listed};

    fn verdicts(text: &str, count: usize) -> String {
        let rulings = super::from_text(text, count).unwrap_or_else(|failure| vec![Err(failure.reason); count]);
        listed(rulings.into_iter().map(|ruling| ruling.map_or("none".into(), |own| format!("{:?}", own.verdict))), " ")
    }

    #[test]
    fn only_what_is_clear_is_a_verdict() {
        assert_cases(include_str!("replies.txt"), |_, case| {
            verdicts(case[0], case.get(1).unwrap_or(&"1").parse().unwrap())
        });
        let whole = r#"{"verdicts":[{"id":1,"quote":"q","reason":"r","verdict":"supported"}]}"#;
        assert!((0..whole.len()).all(|end| verdicts(&whole[..end], 1) == "none"));
        assert_eq!(verdicts(&"[".repeat(100_000), 1), "none");
    }
}
