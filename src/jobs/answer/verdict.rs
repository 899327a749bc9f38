//! From an answer's checked claims to its report.

use super::report::*;
use super::risk::{self, Standing};
use super::split::Piece;
use super::{Examination, confidence, notes};
use crate::base::{Result, Span, Status, Tier, Utf16Map};
use crate::jobs::Options;
use crate::jobs::claims::{Check, Checker, Grader, Ruling, STATED_SUPPORT};

impl Examination<'_> {
    /// Weighs up the claims, their citations and the sources.
    pub(super) async fn report(&self) -> Result<AnswerResult> {
        let (cx, evidence, utf16) = (self.grounder.checker.cx, self.grounder.evidence, Utf16Map::new(self.answer));
        let claims: Vec<_> = self.checked.iter().map(|(piece, check)| self.claim(piece, check, &utf16)).collect();
        let citation_issues = self.citation_issues().await;
        cx.step(Tier::Model, claims.len(), claims.len())?;

        let mut reasons = self.conflicts();
        let confidence_factors = confidence::factors(&self.grounder, &claims, reasons.len());
        let confidence = confidence::overall(confidence_factors);
        reasons.extend(self.concerns(confidence));
        let hallucination_risk = self.risk(&claims, citation_issues.is_empty());
        // Low confidence that comes of not being able to read an answer is nothing against it.
        let counted = if self.checks().any(is_foreign) { 1.0 } else { confidence };
        let rejection_reasons = rejection_reasons(&claims, hallucination_risk, counted, cx.options);
        let revision_notes = self.revision_notes(&claims, &citation_issues);
        let verdict = match (rejection_reasons.is_empty(), revision_notes.is_empty()) {
            (false, _) => AnswerVerdict::Reject,
            (true, false) => AnswerVerdict::Revise,
            (true, true) => AnswerVerdict::Pass,
        };
        let skipped =
            |&(Span { start, end }, kind)| Skipped { start: utf16.offset(start), end: utf16.offset(end), kind };
        Ok(AnswerResult {
            passed: verdict == AnswerVerdict::Pass,
            verdict,
            rejection_reasons,
            hallucination_risk,
            confidence,
            confidence_factors,
            claims,
            skipped: self.skipped.iter().map(skipped).collect(),
            corrected_answer: None,
            unread_evidence: evidence.unread.clone(),
            citation_issues,
            revision_notes,
            human_review: HumanReview { required: !reasons.is_empty(), reasons },
            usage: cx.usage(),
        })
    }

    fn claim(&self, piece: &Piece, check @ Check { decision, .. }: &Check, utf16: &Utf16Map<'_>) -> AnswerClaim {
        AnswerClaim {
            text: piece.span.of(self.answer).to_owned(),
            start: utf16.offset(piece.span.start),
            end: utf16.offset(piece.span.end),
            statement: piece.statement.clone(),
            grounding: decision.status.into(),
            status: decision.status,
            tier: decision.tier,
            support: decision.confidence,
            citations: piece.citations.clone(),
            reason: decision.reason.clone(),
            evidence: decision.evidence.clone(),
            faults: check.faults_in(self.answer, piece.span, utf16),
            derivation: check.derivation.clone().filter(|_| decision.is_supported()),
        }
    }

    fn risk(&self, claims: &[AnswerClaim], is_well_cited: bool) -> HallucinationRisk {
        let Checker { sources, cx, grader, .. } = &self.grounder.checker;
        let Options { calibration, max_ungrounded_claims, .. } = cx.options;
        let standings: Vec<Standing> = self.checks().map(|check| standing(check, grader)).collect();
        let is_stated = is_well_cited && self.checks().all(|check| check.reading.ruling == Ruling::Stated);
        match risk::assess(&standings, self.is_structured(), sources.is_reply(), calibration, *max_ungrounded_claims) {
            HallucinationRisk::Low if claims.iter().find_map(notes::guess).is_some() => HallucinationRisk::Medium,
            HallucinationRisk::Low if is_stated => HallucinationRisk::None,
            risk => risk,
        }
    }

    fn revision_notes(&self, claims: &[AnswerClaim], citation_issues: &[CitationIssue]) -> Vec<RevisionNote> {
        let on_claims = claims.iter().zip(self.checks()).filter_map(|(claim, check)| notes::on_claim(claim, check));
        // A claim that has to go needs no better citation.
        let stays = |issue: &&CitationIssue| {
            !matches!(claims[issue.claim_index].status, Status::Unsupported | Status::Contradicted)
        };
        let on_citations = citation_issues.iter().filter(stays).map(notes::on_citation);
        let is_empty = self.answer.trim().is_empty() && self.grounder.evidence.request.preceding.is_none();
        on_claims.chain(on_citations).chain(is_empty.then(notes::on_empty_answer)).collect()
    }
}

/// Whether a claim is left open because nothing read its language.
fn is_foreign(check: &Check) -> bool {
    check.reading.ruling == Ruling::Foreign && matches!(check.decision.status, Status::Uncertain | Status::Unchecked)
}

fn standing(check @ Check { decision, reading, .. }: &Check, grader: &Grader) -> Standing {
    let is_ruled_true = decision.tier == Some(Tier::Judge) && decision.is_supported();
    Standing {
        status: if is_foreign(check) { Status::Unchecked } else { decision.status },
        support: if is_ruled_true { STATED_SUPPORT } else { grader.support(reading) },
        invents: check.invents,
    }
}

fn rejection_reasons(
    claims: &[AnswerClaim],
    risk: HallucinationRisk,
    confidence: f64,
    options: &Options,
) -> Vec<String> {
    let count = |status| claims.iter().filter(|claim| claim.status == status).count();
    let (ungrounded, contradicted) = (count(Status::Unsupported), count(Status::Contradicted));
    let (allowed, least) = (options.max_ungrounded_claims, options.medium_threshold);
    let rules = [
        (ungrounded > allowed, format!("ungrounded claims: {ungrounded}, where max_ungrounded_claims is {allowed}")),
        (contradicted > 0, format!("contradicted claims: {contradicted}")),
        (risk == HallucinationRisk::High, "the hallucination risk is high".to_owned()),
        (confidence < least, format!("confidence {confidence} is below medium_threshold {least}")),
    ];
    rules.into_iter().filter(|(is_broken, _)| *is_broken).map(|(_, reason)| reason).collect()
}
