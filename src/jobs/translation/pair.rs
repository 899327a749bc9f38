//! A source and its translation, as the checks read them.

use crate::base::{Error, Result, Span};
use crate::text::{TokenKind, language, quote, scan};

/// One text of a pair.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Side<'a> {
    /// The text, with placeholders, markup and links blanked by as many spaces as they had bytes.
    pub text: &'a str,
    /// Its BCP 47 tag in lower case, given or detected; empty if unknown.
    pub tag: &'a str,
}

impl<'a> Side<'a> {
    /// The language without region or script: `pt` for `pt-br`.
    pub fn language(self) -> &'a str {
        primary_language(self.tag)
    }
}

/// A source and its translation.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub source: Side<'a>,
    pub target: Side<'a>,
}

/// The first part of a tag.
pub(crate) fn primary_language(tag: &str) -> &str {
    tag.split('-').next().unwrap_or_default()
}

/// The tag that the caller gave in `field`, tidied (`pt_BR.UTF-8` is `pt-br`), or failing that the language of `text`.
pub(crate) fn language_tag(field: &str, given: Option<&str>, text: &str) -> Result<String> {
    let tag = given
        .and_then(|tag| tag.split(['.', '@']).next())
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase()
        .replace('_', "-");
    if matches!(tag.as_str(), "" | "auto" | "und") {
        return Ok(language::detect(text).unwrap_or_default().to_owned());
    }
    let is_subtag = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if (2..=3).contains(&primary_language(&tag).len()) && tag.split('-').all(is_subtag) {
        return Ok(tag);
    }
    Err(Error::input(format!(
        "{field}: {} is not a language tag such as \"de\" or \"pt-BR\"",
        quote(given.unwrap_or_default())
    )))
}

/// A word, number or sign that means something.
#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub span: Span,
    pub kind: TokenKind,
    /// Its folded form.
    pub term: String,
}

/// The words of a text.
pub(crate) fn words(text: &str) -> Vec<Word> {
    let significant = scan(text).filter(|token| token.is_significant());
    significant.map(|token| Word { span: token.span, kind: token.kind, term: token.term(text) }).collect()
}

/// A text with its words, so that several checks can share one reading.
pub(crate) struct Reading<'a> {
    pub text: &'a str,
    pub language: &'a str,
    pub words: Vec<Word>,
}

impl<'a> Reading<'a> {
    /// Reads one side.
    pub fn new(side: Side<'a>) -> Self {
        Self { text: side.text, language: side.language(), words: words(side.text) }
    }
}

/// The stretches between blank lines.
pub(crate) fn paragraphs(text: &str) -> Vec<Span> {
    let mut paragraphs: Vec<Span> = Vec::new();
    let (mut at, mut is_open) = (0, false);
    for line in text.split_inclusive('\n') {
        let span = Span::new(at, at + line.len()).trim(text);
        match paragraphs.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if is_open => last.end = span.end,
            _ => paragraphs.push(span),
        }
        (at, is_open) = (at + line.len(), !span.is_empty());
    }
    paragraphs
}
