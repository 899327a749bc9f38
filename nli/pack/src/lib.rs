//! Reads the data of a model pack in place, without copying its weights. docs/models.md describes the format.
//!
//! Every size and index is checked here, so that no pack can make a kernel or the tokenizer panic.

mod embeddings;
mod sections;
mod shape;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tiny;
mod tokenizer;

use veracade_kernels::{Attention, Linear, Norm, PANEL_WIDTH};

pub use embeddings::Embeddings;
pub use sections::Malformed;
use sections::{Sections, require};
pub use shape::Shape;
pub use tokenizer::{Encoding, HypothesisTooLong, Token, Tokenizer};

/// A version of the format, named for the architecture that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Version 1: a DeBERTa-v3 classifier.
    Deberta,
    /// Version 2: BERT, RoBERTa or XLM-R, as a classifier or as an encoder.
    Bert,
    /// Version 3: a DeBERTa-v3 classifier whose upper layers leave the premise's tokens as they are.
    SettlingDeberta,
}

impl Version {
    /// The version that a manifest gives by number.
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::Deberta, Self::Bert, Self::SettlingDeberta].get((number as usize).checked_sub(1)?).copied()
    }
}

/// A model and its tokenizer.
pub struct Pack<'a> {
    /// The model's dimensions.
    pub shape: Shape,
    /// Turns texts into token ids.
    pub tokenizer: Tokenizer<'a>,
    /// The vector of each token.
    pub embeddings: Embeddings<'a>,
    positions: Option<Positions<'a>>,
    /// The encoder, first layer first.
    pub layers: Vec<Layer<'a>>,
    /// What the model gives.
    pub head: Head<'a>,
    /// How many layers update the premise's tokens. The rest only read them.
    pub premise_layers: usize,
}

/// What is made of the layers' vectors.
pub enum Head<'a> {
    /// The logits of a pair.
    Classifier {
        /// Applied to the first token's vector.
        pooler: Linear<'a>,
        /// Follows the pooler.
        activation: Activation,
        /// Its first three outputs are the logits of entailment, contradiction and neutral.
        classifier: Linear<'a>,
    },
    /// A vector for each token of a text, and the mean of the last layer's for the whole.
    Encoder {
        /// The tokens' vectors are those after this many layers.
        token_layer: usize,
    },
}

/// A function of each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// The Gaussian error linear unit.
    Gelu,
    /// The hyperbolic tangent.
    Tanh,
}

/// The normalised embeddings of relative positions.
struct Positions<'a> {
    /// The row for each distance from `1 − max_tokens` to `max_tokens − 1`.
    by_distance: &'a [u16],
    values: &'a [i16],
    scale: f32,
}

/// The weights of one encoder layer.
pub struct Layer<'a> {
    /// Projects tokens and any relative positions to queries.
    pub query: Linear<'a>,
    /// Projects tokens and any relative positions to keys.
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
    pub fn read(data: &'a [u8], version: Version) -> Result<Self, Malformed> {
        let sections = &mut Sections::new(data);
        let shape = Shape::read(sections)?;
        let pack = Self {
            shape,
            tokenizer: Tokenizer::read(sections, &shape, version)?,
            embeddings: Embeddings::read(sections, &shape, version)?,
            positions: (version != Version::Bert).then(|| Positions::read(sections, &shape)).transpose()?,
            layers: (0..shape.layers).map(|_| Layer::read(sections, &shape)).collect::<Result<_, _>>()?,
            head: Head::read(sections, &shape, version)?,
            premise_layers: match version {
                Version::SettlingDeberta => sections.exactly::<u32>("premise layers", 1)?[0] as usize,
                Version::Deberta | Version::Bert => shape.layers,
            },
        };
        require(pack.premise_layers <= shape.layers, "premise layers")?;
        require(sections.is_finished(), "end")?;
        Ok(pack)
    }

    /// The attention of each layer.
    pub fn attentions(&self) -> Vec<Attention<'a>> {
        let Shape { heads, width, .. } = self.shape;
        let relative = self.positions.as_ref().map(|positions| (positions.decode(), positions.by_distance));
        let attention = |layer: &Layer| match &relative {
            Some((rows, by_distance)) => Attention::new(heads, layer.query, layer.key, rows, by_distance),
            None => Attention::plain(heads, width),
        };
        self.layers.iter().map(attention).collect()
    }
}

impl<'a> Head<'a> {
    fn read(sections: &mut Sections<'a>, shape: &Shape, version: Version) -> Result<Self, Malformed> {
        let (token_layer, activation) = match version {
            Version::Deberta | Version::SettlingDeberta => (0, Activation::Gelu),
            Version::Bert => (sections.exactly::<u32>("head", 1)?[0] as usize, Activation::Tanh),
        };
        require(token_layer <= shape.layers, "head")?;
        if token_layer > 0 {
            return Ok(Self::Encoder { token_layer });
        }
        let pooler = sections.linear("pooler", shape.width, shape.width)?;
        Ok(Self::Classifier {
            pooler,
            activation,
            classifier: sections.linear("classifier", shape.width, PANEL_WIDTH)?,
        })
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
    fn decode(&self) -> Vec<f32> {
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
