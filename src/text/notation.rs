//! Notation whose meaning lies in what matching ignores and the model overlooks: a sign, a capital or a slash.

use crate::base::Span;

/// What may stand around a word without being part of it.
const WRAPPING: &[char] =
    &['*', '_', '`', '(', ')', '[', ']', '"', '\'', '“', '”', '‘', '’', ',', '.', ';', ':', '?', '|'];
/// "AA-", "HER2+" and "C#" have no more letters than this.
const LONGEST_GRADE: usize = 4;

crate::word_sets!("words.txt": AMOUNTS, BASES, CASED_UNITS);

/// One word, as what a match sees of it and what it does not.
#[derive(PartialEq)]
struct Notation {
    seen: String,
    overlooked: String,
}

/// The word of `evidence` that looks like one of `claim` and means something else: "AB-" for "AB", "mW" for "MW".
pub fn lookalike<'e>(evidence: &'e str, claim: &str) -> Option<&'e str> {
    let claimed = notations(claim);
    let stated = if claimed.is_empty() { Vec::new() } else { notations(evidence) };
    let mut unstated = claimed.iter().filter(|(_, claimed)| stated.iter().all(|(_, stated)| stated != claimed));
    unstated.find_map(|(_, claimed)| Some(stated.iter().find(|(_, stated)| stated.seen == claimed.seen)?.0))
}

/// Two words that differ only in a sign or a capital that both write out. This holds across languages.
pub fn opposed_notation<'a>(left: &'a str, right: &'a str) -> Option<(&'a str, &'a str)> {
    let is_spelt_out = |(word, Notation { overlooked, .. }): &(&str, Notation)| {
        word.ends_with(['+', '-', '−']) && !overlooked.is_empty() || CASED_UNITS.contains(overlooked)
    };
    let spelt_out = |text| Vec::from_iter(notations(text).into_iter().filter(is_spelt_out));
    let may_oppose = |word: &str| word.ends_with(['+', '-', '−']) || CASED_UNITS.contains(after_number(word));
    left.split_whitespace().find(|word| may_oppose(word.trim_matches(WRAPPING)))?;
    let left = spelt_out(left);
    let right = if left.is_empty() { Vec::new() } else { spelt_out(right) };
    let is_in = |all: &[(&str, Notation)], one: &Notation| all.iter().any(|(_, other)| other == one);
    left.iter().filter(|(_, lost)| !is_in(&right, lost)).find_map(|(before, lost)| {
        let (after, _) = right.iter().find(|(_, added)| added.seen == lost.seen && !is_in(&left, added))?;
        Some((*before, *after))
    })
}

/// The first few are enough for a sentence or a field, and keep a huge one cheap.
fn notations(text: &str) -> Vec<(&str, Notation)> {
    const MOST_WORDS: usize = 400;
    let written: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    let words: Vec<&str> = written.iter().map(|word| word.trim_matches(WRAPPING)).collect();
    let notation = |at: usize| {
        let word = words[at];
        let next = words.get(at + 1).copied().unwrap_or_default();
        let is_prose = word == "I" || at == 0 && word == "A" && next.starts_with(char::is_lowercase);
        let found = grade(word, next).filter(|grade| !is_prose || !grade.1.is_empty());
        let in_word = unit(word, next).or(found).or_else(|| operator(word)).or_else(|| address(word));
        if let Some((seen, overlooked)) = in_word {
            return Some((word, Notation { seen, overlooked }));
        }
        let in_run = share(&words[at..]).or_else(|| Some((length(written[at])?, 0)));
        let ((seen, overlooked), more) = in_run.or_else(|| Some((reply(written[at], next)?, 1)))?;
        let run = Span::within(text, written[at]).join(Span::within(text, written[at + more]));
        Some((run.of(text).trim_end_matches([',', '.', ';']), Notation { seen, overlooked }))
    };
    (0..words.len()).filter_map(notation).collect()
}

fn grade(word: &str, next: &str) -> Option<(String, String)> {
    let letters = word.trim_end_matches(['+', '-', '−', '#']);
    let is_capital = |c: char| c.is_ascii_uppercase();
    let is_plain = || letters.chars().all(|c| is_capital(c) || c.is_ascii_digit());
    if letters.len() > LONGEST_GRADE || !letters.starts_with(is_capital) || !is_plain() {
        return None;
    }
    let sign = match (&word[letters.len()..], next.to_ascii_lowercase().as_str()) {
        // "US- and UK-based", "PO# 1042".
        ("-", "and" | "or" | "to") => return None,
        ("-" | "#", _) if next.starts_with(char::is_numeric) => return None,
        ("", "plus" | "positive" | "pos") => "+",
        ("", "minus" | "negative" | "neg") | ("−", _) => "-",
        ("", "sharp") => "#",
        (sign, _) => sign,
    };
    Some((letters.to_owned(), sign.to_owned()))
}

fn unit(word: &str, next: &str) -> Option<(String, String)> {
    let symbol = after_number(word);
    if symbol.len() > "mmol/dl".len() {
        return None;
    }
    let folded = symbol.to_lowercase();
    if CASED_UNITS.contains(symbol) {
        return Some((folded, symbol.to_owned()));
    }
    let (amount, base) = folded.split_once('/').unwrap_or((&folded, ""));
    let is_plain = base.is_empty() && !matches!(next, "per" | "/");
    (AMOUNTS.contains(amount) && (is_plain || BASES.contains(base)))
        .then(|| (amount.to_owned(), base.replace('²', "2")))
}

fn after_number(word: &str) -> &str {
    word.trim_start_matches(|c| is_numeral(c) || c == ',')
}

fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

/// A rise of 2 percentage points is not one of 2%. With it comes the number of words after the first that say which.
fn share(words: &[&str]) -> Option<((String, String), usize)> {
    let number = words[0].trim_end_matches('%');
    if number.is_empty() || !number.chars().all(is_numeral) {
        return None;
    }
    let (overlooked, more) = match words[1..] {
        ["percentage" | "percent", "point" | "points", ..] => ("points", 2),
        ["pp", ..] => ("points", 1),
        ["point" | "points", ..] if number != words[0] => ("points", 1),
        ["basis", "point" | "points", ..] => ("basis points", 2),
        ["percent" | "%", ..] => ("%", 1),
        ["per", "cent", ..] => ("%", 2),
        _ if number != words[0] => ("%", 0),
        _ => return None,
    };
    Some(((format!("{number}%"), overlooked.to_owned()), more))
}

/// Feet or inches: 5' and 5".
fn length(written: &str) -> Option<(String, String)> {
    let mark = written.trim_end_matches([',', '.', ';']).trim_start_matches(is_numeral);
    let overlooked = match mark {
        "'" | "′" | "’" => "ft",
        "\"" | "″" | "”" => "in",
        _ => return None,
    };
    let number = written.split(mark).next().filter(|number| !number.is_empty())?;
    Some((format!("{number}'"), overlooked.to_owned()))
}

/// "No, refunds are given" is not "No refunds are given".
fn reply(written: &str, next: &str) -> Option<(String, String)> {
    let (word, mark) = written.split_at_checked("no".len())?;
    (word.eq_ignore_ascii_case("no") && matches!(mark, "" | ",") && !next.is_empty())
        .then(|| (format!("no {}", next.to_lowercase()), mark.to_owned()))
}

fn operator(word: &str) -> Option<(String, String)> {
    let (seen, overlooked) = match word {
        "=" | "==" | "===" => ("=", ""),
        "!=" | "!==" | "≠" | "<>" => ("=", "!"),
        "<" | ">" => (word, ""),
        "<=" | ">=" => word.split_at(1),
        _ => return None,
    };
    Some((seen.to_owned(), overlooked.to_owned()))
}

/// An email address, a web address or a path.
fn address(word: &str) -> Option<(String, String)> {
    let is_path = word.starts_with('/') || word.contains('/') && word.contains('.');
    if !(is_path || word.contains('@')) || !word.contains(char::is_alphabetic) {
        return None;
    }
    let whole = word.to_lowercase();
    let bare = whole.rsplit("://").next()?.trim_start_matches("www.").trim_matches(['/', '<', '>', '!']);
    Some((bare.chars().filter(|c| c.is_alphanumeric()).collect(), bare.to_owned()))
}
