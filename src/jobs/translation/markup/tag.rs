//! HTML and XML tags.

use super::placeholder::run;

crate::word_sets!("words.txt": VOID, ELEMENTS, TRANSLATABLE);

/// A tag's part in the nesting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Open,
    Close,
    Empty,
}

/// One tag.
#[derive(Debug)]
pub(super) struct Tag {
    pub name: String,
    pub role: Role,
    /// Those that must not change, sorted, as ` name="value"`.
    attributes: String,
}

impl Tag {
    /// Reads the tag that `text` starts with, and gives its length.
    pub fn read(text: &str) -> Option<(usize, Self)> {
        let rest = text.strip_prefix('<')?;
        let end = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>'))?;
        let inner = &rest[..end];
        let body = inner.strip_prefix('/').unwrap_or(inner);
        let (name, rest) = body.split_at(run(body, |byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte)));
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        let has_attributes = rest.starts_with(char::is_whitespace) && rest.contains('=');
        if name.is_empty() || !has_attributes && !rest.trim().is_empty() {
            return None;
        }
        let lower = name.to_ascii_lowercase();
        let role = match () {
            () if inner.starts_with('/') => Role::Close,
            () if inner.ends_with('/') || VOID.contains(&lower) => Role::Empty,
            () => Role::Open,
        };
        // HTML ignores case; XML and component names do not.
        let name = if is_html(&lower) { lower } else { name.to_owned() };
        Some((end + 2, Self { name, role, attributes: fixed_attributes(rest) }))
    }

    /// Whether it is markup even if its element is never closed.
    pub fn stands_alone(&self) -> bool {
        let is_numbered = self.name.bytes().all(|byte| byte.is_ascii_digit());
        self.role != Role::Open || !self.attributes.is_empty() || is_html(&self.name) || is_numbered
    }

    /// The tag without what a translation may change.
    pub fn identity(&self) -> String {
        format!("<{}{}{}>", if self.role == Role::Close { "/" } else { "" }, self.name, self.attributes)
    }
}

fn is_html(name: &str) -> bool {
    VOID.contains(name) || ELEMENTS.contains(name)
}

fn fixed_attributes(mut text: &str) -> String {
    let mut attributes = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let rest = rest.trim_start();
        let (value, after) = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => rest[1..].split_once(quote),
            _ => rest.split_once(char::is_whitespace),
        }
        .unwrap_or((rest, ""));
        let name = name.trim().to_ascii_lowercase();
        if !TRANSLATABLE.contains(&name) {
            attributes.push(format!(" {name}=\"{value}\""));
        }
        text = after;
    }
    attributes.sort_unstable();
    attributes.concat()
}

/// Whether every element closes, and in the right order.
pub(super) fn well_nested<'a>(tags: impl Iterator<Item = &'a Tag>) -> bool {
    let mut open = Vec::new();
    for tag in tags {
        match tag.role {
            Role::Open => open.push(&tag.name),
            Role::Close if open.pop() != Some(&tag.name) => return false,
            Role::Close | Role::Empty => {}
        }
    }
    open.is_empty()
}
