//! Reads the files of a request and runs every check.

use serde::Deserialize;

use super::cue::{Cue, Track, lines};
use super::invention::{self, Precedent};
use super::limits::{Limits, SubtitleLimits};
use super::passage::{self, Passage, Setting, joined};
use super::{align, bilingual, completeness, srt, timing, transcript, vtt};
use crate::base::limits::require_length;
use crate::base::{Error, Result, Span};
use crate::jobs::Context;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::meaning::wrong_language;
use crate::jobs::translation::pair::{Pair, Side, language_tag, primary_language};
use crate::jobs::translation::report::Subject;
use crate::jobs::translation::{GlossaryEntry, TaskId, TranslationReport, glossary};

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
    let glossary = request.glossary.as_deref().unwrap_or_default();
    glossary::validate(glossary)?;
    require_length("transcript", request.transcript.as_deref().unwrap_or_default())?;
    let mut track = read("subtitles", &request.subtitles, request.format)?;
    let mut source_track =
        request.source_subtitles.as_deref().map(|file| read("source_subtitles", file, None)).transpose()?;
    let mut findings = Findings::default();
    let mut original = request.source_subtitles.as_deref().or(request.transcript.as_deref());
    let given = [
        language_tag("lang", request.lang.as_deref(), "")?,
        language_tag("source_lang", request.source_lang.as_deref(), "")?,
    ];
    if let Some(halves) =
        bilingual::divide(&track.cues, source_track.as_ref().map(|track| &*track.cues), &given[0], &given[1])
    {
        findings.limit("the file is bilingual: the limits were applied to the lines of one language");
        track.cues = halves.translation;
        if original.is_none() {
            (original, source_track) =
                (Some(request.subtitles.as_str()), Some(Track { cues: halves.original, dropped: Vec::new() }));
        }
    }
    if let Some(source) = &mut source_track {
        align::admit_brackets(&mut track.cues, &source.cues);
        align::admit_brackets(&mut source.cues, &track.cues);
    }
    let (cues, source_cues) = (spoken(&track), source_track.as_ref().map(spoken));
    let source_speech = source_cues.as_deref().map(joined).or_else(|| request.transcript.clone());
    let target_tag = language_tag("lang", request.lang.as_deref(), &joined(&cues))?;
    let source_tag =
        language_tag("source_lang", request.source_lang.as_deref(), source_speech.as_deref().unwrap_or_default())?;
    let setting = Setting { source_tag: &source_tag, target_tag: &target_tag, glossary };

    timing::check(&track, &Limits::resolve(request.limits.as_ref(), cx.options, &target_tag)?, &mut findings);
    if track.cues.iter().all(|cue| cue.text.is_empty()) && track.dropped.is_empty() {
        findings.fail(FailureCode::HardCueMissing, "the file has no cue with any text");
    }
    invention::check_blanks(&track.cues, source_track.as_ref().map(|track| &*track.cues), &mut findings);
    if !given[0].is_empty() {
        check_language(&cues, &target_tag, &mut findings);
    }
    let cues = invention::sift(&cues, source_speech.as_deref().map(Precedent::of), &mut findings);
    completeness::check(&cues, primary_language(&target_tag), &mut findings);
    let passages = match (&source_cues, &request.transcript) {
        (Some(source_cues), _) => align::passages(source_cues, &cues, setting, &mut findings),
        (None, Some(transcript)) => transcript_passages(transcript, cues, setting, &mut findings),
        (None, None) => Vec::new(),
    };
    passage::check(&passages, setting, cx, &mut findings).await?;
    match source_speech {
        Some(_) if findings.aligned => {}
        Some(_) => findings.limit("meaning: only values, names, negation and length were compared"),
        None => findings.limit("content: there is no source or transcript to compare with"),
    }
    if let Some(dropped) = source_track.as_ref().and_then(|track| track.dropped.first()) {
        findings.limit(format!("source_subtitles: unreadable cues were skipped, the first at line {}", dropped.line));
    }
    by_line(&mut findings, track.cues.len());

    let source = Side { text: original.unwrap_or_default(), tag: &source_tag };
    let texts = Pair { source, target: Side { text: &request.subtitles, tag: &target_tag } };
    let mut report = TranslationReport::new(
        &Subject { task_id: request.task_id.as_ref(), verifier_id: VERIFIER_ID, texts },
        findings,
        cx,
    );
    report.notes.cue_count = Some(track.cues.len());
    Ok(report)
}

fn read(field: &str, file: &str, format: Option<SubtitleFormat>) -> Result<Track> {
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
    if track.cues.is_empty() && track.dropped.is_empty() {
        return refuse("this is neither SRT nor WebVTT: no line has times such as 00:00:01,000 --> 00:00:02,000");
    }
    Ok(track)
}

/// The cues in which something is said, by time.
fn spoken(track: &Track) -> Vec<&Cue> {
    let mut cues: Vec<&Cue> = track.cues.iter().filter(|cue| cue.is_spoken()).collect();
    cues.sort_by_key(|cue| cue.start_ms);
    cues
}

/// A model that translates a file in batches may change language in any of them.
fn check_language(cues: &[&Cue], tag: &str, findings: &mut Findings) {
    let spoken: Vec<&Cue> = cues.iter().copied().filter(|cue| !cue.is_song()).collect();
    // A last few cues are read with those before them.
    let starts = (0..spoken.len()).step_by(BATCH_CUES).map(|start| start.min(spoken.len().saturating_sub(BATCH_CUES)));
    let mut batches = starts.map(|start| &spoken[start..spoken.len().min(start + BATCH_CUES)]);
    if let Some((cue, fault)) =
        batches.find_map(|batch| Some((batch[0], wrong_language::fault(Side { text: &joined(batch), tag }, &[])?)))
    {
        cue.fail(findings, FailureCode::HardWrongLanguage, format!("from about here, the cues are {fault}"));
    }
}

fn transcript_passages<'a>(
    text: &str,
    cues: Vec<&'a Cue>,
    setting: Setting,
    findings: &mut Findings,
) -> Vec<Passage<'a>> {
    let languages = [setting.source_tag, setting.target_tag].map(primary_language);
    if languages[0] == languages[1] || languages.contains(&"") {
        return transcript::passages(text, &cues, setting, findings);
    }
    findings.limit("transcript: it is in another language, so it was compared as a whole and not cue by cue");
    vec![Passage { source: text.to_owned(), unabridged: text.to_owned(), source_span: Span::new(0, text.len()), cues }]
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
