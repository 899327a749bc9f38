//! From an answer's checked claims to its report.

use super::report::{
    AnswerClaim, AnswerResult, AnswerVerdict, CitationIssue, HallucinationRisk, HumanReview, RevisionNote,
};
use super::risk::{self, Standing};
use super::{Examination, confidence, notes, review};
use crate::base::{Status, Tier};
use crate::jobs::Options;
use crate::jobs::claims::check::Check;
use crate::jobs::claims::grading::{Grader, STATED_SUPPORT};
use crate::jobs::claims::ruling::Ruling;

impl Examination<'_> {
    /// Weighs up the claims, their citations and the sources.
    pub(super) fn report(self, claims: Vec<AnswerClaim>, citation_issues: Vec<CitationIssue>) -> AnswerResult {
        let cx = self.grounder.checker.cx;
        let options = cx.options;
        let conflicts = review::conflicts(self.grounder, &self.checks);
        let confidence_factors = confidence::factors(self.grounder, self.grounder.question, &claims, conflicts.len());
        let confidence = confidence::overall(confidence_factors);
        let hallucination_risk = self.risk(&claims, citation_issues.is_empty());
        // Low confidence that comes of not being able to read an answer is nothing against it.
        let is_unread = |check: &Check| standing(check, &self.grounder.checker.grader).status == Status::Unchecked;
        let counted = Some(confidence)
            .filter(|_| !self.checks.iter().any(|check| check.reading.ruling == Ruling::Foreign && is_unread(check)));
        let rejection_reasons = rejection_reasons(&claims, hallucination_risk, counted, options);
        let revision_notes = self.revision_notes(&claims, &citation_issues);
        let verdict = match (rejection_reasons.is_empty(), revision_notes.is_empty()) {
            (false, _) => AnswerVerdict::Reject,
            (true, false) => AnswerVerdict::Revise,
            (true, true) => AnswerVerdict::Pass,
        };

        let mut reasons = conflicts;
        reasons.extend(review::middling_confidence(confidence, options));
        reasons.extend(review::sensitive_topics(self.grounder.question, &claims));
        reasons.extend(review::staleness(self.grounder, self.grounder.question, &self.checks, self.as_of));
        AnswerResult {
            passed: verdict == AnswerVerdict::Pass,
            verdict,
            rejection_reasons,
            hallucination_risk,
            confidence,
            confidence_factors,
            claims,
            skipped: self.skipped,
            corrected_answer: None,
            unread_evidence: Vec::new(),
            citation_issues,
            revision_notes,
            human_review: HumanReview { required: !reasons.is_empty(), reasons },
            usage: cx.usage(),
        }
    }

    fn risk(&self, claims: &[AnswerClaim], is_well_cited: bool) -> HallucinationRisk {
        let options = self.grounder.checker.cx.options;
        let standings: Vec<Standing> =
            self.checks.iter().map(|check| standing(check, &self.grounder.checker.grader)).collect();
        let is_stated = |check: &Check| check.reading.ruling == Ruling::Stated;
        let is_reply = self.grounder.checker.sources.is_reply();
        match risk::assess(
            &standings,
            self.is_structured(),
            is_reply,
            &options.calibration,
            options.max_ungrounded_claims,
        ) {
            HallucinationRisk::Low if claims.iter().any(|claim| notes::guess(claim).is_some()) => {
                HallucinationRisk::Medium
            }
            HallucinationRisk::Low if is_well_cited && self.checks.iter().all(is_stated) => HallucinationRisk::None,
            risk => risk,
        }
    }

    fn revision_notes(&self, claims: &[AnswerClaim], citation_issues: &[CitationIssue]) -> Vec<RevisionNote> {
        let on_claims = claims.iter().zip(&self.checks).filter_map(|(claim, check)| notes::on_claim(claim, check));
        // A claim that has to go needs no better citation.
        let stays = |issue: &&CitationIssue| {
            !matches!(claims[issue.claim_index].status, Status::Unsupported | Status::Contradicted)
        };
        let on_citations = citation_issues.iter().filter(stays).map(notes::on_citation);
        on_claims.chain(on_citations).chain(self.is_empty.then(notes::on_empty_answer)).collect()
    }
}

fn standing(check: &Check, grader: &Grader) -> Standing {
    let Check { decision, reading, .. } = check;
    let is_ruled_true = decision.tier == Some(Tier::Judge) && decision.is_supported();
    let is_unread = reading.ruling == Ruling::Foreign && decision.status == Status::Uncertain;
    Standing {
        status: if is_unread { Status::Unchecked } else { decision.status },
        support: if is_ruled_true { STATED_SUPPORT } else { grader.support(reading) },
        invents: check.invents,
    }
}

fn rejection_reasons(
    claims: &[AnswerClaim],
    risk: HallucinationRisk,
    confidence: Option<f64>,
    options: &Options,
) -> Vec<String> {
    let count = |status| claims.iter().filter(|claim| claim.status == status).count();
    let (ungrounded, allowed) = (count(Status::Unsupported), options.max_ungrounded_claims);
    let rules = [
        (ungrounded > allowed, format!("ungrounded claims: {ungrounded}, where max_ungrounded_claims is {allowed}")),
        (count(Status::Contradicted) > 0, format!("contradicted claims: {}", count(Status::Contradicted))),
        (risk == HallucinationRisk::High, "the hallucination risk is high".to_owned()),
        (
            confidence.is_some_and(|confidence| confidence < options.medium_threshold),
            format!(
                "confidence {} is below medium_threshold {}",
                confidence.unwrap_or_default(),
                options.medium_threshold
            ),
        ),
    ];
    rules.into_iter().filter(|(is_broken, _)| *is_broken).map(|(_, reason)| reason).collect()
}
