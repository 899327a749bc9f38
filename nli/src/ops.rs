//! The SIMD kernels as tract ops. All but one make a matrix with a row for each row of their first input.

use std::fmt;

use tract_core::internal::*;
use veracade_kernels::{Attention, Linear, Norm, gelu};
use veracade_pack::{Activation, Embeddings};

/// A step of the model, with the weights it borrows from the pack.
pub enum Kernel {
    /// Takes token ids and how many belong to the first text, and gives normalised vectors.
    Embed(&'static Embeddings<'static>),
    Linear(Linear<'static>),
    LinearActivated(Linear<'static>, Activation),
    /// A linear layer on the first input, plus the second input, normalised.
    LinearAddNorm(Linear<'static>, Norm<'static>),
    /// Takes queries, keys and values.
    Attention(Attention<'static>),
    /// Takes the tokens' vectors and how many belong to the first text, and keeps the first token's and the second text's.
    Follow { width: usize, rows: Symbol },
    /// Puts the followed vectors of the second input back among those of the first.
    Rejoin { width: usize },
}

impl Kernel {
    fn name(&self) -> &'static str {
        match self {
            Self::Embed(_) => "Embed",
            Self::Linear(_) => "Linear",
            Self::LinearActivated(..) => "LinearActivated",
            Self::LinearAddNorm(..) => "LinearAddNorm",
            Self::Attention(_) => "Attention",
            Self::Follow { .. } => "Follow",
            Self::Rejoin { .. } => "Rejoin",
        }
    }

    fn output_width(&self) -> usize {
        match self {
            Self::Embed(embeddings) => embeddings.width(),
            Self::Linear(linear) | Self::LinearActivated(linear, _) | Self::LinearAddNorm(linear, _) => {
                linear.outputs()
            }
            Self::Attention(attention) => attention.width(),
            Self::Follow { width, .. } | Self::Rejoin { width } => *width,
        }
    }

    fn output_rows(&self, inputs: &[TValue]) -> TractResult<usize> {
        let rows = inputs[0].shape()[0];
        Ok(match self {
            Self::Follow { .. } => 1 + rows - inputs[1].try_as_plain_ram()?.as_slice::<u32>()?[0] as usize,
            _ => rows,
        })
    }

    fn run(&self, inputs: &[TValue], output: &mut [f32]) -> TractResult<()> {
        let matrix = |index: usize| inputs[index].try_as_plain_ram()?.as_slice::<f32>();
        match self {
            Self::Embed(embeddings) => {
                let numbers = |index: usize| inputs[index].try_as_plain_ram()?.as_slice::<u32>();
                embeddings.look_up(numbers(0)?, numbers(1)?[0] as usize, output);
            }
            Self::Linear(linear) => linear.apply(matrix(0)?, output),
            Self::LinearActivated(linear, activation) => {
                linear.apply(matrix(0)?, output);
                match activation {
                    Activation::Gelu => gelu(output),
                    Activation::Tanh => output.iter_mut().for_each(|value| *value = value.tanh()),
                }
            }
            Self::LinearAddNorm(linear, norm) => {
                linear.apply(matrix(0)?, output);
                norm.apply_to_sum(output, matrix(1)?);
            }
            Self::Attention(attention) => attention.apply(matrix(0)?, matrix(1)?, matrix(2)?, output),
            Self::Follow { width, .. } => {
                let (all, (first, last)) = (matrix(0)?, output.split_at_mut(*width));
                first.copy_from_slice(&all[..*width]);
                last.copy_from_slice(&all[all.len() - last.len()..]);
            }
            Self::Rejoin { width } => {
                let (all, (first, last)) = (matrix(0)?, matrix(1)?.split_at(*width));
                output.copy_from_slice(all);
                output[..*width].copy_from_slice(first);
                output[all.len() - last.len()..].copy_from_slice(last);
            }
        }
        Ok(())
    }
}

/// A [`Kernel`] in a graph. tract clones and compares ops, which must not touch the weights.
#[derive(Clone)]
pub struct KernelOp(Arc<Kernel>);

impl KernelOp {
    pub fn new(kernel: Kernel) -> Self {
        Self(Arc::new(kernel))
    }
}

impl PartialEq for KernelOp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for KernelOp {}

impl fmt::Debug for KernelOp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}

impl Op for KernelOp {
    fn name(&self) -> StaticName {
        self.0.name().into()
    }

    op_as_typed_op!();
}

impl EvalOp for KernelOp {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let mut output = Tensor::zero::<f32>(&[self.0.output_rows(&inputs)?, self.0.output_width()])?;
        self.0.run(&inputs, output.try_as_plain_ram_mut()?.as_slice_mut()?)?;
        Ok(tvec!(output.into_tvalue()))
    }
}

impl TypedOp for KernelOp {
    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        let rows = match &*self.0 {
            Kernel::Follow { rows, .. } => rows.to_dim(),
            _ => inputs[0].shape[0].clone(),
        };
        Ok(tvec!(f32::fact([rows, self.0.output_width().to_dim()])))
    }

    as_op!();
}
