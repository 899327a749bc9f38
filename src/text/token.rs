//! Words, numbers and signs, with their place in the original text.

use super::fold::fold_into;
use crate::base::Span;
use crate::base::unicode::{is_combining_mark, is_invisible};

/// How far to look for the end of a tag, link target or footnote mark.
const LONGEST_MARKUP: usize = 400;
const CONTRACTIONS: [&str; 6] = ["t", "ll", "re", "ve", "d", "m"];

crate::word_sets!("words.txt": HTML_TAGS);

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// Starts with a letter, and may hold digits ("A17"). An ampersand is the word "and".
    Word,
    /// Starts with a digit, and may hold separators and a suffix ("3,450.00", "21st").
    Number,
    /// One character of a script that is written without spaces.
    Ideograph,
    /// A sign that carries meaning: currency, percent, plus, the minus before a number, a tick box.
    Symbol,
    /// Anything that can differ without changing what is said, including the possessive "'s".
    Punctuation,
    /// An HTML tag or entity, a footnote mark or a link's target.
    Markup,
}

/// One piece of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// Where it stands.
    pub span: Span,
    /// What it is.
    pub kind: TokenKind,
}

impl Token {
    /// Whether it is part of what is said: not punctuation or markup.
    pub fn is_significant(self) -> bool {
        !matches!(self.kind, TokenKind::Punctuation | TokenKind::Markup)
    }

    /// Its folded form, for comparison.
    pub fn term(self, text: &str) -> String {
        let mut term = String::new();
        self.write_term(text, &mut term);
        term
    }

    /// Appends its folded form to `out`.
    pub fn write_term(self, text: &str, out: &mut String) {
        let written = self.span.of(text);
        match self.kind {
            TokenKind::Word if written.as_bytes()[0] == b'&' => out.push_str("and"),
            TokenKind::Word if written.bytes().any(|byte| byte == b'\n') => {
                written.split(|c: char| c == '-' || c.is_whitespace()).for_each(|part| fold_into(part, out));
            }
            _ => fold_into(written, out),
        }
    }
}

/// Every token of `text`, in order.
pub fn tokens(text: &str) -> Vec<Token> {
    scan(text).collect()
}

/// The folded forms of the significant tokens of `text`.
pub fn terms(text: &str) -> Vec<String> {
    scan(text).filter(|token| token.is_significant()).map(|token| token.term(text)).collect()
}

/// The tokens of `text`, one at a time.
pub fn scan(text: &str) -> impl Iterator<Item = Token> {
    let mut at = 0;
    std::iter::from_fn(move || {
        if let Some(span) = plain_word(text.as_bytes(), at) {
            at = span.end;
            return Some(Token { span, kind: TokenKind::Word });
        }
        let rest = text[at..].trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let start = text.len() - rest.len();
        let (kind, length) = read_token(&text[..start], rest)?;
        at = start + length;
        Some(Token { span: Span::new(start, at), kind })
    })
}

/// Whether the character belongs to a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(
        c,
        '\u{E01}'..='\u{E3A}' | '\u{E40}'..='\u{E4E}' | '\u{E81}'..='\u{ECE}' | '\u{1000}'..='\u{103F}' | '\u{1780}'..='\u{17D3}'
            | '\u{3005}'..='\u{3007}' | '\u{3041}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}'
            | '\u{F900}'..='\u{FAFF}' | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{323AF}'
    )
}

/// ASCII letters between two spaces. Most tokens are, and need no decoding.
fn plain_word(bytes: &[u8], at: usize) -> Option<Span> {
    let start = at + usize::from(bytes.get(at) == Some(&b' '));
    let mut end = start;
    while end < bytes.len() && bytes[end].is_ascii_alphabetic() {
        end += 1;
    }
    (end > start && bytes.get(end) == Some(&b' ')).then_some(Span::new(start, end))
}

fn read_token(before: &str, rest: &str) -> Option<(TokenKind, usize)> {
    let first = rest.chars().next()?;
    let width = first.len_utf8();
    if is_unspaced(first) {
        let after_marks = rest[width..].trim_start_matches(|c| is_combining_mark(c) || matches!(c, 'ﾞ' | 'ﾟ'));
        return Some((TokenKind::Ideograph, rest.len() - after_marks.len()));
    }
    if first.is_alphanumeric() {
        let kind = if first.is_numeric() { TokenKind::Number } else { TokenKind::Word };
        return Some((kind, word_length(rest)));
    }
    if let Some(length) = markup_length(before, rest) {
        return Some((TokenKind::Markup, length));
    }
    Some(match first {
        '&' => (TokenKind::Word, if rest.starts_with("&amp;") { "&amp;".len() } else { 1 }),
        '\'' | '’' if before.ends_with(char::is_alphanumeric) && letters(&rest[width..]).eq_ignore_ascii_case("s") => {
            (TokenKind::Punctuation, width + 1)
        }
        _ if is_symbol(before, first, &rest[width..]) => (TokenKind::Symbol, width),
        _ => (TokenKind::Punctuation, width),
    })
}

fn word_length(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += text.as_bytes()[end..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let (word, rest) = text.split_at(end);
        match joined_length(word, rest) {
            Some(length) => end += length,
            None => return word.trim_end_matches(is_invisible).len(),
        }
    }
}

/// The bytes at the start of `rest` that carry `word` on, if any do.
fn joined_length(word: &str, rest: &str) -> Option<usize> {
    let next = rest.chars().next()?;
    let (width, after) = (next.len_utf8(), &rest[next.len_utf8()..]);
    match next {
        ' ' => None,
        '.' | ',' | '٫' | '٬' => {
            (word.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)).then_some(width)
        }
        '\'' | '’' => {
            let tail = letters(after);
            let is_name = matches!(word, "O" | "D") && tail.starts_with(char::is_uppercase);
            (is_name || CONTRACTIONS.iter().any(|ending| tail.eq_ignore_ascii_case(ending))).then_some(width)
        }
        '-' | '\u{AD}' if after.starts_with(['\r', '\n']) => {
            let next_line = after.trim_start_matches('\r').strip_prefix('\n')?.trim_start_matches(' ');
            let is_broken_word = word.ends_with(char::is_alphabetic) && next_line.starts_with(char::is_lowercase);
            is_broken_word.then_some(rest.len() - next_line.len())
        }
        '\u{200B}' => None,
        _ if is_unspaced(next) => None,
        _ => (next.is_alphanumeric() || is_combining_mark(next) || is_invisible(next)).then_some(width),
    }
}

fn letters(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(char::is_alphanumeric).len()]
}

fn is_symbol(before: &str, sign: char, after: &str) -> bool {
    match sign {
        '-' | '−' | '–' => {
            let amount = after.trim_start_matches(['$', '€', '£']);
            amount.starts_with(char::is_numeric) && !before.ends_with(|c: char| c.is_alphanumeric() || c == '%')
        }
        '.' => {
            after.starts_with(|c: char| c.is_ascii_digit())
                && (before.is_empty() || before.ends_with([' ', '$', '-', '+']))
        }
        '#' => before.ends_with(char::is_alphabetic),
        '>' => !before.is_empty() && !before.ends_with('\n'),
        '$' | '%' | '+' | '<' | '¢'..='¥' | '°' | '±' | '‰' | '٪' | '฿' | '₠'..='₿' | '≈' | '≠' | '≤' | '≥' => {
            true
        }
        '％' | '＄' | '￥' | '☐'..='☒' | '✓'..='✘' | '✅' | '❌' => true,
        _ => false,
    }
}

fn markup_length(before: &str, rest: &str) -> Option<usize> {
    let through = |close: u8| rest.bytes().take(LONGEST_MARKUP).position(|byte| byte == close).map(|at| at + 1);
    match rest.as_bytes() {
        [b'<', ..] => {
            let name = letters(rest[1..].trim_start_matches('/'));
            HTML_TAGS.contains(&name.to_ascii_lowercase()).then(|| through(b'>'))?
        }
        [b'[', b'^', ..] => through(b']').filter(|&length| !rest[..length].contains(' ')),
        [b'(', ..] if before.ends_with(']') => through(b')').filter(|&length| rest[..length].contains(['/', '#'])),
        [b'&', ..] => {
            ["&nbsp;", "&quot;", "&#39;", "&ndash;", "&mdash;"].iter().find(|e| rest.starts_with(**e)).map(|e| e.len())
        }
        _ => None,
    }
}
