//! A short stretch of the source, searched for the values of one item.

use std::ops::Range;

use crate::base::Span;
use crate::document::{Document, spelling};
use crate::field::claimed::Claimed;
use crate::value::{Kind, Mention};

crate::word_sets!("words.txt": JOINERS);

/// A stretch, with its values read.
pub(super) struct Stretch<'d> {
    pub document: &'d Document<'d>,
    pub span: Span,
    /// Its values that are not struck out.
    pub mentions: Vec<Mention>,
}

impl<'d> Stretch<'d> {
    /// Reads the values at `span`.
    pub fn new(document: &'d Document<'d>, span: Span) -> Self {
        let mut mentions = document.values_by_column(span);
        mentions.retain(|mention| !document.structure().is_struck(mention.span));
        Self { document, span, mentions }
    }

    /// Where the stretch has a value, in any role.
    pub fn locate(&self, claimed: &Claimed) -> Option<Span> {
        self.mentions.iter().find_map(|stated| claimed.place_in(stated)).or_else(|| self.find(claimed.value.as_str()?))
    }

    /// Its first date or time, other than a number that could be a year.
    pub fn moment(&self, kind: Kind) -> Option<&Mention> {
        self.mentions.iter().find(|stated| stated.kind() == kind && stated.number().is_none())
    }

    /// Where the stretch has these words, preferring a place where they stand alone.
    pub fn find(&self, phrase: &str) -> Option<Span> {
        let (words, wanted) = (self.document.words(), spelling(phrase).replace(' ', ""));
        let within = words.within(self.span);
        let run_from = |start: usize| {
            let (mut rest, mut end) = (wanted.as_str(), start);
            while !rest.is_empty() && end < within.end {
                rest = rest.strip_prefix(words.term(end)?)?;
                end += 1;
            }
            (rest.is_empty() && end > start).then(|| words.span_of(start..end))
        };
        let places = within.clone().filter_map(run_from).filter(|place| !self.document.structure().is_struck(*place));
        places.min_by_key(|place| !self.is_piece(*place))
    }

    /// Whether punctuation, a gap, a value or a word such as "at" sets `span` apart on both sides.
    pub fn is_piece(&self, span: Span) -> bool {
        let run = self.document.words().within(span);
        !run.is_empty() && self.breaks_before(run.start) && self.breaks_before(run.end)
    }

    /// The runs of words between such breaks, leaving out values.
    pub fn pieces(&self) -> Vec<Span> {
        let words = self.document.words();
        let mut runs: Vec<Range<usize>> = Vec::new();
        for position in words.within(self.span).filter(|&position| !self.is_divider(position)) {
            match runs.last_mut() {
                Some(run) if run.end == position && !self.breaks_before(position) => run.end += 1,
                _ => runs.push(position..position + 1),
            }
        }
        runs.into_iter().map(|run| words.span_of(run)).collect()
    }

    /// The text just before `span`, without the space between.
    pub fn before(&self, span: Span) -> &str {
        self.document.text()[self.span.start.min(span.start)..span.start].trim_end()
    }

    /// The text just after `span`, without the space between.
    pub fn after(&self, span: Span) -> &str {
        self.document.text()[span.end..self.span.end.max(span.end)].trim_start()
    }

    fn is_divider(&self, position: usize) -> bool {
        let words = self.document.words();
        let is_value = |mention: &Mention| !mention.spelled && mention.span.overlaps(words.span(position));
        words.term(position).is_some_and(|term| JOINERS.contains(term)) || self.mentions.iter().any(is_value)
    }

    fn breaks_before(&self, position: usize) -> bool {
        let (words, within) = (self.document.words(), self.document.words().within(self.span));
        if position <= within.start || position >= within.end {
            return true;
        }
        let gap = &self.document.text()[words.span(position - 1).end..words.span(position).start];
        let is_joined = matches!(gap, " " | "-" | "." | "/" | "'" | "’" | "");
        !is_joined || self.is_divider(position - 1) || self.is_divider(position)
    }
}
