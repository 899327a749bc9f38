//! Reads an app string into its placeholders, tags and ICU choices.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::markdown::Markdown;
use super::placeholder::{self, Identity, is_name, run};
use super::tag::{Role, Tag};
use super::{date_pattern, pipes};
use crate::base::Span;
use crate::jobs::translation::{blank, safety};
use crate::text::Reference;

/// How deep ICU choices may nest.
const MAX_DEPTH: usize = 16;

/// The rules by which an app reads its strings, where a string alone does not show them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum MessageSyntax {
    /// ICU as FormatJS reads it: an apostrophe before a brace or tag starts a quotation.
    Icu,
    /// ICU as Flutter reads it by default: an apostrophe is text.
    IcuUnescaped,
    /// gettext's `c-format`: every `%` is syntax, and braces are text.
    Printf,
    /// gettext's `no-c-format`: no `%` starts a printf conversion.
    NoPrintf,
}

/// The forms that are syntax only in some strings. The source decides for both texts.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Dialect {
    /// An apostrophe before a brace starts a quotation, as in ICU.
    pub quoting: bool,
    /// `%1` is a placeholder, as in Qt, and not a percentage, as in Turkish.
    pub numbered: bool,
    /// It is a strftime pattern.
    pub dates: bool,
    pub declared: Option<MessageSyntax>,
}

/// What an ICU choice chooses by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ChoiceKind {
    Plural,
    Ordinal,
    Select,
}

/// `{name, plural, …}`, `{name, selectordinal, …}` or `{name, select, …}`.
#[derive(Debug)]
pub(super) struct Choice<'a> {
    pub name: &'a str,
    pub kind: ChoiceKind,
    pub span: Span,
    /// Each case's selector and body.
    pub branches: Vec<(&'a str, Span)>,
}

impl Choice<'_> {
    /// The body of the case with this selector.
    pub fn branch(&self, selector: &str) -> Option<Span> {
        self.branches.iter().find(|branch| branch.0 == selector).map(|branch| branch.1)
    }
}

/// An app string, read.
#[derive(Debug, Default)]
pub(crate) struct Message<'a> {
    pub text: &'a str,
    pub(super) dialect: Dialect,
    /// Each with its identity, in order. A choice counts as a use of its argument.
    pub(super) placeholders: Vec<(Span, String)>,
    pub(super) tags: Vec<(Span, Tag)>,
    pub(super) choices: Vec<Choice<'a>>,
    /// Where an ICU choice first stops making sense.
    pub(super) broken: Option<Span>,
    /// The plural forms, if `|` divides it into some.
    pub(super) forms: Vec<Span>,
    pub(super) markdown: Markdown,
    /// What ICU's apostrophes turn into plain text.
    pub(super) quotations: Vec<Span>,
    /// The first `%` that is neither doubled nor part of a placeholder.
    pub(super) bare_percent: Option<Span>,
    /// Syntax that need not survive, or is compared apart: character references, `#`, code and date fields.
    loose: Vec<Span>,
    at: usize,
    next_argument: usize,
}

impl<'a> Message<'a> {
    /// Reads a source and its translation by the same rules.
    pub fn read_pair(source: &'a str, target: &'a str, source_tag: &str, declared: Option<MessageSyntax>) -> [Self; 2] {
        let dates = declared != Some(MessageSyntax::Printf) && date_pattern::is_strftime(source, target);
        let quoting = declared == Some(MessageSyntax::Icu);
        let mut dialect = Dialect { quoting, numbered: !source_tag.starts_with("tr"), dates, declared };
        let mut first = Self::read(source, dialect);
        let is_numbered = |span: Span| span.len() == 2 && placeholder::numbered(span.of(source)).is_some();
        dialect.numbered = first.placeholders.iter().any(|(span, _)| is_numbered(*span));
        if declared.is_none() && !first.choices.is_empty() {
            dialect.quoting = true;
            first = Self::read(source, dialect);
        }
        let mut second = Self::read(target, dialect);
        (first.markdown, second.markdown) = (Markdown::read(source), Markdown::read(target));
        first.loose.extend(first.markdown.syntax(source, &first.markdown));
        second.loose.extend(second.markdown.syntax(target, &first.markdown));
        first.forms = pipes::forms(source, false);
        second.forms =
            pipes::forms(target, !first.forms.is_empty() || !source.contains('|') && !first.placeholders.is_empty());
        let is_pattern = date_pattern::is_unicode_pattern(source) || dates && date_pattern::is_bare(source);
        for message in [&mut first, &mut second] {
            let fields = if dates { date_pattern::conversions(message.text) } else { None };
            message.loose.extend(fields.into_iter().flatten().map(|(span, _)| span));
            // The last form is the general one in every language.
            message.loose.extend(message.forms.last().map(|last| Span::new(0, last.start)));
            message.loose.extend(is_pattern.then(|| Span::new(0, message.text.len())));
        }
        [first, second]
    }

    /// Whether it goes through printf, as its file says or its own `%%` or conversions show.
    pub(super) fn is_printf(&self) -> bool {
        let is_conversion = |name: &str| name.starts_with("%(") || name.starts_with('%') && name.contains('$');
        match self.dialect.declared {
            Some(declared) => declared == MessageSyntax::Printf,
            None if self.placeholders.is_empty() => self.text.contains("%%"),
            None => self.placeholders.iter().any(|(_, identity)| is_conversion(identity)),
        }
    }

    fn read(text: &'a str, dialect: Dialect) -> Self {
        let mut message = Self { text, dialect, ..Self::default() };
        message.body(0);
        let closed: FxHashSet<String> =
            message.tags.iter().filter(|(_, tag)| tag.role == Role::Close).map(|(_, tag)| tag.name.clone()).collect();
        message.tags.retain(|(_, tag)| tag.stands_alone() || closed.contains(&tag.name));
        message
    }

    /// What a reader sees when each choice takes `selector`, or failing that `other`. The rest, and links, are blanked.
    pub fn prose(&self, selector: &str) -> String {
        let mut spans = [self.loose.clone(), safety::links(self.text)].concat();
        spans.extend(self.placeholders.iter().map(|(span, _)| *span));
        spans.extend(self.tags.iter().map(|(span, _)| *span));
        for choice @ Choice { span, branches, .. } in &self.choices {
            match choice.branch(selector).or(choice.branch("other")).or(branches.last().map(|last| last.1)) {
                Some(body) => spans.extend([Span::new(span.start, body.start), Span::new(body.end, span.end)]),
                None => spans.push(*span),
            }
        }
        blank(self.text, &spans)
    }

    /// The selectors besides `other` whose branches must state the source's values. `one` and `=1` may spell the count.
    pub fn selectors(&self) -> Vec<&'a str> {
        let comparable = self.choices.iter().flat_map(|choice| {
            let selectors = choice.branches.iter().map(|&(selector, _)| selector);
            selectors.filter(|selector| choice.kind == ChoiceKind::Select || matches!(*selector, "few" | "many"))
        });
        let mut seen = FxHashSet::default();
        comparable.filter(|selector| *selector != "other" && seen.insert(*selector)).collect()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> Span {
        self.at += length;
        Span::new(self.at - length, self.at)
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    /// Reads to the end of the text or, inside a choice, to the brace that closes the branch.
    fn body(&mut self, depth: usize) {
        while let Some(next) = self.rest().chars().next() {
            let read = match next {
                '}' if depth > 0 => return,
                '\'' => self.quotation(),
                '{' | '$' | '#' if self.dialect.declared == Some(MessageSyntax::Printf) => false,
                '{' => self.choice(depth) || self.placeholder(),
                '%' if self.rest().starts_with("%%") => self.loose(Some(2)),
                '%' | '$' => self.placeholder(),
                '#' if depth > 0 => self.loose(Some(1)),
                '#' => self.placeholder(),
                '&' => self.loose(Reference::opening(self.rest()).map(|reference| reference.length)),
                // vue-i18n's link to another string, which a translation may spell out.
                '@' if self.rest().starts_with("@:") => {
                    self.loose(Some(run(self.rest(), |byte| byte.is_ascii_alphanumeric() || b"@:._".contains(&byte))))
                }
                '<' => self.tag(),
                _ => false,
            };
            if !read {
                if next == '%' {
                    self.bare_percent.get_or_insert(Span::new(self.at, self.at + 1));
                }
                self.at += next.len_utf8();
            }
        }
    }

    fn loose(&mut self, length: Option<usize>) -> bool {
        let span = length.map(|length| self.take(length));
        self.loose.extend(span);
        span.is_some()
    }

    fn quotation(&mut self) -> bool {
        let (after, quotes_tags) = (&self.rest()[1..], self.dialect.declared == Some(MessageSyntax::Icu));
        if !self.dialect.quoting || !(after.starts_with(['\'', '{', '}']) || quotes_tags && after.starts_with('<')) {
            return false;
        }
        let span = self.take(1 + after.find('\'').map_or(after.len(), |end| end + 1));
        self.quotations.extend((span.len() > "''".len()).then_some(span));
        true
    }

    fn tag(&mut self) -> bool {
        let Some((length, tag)) = Tag::read(self.rest()) else { return false };
        let span = self.take(length);
        self.tags.push((span, tag));
        true
    }

    fn placeholder(&mut self) -> bool {
        let rest = self.rest();
        let read = placeholder::template(rest)
            .or_else(|| placeholder::braced(rest))
            .or_else(|| placeholder::fenced(rest))
            .or_else(|| placeholder::printf(rest).filter(|(length, _)| self.is_conversion(*length)))
            .or_else(|| placeholder::numbered(rest).filter(|_| self.dialect.numbered && !self.is_percentage(2)));
        let Some((length, identity)) = read else { return false };
        let identity = match identity {
            Identity::Named(name) => name,
            Identity::Printf(Some(position), conversion) => format!("%{position}${conversion}"),
            Identity::Printf(None, conversion) => format!("%{}${conversion}", self.take_argument() + 1),
            Identity::Next => format!("{{{}}}", self.take_argument()),
        };
        let span = self.take(length);
        self.placeholders.push((span, identity));
        true
    }

    fn take_argument(&mut self) -> usize {
        self.next_argument += 1;
        self.next_argument - 1
    }

    fn is_conversion(&self, length: usize) -> bool {
        // "%-encoding" is a word.
        let is_word = length == 3 && self.rest().starts_with("%-") && self.rest()[3..].starts_with(char::is_alphabetic);
        match self.dialect.declared {
            Some(MessageSyntax::Printf) => true,
            Some(MessageSyntax::NoPrintf) => false,
            _ => !is_word && !self.is_percentage(length),
        }
    }

    /// Whether the `%` here belongs to a number, as in `50%off`, `10 %ige` or `30%-50%`.
    fn is_percentage(&self, length: usize) -> bool {
        let before = &self.text[..self.at];
        let spaced = before.strip_suffix([' ', '\u{a0}', '\u{202f}']);
        let number = spaced.unwrap_or(before);
        let is_placeholder = self.placeholders.last().is_some_and(|(span, _)| span.end == number.len());
        let runs_on = self.rest()[length..].starts_with(|c: char| c.is_lowercase());
        number.ends_with(|c: char| c.is_ascii_digit()) && !is_placeholder && (runs_on || spaced.is_none() && length > 2)
    }

    fn choice(&mut self, depth: usize) -> bool {
        let Some((name, kind, length)) = choice_head(self.rest()) else { return false };
        let head = self.take(length);
        self.placeholders.push((head, format!("{{{name}}}")));
        let branches = std::iter::from_fn(|| if depth < MAX_DEPTH { self.branch(depth) } else { None }).collect();
        if self.rest().starts_with('}') {
            self.at += 1;
        } else {
            self.broken.get_or_insert(Span::new(head.start, self.at));
        }
        self.choices.push(Choice { name, kind, span: Span::new(head.start, self.at), branches });
        true
    }

    fn branch(&mut self, depth: usize) -> Option<(&'a str, Span)> {
        self.skip_space();
        if let Some(number) = self.rest().strip_prefix("offset:").map(str::trim_start) {
            self.at = self.text.len() - number.len() + run(number, |byte| byte.is_ascii_digit());
            self.skip_space();
        }
        let rest = self.rest();
        let (selector, after) = rest.split_at(rest.find(|c: char| c.is_whitespace() || "{}".contains(c))?);
        let body = after.trim_start().strip_prefix('{').filter(|_| !selector.is_empty())?;
        let start = self.text.len() - body.len();
        self.at = start;
        self.body(depth + 1);
        let body = Span::new(start, self.at);
        self.at += usize::from(self.rest().starts_with('}'));
        Some((selector, body))
    }
}

/// Reads `{name, kind,` and gives its length.
fn choice_head(text: &str) -> Option<(&str, ChoiceKind, usize)> {
    let inner = &text[1..];
    let mut parts = inner[..inner.find(['{', '}'])?].splitn(3, ',');
    let (name, keyword, _) = (parts.next()?, parts.next()?, parts.next()?);
    let kind = match keyword.trim() {
        "plural" => ChoiceKind::Plural,
        "selectordinal" => ChoiceKind::Ordinal,
        "select" => ChoiceKind::Select,
        _ => return None,
    };
    is_name(name.trim()).then(|| (name.trim(), kind, name.len() + keyword.len() + "{,,".len()))
}
