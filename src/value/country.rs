//! Countries by ISO 3166 code, name or English adjective.

use std::sync::LazyLock;

use super::trie::{Class, Trie};
use crate::base::Span;

/// A line for each country: its two codes, then `: ` and its Latin-script names between `|`, the English one first.
const COUNTRY_NAMES: &str = include_str!("data/cldr/countries.txt");
/// The same form, for the English adjectives and everyday names that CLDR lacks.
pub(crate) const COUNTRY_WORDS: &str = include_str!("data/words/countries.txt");

/// A table's lines as their head and their names.
pub(crate) fn name_rows(table: &'static str) -> impl Iterator<Item = (&'static str, std::str::Split<'static, char>)> {
    let rows = table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
    rows.map(|(head, names)| (head, names.split('|')))
}

/// Each name with its alpha-2 code, and whether it is an abbreviation that needs its capitals.
static NAMES: LazyLock<Trie<(&str, bool)>> = LazyLock::new(|| {
    let mut trie = Trie::new();
    for (codes, names) in name_rows(COUNTRY_WORDS).chain(name_rows(COUNTRY_NAMES)) {
        names.for_each(|name| trie.insert(name, (&codes[..2], !name.contains(char::is_lowercase))));
    }
    trie
});

/// The longest name that starts at `start`, with its end.
fn name_at(text: &str, start: usize, any_case: bool) -> Option<(usize, &'static str)> {
    let mut longest = None;
    NAMES.walk(text, start, |hit| {
        let (code, capitals) = hit.items[0];
        if hit.at_boundary && (any_case || !capitals || !text[start..hit.end].contains(char::is_lowercase)) {
            longest = Some((hit.end, code));
        }
    });
    longest
}

/// The alpha-2 code of the country that the whole of `text` names: "DE", "DEU", "Germany", "German", "Deutschland".
pub fn country(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let text = text.strip_prefix("the ").or_else(|| text.strip_prefix("The ")).unwrap_or(text);
    let by_code =
        || name_rows(COUNTRY_NAMES).find(|(codes, _)| codes.split(' ').any(|code| code.eq_ignore_ascii_case(text)));
    let by_name = name_at(text, 0, true).filter(|&(end, _)| end == text.len()).map(|(_, code)| code);
    by_name.or_else(|| (text.len() <= 3).then(by_code)?.map(|(codes, _)| &codes[..2]))
}

/// Every country that `text` names, by name or adjective. Bare codes are left out: "IT" and "AND" are words too.
pub fn countries(text: &str) -> Vec<(Span, &'static str)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let class = Class::of(first);
        match (class != Class::Other && !first.is_lowercase()).then(|| name_at(text, at, false)).flatten() {
            Some((end, code)) => {
                found.push((Span::new(at, end), code));
                at = end;
            }
            None => at = class.run_end(text, at + first.len_utf8()),
        }
    }
    found
}
