//! Character references of HTML, XML and WebVTT: `&amp;`, `&#160;`, `&#xE9;`.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// The longest name that HTML defines is a little shorter.
const MAX_NAME_BYTES: usize = 32;

/// A reference in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reference {
    /// In bytes, from its `&` through its `;`.
    pub length: usize,
    /// What it stands for, if that is known.
    pub character: Option<char>,
}

impl Reference {
    /// The reference that `text` opens with.
    pub fn opening(text: &str) -> Option<Self> {
        let rest = text.strip_prefix('&')?;
        let end = rest.bytes().take(MAX_NAME_BYTES).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
        (end > 1 && rest[end..].starts_with(';'))
            .then(|| Self { length: end + 2, character: character(&text[..end + 2]) })
    }
}

fn character(reference: &str) -> Option<char> {
    // The same emitter as the HTML reader's, so that the tokenizer is compiled once.
    let mut tokens = Tokenizer::new_with_emitter(reference, DefaultEmitter::<usize>::new_with_span());
    let Ok(Token::String(text)) = tokens.find(|token| !matches!(token, Ok(Token::Error(_))))? else {
        return None;
    };
    let mut characters = str::from_utf8(&text).ok()?.chars();
    characters.next().filter(|_| characters.next().is_none())
}
