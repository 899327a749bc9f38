//! Plans and runs an ONNX sequence classifier.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use tract_onnx::tract_hir::internal::*;

/// The inputs that a model may take, in the order of the caller's runs of values.
const INPUT_NAMES: [&str; 3] = ["input_ids", "attention_mask", "token_type_ids"];

pub struct Classifier {
    inputs: Vec<Input>,
    plans: Plans,
}

struct Input {
    /// An index into [`INPUT_NAMES`].
    role: usize,
    datum_type: DatumType,
}

enum Plans {
    AnyLength(Arc<TypedSimplePlan>),
    /// For exports, such as RoBERTa's, in which tract cannot follow a symbolic length.
    ByLength(Box<InferenceModel>, BTreeMap<usize, Arc<TypedSimplePlan>>),
}

impl Classifier {
    pub fn new(file: Vec<u8>) -> TractResult<Self> {
        let reader = tract_onnx::onnx().with_ignore_output_shapes(true).with_ignore_value_info(true);
        let model =
            reader.model_for_read(&mut file.as_slice()).context("it is not an ONNX file that tract can read")?;
        drop(file);
        let inputs = read_inputs(&model)?;
        let plans = match plan(&model, &inputs, model.symbols.sym("veracade_tokens").into()) {
            Ok(plan) => Plans::AnyLength(plan),
            Err(_) => Plans::ByLength(Box::new(model), BTreeMap::new()),
        };
        Ok(Self { inputs, plans })
    }

    pub fn plans_by_length(&self) -> bool {
        matches!(self.plans, Plans::ByLength(..))
    }

    /// Runs the model on `values`, which holds a run for each of [`INPUT_NAMES`].
    pub fn logits(&mut self, values: &[i32]) -> TractResult<Vec<f32>> {
        let length = values.len() / INPUT_NAMES.len();
        let plan = match &mut self.plans {
            Plans::AnyLength(plan) => plan,
            Plans::ByLength(model, plans) => match plans.entry(length) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(plan(model, &self.inputs, length.into())?),
            },
        };
        let tensor = |input: &Input| {
            let run = Tensor::from_shape(&[1, length], &values[input.role * length..][..length])?;
            Ok(run.cast_to_dt(input.datum_type)?.into_owned().into_tvalue())
        };
        let outputs = plan.run(self.inputs.iter().map(tensor).collect::<TractResult<_>>()?)?;
        let logits = outputs.first().context("it has no output")?.cast_to::<f32>()?;
        Ok(logits.try_as_plain_ram()?.as_slice()?.to_vec())
    }
}

fn read_inputs(model: &InferenceModel) -> TractResult<Vec<Input>> {
    let read = |outlet: &OutletId| {
        let name = &model.node(outlet.node).name;
        let role = INPUT_NAMES.iter().position(|known| known == name);
        Ok(Input {
            role: role.with_context(|| format!("its input {name:?} is none of {}", INPUT_NAMES.join(", ")))?,
            datum_type: model.outlet_fact(*outlet)?.datum_type.concretize().unwrap_or(DatumType::I64),
        })
    };
    let inputs: Vec<Input> = model.input_outlets()?.iter().map(read).collect::<TractResult<_>>()?;
    ensure!(inputs.iter().any(|input| input.role == 0), "it has no input named {}", INPUT_NAMES[0]);
    Ok(inputs)
}

fn plan(model: &InferenceModel, inputs: &[Input], length: TDim) -> TractResult<Arc<TypedSimplePlan>> {
    let mut model = model.clone();
    for (index, input) in inputs.iter().enumerate() {
        model.set_input_fact(index, InferenceFact::dt_shape(input.datum_type, [1.into(), length.clone()]))?;
    }
    model.into_optimized()?.into_runnable()
}
