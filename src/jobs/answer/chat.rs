//! A conversation as evidence, in the OpenAI, Anthropic or AI SDK form.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::jobs::claims::sources::text_of;

/// One turn of a conversation.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ChatMessage"))]
pub struct Message {
    /// `system`, `user`, `assistant` or `tool`.
    pub role: String,
    /// Text, a list of parts, or a tool's JSON.
    #[serde(default)]
    pub content: Value,
    /// The tool that gave this result.
    #[serde(default)]
    pub name: Option<String>,
    /// The call that this result answers.
    #[serde(default)]
    pub tool_call_id: Option<String>,
    /// The calls that an assistant turn makes.
    #[serde(default)]
    pub tool_calls: Value,
}

/// Where a piece of evidence comes from, which decides what it can back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// A retrieved passage, with its date.
    Passage(Option<String>),
    /// The result of a tool.
    Tool(Call),
    /// The operator's prompt, where many apps put what they retrieved.
    System,
    /// The user, who backs only what they said of themselves.
    User,
}

/// The call that a tool result answers.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    /// The tool's name, if the conversation gives it.
    pub name: String,
    /// Its arguments, as text.
    pub arguments: String,
    /// The message is marked as an error.
    pub is_error: bool,
}

/// One text that claims are checked against. The order of the fields is the order of texts in a check.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    /// The text.
    pub text: String,
    /// Its `source_id`.
    pub id: String,
    /// Where it comes from.
    pub origin: Origin,
    /// Its index in the request's `passages`.
    pub index: Option<usize>,
}

/// The evidence in a conversation, with ids such as `messages[2]`. Assistant turns give none.
pub fn sources(messages: &[Message]) -> Vec<Source> {
    let mut calls = FxHashMap::default();
    let mut sources = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        let parts = message.content.as_array().map_or(&[][..], Vec::as_slice);
        let listed_calls = message.tool_calls.as_array().map_or(&[][..], Vec::as_slice);
        calls.extend(listed_calls.iter().chain(parts).filter_map(read_call));

        let results: Vec<_> = (parts.iter().enumerate())
            .filter_map(|(at, part)| read_result(part, &calls, format!("messages[{index}].content[{at}]")))
            .collect();
        let origin = match message.role.to_lowercase().as_str() {
            "user" | "human" => Some(Origin::User),
            "system" | "developer" => Some(Origin::System),
            "tool" | "function" if results.is_empty() => {
                let known = message.tool_call_id.as_deref().and_then(|id| calls.get(id)).cloned();
                Some(Origin::Tool(
                    known.unwrap_or_else(|| Call { name: message.name.clone().unwrap_or_default(), ..Call::default() }),
                ))
            }
            _ => None,
        };
        sources.extend(results);
        sources.extend(origin.map(|origin| Source {
            text: content_text(&message.content),
            id: format!("messages[{index}]"),
            origin,
            index: None,
        }));
    }
    sources.retain(|source| !source.text.is_empty());
    sources
}

fn read_call(part: &Value) -> Option<(&str, Call)> {
    let function = part.get("function").unwrap_or(part);
    let arguments = first_of(function, &["arguments", "input", "args"])?;
    let name = first_of(function, &["name", "toolName"])?.as_str()?.to_owned();
    let id = first_of(part, &["id", "toolCallId"])?.as_str()?;
    Some((id, Call { name, arguments: text_of(arguments).into_owned(), is_error: false }))
}

fn read_result(part: &Value, calls: &FxHashMap<&str, Call>, id: String) -> Option<Source> {
    part["type"].as_str().filter(|kind| matches!(*kind, "tool_result" | "tool-result"))?;
    let output = first_of(part, &["content", "output", "result"])?;
    let output_kind = output["type"].as_str().filter(|_| part.get("output").is_some());
    let known = first_of(part, &["tool_use_id", "toolCallId"]).and_then(Value::as_str).and_then(|id| calls.get(id));
    let named = || Call { name: text_of(&part["toolName"]).into_owned(), ..Call::default() };
    let is_error = first_of(part, &["is_error", "isError"]) == Some(&Value::Bool(true))
        || output_kind.is_some_and(|kind| kind.starts_with("error") || kind == "execution-denied");
    let text = content_text(output_kind.and(output.get("value")).unwrap_or(output));
    Some(Source {
        text,
        id,
        index: None,
        origin: Origin::Tool(Call { is_error, ..known.cloned().unwrap_or_else(named) }),
    })
}

fn first_of<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| object.get(key))
}

/// The text parts of a list of parts, a line each. Any other content is read as it is.
fn content_text(content: &Value) -> String {
    let is_part = |part: &Value| {
        let is_known =
            |kind: &str| ["text", "tool", "image", "file", "input_"].iter().any(|known| kind.starts_with(known));
        part["type"].as_str().is_some_and(is_known)
    };
    match content.as_array().filter(|parts| !parts.is_empty() && parts.iter().all(is_part)) {
        Some(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        None => text_of(content).into_owned(),
    }
}
