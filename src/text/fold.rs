//! The form in which words are compared: no case, accents, width or ligatures.

use std::sync::LazyLock;

use crate::base::unicode::{decompose_compatible, is_invisible};

/// Folds `text` for comparison. Offsets are never taken from the result; tokens keep the original ones.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Appends the folded form of `text` to `out`.
pub fn fold_into(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        return out[start..].make_ascii_lowercase();
    }
    for c in text.chars() {
        if c.is_ascii() {
            out.push(c.to_ascii_lowercase());
        } else if let Some(&Some(plain)) = ALPHABETS.get(c as usize) {
            out.push(plain);
        } else {
            fold_character(c, out);
        }
    }
}

/// Each Latin, Greek and Cyrillic character that folds to one other, which spares two searches of Unicode's tables.
static ALPHABETS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
    let alone = |c| {
        let mut folded = String::new();
        fold_character(c, &mut folded);
        folded.parse().ok()
    };
    ('\0'..='\u{52F}').map(alone).collect()
});

fn fold_character(c: char, out: &mut String) {
    if changes_value_when_decomposed(c) {
        out.push(c);
    } else {
        decompose_compatible(c, |part| part.to_lowercase().for_each(|lower| push_plain(lower, out)));
    }
}

/// Superscripts and fractions: "10²" must not become "102", nor "1½" "11⁄2".
fn changes_value_when_decomposed(c: char) -> bool {
    matches!(c, '²' | '³' | '¹' | '¼'..='¾' | '\u{2070}'..='\u{2079}' | '\u{2150}'..='\u{215E}')
}

fn push_plain(c: char, out: &mut String) {
    match c {
        // The breve makes a letter of its own in Cyrillic.
        '\u{306}' if out.ends_with('и') => {
            out.pop();
            out.push('й');
        }
        // A stroke through a sign negates it: "≠" is not "=".
        '\u{338}' => out.push(c),
        // Accents, Hebrew points, Arabic vowel marks and the tatweel. Other scripts' marks are vowels, and stay.
        '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5BD}' | '\u{64B}'..='\u{655}' | '\u{670}' | '\u{640}' => {}
        'ß' => out.push_str("ss"),
        'æ' => out.push_str("ae"),
        'œ' => out.push_str("oe"),
        'þ' => out.push_str("th"),
        'ø' => out.push('o'),
        'ł' => out.push('l'),
        'đ' | 'ð' => out.push('d'),
        'ħ' => out.push('h'),
        'ı' => out.push('i'),
        'ς' => out.push('σ'),
        'ی' | 'ى' => out.push('ي'),
        'ک' => out.push('ك'),
        '‘' | '’' | '‚' | 'ʼ' | '′' => out.push('\''),
        '“' | '”' | '„' => out.push('"'),
        '‐'..='―' | '−' => out.push('-'),
        _ if is_invisible(c) => {}
        _ => out.push(c),
    }
}
