//! Reads the data of a model pack in place, without copying its weights. docs/models.md describes the format.
//!
//! Every size and index is checked here, so that no pack can make a kernel or the tokenizer panic.

mod embeddings;
mod normaliser;
mod sections;
mod shape;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tiny;
mod tokenizer;
mod vocabulary;

use veracade_kernels::{Linear, Norm, PANEL_WIDTH};

pub use embeddings::Embeddings;
pub use sections::Malformed;
use sections::{Sections, require};
pub use shape::Shape;
pub use tokenizer::{Encoding, HypothesisTooLong, Tokenizer};

/// A DeBERTa-v3 classifier and its tokenizer.
pub struct Pack<'a> {
    /// The model's dimensions.
    pub shape: Shape,
    /// Turns a pair of texts into token ids.
    pub tokenizer: Tokenizer<'a>,
    /// The vector of each token.
    pub embeddings: Embeddings<'a>,
    /// The embeddings of relative positions.
    pub positions: Positions<'a>,
    /// The encoder, first layer first.
    pub layers: Vec<Layer<'a>>,
    /// Applied, with GELU, to the first token's vector.
    pub pooler: Linear<'a>,
    /// Its first three outputs are the logits of entailment, contradiction and neutral.
    pub classifier: Linear<'a>,
}

/// The normalised embeddings of relative positions.
pub struct Positions<'a> {
    /// The row for each distance from `1 − max_tokens` to `max_tokens − 1`.
    pub by_distance: &'a [u16],
    values: &'a [i16],
    scale: f32,
}

/// The weights of one encoder layer.
pub struct Layer<'a> {
    /// Projects tokens and positions to queries.
    pub query: Linear<'a>,
    /// Projects tokens and positions to keys.
    pub key: Linear<'a>,
    /// Projects tokens to values.
    pub value: Linear<'a>,
    /// Mixes the heads' results.
    pub attention_output: Linear<'a>,
    /// Follows attention.
    pub attention_norm: Norm<'a>,
    /// The widening half of the feed-forward block.
    pub expand: Linear<'a>,
    /// The narrowing half of the feed-forward block.
    pub contract: Linear<'a>,
    /// Follows the feed-forward block.
    pub output_norm: Norm<'a>,
}

impl<'a> Pack<'a> {
    /// Reads a pack's parts, joined, from a buffer aligned to four bytes.
    pub fn read(data: &'a [u8]) -> Result<Self, Malformed> {
        let sections = &mut Sections::new(data);
        let shape = Shape::read(sections)?;
        let tokenizer = Tokenizer::read(sections, &shape)?;
        let pack = Self {
            shape,
            tokenizer,
            embeddings: Embeddings::read(sections, &shape)?,
            positions: Positions::read(sections, &shape)?,
            layers: (0..shape.layers).map(|_| Layer::read(sections, &shape)).collect::<Result<_, _>>()?,
            pooler: sections.linear("pooler", shape.width, shape.width)?,
            classifier: sections.linear("classifier", shape.width, PANEL_WIDTH)?,
        };
        require(sections.is_finished(), "end")?;
        Ok(pack)
    }
}

impl<'a> Positions<'a> {
    fn read(sections: &mut Sections<'a>, shape: &Shape) -> Result<Self, Malformed> {
        const NAME: &str = "positions";
        let by_distance: &[u16] = sections.exactly(NAME, 2 * shape.max_tokens - 1)?;
        require(by_distance.is_sorted() && by_distance.iter().all(|&row| usize::from(row) < shape.positions), NAME)?;
        let values = sections.exactly(NAME, shape.positions * shape.width)?;
        Ok(Self { by_distance, values, scale: sections.floats(NAME, 1)?[0] })
    }

    /// The embeddings, a row for each position.
    pub fn decode(&self) -> Vec<f32> {
        self.values.iter().map(|&value| f32::from(value) * self.scale).collect()
    }
}

impl<'a> Layer<'a> {
    fn read(sections: &mut Sections<'a>, shape: &Shape) -> Result<Self, Malformed> {
        let Shape { width, inner_width, .. } = *shape;
        Ok(Self {
            query: sections.linear("query", width, width)?,
            key: sections.linear("key", width, width)?,
            value: sections.linear("value", width, width)?,
            attention_output: sections.linear("attention output", width, width)?,
            attention_norm: sections.norm("attention norm", shape)?,
            expand: sections.linear("feed-forward", width, inner_width)?,
            contract: sections.linear("feed-forward", inner_width, width)?,
            output_norm: sections.norm("output norm", shape)?,
        })
    }
}
