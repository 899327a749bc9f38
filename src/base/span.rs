//! Positions in a text, and their conversion to the UTF-16 offsets that JavaScript counts in.

/// A byte range of the original text, on character boundaries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Where `part`, which must be a slice of `text`, stands in it.
    pub fn within(text: &str, part: &str) -> Self {
        Self::new(0, part.len()).shift(part.as_ptr().addr() - text.as_ptr().addr())
    }

    /// The words that the span covers in `text`.
    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// Its length in bytes.
    pub const fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether it covers nothing.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether `other` lies wholly inside it.
    pub const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether it lies inside one of the ordered `spans`.
    pub fn is_in_any(self, spans: &[Self]) -> bool {
        spans[..spans.partition_point(|span| span.start <= self.start)].last().is_some_and(|span| span.contains(self))
    }

    /// Whether the two share a byte.
    pub const fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that covers both.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// A span counted within a slice, as counted in the text where that slice starts at `offset`.
    #[must_use]
    pub const fn shift(self, offset: usize) -> Self {
        Self::new(self.start + offset, self.end + offset)
    }

    /// The span with about `reach` more bytes of `text` on each side.
    #[must_use]
    pub fn widen(self, text: &str, reach: usize) -> Self {
        Self::new(
            text.floor_char_boundary(self.start.saturating_sub(reach)),
            text.floor_char_boundary(self.end + reach),
        )
    }

    /// Sorts spans, and joins those that touch or overlap.
    pub fn merge(spans: &mut Vec<Self>) {
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                *kept = kept.join(*next);
            }
            touches
        });
    }

    /// The span without the white space at its ends.
    #[must_use]
    pub fn trim(self, text: &str) -> Self {
        let inner = self.of(text).trim_start();
        let start = self.end - inner.len();
        Self::new(start, start + inner.trim_end().len())
    }
}

/// Bytes between checkpoints: the most that one conversion has to count.
const STRIDE: usize = 256;

/// Converts byte offsets of one text to UTF-16 offsets, in constant time each.
pub struct Utf16Map<'a> {
    bytes: &'a [u8],
    checkpoints: Vec<usize>,
}

impl<'a> Utf16Map<'a> {
    /// Indexes `text`.
    pub fn new(text: &'a str) -> Self {
        let mut checkpoints = vec![0];
        let mut units = 0;
        for chunk in text.as_bytes().chunks_exact(STRIDE) {
            units += utf16_units(chunk);
            checkpoints.push(units);
        }
        Self { bytes: text.as_bytes(), checkpoints }
    }

    /// The UTF-16 offset of a byte offset.
    pub fn offset(&self, byte: usize) -> usize {
        let checkpoint = byte / STRIDE;
        self.checkpoints[checkpoint] + utf16_units(&self.bytes[checkpoint * STRIDE..byte])
    }
}

/// Counts by lead byte, so a chunk may start or end inside a character.
fn utf16_units(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_agree_with_utf16_encoding_across_checkpoints() {
        let text = "a🙂é東".repeat(200);
        let map = Utf16Map::new(&text);
        for byte in text.char_indices().map(|(byte, _)| byte).chain([text.len()]) {
            assert_eq!(map.offset(byte), text[..byte].encode_utf16().count());
        }
    }

    #[test]
    fn widening_stops_at_the_ends_and_splits_no_character() {
        let (text, middle) = ("éé-éé", Span::new(4, 5));
        assert_eq!(middle.widen(text, 3).of(text), "éé-é");
        assert_eq!(middle.widen(text, 80).of(text), text);
    }

    #[test]
    fn trimming_white_space_alone_leaves_an_empty_span() {
        assert_eq!(Span::new(0, 5).trim(" ab  ").of(" ab  "), "ab");
        assert!(Span::new(0, 3).trim("   ").is_empty());
    }
}
