//! Checks SRT and WebVTT subtitles on their own, and against source cues or a transcript.

mod align;
mod bilingual;
mod completeness;
mod cue;
mod invention;
mod limits;
mod meaning;
mod passage;
mod shift;
mod srt;
#[cfg(test)]
mod tests;
mod timing;
mod transcript;
mod verify;
mod vtt;

pub use limits::{LimitsByLanguage, SubtitleLimits};
pub use verify::{SubtitleFormat, SubtitlesRequest, verify};
