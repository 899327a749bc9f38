//! The limits within which subtitles can be read.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::{Error, ErrorCode, Result};
use crate::jobs::Options;
use crate::jobs::translation::primary_language;

/// Limits to change. Each one left out keeps its default for the language.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SubtitleLimits {
    /// The least time that a cue is shown: 833.
    pub min_duration_ms: Option<u32>,
    /// The most: 7000.
    pub max_duration_ms: Option<u32>,
    /// The least gap between cues that do not touch: 80, which is two frames.
    pub min_gap_ms: Option<u32>,
    /// Lines in a cue: 2.
    pub max_lines: Option<u32>,
    /// Characters in a line: 42.
    pub max_line_length: Option<u32>,
    /// Characters a second: 20 for English, 12 for Korean, 9 for Chinese, 4 for Japanese, otherwise 17.
    pub max_chars_per_second: Option<f64>,
}

/// Limits by language tag. Those under `default` hold for every language.
pub type LimitsByLanguage = BTreeMap<String, SubtitleLimits>;

/// The limits in force for one file.
pub(super) struct Limits {
    pub min_duration_ms: i64,
    pub max_duration_ms: i64,
    pub min_gap_ms: i64,
    pub max_lines: usize,
    pub max_line_length: usize,
    pub max_chars_per_second: f64,
}

impl Limits {
    /// Takes each limit from the request, else from the options for the tag, its language or all, else the default.
    pub fn resolve(requested: Option<&SubtitleLimits>, options: &Options, tag: &str) -> Result<Self> {
        let language = primary_language(tag);
        let configured = |key: &str| {
            let mut all = options.subtitle_limits.iter();
            all.find(|(name, _)| name.replace('_', "-").eq_ignore_ascii_case(key)).map(|(_, limits)| limits)
        };
        let layers = [requested, configured(tag), configured(language), configured("default")];
        let pick = |limit: fn(&SubtitleLimits) -> Option<u32>, default| {
            layers.into_iter().flatten().find_map(limit).unwrap_or(default)
        };
        let speed = match language {
            "en" => 20.0,
            "ko" => 12.0,
            "zh" | "yue" => 9.0,
            "ja" => 4.0,
            _ => 17.0,
        };
        let chosen_speed = layers.into_iter().flatten().find_map(|limits| limits.max_chars_per_second);
        let limits = Self {
            min_duration_ms: pick(|limits| limits.min_duration_ms, 833).into(),
            max_duration_ms: pick(|limits| limits.max_duration_ms, 7000).into(),
            min_gap_ms: pick(|limits| limits.min_gap_ms, 80).into(),
            max_lines: pick(|limits| limits.max_lines, 2) as usize,
            max_line_length: pick(|limits| limits.max_line_length, 42) as usize,
            max_chars_per_second: chosen_speed.unwrap_or(speed),
        };
        let (code, field) = match requested {
            Some(_) => (ErrorCode::InvalidInput, "limits"),
            None => (ErrorCode::InvalidOption, "subtitle_limits"),
        };
        if limits.min_duration_ms > limits.max_duration_ms {
            return Err(Error::new(code, format!("{field}: min_duration_ms is above max_duration_ms")));
        }
        if limits.max_chars_per_second <= 0.0 {
            return Err(Error::new(code, format!("{field}: max_chars_per_second must be above 0")));
        }
        Ok(limits)
    }
}
