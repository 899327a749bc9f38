//! What an answer is checked against: its passages and its conversation, within their limits.

use jiff::civil;

use super::chat::{Conversation, Origin, Source};
use super::{AnswerRequest, review};
use crate::base::limits::{require_at_most, require_total_length};
use crate::base::{Error, Result};
use crate::document::Document;
use crate::jobs::Context;

const MAX_PASSAGES: usize = 1000;
const MAX_MESSAGES: usize = 1000;
const MAX_ANSWER_BYTES: usize = 1 << 20;

/// The texts of a request.
pub struct Gathered<'a> {
    pub request: &'a AnswerRequest,
    /// In an order that does not depend on the order in which they came.
    pub texts: Vec<Source>,
    /// What the answer replies to.
    pub question: String,
    /// What the user said, in order.
    pub turns: Vec<String>,
    /// The ids of the parts that hold no text.
    pub unread: Vec<String>,
    pub as_of: Option<civil::Date>,
}

impl<'a> Gathered<'a> {
    /// Collects them.
    ///
    /// # Errors
    /// If the request is past a limit, or has an unreadable message or `as_of`.
    pub fn new(request: &'a AnswerRequest, cx: &Context<'_>) -> Result<Self> {
        let AnswerRequest { passages, messages, answer, preceding, question, .. } = request;
        if passages.is_none() && messages.is_none() {
            return Err(Error::input("missing field `passages`: an answer needs passages, messages or both"));
        }
        let (passages, messages) = (passages.as_deref().unwrap_or_default(), messages.as_deref().unwrap_or_default());
        require_at_most("passages", passages.len(), MAX_PASSAGES, "passages")?;
        require_at_most("messages", messages.len(), MAX_MESSAGES, "messages")?;
        for (field, text) in
            [("answer", Some(answer)), ("preceding", preceding.as_ref()), ("question", question.as_ref())]
        {
            require_at_most(field, text.map_or(0, String::len), MAX_ANSWER_BYTES, "bytes")?;
        }

        let Conversation { sources: mut texts, unread, .. } = Conversation::read(messages)?;
        let said = || texts.iter().filter(|source| source.origin == Origin::User).map(|source| &source.text);
        let question = question.as_ref().or(said().next_back()).cloned().unwrap_or_default();
        let turns = said().filter(|turn| **turn != question).chain([&question]);
        let turns = turns.filter(|turn| !turn.is_empty()).cloned().collect();
        texts.extend(passages.iter().enumerate().map(|(index, passage)| Source {
            text: passage.text.clone(),
            id: passage.id.clone().unwrap_or_else(|| (index + 1).to_string()),
            origin: Origin::Passage(passage.date.clone()),
            index: Some(index),
        }));
        let field = if messages.is_empty() { "passages" } else { "passages and messages" };
        require_total_length(field, texts.iter().map(|source| &source.text))?;
        texts.sort_unstable();
        let day =
            |text| review::day(text, &cx.options.source_locale()).ok_or_else(|| Error::input("as_of: not a date"));
        Ok(Self { request, texts, question, turns, unread, as_of: request.as_of.as_deref().map(day).transpose()? })
    }

    /// Each of the texts, read.
    pub fn documents(&self, cx: &Context<'_>) -> Vec<Document<'_>> {
        let texts = self.texts.iter().map(|source| (source.text.as_str(), Some(source.id.clone())));
        let documents = cx.shelf.read(texts.collect(), cx.options.source_locale()).into_iter().zip(&self.texts);
        documents.map(|(document, source)| document.at_index(source.index)).collect()
    }
}
