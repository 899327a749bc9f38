//! Where sentences begin and end.

use super::{fold, line_mark_length};
use crate::base::Span;

/// From this many bytes, a line that ends without punctuation was probably wrapped to fit a page.
const WRAPPED_LINE: usize = 60;
/// In UTF-8, a byte from this one up starts a character beyond ASCII.
const FIRST_LEAD_BYTE: u8 = 0xC0;
const LONGEST_CITATION: usize = 40;
/// No abbreviation is longer, so there is no need to look further back.
const LONGEST_WORD: usize = 24;

crate::word_sets!("words.txt":
    ABBREVIATIONS, LEADING_ABBREVIATIONS, NUMBERING_ABBREVIATIONS, ORDINAL_LEADS, SENTENCE_OPENERS,
);

/// The sentences of `text`, trimmed and without list or heading marks.
///
/// A line break ends a sentence unless the line looks wrapped. Citation marks after a full stop stay with the
/// sentence before them.
pub fn sentences(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    for block in blocks(text) {
        let mut start = block.start;
        for end in sentence_ends(block.of(text)).map(|end| block.start + end).chain([block.end]) {
            let sentence = Span::new(start, end).trim(text);
            if sentence.of(text).contains(char::is_alphanumeric) {
                found.push(sentence);
            }
            start = end;
        }
    }
    found
}

/// Runs of lines that read on from one another.
fn blocks(text: &str) -> Vec<Span> {
    let mut blocks: Vec<Span> = Vec::new();
    let (mut at, mut previous) = (0, "");
    for line in lines(text) {
        let mark = line_mark_length(line);
        let content = Span::new(at + mark.unwrap_or(0), at + line.len());
        match blocks.last_mut() {
            Some(block) if mark.is_none() && reads_on(previous, line.trim()) => block.end = content.end,
            _ => blocks.push(content),
        }
        (at, previous) = (content.end, line.trim());
    }
    blocks
}

/// Each line with its ending, which may also be Unicode's line or paragraph separator.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut rest = text.as_bytes();
        loop {
            match rest {
                [] => break,
                [b'\n', after @ ..] | [0xE2, 0x80, 0xA8 | 0xA9, after @ ..] => break rest = after,
                [_, after @ ..] => rest = after,
            }
        }
        let line;
        (line, text) = text.split_at(text.len() - rest.len());
        (!line.is_empty()).then_some(line)
    })
}

fn reads_on(line: &str, next: &str) -> bool {
    let is_set_apart = |line: &str| line.is_empty() || line.starts_with(['#', '|', '<', '`']);
    let next_is_labelled = || next.split_once(": ").is_some_and(|(label, _)| label.split(' ').count() <= 3);
    if is_set_apart(line) || is_set_apart(next) || line.ends_with([':', '.', '!', '?', '。']) || next_is_labelled() {
        return false;
    }
    let last_word = line.rsplit(' ').next().unwrap_or(line);
    next.starts_with(char::is_lowercase)
        || super::english::is_stop_word(last_word)
        || line.len() >= WRAPPED_LINE && line.ends_with(|c: char| c.is_lowercase() || matches!(c, ',' | '-'))
}

fn sentence_ends(block: &str) -> impl Iterator<Item = usize> {
    let (mut start, mut at) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let stop = next_terminator(block, at)?;
            at = block.len() - skip_closers(&block[stop..]).len();
            if ends_sentence(&block[start..stop], &block[stop..at], &block[at..]) {
                start = at;
                return Some(at);
            }
        }
    })
}

/// Steps over ASCII by the byte, which is several times faster than decoding it.
fn next_terminator(text: &str, mut at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    while at < bytes.len() {
        if matches!(bytes[at], b'.' | b'!' | b'?' | FIRST_LEAD_BYTE..) && text[at..].starts_with(is_terminator) {
            return Some(at);
        }
        at += 1;
    }
    None
}

fn is_terminator(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '…') || always_terminates(c)
}

fn always_terminates(c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '｡' | '؟' | '۔' | '।' | '॥')
}

/// Steps over the stop and what belongs with it: closing quotes, brackets, emphasis and citation marks.
fn skip_closers(text: &str) -> &str {
    let mut rest = text.trim_start_matches(|c| is_terminator(c) || "\"'”’»)]*_~」』）".contains(c));
    while let Some(after) = skip_citation(rest.strip_prefix(' ').unwrap_or(rest)) {
        rest = after.strip_prefix('.').unwrap_or(after);
    }
    rest
}

fn skip_citation(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['[', '【'])?;
    let (end, close) = inside.char_indices().take(LONGEST_CITATION).find(|(_, c)| matches!(c, ']' | '】'))?;
    let (label, after) = (&inside[..end], &inside[end + close.len_utf8()..]);
    let is_link = after.starts_with('(');
    let is_id = label.contains(char::is_numeric) || label.len() > 1 && !label.contains(' ');
    (is_id && !is_link).then_some(after)
}

fn ends_sentence(sentence: &str, stop: &str, after: &str) -> bool {
    if stop.starts_with(always_terminates) {
        return true;
    }
    let next = after.trim_start();
    let next_word = first_word(next);
    let opens = || next_word.starts_with(char::is_uppercase) && SENTENCE_OPENERS.contains(&fold(next_word));
    if next.len() == after.len() {
        // Text scraped from a page often loses the space: "ended.The next".
        let follows_word = sentence.ends_with(char::is_lowercase) || stop.len() > 1;
        let opens_unspaced = next.starts_with(super::is_unspaced) && !stop.starts_with('.');
        return opens_unspaced
            || opens() && follows_word && next_word.len() > 1 && next[next_word.len()..].starts_with(' ');
    }
    let written_in_lower_case = sentence.trim_start().starts_with(char::is_lowercase);
    if next.starts_with(char::is_lowercase) && !written_in_lower_case && !has_inner_capital(next_word) {
        return false;
    }
    if !stop.starts_with('.') || stop.starts_with("..") || stop.ends_with([']', '】']) {
        return true;
    }
    match full_stop_role(sentence, next) {
        FullStop::Ends => true,
        FullStop::MayEnd => opens() && !next[next_word.len()..].starts_with('.'),
        FullStop::Abbreviates => false,
    }
}

enum FullStop {
    Ends,
    MayEnd,
    Abbreviates,
}

fn full_stop_role(sentence: &str, next: &str) -> FullStop {
    let written = last_word(sentence);
    let word = fold(written);
    let is_initials = word.split('.').all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic));
    let is_ordinal = || {
        let lead = last_word(sentence[..sentence.len() - written.len()].trim_end());
        word.len() <= 2 && word.starts_with(char::is_numeric) && ORDINAL_LEADS.contains(&fold(lead))
    };
    if NUMBERING_ABBREVIATIONS.contains(&word) && next.starts_with(char::is_numeric) || is_ordinal() {
        FullStop::Abbreviates
    } else if LEADING_ABBREVIATIONS.contains(&word) {
        // In capitals these are other words: "MS", "CA", "Henry V".
        if written.contains(char::is_lowercase) { FullStop::Abbreviates } else { FullStop::MayEnd }
    } else if is_initials && !word.starts_with(super::is_unspaced) || ABBREVIATIONS.contains(&word) {
        FullStop::MayEnd
    } else {
        FullStop::Ends
    }
}

fn first_word(text: &str) -> &str {
    let letters = text.char_indices().take(LONGEST_WORD).take_while(|(_, c)| c.is_alphabetic());
    &text[..letters.last().map_or(0, |(at, c)| at + c.len_utf8())]
}

fn last_word(text: &str) -> &str {
    let letters = text.char_indices().rev().take(LONGEST_WORD).take_while(|&(_, c)| c.is_alphanumeric() || c == '.');
    &text[letters.last().map_or(text.len(), |(at, _)| at)..]
}

fn has_inner_capital(word: &str) -> bool {
    word.chars().skip(1).any(char::is_uppercase)
}
