use serde_json::{Value, json};

use super::{Conversation, Origin};

fn read(messages: Value) -> Conversation {
    Conversation::read(messages.as_array().unwrap()).unwrap()
}

/// Each tool result as its tool, its text and whether it failed.
fn results(messages: Value) -> Vec<String> {
    let shown = |source: super::Source| match source.origin {
        Origin::Tool(call) => Some(format!("{} {} {}", call.name, source.text, call.is_error)),
        _ => None,
    };
    read(messages).sources.into_iter().filter_map(shown).collect()
}

#[test]
fn every_form_gives_the_same_result_with_its_tool() {
    let output = json!({"n": 1});
    for messages in [
        json!([{"type": "function_call", "call_id": "c", "name": "pay", "arguments": "{}"}, {"type": "function_call_output", "call_id": "c", "output": "{\"n\":1}"}]),
        json!([{"role": "assistant", "parts": [{"type": "step-start"}, {"type": "tool-pay", "toolCallId": "c", "state": "output-available", "input": {}, "output": output}]}]),
        json!([{"role": "model", "parts": [{"functionCall": {"name": "pay", "args": {}}}]}, {"role": "user", "parts": [{"functionResponse": {"name": "pay", "response": output}}]}]),
        json!([{"type": "ai", "content": "", "tool_calls": [{"id": "c", "name": "pay", "args": {}}]}, {"type": "tool", "tool_call_id": "c", "content": "{\"n\":1}"}]),
        json!([{"lc": 1, "type": "constructor", "id": ["langchain_core", "messages", "ToolMessage"], "kwargs": {"name": "pay", "content": "{\"n\":1}"}}]),
        json!([{"role": "tool", "content": [{"type": "tool-result", "toolName": "pay", "output": {"type": "json", "value": output}}]}]),
    ] {
        assert_eq!(results(messages.clone()), ["pay {\"n\":1} false"], "{messages}");
    }
}

#[test]
fn a_failed_or_unfinished_call_is_marked() {
    for part in [
        json!({"type": "tool_result", "name": "pay", "status": "running", "content": "x"}),
        json!({"type": "tool_result", "name": "pay", "is_error": true, "content": [{"type": "text", "text": "x"}]}),
        json!({"type": "tool-pay", "state": "output-error", "errorText": "x"}),
    ] {
        assert_eq!(results(json!([{"role": "user", "content": [part]}])), ["pay x true"]);
    }
}

#[test]
fn a_listing_of_files_is_data() {
    let listing = json!([{"type": "file", "name": "a.txt"}]);
    assert_eq!(results(json!([{"role": "tool", "name": "ls", "content": listing}])), [format!("ls {listing} false")]);
}

#[test]
fn documents_fetched_pages_and_cited_text_are_read_and_the_rest_is_listed() {
    let page = |text| json!({"type": "document", "source": {"type": "text", "data": text}});
    let conversation = read(json!([
        {"role": "user", "content": [page("A"), {"type": "document", "source": {"type": "base64", "data": "JVBE"}}, {"type": "text", "text": "Q"}]},
        {"role": "assistant", "content": [
            {"type": "web_fetch_tool_result", "content": {"type": "web_fetch_result", "content": page("B")}},
            {"type": "web_search_tool_result", "content": [{"type": "web_search_result", "encrypted_content": "Zm9v"}]},
            {"type": "text", "text": "own words", "citations": [{"cited_text": "C"}]},
        ]},
    ]));
    assert_eq!(conversation.sources.iter().map(|source| &*source.text).collect::<String>(), "AQBC");
    assert_eq!(conversation.unread, ["messages[0].content[1]", "messages[1].content[1]"]);
}

#[test]
fn a_message_of_nobody_is_refused() {
    let error = Conversation::read(&[json!({"content": "Hello"})]).err().unwrap();
    assert!(error.to_string().contains("messages[0]"));
}
