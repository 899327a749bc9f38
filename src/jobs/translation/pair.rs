//! A source and its translation, as the checks read them.

use std::cell::OnceCell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Error, Result, Span};
use crate::text::{Word, language, quote, words};
use crate::value::{self, Locale, Mention};

/// One text of a pair. Its words and values are read once, when the first check asks.
#[derive(Clone)]
pub(crate) struct Side<'a> {
    pub text: &'a str,
    /// Its BCP 47 tag in lower case, given or detected; empty if unknown.
    pub tag: &'a str,
    /// The language without region or script: `pt` for `pt-br`.
    pub language: &'a str,
    words: Rc<OnceCell<Box<[Word]>>>,
    locale: OnceCell<Locale>,
    values: OnceCell<Vec<Mention>>,
}

impl<'a> Side<'a> {
    pub fn new(text: &'a str, tag: &'a str) -> Self {
        let (words, locale, values) = Default::default();
        Self { text, tag, language: primary_language(tag), words, locale, values }
    }

    /// Another text in the same language. It is often the same text with nothing blanked, and then shares the words.
    pub fn with_text(&self, text: &'a str) -> Self {
        if text == self.text { Self { text, ..self.clone() } } else { Self::new(text, self.tag) }
    }

    pub fn words(&self) -> &[Word] {
        self.words.get_or_init(|| words(self.text).into())
    }

    /// Its folded words, in order.
    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.words().iter().map(|word| word.term.as_str())
    }

    pub fn locale(&self) -> &Locale {
        self.locale.get_or_init(|| Locale::parse(self.tag).unwrap_or_else(Locale::neutral))
    }

    pub fn values(&self) -> &[Mention] {
        self.values.get_or_init(|| value::read(self.text, self.locale()))
    }

    /// Some of its words, for a message.
    pub fn quote(&self, span: Span) -> String {
        quote(span.of(self.text))
    }
}

/// A source and its translation.
pub(crate) struct Pair<'a> {
    pub source: Side<'a>,
    pub target: Side<'a>,
}

impl<'a> Pair<'a> {
    /// Other texts in the same two languages.
    pub fn with_texts(&self, source: &'a str, target: &'a str) -> Self {
        Self { source: self.source.with_text(source), target: self.target.with_text(target) }
    }
}

/// The first part of a tag.
pub(crate) fn primary_language(tag: &str) -> &str {
    tag.split('-').next().unwrap_or_default()
}

/// The tag that the caller gave in `field`, tidied (`pt_BR.UTF-8` is `pt-br`), or failing that the language of `text`.
pub(crate) fn language_tag(field: &str, given: Option<&str>, text: &str) -> Result<String> {
    let written = given.unwrap_or_default();
    let tag = written.split(['.', '@']).next().unwrap_or_default().trim().to_ascii_lowercase().replace('_', "-");
    if matches!(tag.as_str(), "" | "auto" | "und") {
        return Ok(language::detect(text).unwrap_or_default().to_owned());
    }
    let is_subtag = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if (2..=3).contains(&primary_language(&tag).len()) && tag.split('-').all(is_subtag) {
        return Ok(tag);
    }
    Err(Error::input(format!("{field}: {} is not a language tag such as \"de\" or \"pt-BR\"", quote(written))))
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

/// The text with a space for every byte of `spans`, so that offsets stay true.
pub(crate) fn blank(text: &str, spans: &[Span]) -> String {
    let mut blanked = text.to_owned();
    let mut spans = spans.to_vec();
    Span::merge(&mut spans);
    spans.iter().for_each(|span| blanked.replace_range(span.start..span.end, &" ".repeat(span.len())));
    blanked
}

/// The first item with each key that `others` lacks.
pub(crate) fn absent<'a, T, K: Eq + Hash>(items: &'a [T], others: &'a [T], key: impl Fn(&'a T) -> K) -> Vec<&'a T> {
    let mut seen: FxHashSet<K> = others.iter().map(&key).collect();
    items.iter().filter(|item| seen.insert(key(item))).collect()
}

/// The items that are left when each of `others` has taken the first with its key.
pub(crate) fn surplus<'a, T, K: Eq + Hash>(items: &'a [T], others: &'a [T], key: impl Fn(&'a T) -> K) -> Vec<&'a T> {
    let mut spare: FxHashMap<K, isize> = FxHashMap::default();
    others.iter().for_each(|other| *spare.entry(key(other)).or_default() += 1);
    items.iter().filter(|item| *spare.entry(key(item)).and_modify(|count| *count -= 1).or_insert(-1) < 0).collect()
}
