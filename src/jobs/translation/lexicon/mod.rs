//! Word lists by language, and where their words occur in a text.
//!
//! A list is a file of lines `language: pattern pattern …`; the language `*` stands for all. Patterns:
//!
//! | Pattern | Matches |
//! |---|---|
//! | `word`, `two_words` | those words, whatever their case and accents |
//! | `stem*`, `*ending` | a longer word; `*` alone is any word |
//! | `=word` | only with these accents |
//! | `^Word` | only with this capital, and not where any word would have one |
//! | `!pattern` | an exception: whatever overlaps it does not match |

use std::cmp::Reverse;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Side;
use crate::base::Span;
use crate::text::{Word, fold, is_unspaced, terms};

/// Words that negate a clause. Where a language negates twice, only the particle is listed.
pub(crate) static NEGATIONS: Lexicon = Lexicon::in_file("jobs/translation/lexicon/negations.txt");
/// Words that a translator may put for a negation: "fail", "only", "unknown".
pub(crate) static NEGATIVES: Lexicon = Lexicon::in_file("jobs/translation/lexicon/negatives.txt");
/// Those of them that always deny: "aucun", "impossible".
pub(crate) static DENIALS: Lexicon = Lexicon::in_file("jobs/translation/lexicon/denials.txt");
/// Polite forms of address.
pub(crate) static FORMAL: Lexicon = Lexicon::in_file("jobs/translation/lexicon/formal.txt");
/// Familiar forms of address.
pub(crate) static INFORMAL: Lexicon = Lexicon::in_file("jobs/translation/lexicon/informal.txt");
/// Slang and swearing.
pub(crate) static SLANG: Lexicon = Lexicon::in_file("jobs/translation/lexicon/slang.txt");
/// Officialese.
pub(crate) static STIFF: Lexicon = Lexicon::in_file("jobs/translation/lexicon/stiff.txt");
/// Words that make an instruction sound optional.
pub(crate) static HEDGES: Lexicon = Lexicon::in_file("jobs/translation/lexicon/hedges.txt");

/// One list, indexed on first use.
pub(crate) struct Lexicon {
    path: &'static str,
    languages: OnceLock<FxHashMap<&'static str, Patterns>>,
}

impl Lexicon {
    /// A list that is one of the language files.
    pub const fn in_file(path: &'static str) -> Self {
        Self { path, languages: OnceLock::new() }
    }

    fn patterns(&self, language: &str) -> Option<&Patterns> {
        self.languages.get_or_init(|| index(crate::base::language_files::text(self.path))).get(language)
    }

    /// Whether the list has words of this language.
    pub fn covers(&self, language: &str) -> bool {
        self.patterns(language).is_some()
    }

    /// Where one of its words first occurs.
    pub fn first(&self, side: &Side) -> Option<Span> {
        self.find(side).first().copied()
    }

    /// Where its words occur, in order.
    pub fn find(&self, side: &Side) -> Vec<Span> {
        let (words, mut hits) = (side.words(), Vec::new());
        for known in [side.language, "*"].into_iter().filter_map(|language| self.patterns(language)) {
            for (at, word) in words.iter().enumerate() {
                for pattern in known.by_first_word.get(&word.term).into_iter().flatten().chain(&known.affixed) {
                    hits.extend(pattern.match_at(side.text, &words[at..]).map(|span| (span, pattern.is_exception)));
                }
            }
        }
        hits.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let mut found: Vec<Span> = Vec::new();
        let mut excepted_until = 0;
        for (span, is_exception) in hits {
            let overlaps_last = |found: &[Span]| found.last().is_some_and(|last| last.end > span.start);
            if is_exception {
                excepted_until = excepted_until.max(span.end);
                found.truncate(found.len() - usize::from(overlaps_last(&found)));
            } else if span.start >= excepted_until && !overlaps_last(&found) {
                found.push(span);
            }
        }
        found
    }
}

fn index(text: &'static str) -> FxHashMap<&'static str, Patterns> {
    let mut languages: FxHashMap<_, Patterns> = FxHashMap::default();
    for (language, patterns) in text.lines().filter_map(|line| line.split_once(": ")) {
        let known = languages.entry(language).or_default();
        patterns.split(' ').for_each(|pattern| known.add(pattern));
    }
    languages
}

struct Pattern {
    /// The folded words, which may start or end with `*`.
    words: Vec<String>,
    /// As written, if accents or capitals matter.
    exact: Option<&'static str>,
    is_exception: bool,
}

#[derive(Default)]
struct Patterns {
    by_first_word: FxHashMap<String, Vec<Pattern>>,
    affixed: Vec<Pattern>,
}

impl Patterns {
    fn add(&mut self, written: &'static str) {
        let is_exception = written.starts_with('!');
        let written = written.trim_start_matches('!');
        let (words, exact): (Vec<String>, _) = match written.strip_prefix(['=', '^']) {
            // Each character is a word, and nothing may stand between them.
            _ if written.contains(is_unspaced) => (terms(written), Some(written)),
            exact => (exact.unwrap_or(written).split('_').map(fold).collect(), exact),
        };
        let is_affixed = words[0].contains('*');
        let list = if is_affixed { &mut self.affixed } else { self.by_first_word.entry(words[0].clone()).or_default() };
        list.push(Pattern { words, exact, is_exception });
    }
}

impl Pattern {
    fn match_at(&self, text: &str, words: &[Word]) -> Option<Span> {
        let words = words.get(..self.words.len())?;
        if !self.words.iter().zip(words).all(|(pattern, word)| fits(pattern, &word.term)) {
            return None;
        }
        let span = words[0].span.join(words.last()?.span);
        let is_exact = match self.exact {
            Some(exact) if exact.starts_with(char::is_uppercase) => {
                fits(exact, span.of(text)) && !opens_sentence(&text[..span.start])
            }
            Some(exact) => fits(exact, &span.of(text).to_lowercase()),
            None => true,
        };
        is_exact.then_some(span)
    }
}

fn fits(pattern: &str, word: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(ending), _) => word.len() > ending.len() && word.ends_with(ending),
        (_, Some(stem)) => word.starts_with(stem),
        _ => word == pattern,
    }
}

fn opens_sentence(before: &str) -> bool {
    !before.trim_end_matches([' ', '\u{a0}']).ends_with(|c: char| c.is_alphanumeric() || matches!(c, ',' | ';'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_pattern_matches_only_what_it_says() {
        let languages = index("xx: not !not_only un* !under *less =ás ^Sie\n*: 不 !不仅").into();
        let list = Lexicon { path: "", languages };
        let text = "Sie NOT, not only unwell under less useless as ás und Sie sie 不仅不";
        let found: Vec<_> = list.find(&Side::new(text, "xx")).iter().map(|span| span.of(text)).collect();
        assert_eq!(found, ["NOT", "unwell", "useless", "ás", "und", "Sie", "不"]);
    }
}
