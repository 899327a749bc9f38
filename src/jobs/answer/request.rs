//! What `verifyAnswer` takes, in the shapes that retrievers and chat libraries hand over.

use serde::Deserialize;
use serde_json::Value;

use crate::jobs::claims::text_of;

const TEXT_KEYS: [&str; 4] = ["text", "content", "pageContent", "page_content"];
const ID_KEYS: [&str; 3] = ["id", "source_id", "id_"];
const DATE_KEYS: [&str; 4] = ["date", "last_updated", "updated_at", "published_at"];

/// An answer, and what it was written from.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnswerRequest {
    /// What was asked. By default, the last user turn of `messages`.
    #[serde(default)]
    pub question: Option<String>,
    /// The retrieved passages.
    #[serde(default)]
    pub passages: Option<Vec<RetrievedPassage>>,
    /// The text to check.
    pub answer: String,
    /// The conversation so far. Its tool results and system prompt are evidence.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::chat::Message>>"))]
    pub messages: Option<Vec<Value>>,
    /// The earlier part of an answer that is checked piece by piece. It gives context, and is not checked again.
    #[serde(default)]
    pub preceding: Option<String>,
    /// Overrides the option of the same name.
    #[serde(default)]
    pub require_citations: Option<bool>,
    /// The day on which the question was asked, against which the dates of passages are held.
    #[serde(default)]
    pub as_of: Option<String>,
}

/// One retrieved passage.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct RetrievedPassage {
    /// What citations call it. By default, its position from 1.
    pub id: Option<String>,
    /// Its text, or its JSON as text.
    pub text: String,
    /// When it was written.
    pub date: Option<String>,
}

impl TryFrom<Value> for RetrievedPassage {
    type Error = &'static str;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        // LlamaIndex wraps a node with its score.
        let json = json.get("node").filter(|node| node.is_object()).cloned().unwrap_or(json);
        let field = |keys: &[&str]| {
            let mut found =
                [&json, &json["metadata"]].into_iter().flat_map(|holder| keys.iter().map(|key| &holder[*key]));
            found.find(|value| value.is_string() || value.is_number()).map(text_of)
        };
        if json.is_number() || json.is_boolean() {
            return Err("a passage is a string or an object");
        }
        // An object with no text field is itself the evidence: a record or a tool result.
        let text = text_of(TEXT_KEYS.iter().find_map(|key| json.get(key)).unwrap_or(&json));
        Ok(Self { id: field(&ID_KEYS), date: field(&DATE_KEYS), text })
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for RetrievedPassage {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RetrievedPassage".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A retrieved passage: a string, `{id, text, date}`, a LangChain document, a LlamaIndex node or any record.",
            "anyOf": [
                { "type": "string" },
                {
                    "type": "object",
                    "properties": {
                        "id": { "description": "What citations call it. By default, its position from 1.", "type": ["string", "number"] },
                        "text": { "description": "Text, or any JSON." },
                        "date": { "description": "When it was written.", "type": ["string", "null"] },
                    },
                    "additionalProperties": true,
                },
            ],
        })
    }
}
