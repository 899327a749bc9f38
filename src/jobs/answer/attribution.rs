//! Whether each statement cites the passages that back it.

use super::chat::Origin;
use super::grounding::Grounder;
use super::report::{CitationIssue, CitationIssueKind};
use super::split::Piece;
use crate::base::Status;
use crate::jobs::claims::check::Check;
use crate::jobs::claims::claim::Claim;

/// Finds the citation issues of one answer, within an allowance of model calls.
pub struct Attribution<'a> {
    /// The answer's evidence.
    pub grounder: &'a Grounder<'a>,
    /// A statement with no citation is an issue.
    pub is_required: bool,
    /// The answer's model calls at which no more are spent on citations.
    pub most_calls: u32,
}

impl Attribution<'_> {
    /// The issues of the statement numbered `index`, which is written as `text`.
    pub async fn issues(&self, index: usize, text: &str, piece: &Piece, check: &Check) -> Vec<CitationIssue> {
        let supported_by = self.backing_ids(check);
        let issue = |kind, source_id: Option<&String>| CitationIssue {
            kind,
            claim: text.to_owned(),
            claim_index: index,
            source_id: source_id.cloned(),
            supported_by: supported_by.clone(),
        };
        if piece.citations.is_empty() {
            // What a tool or the user said has no passage to cite.
            let has_passage = |origin: &Origin| matches!(origin, Origin::Passage(_));
            let is_citable = if check.decision.is_supported() {
                !supported_by.is_empty()
            } else {
                self.grounder.origins.iter().any(has_passage)
            };
            return (self.is_required && is_citable)
                .then(|| issue(CitationIssueKind::Missing, None))
                .into_iter()
                .collect();
        }
        let exists = |id: &&String| !self.grounder.documents_called(std::slice::from_ref(id)).is_empty();
        let (known, unknown): (Vec<_>, Vec<_>) = piece.citations.iter().partition(exists);
        let are_enough = known.is_empty() || self.cited_are_enough(piece, check).await;
        let is_idle = |id: &&String| known.len() > 1 && check.decision.is_supported() && !self.bears_on(id, piece);
        let unsupporting = known.iter().copied().filter(|id| {
            if are_enough {
                is_idle(id)
            } else {
                !supported_by.contains(id) || known.iter().all(|id| supported_by.contains(id))
            }
        });
        let unknown = unknown.into_iter().map(|id| issue(CitationIssueKind::Unknown, Some(id)));
        unknown.chain(unsupporting.map(|id| issue(CitationIssueKind::Unsupporting, Some(id)))).collect()
    }

    /// The passages that the statement's support comes from.
    fn backing_ids(&self, check: &Check) -> Vec<String> {
        let is_passage = |id: &String| {
            let documents = self.grounder.documents_called(std::slice::from_ref(id));
            documents.into_iter().any(|index| matches!(self.grounder.origins[index], Origin::Passage(_)))
        };
        let evidence = check.decision.evidence.iter().filter(|_| check.decision.is_supported());
        let mut ids: Vec<String> = Vec::new();
        for id in evidence.filter_map(|evidence| evidence.source_id.as_ref()).filter(|id| is_passage(id)) {
            if !ids.contains(id) {
                ids.push(id.clone());
            }
        }
        ids
    }

    /// Whether the cited passages, taken together, do as much for the statement as all passages do.
    async fn cited_are_enough(&self, piece: &Piece, check: &Check) -> bool {
        let Grounder { checker, .. } = self.grounder;
        let status = check.decision.status;
        let is_cited = |id: &Option<String>| id.as_ref().is_some_and(|id| piece.citations.contains(id));
        if matches!(status, Status::Unsupported | Status::Contradicted) {
            return false;
        }
        if status == Status::Unchecked || check.decision.evidence.iter().all(|evidence| is_cited(&evidence.source_id)) {
            return true;
        }
        let bears = piece.citations.iter().any(|id| self.bears_on(id, piece));
        if !bears || checker.cx.usage().nli_calls >= self.most_calls {
            return bears;
        }
        let cited = self.grounder.documents_called(&piece.citations);
        let alone = checker.check(&piece.statement, &|document| cited.contains(&document)).await.decision;
        // Doubt counts against a citation only where another passage leaves none.
        match alone.status {
            Status::Unsupported | Status::Contradicted => false,
            Status::Uncertain => {
                status != Status::Supported
                    || check.decision.evidence.iter().any(|evidence| is_cited(&evidence.source_id))
            }
            Status::Supported | Status::Unchecked => true,
        }
    }

    /// Whether a passage shares a key word or a value with the statement.
    fn bears_on(&self, id: &String, piece: &Piece) -> bool {
        let sources = self.grounder.checker.sources;
        let claim = Claim::new(&piece.statement, &sources.locale);
        let mut telling =
            claim.words.iter().filter(|word| claim.is_key(word) || word.term.starts_with(char::is_numeric));
        let documents = self.grounder.documents_called(std::slice::from_ref(id));
        telling
            .any(|word| documents.iter().any(|&index| !sources.documents[index].passages_with(word.stem()).is_empty()))
    }
}
