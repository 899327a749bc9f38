//! A conversation as evidence, in the forms of OpenAI, Anthropic, Gemini, the AI SDK and LangChain.

mod parts;

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::parts::{first_of, is_part};
use crate::base::{Error, Result};
use crate::jobs::claims::text_of;

/// The fields that the forms have between them.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[schemars(rename = "ChatMessage", description = "One turn of a conversation, or one item of an OpenAI response.")]
#[expect(dead_code, reason = "it only describes a message, which is read as JSON")]
pub struct Message {
    /// `system`, `user`, `assistant` or `tool`.
    role: Option<String>,
    /// What an OpenAI Responses item or a LangChain message is.
    r#type: Option<String>,
    /// Text, a list of parts, or a tool's JSON.
    content: Option<Value>,
    /// The parts of an AI SDK `UIMessage` or a Gemini turn.
    parts: Option<Value>,
    /// The tool that gave this result.
    name: Option<String>,
    /// The call that this result answers.
    tool_call_id: Option<String>,
    /// The calls that an assistant turn makes.
    tool_calls: Option<Value>,
    /// The same as `tool_call_id`, in an OpenAI Responses item.
    call_id: Option<String>,
    /// The arguments of such an item's call.
    arguments: Option<Value>,
    /// Its result.
    output: Option<Value>,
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
    /// The result is marked as failed or unfinished.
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

/// What a conversation gives to check against.
#[derive(Default)]
pub struct Conversation {
    /// Its evidence, with ids such as `messages[2]`. What the assistant said is none.
    pub sources: Vec<Source>,
    /// The ids of the parts that may be evidence but hold no text: images, files and encrypted search results.
    pub unread: Vec<String>,
    /// The calls so far, by id, or by name where they have none.
    calls: FxHashMap<String, Call>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    System,
    User,
    Assistant,
    Tool,
}

impl Conversation {
    /// Reads the messages.
    ///
    /// # Errors
    /// If one does not say whose it is.
    pub fn read(messages: &[Value]) -> Result<Self> {
        let mut conversation = Self::default();
        for (index, message) in messages.iter().enumerate() {
            let id = format!("messages[{index}]");
            // LangChain wraps the fields, and may name the class instead of the role.
            let fields = first_of(message, &["kwargs", "data"]).filter(|inner| inner.get("content").is_some());
            let class = message["id"].as_array().and_then(|path| path.last());
            match [message.get("role"), class, message.get("type")].into_iter().flatten().find_map(role) {
                Some(role) => conversation.take_turn(fields.unwrap_or(message), role, id),
                None if message["role"].is_string() => conversation.unread.push(id),
                None if message["type"].is_string() => drop(conversation.take_part(message, Role::Assistant, id)),
                None => return Err(Error::input(format!("{id}: missing field `role`"))),
            }
        }
        conversation.sources.retain(|source| !source.text.is_empty());
        Ok(conversation)
    }

    fn take_turn(&mut self, message: &Value, role: Role, id: String) {
        let listed_calls = message["tool_calls"].as_array().into_iter().flatten();
        listed_calls.chain(message.get("function_call")).for_each(|call| self.take_call(call));
        let field = if message["parts"].is_array() { "parts" } else { "content" };
        let is_parts = |parts: &&Vec<Value>| role != Role::Tool || !parts.is_empty() && parts.iter().all(is_part);
        let text = match message[field].as_array().filter(is_parts) {
            Some(parts) => {
                let parts = parts.iter().enumerate();
                let texts = parts.filter_map(|(at, part)| self.take_part(part, role, format!("{id}.{field}[{at}]")));
                texts.collect::<Vec<_>>().join("\n")
            }
            None => text_of(&message[field]),
        };
        let origin = match role {
            Role::Assistant => return,
            Role::System => Origin::System,
            Role::User => Origin::User,
            Role::Tool => Origin::Tool(self.call_of(message)),
        };
        self.sources.push(Source { text, id, origin, index: None });
    }
}

fn role(name: &Value) -> Option<Role> {
    let name = name.as_str()?.to_lowercase();
    match name.trim_end_matches("chunk").trim_end_matches("message") {
        "user" | "human" => Some(Role::User),
        "system" | "developer" => Some(Role::System),
        "tool" | "function" | "ipython" => Some(Role::Tool),
        "assistant" | "ai" | "model" | "chatbot" => Some(Role::Assistant),
        _ => None,
    }
}
