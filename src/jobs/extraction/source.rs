//! A source that comes as pages or as OCR lines: one text to check against, and the way back from it.

use std::borrow::Cow;
use std::iter::{once, repeat};

use serde::Deserialize;
use serde_json::Value;

use crate::base::Evidence;

/// The document: plain text, Markdown, CSV, HTML or JSON text; a list of pages; or a list of OCR lines.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ExtractionSource"))]
#[serde(untagged, expecting = "expected a string, a list of pages as strings, or a list of lines as {text, page, box}")]
pub enum Source {
    /// One text.
    Text(String),
    /// The text of each page.
    Pages(Vec<String>),
    /// Lines, in any order if they have boxes.
    Lines(Vec<OcrLine>),
}

/// One line or box of text that OCR found.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OcrLine {
    /// Its words.
    pub text: String,
    /// Its page, from 1.
    #[serde(default)]
    pub page: Option<usize>,
    /// Where it is, with y running down: `[left, top, right, bottom]`, a list of corners, or `{x, y, width, height}`.
    #[serde(default, rename = "box")]
    pub bounds: Option<Value>,
}

/// A source as one text.
pub(super) struct Joined<'a> {
    pub text: Cow<'a, str>,
    source: &'a Source,
    /// For each page or line in the text: its UTF-16 start and end there, and its index in the source.
    pieces: Vec<(usize, usize, usize)>,
}

struct Edges {
    left: f64,
    top: f64,
    bottom: f64,
}

impl OcrLine {
    fn edges(&self) -> Option<Edges> {
        let bounds = self.bounds.as_ref()?;
        if let [Some(left), Some(top), Some(height)] = ["x", "y", "height"].map(|key| bounds[key].as_f64()) {
            return Some(Edges { left, top, bottom: top + height });
        }
        let corner = |corner: &Value| match corner {
            Value::Number(number) => vec![number.as_f64()],
            Value::Object(_) => vec![corner["x"].as_f64(), corner["y"].as_f64()],
            _ => vec![corner[0].as_f64(), corner[1].as_f64()],
        };
        let numbers: Vec<f64> = bounds.as_array()?.iter().flat_map(corner).collect::<Option<_>>()?;
        let (xs, ys) = (numbers.iter().step_by(2).copied(), numbers.iter().skip(1).step_by(2).copied());
        Some(Edges { left: xs.reduce(f64::min)?, top: ys.clone().reduce(f64::min)?, bottom: ys.reduce(f64::max)? })
    }
}

/// The index of each line in reading order, and what parts it from the one before. Boxes that are abreast make a row.
fn reading_order(lines: &[OcrLine]) -> Vec<(usize, &'static str)> {
    let edges: Option<Vec<Edges>> = lines.iter().map(OcrLine::edges).collect();
    let Some(edges) = edges else { return (0..lines.len()).map(|index| (index, "\n")).collect() };
    let middle = |index: usize| (edges[index].top + edges[index].bottom) / 2.0;
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| lines[a].page.cmp(&lines[b].page).then(middle(a).total_cmp(&middle(b))));
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for index in order {
        let is_abreast = |first: usize| lines[first].page == lines[index].page && middle(index) < edges[first].bottom;
        match rows.last_mut() {
            Some(row) if is_abreast(row[0]) => row.push(index),
            _ => rows.push(vec![index]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|&a, &b| edges[a].left.total_cmp(&edges[b].left)));
    rows.into_iter().flat_map(|row| row.into_iter().zip(once("\n").chain(repeat("   ")))).collect()
}

impl<'a> Joined<'a> {
    pub fn new(source: &'a Source) -> Self {
        let parts: Vec<(usize, &str, &str)> = match source {
            Source::Text(text) => return Self { text: Cow::Borrowed(text), source, pieces: Vec::new() },
            Source::Pages(pages) => {
                pages.iter().enumerate().map(|(index, page)| (index, "\n", page.as_str())).collect()
            }
            Source::Lines(lines) => {
                reading_order(lines).into_iter().map(|(index, gap)| (index, gap, lines[index].text.as_str())).collect()
            }
        };
        let (mut text, mut pieces, mut end) = (String::new(), Vec::new(), 0);
        for (index, gap, part) in parts {
            let gap = if pieces.is_empty() { "" } else { gap };
            text.extend([gap, part]);
            let start = end + gap.len();
            end = start + part.encode_utf16().count();
            pieces.push((start, end, index));
        }
        Self { text: Cow::Owned(text), source, pieces }
    }

    /// Moves evidence to the pages or lines that the caller gave, with a part for each that it touches.
    pub fn restore(&self, evidence: &mut Vec<Evidence>) {
        if !self.pieces.is_empty() {
            *evidence = evidence.iter().flat_map(|found| self.parts_of(found)).collect();
        }
    }

    fn parts_of(&self, found: &Evidence) -> Vec<Evidence> {
        let units: Vec<u16> = found.text.encode_utf16().collect();
        let touched = self.pieces[self.pieces.partition_point(|&(_, end, _)| end <= found.start)..].iter();
        let part = |&(start, end, index): &(usize, usize, usize)| {
            let (from, to) = (found.start.max(start), found.end.min(end));
            let text = String::from_utf16_lossy(&units[from - found.start..to - found.start]);
            let part =
                Evidence { start: from - start, end: to - start, text, page: Some(index + 1), ..Evidence::default() };
            let Source::Lines(lines) = self.source else { return part };
            Evidence { page: lines[index].page, line: Some(index), bounds: lines[index].bounds.clone(), ..part }
        };
        touched.take_while(|(start, ..)| *start < found.end).map(part).collect()
    }
}
