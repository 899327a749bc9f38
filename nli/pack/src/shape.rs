//! The dimensions of a model.

use veracade_kernels::PANEL_WIDTH;

use crate::sections::{Malformed, Sections, require};

/// Bounds every dimension but the vocabulary, so that a product of two fits 32 bits.
const MAX_DIMENSION: usize = 1 << 14;
const MAX_VOCABULARY: usize = 1 << 20;
/// Three markers and a token of each text.
const MIN_TOKENS: usize = 5;

/// The dimensions of a model.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Values in a token's vector.
    pub width: usize,
    /// Values in a token's vector inside a feed-forward block.
    pub inner_width: usize,
    /// Attention heads in a layer.
    pub heads: usize,
    /// Encoder layers.
    pub layers: usize,
    /// Distinct positions, relative or absolute.
    pub positions: usize,
    /// The longest input, markers included.
    pub max_tokens: usize,
    /// Distinct tokens.
    pub vocabulary: usize,
    /// Added to the variance in layer normalisation.
    pub epsilon: f32,
}

impl Shape {
    pub(crate) fn read(sections: &mut Sections) -> Result<Self, Malformed> {
        const NAME: &str = "shape";
        let sizes = sections.exactly::<[u32; 7]>(NAME, 1)?[0].map(|size| size as usize);
        let [dimensions @ .., vocabulary] = sizes;
        require(dimensions.iter().all(|size| (1..=MAX_DIMENSION).contains(size)), NAME)?;
        let [width, inner_width, heads, layers, positions, max_tokens] = dimensions;
        require(width.is_multiple_of(heads * PANEL_WIDTH) && inner_width.is_multiple_of(PANEL_WIDTH), NAME)?;
        require(max_tokens >= MIN_TOKENS && vocabulary <= MAX_VOCABULARY, NAME)?;
        let epsilon = sections.floats(NAME, 1)?[0];
        require(epsilon > 0.0, NAME)?;
        Ok(Self { width, inner_width, heads, layers, positions, max_tokens, vocabulary, epsilon })
    }
}
