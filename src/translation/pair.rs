//! A source and its translation, as the checks read them.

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
        self.tag.split('-').next().unwrap_or_default()
    }
}

/// A source and its translation.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub source: Side<'a>,
    pub target: Side<'a>,
}
