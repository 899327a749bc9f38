//! The parts of a turn: text, calls, results, documents and the text that a provider's own search cites.

use serde_json::Value;

use super::{Call, Conversation, Origin, Role, Source};
use crate::jobs::claims::text_of;

const CALL_IDS: [&str; 5] = ["tool_call_id", "call_id", "tool_use_id", "toolCallId", "id"];
const OUTPUTS: [&str; 7] = ["content", "output", "result", "results", "response", "outputs", "errorText"];
/// The statuses of a call that has not succeeded.
const UNDONE: [&str; 7] = ["error", "failed", "running", "incomplete", "in_progress", "output-error", "output-denied"];
const MEDIA: [&str; 7] = ["image", "audio", "video", "file", "media", "document", "container_upload"];

impl Conversation {
    /// Keeps what a part gives as evidence of its own, and returns its text if it is a piece of the turn's.
    pub(super) fn take_part(&mut self, part: &Value, role: Role, id: String) -> Option<String> {
        let kind = part["type"].as_str().unwrap_or_default();
        self.take_call(first_of(part, &["functionCall", "function_call"]).unwrap_or(part));
        self.take_citations(part, &id);
        if let Some(result) = result_in(part) {
            self.take_result(result, id);
            return None;
        }
        let passage = match kind {
            "document" | "search_result" => self.readable(part, &id),
            _ if part["text"].is_string() => return Some(text_of(&part["text"])),
            _ if part.is_string() || role == Role::Tool && !is_part(part) => return Some(text_of(part)),
            _ if role == Role::Assistant || is_call(part) || kind == "step-start" => return None,
            _ => {
                self.unread.push(id);
                return None;
            }
        };
        self.sources.push(Source { text: passage, id, origin: Origin::Passage(None), index: None });
        None
    }

    pub(super) fn take_call(&mut self, part: &Value) {
        let function = part.get("function").unwrap_or(part);
        let arguments = first_of(function, &["arguments", "input", "args"]);
        if let Some((arguments, name)) = arguments.zip(name_of(function)) {
            let id = first_of(part, &CALL_IDS).and_then(Value::as_str).unwrap_or(name).to_owned();
            self.calls.insert(id, Call { name: name.to_owned(), arguments: text_of(arguments), is_error: false });
        }
    }

    /// The call that a result answers, with its outcome.
    pub(super) fn call_of(&self, result: &Value) -> Call {
        let name = name_of(result);
        let ids = [first_of(result, &CALL_IDS).and_then(Value::as_str), name];
        let known = ids.into_iter().flatten().find_map(|id| self.calls.get(id));
        let status = first_of(result, &["status", "state"]).and_then(Value::as_str);
        let kinds =
            [&result["output"]["type"], &result["content"]["type"]].map(|kind| kind.as_str().unwrap_or_default());
        let is_error = first_of(result, &["is_error", "isError"]) == Some(&Value::Bool(true))
            || status.is_some_and(|status| UNDONE.contains(&status))
            || kinds.iter().any(|kind| kind.contains("error") || *kind == "execution-denied")
            || result["content"]["return_code"].as_i64().is_some_and(|code| code != 0);
        let named = || Call { name: name.unwrap_or_default().to_owned(), ..Call::default() };
        Call { is_error, ..known.cloned().unwrap_or_else(named) }
    }

    fn take_result(&mut self, result: &Value, id: String) {
        let output = first_of(result, &OUTPUTS).unwrap_or(&Value::Null);
        let is_wrapped = result.get("output").is_some() && output["type"].is_string();
        let text = self.readable(output.get("value").filter(|_| is_wrapped).unwrap_or(output), &id);
        self.sources.push(Source { text, origin: Origin::Tool(self.call_of(result)), id, index: None });
    }

    /// What a provider's own search found is readable only where the assistant cites it.
    fn take_citations(&mut self, part: &Value, id: &str) {
        for (at, citation) in part["citations"].as_array().into_iter().flatten().enumerate() {
            let text = first_of(citation, &["cited_text", "citedText"]).map(text_of);
            let id = format!("{id}.citations[{at}]");
            self.sources.extend(text.map(|text| Source { text, id, origin: Origin::Passage(None), index: None }));
        }
    }

    /// The text within a result or a document. Any other JSON is data, and is read as it is.
    fn readable(&mut self, content: &Value, id: &str) -> String {
        if let Some(parts) = content.as_array().filter(|parts| !parts.is_empty() && parts.iter().all(is_part)) {
            let texts = parts.iter().map(|part| self.readable(part, id)).filter(|text| !text.is_empty());
            return texts.collect::<Vec<_>>().join("\n");
        }
        let source = &content["source"];
        match content["type"].as_str().unwrap_or_default() {
            _ if !is_part(content) => text_of(content),
            _ if content["text"].is_string() => text_of(&content["text"]),
            "document" if source["type"] == "text" => text_of(&source["data"]),
            "document" if source["type"] == "content" => self.readable(&source["content"], id),
            "search_result" | "web_fetch_result" => self.readable(&content["content"], id),
            _ if content["stdout"].is_string() => {
                format!("{}{}", text_of(&content["stdout"]), text_of(&content["stderr"]))
            }
            _ => {
                self.unread.extend(Some(id.to_owned()).filter(|id| self.unread.last() != Some(id)));
                String::new()
            }
        }
    }
}

/// The first of the fields that an object has.
pub fn first_of<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| object.get(key).filter(|value| !value.is_null()))
}

/// Whether JSON is a part of a message. `{"type": "file", "name": "a.txt"}`, from a folder's listing, is not.
pub fn is_part(part: &Value) -> bool {
    let kind = part["type"].as_str().unwrap_or_default();
    let has_body = ["source", "data", "image", "image_url", "file", "file_id", "file_data", "mediaType"];
    kind.ends_with("text") && part["text"].is_string()
        || MEDIA.iter().any(|medium| kind.contains(medium)) && first_of(part, &has_body).is_some()
        || matches!(kind, "search_result" | "web_fetch_result") && part.get("content").is_some()
        || first_of(part, &["encrypted_content", "encryptedContent", "functionResponse"]).is_some()
        || kind.ends_with("execution_result")
        || matches!(kind, "tool_result" | "tool-result" | "tool-approval-response")
}

fn is_call(part: &Value) -> bool {
    first_of(part, &["arguments", "input", "args", "functionCall", "function_call", "approvalId"]).is_some()
}

/// The part, or the object within it, if it holds the outcome of a call.
fn result_in(part: &Value) -> Option<&Value> {
    let kind = part["type"].as_str().unwrap_or_default();
    let wrapped = first_of(part, &["functionResponse", "function_response", "codeExecutionResult", "toolInvocation"]);
    let is_result =
        kind.ends_with("tool_result") || kind.ends_with("_output") || kind.ends_with("_call") || kind.contains("tool");
    wrapped.or(Some(part).filter(|_| is_result)).filter(|result| first_of(result, &OUTPUTS).is_some())
}

/// A `UIMessage` has the tool's name in the type of its part: "tool-getOrder".
fn name_of(part: &Value) -> Option<&str> {
    let in_type = || part["type"].as_str()?.strip_prefix("tool-").filter(|name| !matches!(*name, "result" | "call"));
    first_of(part, &["name", "toolName"]).and_then(Value::as_str).or_else(in_type)
}
