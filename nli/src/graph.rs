//! Wires a pack's weights into a tract graph.

use tract_core::internal::*;
use tract_core::ops::array::Slice;
use veracade_kernels::{Attention, Linear};
use veracade_pack::{Activation, Encoding, Head, Layer, Pack};

use crate::ops::{Kernel, KernelOp};

/// Entailment, contradiction and neutral.
const LABELS: usize = 3;

/// A model that is ready to run on any number of tokens.
pub struct Graph(Arc<TypedSimplePlan>);

impl Graph {
    pub fn new(pack: &'static Pack<'static>) -> TractResult<Self> {
        let mut builder = Builder { model: TypedModel::default() };
        let tokens = builder.model.symbols.sym("tokens");
        let ids = builder.model.add_source("ids", u32::fact([tokens]))?;
        let first_length = builder.model.add_source("first_length", u32::fact([1]))?;
        let mut hidden = builder.kernel(Kernel::Embed(&pack.embeddings), &[ids, first_length])?;
        let mut states = Vec::new();
        let (width, mut updated) = (pack.shape.width, hidden);
        for (index, (layer, attention)) in pack.layers.iter().zip(pack.attentions()).enumerate() {
            if index == pack.premise_layers {
                let rows = builder.model.symbols.sym("followed");
                updated = builder.kernel(Kernel::Follow { width, rows }, &[hidden, first_length])?;
            } else if index > pack.premise_layers {
                hidden = builder.kernel(Kernel::Rejoin { width }, &[hidden, updated])?;
            }
            // A classifier reads only the first token, so its last layer need not update the others.
            if index + 1 == pack.layers.len() && matches!(pack.head, Head::Classifier { .. }) {
                updated = builder.first_token(updated)?;
            }
            updated = builder.layer(layer, attention, updated, hidden)?;
            if index < pack.premise_layers {
                hidden = updated;
            }
            states.push(updated);
        }
        let outputs = match pack.head {
            Head::Classifier { pooler, activation, classifier } => {
                let pooled = builder.kernel(Kernel::LinearActivated(pooler, activation), &[updated])?;
                vec![builder.linear(classifier, pooled)?]
            }
            Head::Encoder { token_layer } => vec![states[token_layer - 1], updated],
        };
        builder.model.select_output_outlets(&outputs)?;
        // The ops are fused already, so tract's optimiser has nothing to do.
        Ok(Self(SimplePlan::new(builder.model)?))
    }

    /// Runs a classifier.
    pub fn logits(&self, input: &Encoding) -> TractResult<[f32; LABELS]> {
        Ok(self.run(input)?[0].try_as_plain_ram()?.as_slice()?[..LABELS].try_into()?)
    }

    /// Runs an encoder. Gives a row for each id from its token layer, and from its last.
    pub fn states(&self, input: &Encoding) -> TractResult<[Vec<f32>; 2]> {
        let outputs = self.run(input)?;
        let matrix = |index: usize| TractResult::Ok(outputs[index].try_as_plain_ram()?.as_slice()?.to_vec());
        Ok([matrix(0)?, matrix(1)?])
    }

    fn run(&self, input: &Encoding) -> TractResult<TVec<TValue>> {
        self.0.run(tvec!(tensor1(&input.ids).into_tvalue(), tensor1(&[input.first_length as u32]).into_tvalue()))
    }
}

struct Builder {
    model: TypedModel,
}

impl Builder {
    /// One encoder layer, in which the tokens of `updated` attend to those of `all`.
    fn layer(
        &mut self,
        layer: &Layer<'static>,
        attention: Attention<'static>,
        updated: OutletId,
        all: OutletId,
    ) -> TractResult<OutletId> {
        let queries = self.linear(layer.query, updated)?;
        let keys = self.linear(layer.key, all)?;
        let values = self.linear(layer.value, all)?;
        let heads = self.kernel(Kernel::Attention(attention), &[queries, keys, values])?;
        let attended =
            self.kernel(Kernel::LinearAddNorm(layer.attention_output, layer.attention_norm), &[heads, updated])?;
        let expanded = self.kernel(Kernel::LinearActivated(layer.expand, Activation::Gelu), &[attended])?;
        self.kernel(Kernel::LinearAddNorm(layer.contract, layer.output_norm), &[expanded, attended])
    }

    fn first_token(&mut self, hidden: OutletId) -> TractResult<OutletId> {
        self.wire(Box::new(Slice::new(0, 0, 1)), &[hidden])
    }

    fn linear(&mut self, linear: Linear<'static>, input: OutletId) -> TractResult<OutletId> {
        self.kernel(Kernel::Linear(linear), &[input])
    }

    fn kernel(&mut self, kernel: Kernel, inputs: &[OutletId]) -> TractResult<OutletId> {
        self.wire(Box::new(KernelOp::new(kernel)), inputs)
    }

    fn wire(&mut self, op: Box<dyn TypedOp>, inputs: &[OutletId]) -> TractResult<OutletId> {
        let name = format!("{}.{}", op.name(), self.model.nodes.len());
        Ok(self.model.wire_node(name, op, inputs)?[0])
    }
}
