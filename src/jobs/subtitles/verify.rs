//! Reads the files of a request and runs every check.

use serde::Deserialize;

use super::cue::{Cue, Track, by_time, lines};
use super::limits::{Limits, SubtitleLimits};
use super::passage::{self, Setting, joined};
use super::{align, bilingual, completeness, invention, srt, timing, transcript, vtt};
use crate::base::limits::require_length;
use crate::base::{Error, Result};
use crate::jobs::Context;
use crate::jobs::translation::meaning::wrong_language;
use crate::jobs::translation::{FailureCode, Findings, GlossaryEntry, Side, TaskId, TranslationReport};
use crate::jobs::translation::{glossary, language_tag, primary_language};

const VERIFIER_ID: &str = "veracade_subtitles";
/// Cues that are read together to tell their language.
const BATCH_CUES: usize = 20;

/// A subtitle format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SubtitleFormat {
    /// SubRip.
    Srt,
    /// WebVTT.
    Vtt,
}

/// Subtitles to check.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SubtitlesRequest {
    /// Repeated in the report.
    pub task_id: Option<TaskId>,
    /// The SRT or WebVTT file.
    pub subtitles: String,
    /// The format that the file must be in. Told from its first line if left out.
    pub format: Option<SubtitleFormat>,
    /// The subtitles' language. Detected if left out.
    pub lang: Option<String>,
    /// The subtitles that these were translated from.
    pub source_subtitles: Option<String>,
    /// What is said, as plain text.
    pub transcript: Option<String>,
    /// The language of the source subtitles or transcript. Detected if left out.
    pub source_lang: Option<String>,
    /// Required and forbidden terms.
    pub glossary: Option<Vec<GlossaryEntry>>,
    /// Limits for this file, over those of the options.
    pub limits: Option<SubtitleLimits>,
}

/// Checks subtitles.
///
/// # Errors
/// If a file is neither SRT nor WebVTT, a field is malformed or past the limit, or the request is aborted.
pub async fn verify(request: &SubtitlesRequest, cx: &Context<'_>) -> Result<TranslationReport> {
    if request.source_subtitles.is_some() && request.transcript.is_some() {
        return Err(Error::input("transcript: give either this or source_subtitles, not both"));
    }
    let glossary = &glossary::rules(request.glossary.as_deref())?;
    require_length("transcript", request.transcript.as_deref().unwrap_or_default())?;
    let Track { mut cues, dropped: mut findings } = read("subtitles", &request.subtitles, request.format)?;
    let mut source_file = request.source_subtitles.as_deref();
    let mut source = source_file.map(|file| read("source_subtitles", file, None)).transpose()?.unwrap_or_default();
    let tags = |target, source| -> Result<_> {
        let target = language_tag("lang", request.lang.as_deref(), target)?;
        Ok((target, language_tag("source_lang", request.source_lang.as_deref(), source)?))
    };
    let given = tags("", "")?;
    if let Some((translation, original)) = bilingual::divide(&cues, &source.cues, [&given.0, &given.1]) {
        findings.limit("the file is bilingual: the limits were applied to the lines of one language");
        cues = translation;
        if source_file.is_none() && request.transcript.is_none() {
            (source_file, source.cues) = (Some(request.subtitles.as_str()), original);
        }
    }
    align::admit_brackets(&mut cues, &source.cues);
    align::admit_brackets(&mut source.cues, &cues);
    let (spoken, source_spoken) = (by_time(&cues, Cue::is_spoken), by_time(&source.cues, Cue::is_spoken));
    let (speech, source_speech) = (joined(&spoken), source_file.map(|_| joined(&source_spoken)));
    let source_speech = source_speech.as_deref().or(request.transcript.as_deref());
    let (target_tag, source_tag) = tags(&speech, source_speech.unwrap_or_default())?;
    let setting = Setting { source_tag: &source_tag, target_tag: &target_tag, glossary };

    let is_empty = findings.found.is_empty() && cues.iter().all(|cue| cue.text.is_empty());
    timing::check(&cues, &Limits::resolve(request.limits.as_ref(), cx.options, &target_tag)?, &mut findings);
    if is_empty {
        findings.fail(FailureCode::HardCueMissing, "the file has no cue with any text");
    }
    invention::check_blanks(&cues, &source.cues, &mut findings);
    if !given.0.is_empty() {
        check_language(&spoken, &target_tag, &mut findings);
    }
    let genuine = invention::sift(&spoken, source_speech, &mut findings);
    completeness::check(&genuine, primary_language(&target_tag), &mut findings);
    let passages = match (source_file, &request.transcript) {
        (Some(_), _) => align::passages(&source_spoken, &genuine, setting, &mut findings),
        (None, Some(transcript)) => transcript::passages(transcript, &genuine, setting, &mut findings),
        (None, None) => Vec::new(),
    };
    passage::check(passages, setting, cx, &mut findings).await?;
    match source_speech {
        Some(_) if findings.compared => {}
        Some(_) => findings.limit("meaning: only values, names, negation and length were compared"),
        None => findings.limit("content: there is no source or transcript to compare with"),
    }
    if let Some(line) = source.dropped.found.first().and_then(|dropped| dropped.line) {
        findings.limit(format!("source_subtitles: unreadable cues were skipped, the first at line {line}"));
    }
    by_line(&mut findings, cues.len());

    let texts = setting.pair(source_file.or(source_speech).unwrap_or_default(), &request.subtitles);
    let mut report = TranslationReport::new(VERIFIER_ID, request.task_id.clone(), &texts, findings, cx);
    report.notes.cue_count = Some(cues.len());
    Ok(report)
}

pub(super) fn read(field: &str, file: &str, format: Option<SubtitleFormat>) -> Result<Track> {
    require_length(field, file)?;
    let lines = lines(file);
    let refuse = |reason: &str| Err(Error::input(format!("{field}: {reason}")));
    let opening = file.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let looks_like_vtt = opening.get(.."WEBVTT".len()).is_some_and(|start| start.eq_ignore_ascii_case("WEBVTT"));
    if opening.is_empty() {
        return refuse("the file is empty");
    }
    if format.map_or(looks_like_vtt, |format| format == SubtitleFormat::Vtt) {
        return match lines.split_first() {
            Some((first, rest)) if vtt::is_signature(first.text) => Ok(vtt::read(rest)),
            _ => refuse("a browser would refuse this file, as its first line is not \"WEBVTT\""),
        };
    }
    let track = srt::read(&lines);
    if track.cues.is_empty() && track.dropped.found.is_empty() {
        return refuse("this is neither SRT nor WebVTT: no line has times such as 00:00:01,000 --> 00:00:02,000");
    }
    Ok(track)
}

/// A model that translates a file in batches may change language in any of them.
fn check_language(cues: &[&Cue], tag: &str, findings: &mut Findings) {
    let spoken: Vec<&Cue> = cues.iter().copied().filter(|cue| !cue.is_song()).collect();
    // A last few cues are read with those before them.
    let starts = (0..spoken.len()).step_by(BATCH_CUES).map(|start| start.min(spoken.len().saturating_sub(BATCH_CUES)));
    let mut batches = starts.map(|start| &spoken[start..spoken.len().min(start + BATCH_CUES)]);
    let fault = |batch| wrong_language::fault(&Side::new(&joined(batch), tag), &[]);
    if let Some((cue, fault)) = batches.find_map(|batch| Some((batch[0], fault(batch)?))) {
        cue.fail(findings, FailureCode::HardWrongLanguage, format!("from about here, the cues are {fault}"));
    }
}

/// Puts findings in the file's order with their lines, and makes a soft one cost its cue's share of the file.
fn by_line(findings: &mut Findings, cue_count: usize) {
    findings.found.sort_by_key(|finding| finding.line);
    for finding in &mut findings.found {
        if let Some(line) = finding.line {
            finding.message = format!("line {line}: {}", finding.message);
        }
        if !finding.code.is_hard() {
            finding.penalty /= cue_count.max(1) as f64;
        }
    }
}
