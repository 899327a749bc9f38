//! Citation marks in an answer, told apart from brackets that are content.

use rustc_hash::FxHashMap;

use crate::base::Span;
use crate::text::fold;

/// How far to look for the end of a mark or of a link's target.
const LONGEST_MARK: usize = 200;
/// A range that covers more passages than this is an interval, not a citation.
const LONGEST_RANGE: u32 = 30;
/// Longer numbers are years or codes, unless a passage has that id.
const LONGEST_NUMBER: usize = 3;

crate::word_sets!("words.txt": COLLECTIONS, LABELS);

/// One citation mark.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Citation {
    /// The mark, with its brackets.
    pub span: Span,
    /// The passages it names. Those that exist are spelled as the request spells them.
    pub ids: Vec<String>,
}

/// Finds citations of one set of passages.
pub struct CitationReader<'a> {
    ids: FxHashMap<String, &'a str>,
}

impl<'a> CitationReader<'a> {
    /// Takes the ids of the passages.
    pub fn new(ids: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings = FxHashMap::default();
        for id in ids {
            spellings.insert(id.to_owned(), id);
            spellings.entry(fold(id)).or_insert(id);
        }
        Self { ids: spellings }
    }

    /// The citations in `text`, in order. Code spans hold none.
    pub fn read(&self, text: &str) -> Vec<Citation> {
        let mut citations = Vec::new();
        let mut at = 0;
        while let Some(offset) = text[at..].find(['[', '【', '［', '(', '`']) {
            let start = at + offset;
            let citation = self.citation_at(text, start);
            at = match &citation {
                Some(citation) => citation.span.end,
                None if text[start..].starts_with('`') => {
                    closing(text, start + 1, '`').map_or(start + 1, |end| end + 1)
                }
                None => text.ceil_char_boundary(start + 1),
            };
            citations.extend(citation);
        }
        citations
    }

    fn citation_at(&self, text: &str, start: usize) -> Option<Citation> {
        let pairs = [("[[", "]]"), ("[", "]"), ("【", "】"), ("［", "］"), ("(", ")")];
        let (open, close) = pairs.into_iter().find(|(open, _)| text[start..].starts_with(open))?;
        let inner_end = closing(text, start + open.len(), close.chars().next()?)?;
        let after = text[inner_end..].strip_prefix(close)?;
        let inner = text[start + open.len()..inner_end].trim();
        let mut end = text.len() - after.len();

        let is_link = close == "]" && after.starts_with('(');
        if is_link {
            end = closing(text, end, ')')? + 1;
        }
        let ids = match open {
            "(" => without_label(inner).and_then(|list| self.ids_in(list, false)),
            _ if follows_collection(&text[..start]) && inner.contains(',') => None,
            _ => self.ids_in(inner, !is_link && ends_clause(after)),
        }?;
        Some(Citation { span: Span::new(start, end), ids })
    }

    /// The ids in a list such as "1, 3-5", if all of it is ids.
    fn ids_in(&self, list: &str, may_be_slug: bool) -> Option<Vec<String>> {
        if let Some(id) = self.known(list) {
            return Some(vec![id]);
        }
        let list = list.split('†').next().unwrap_or(list).replace(" and ", ",");
        let mut ids = Vec::new();
        for item in list.split([',', ';', '&', '，', '、']).map(str::trim).filter(|item| !item.is_empty()) {
            let bare = without_label(item).unwrap_or(item).trim_start_matches(['^', '#']);
            if let Some(id) = self.known(item).or_else(|| self.known(bare)) {
                ids.push(id);
            } else if let Some(range) = number_range(bare) {
                ids.extend(range.map(|number| number.to_string()));
            } else if is_small_number(bare) || item.starts_with('^') || is_slug(bare) && may_be_slug {
                ids.push(bare.to_owned());
            } else {
                return None;
            }
        }
        (!ids.is_empty()).then_some(ids)
    }

    fn known(&self, id: &str) -> Option<String> {
        self.ids.get(id).or_else(|| self.ids.get(&fold(id))).map(|&id| id.to_owned())
    }
}

/// The words of `span` without the citations in it. `citations` are those that lie within it.
pub fn without_citations(text: &str, span: Span, citations: &[Citation]) -> String {
    let mut words = String::new();
    let mut at = span.start;
    for citation in citations {
        let before = &text[at..citation.span.start];
        if at == span.start || before.trim() != "," {
            words.push_str(before.trim_end());
        }
        at = citation.span.end;
    }
    words.push_str(&text[at..span.end]);
    words
}

/// The citations that lie within `span`.
pub fn within(citations: &[Citation], span: Span) -> &[Citation] {
    let rest = &citations[citations.partition_point(|citation| citation.span.start < span.start)..];
    &rest[..rest.partition_point(|citation| citation.span.end <= span.end)]
}

fn closing(text: &str, from: usize, close: char) -> Option<usize> {
    let line = text[from..].char_indices().take(LONGEST_MARK).take_while(|&(_, c)| c != '\n');
    line.filter(|&(_, c)| c == close).map(|(at, _)| from + at).next()
}

fn without_label(item: &str) -> Option<&str> {
    let (label, rest) = item.split_once([' ', ':'])?;
    let rest = LABELS.contains(&fold(label)).then(|| rest.trim())?;
    // "see passage 2" has two.
    Some(rest.split_once(' ').filter(|(label, _)| LABELS.contains(&fold(label))).map_or(rest, |(_, id)| id.trim()))
}

fn follows_collection(before: &str) -> bool {
    let nearby = before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_MARK))..].trim_end();
    nearby.ends_with('=') || nearby.rsplit(' ').next().is_some_and(|word| COLLECTIONS.contains(&fold(word)))
}

fn ends_clause(after: &str) -> bool {
    let next = after.trim_start_matches(' ').chars().next();
    next.is_none_or(|next| !next.is_alphanumeric() || next.is_uppercase())
}

fn is_small_number(id: &str) -> bool {
    (1..=LONGEST_NUMBER).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit()) && !id.starts_with('0')
}

/// Shaped like an id and unlike a word: "doc-7", "faq_refunds", "policy.pdf".
fn is_slug(id: &str) -> bool {
    id.starts_with(char::is_alphabetic)
        && !id.contains(' ')
        && id.trim_end_matches('.').contains(|c: char| c.is_ascii_digit() || "-_.".contains(c))
}

fn number_range(item: &str) -> Option<std::ops::RangeInclusive<u32>> {
    let number = |end: &str| is_small_number(end.trim()).then(|| end.trim().parse().ok())?;
    let (first, last) = item.split_once(['-', '–'])?;
    let (first, last): (u32, u32) = (number(first)?, number(last)?);
    (first < last && last - first < LONGEST_RANGE).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<Citation> {
        CitationReader::new(["1", "2", "3", "doc-7", "Staff Handbook"].into_iter()).read(text)
    }

    #[track_caller]
    fn assert_cites(text: &str, expected: &str) {
        let ids: Vec<_> = read(text).into_iter().flat_map(|citation| citation.ids).collect();
        assert_eq!(ids.join("|"), expected, "{text}");
    }

    #[test]
    fn every_common_style_is_read() {
        assert_cites("Yes [1]. Yes.[DOC-7] Yes[^2] Yes【2】", "1|doc-7|2|2");
        assert_cites("Yes [1, 2][1-3].", "1|2|1|2|3");
        assert_cites("Yes [Source 2] (see passages 1 and 3) [[1]] [3](https://a.example) 【2†source】", "2|1|3|1|3|2");
        assert_cites("Yes [staff handbook].", "Staff Handbook");
    }

    #[test]
    fn ids_that_no_passage_has_are_still_citations() {
        assert_cites("Yes [7]. Yes [doc-9]. Yes [^note].", "7|doc-9|note");
    }

    #[test]
    fn brackets_that_are_content_stay_content() {
        assert_cites("He [sic] wrote [optional] in [2024], see [the guide](a.html) (2).", "");
        assert_cites("Use `items[1]` or items[0] in the range [1, 3], or [0, 1], with a [non-empty] name.", "");
    }

    #[test]
    fn a_claim_reads_without_its_marks() {
        let text = "Tea [1] is free [2], [3].";
        assert_eq!(without_citations(text, Span::new(0, text.len()), &read(text)), "Tea is free.");
    }
}
