//! Wires a pack's weights into a tract graph.

use tract_core::internal::*;
use tract_core::ops::array::Slice;
use veracade_kernels::{Attention, Linear};
use veracade_pack::{Layer, Pack};

use crate::ops::{Kernel, KernelOp};

/// Entailment, contradiction and neutral.
const LABELS: usize = 3;

/// A model that is ready to run on any number of tokens.
pub struct Graph(Arc<TypedSimplePlan>);

impl Graph {
    pub fn new(pack: &'static Pack<'static>) -> TractResult<Self> {
        let mut builder = Builder { model: TypedModel::default(), pack, positions: pack.positions.decode() };
        let tokens = builder.model.symbols.sym("tokens");
        let ids = builder.model.add_source("ids", u32::fact([tokens]))?;
        let mut hidden = builder.kernel(Kernel::Embed(&pack.embeddings), &[ids])?;
        for (index, layer) in pack.layers.iter().enumerate() {
            // The classifier reads only the first token, so the last layer need not update the others.
            let updated = if index + 1 == pack.layers.len() { builder.first_token(hidden)? } else { hidden };
            hidden = builder.layer(layer, updated, hidden)?;
        }
        let pooled = builder.kernel(Kernel::LinearGelu(pack.pooler), &[hidden])?;
        let logits = builder.linear(pack.classifier, pooled)?;
        builder.model.select_output_outlets(&[logits])?;
        // The ops are fused already, so tract's optimiser has nothing to do.
        Ok(Self(SimplePlan::new(builder.model)?))
    }

    pub fn logits(&self, ids: &[u32]) -> TractResult<[f32; LABELS]> {
        let outputs = self.0.run(tvec!(tensor1(ids).into_tvalue()))?;
        Ok(outputs[0].try_as_plain_ram()?.as_slice()?[..LABELS].try_into()?)
    }
}

struct Builder {
    model: TypedModel,
    pack: &'static Pack<'static>,
    positions: Vec<f32>,
}

impl Builder {
    /// One encoder layer, in which the tokens of `updated` attend to those of `all`.
    fn layer(&mut self, layer: &Layer<'static>, updated: OutletId, all: OutletId) -> TractResult<OutletId> {
        let Pack { shape, positions, .. } = self.pack;
        let attention = Attention::new(shape.heads, layer.query, layer.key, &self.positions, positions.by_distance);
        let queries = self.linear(layer.query, updated)?;
        let keys = self.linear(layer.key, all)?;
        let values = self.linear(layer.value, all)?;
        let heads = self.kernel(Kernel::Attention(attention), &[queries, keys, values])?;
        let attended =
            self.kernel(Kernel::LinearAddNorm(layer.attention_output, layer.attention_norm), &[heads, updated])?;
        let expanded = self.kernel(Kernel::LinearGelu(layer.expand), &[attended])?;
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
