//! The JSON in a model's reply: bare, after its thinking, or in a code fence.

use serde_json::{Deserializer, Value};

const THINKING: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<reasoning>", "</reasoning>")];
const FENCES: [&str; 2] = ["```", "~~~"];

/// Each list or object that a reply gives as its answer, or why it cannot be read.
///
/// JSON within prose is not taken, as the model may be quoting its source. Nor is a draft in its thinking.
pub fn json_in_reply(reply: &str) -> Vec<Result<Value, String>> {
    let opens_json = |text: &str| text.starts_with(['{', '[']);
    let reply = reply.trim_start_matches('\u{FEFF}').trim();
    if let Some(json) = serde_json::from_str(reply).ok().filter(|_| opens_json(reply)) {
        return vec![Ok(json)];
    }
    let thought = THINKING.iter().filter_map(|(_, end)| Some(reply.rfind(end)? + end.len())).max();
    let mut rest = reply[thought.unwrap_or(0)..].trim_start();
    if THINKING.iter().any(|(start, _)| rest.contains(start)) {
        return vec![Err("the reply ends before the model's thinking does".to_owned())];
    }
    let bare = opens_json(rest).then(|| serde_json::from_str(rest).map_err(|error| error.to_string()));
    let mut fenced = Vec::new();
    while !matches!(bare, Some(Ok(_)))
        && let Some((fence, inside)) = after_fence(rest)
    {
        let inside = inside.trim_start_matches(char::is_alphanumeric).trim_start();
        // The parser finds where the JSON ends, so a fence inside one of its strings closes nothing.
        let mut values = Deserializer::from_str(inside).into_iter::<Value>();
        let json = opens_json(inside).then(|| values.next()).flatten();
        let after = &inside[values.byte_offset()..];
        let (left_over, later) = after.split_once(fence).unwrap_or((after, ""));
        fenced.extend(json.map(|json| match json {
            Ok(_) if !left_over.trim().is_empty() => Err("more follows the JSON in its code fence".to_owned()),
            json => json.map_err(|error| error.to_string()),
        }));
        rest = later.trim_start_matches(['`', '~']);
    }
    if fenced.is_empty() { bare.into_iter().collect() } else { fenced }
}

fn after_fence(text: &str) -> Option<(&'static str, &str)> {
    let opens = |at: usize| Some((FENCES.into_iter().find(|fence| text[at..].starts_with(fence))?, at));
    let (fence, at) = text.match_indices(['`', '~']).find_map(|(at, _)| opens(at))?;
    Some((fence, text[at..].trim_start_matches(['`', '~'])))
}
