//! Whether each statement cites the passages that back it.

use super::chat::Origin;
use super::grounding::Grounder;
use super::split::Piece;
use super::{CitationIssue, CitationIssueKind, Examination};
use crate::base::{Evidence, Status};
use crate::jobs::claims::{Check, Claim};
use crate::text::sentences;

/// An answer costs at most this many calls of the model for each of its sentences, or one for each claim.
const CALLS_PER_SENTENCE: usize = 2;

impl Examination<'_> {
    /// What is wrong with the citations of each statement, in order.
    pub(super) async fn citation_issues(&self) -> Vec<CitationIssue> {
        let most_calls = (CALLS_PER_SENTENCE * sentences(self.answer).len()) as u32;
        let mut issues = Vec::new();
        for (claim_index, (piece, check)) in self.checked.iter().enumerate() {
            let supported_by = self.grounder.backing_ids(check);
            for (kind, id) in self.grounder.citation_faults(piece, check, &supported_by, most_calls).await {
                let (claim, supported_by) = (piece.span.of(self.answer).to_owned(), supported_by.clone());
                issues.push(CitationIssue { kind, claim, claim_index, source_id: id.cloned(), supported_by });
            }
        }
        issues
    }
}

impl Grounder<'_> {
    /// From `most_calls` of the model on, no more are spent on citations.
    async fn citation_faults<'p>(
        &self,
        piece: &'p Piece,
        check: &Check,
        supported_by: &[String],
        most_calls: u32,
    ) -> Vec<(CitationIssueKind, Option<&'p String>)> {
        let is_supported = check.decision.is_supported();
        if piece.citations.is_empty() {
            // What a tool or the user said has no passage to cite.
            let has_passages = self.evidence.texts.iter().any(|text| matches!(text.origin, Origin::Passage(_)));
            let is_required =
                self.evidence.request.require_citations.unwrap_or(self.checker.cx.options.require_citations);
            let is_citable = if is_supported { !supported_by.is_empty() } else { has_passages };
            return Vec::from_iter((is_required && is_citable).then_some((CitationIssueKind::Missing, None)));
        }
        let (known, unknown): (Vec<_>, Vec<_>) =
            piece.citations.iter().partition(|id| self.called(id).next().is_some());
        let are_enough = known.is_empty() || self.cited_are_enough(piece, check, most_calls).await;
        let is_unsupporting = |id: &&String| match are_enough {
            true => known.len() > 1 && is_supported && !self.bears_on(id, piece),
            false => !supported_by.contains(id) || known.iter().all(|id| supported_by.contains(id)),
        };
        let unsupporting =
            known.iter().copied().filter(is_unsupporting).map(|id| (CitationIssueKind::Unsupporting, Some(id)));
        unknown.into_iter().map(|id| (CitationIssueKind::Unknown, Some(id))).chain(unsupporting).collect()
    }

    /// The passages that the statement's support comes from.
    fn backing_ids(&self, Check { decision, .. }: &Check) -> Vec<String> {
        let mut ids: Vec<String> = Vec::new();
        for id in decision.evidence.iter().filter(|_| decision.is_supported()).flat_map(|part| &part.source_id) {
            if !ids.contains(id) && self.called(id).any(|index| matches!(self.origin(index), Origin::Passage(_))) {
                ids.push(id.clone());
            }
        }
        ids
    }

    /// Whether the cited passages, taken together, do as much for the statement as all passages do.
    async fn cited_are_enough(&self, piece: &Piece, Check { decision, .. }: &Check, most_calls: u32) -> bool {
        let is_cited = |part: &Evidence| part.source_id.as_ref().is_some_and(|id| piece.citations.contains(id));
        if matches!(decision.status, Status::Unsupported | Status::Contradicted) {
            return false;
        }
        if decision.status == Status::Unchecked || decision.evidence.iter().all(is_cited) {
            return true;
        }
        let bears = piece.citations.iter().any(|id| self.bears_on(id, piece));
        if !bears || self.checker.cx.usage().nli_calls >= most_calls {
            return bears;
        }
        match self.checker.check(&piece.statement, &self.cited_by(piece)).await.decision.status {
            Status::Unsupported | Status::Contradicted => false,
            // Doubt counts against a citation only where another passage leaves none.
            Status::Uncertain => !decision.is_supported() || decision.evidence.iter().any(is_cited),
            Status::Supported | Status::Unchecked => true,
        }
    }

    /// Whether a passage shares a key word or a value with the statement.
    fn bears_on(&self, id: &str, piece: &Piece) -> bool {
        let sources = &self.checker.sources;
        let is_in_it =
            |stem: &str| self.called(id).any(|index| !sources.documents[index].passages_with(stem).is_empty());
        Claim::new(&piece.statement, sources.locale).telling_words().any(|word| is_in_it(word.stem()))
    }
}
