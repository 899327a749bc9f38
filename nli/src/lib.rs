//! The NLI module: a packed DeBERTa-v3 model, run as a tract graph. One instance holds one model.
//!
//! The exported functions follow the convention of [`veracade_abi`].

mod graph;
mod ops;

use std::cell::OnceCell;

use veracade_abi::{Failure, answer, probabilities};
use veracade_pack::{Encoding, Pack};

use graph::Graph;

struct Model {
    pack: &'static Pack<'static>,
    graph: Graph,
}

thread_local! {
    static MODEL: OnceCell<Model> = const { OnceCell::new() };
}

/// Takes the input as a pack's data. Replies `{max_tokens}`.
#[unsafe(no_mangle)]
pub extern "C" fn open() -> u32 {
    answer(|data| {
        // The weights stay where they were streamed to, until the whole instance is dropped.
        let pack = &*Box::leak(Box::new(Pack::read(data.leak()).map_err(Failure::model)?));
        let graph = Graph::new(pack).map_err(Failure::model)?;
        MODEL.with(|model| model.set(Model { pack, graph })).map_err(|_| Failure::model("a model is already open"))?;
        Ok(format!(r#"{{"max_tokens":{}}}"#, pack.shape.max_tokens))
    })
}

/// Takes the input as a premise of `premise_length` bytes and a hypothesis. Replies with their token ids.
#[unsafe(no_mangle)]
pub extern "C" fn tokenize(premise_length: usize) -> u32 {
    answer_pair(premise_length, |_, encoding| Ok(format!("{:?}", encoding.ids)))
}

/// Takes the input as [`tokenize`] does. Replies `{probabilities, tokens, truncated}`.
#[unsafe(no_mangle)]
pub extern "C" fn predict(premise_length: usize) -> u32 {
    answer_pair(premise_length, |model, Encoding { ids, truncated }| {
        let probabilities = probabilities(&model.graph.logits(&ids).map_err(Failure::model)?)?;
        Ok(format!(r#"{{"probabilities":{probabilities},"tokens":{},"truncated":{truncated}}}"#, ids.len()))
    })
}

fn answer_pair(premise_length: usize, call: impl FnOnce(&Model, Encoding) -> Result<String, Failure>) -> u32 {
    answer(|input| {
        let (premise, hypothesis) = str::from_utf8(&input)
            .ok()
            .and_then(|text| text.split_at_checked(premise_length))
            .ok_or_else(|| Failure::Input("premise and hypothesis must be UTF-8".into()))?;
        MODEL.with(|model| {
            let model = model.get().ok_or_else(|| Failure::model("no model is open"))?;
            let encoding = model.pack.tokenizer.encode(premise, hypothesis);
            call(model, encoding.map_err(|error| Failure::Input(error.to_string()))?)
        })
    })
}
