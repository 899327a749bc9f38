//! The NLI module: a packed classifier or encoder, run as a tract graph. One instance holds one model.
//!
//! The exported functions follow the convention of [`veracade_abi`].

mod graph;
mod ops;
mod vectors;

use std::cell::{OnceCell, RefCell};

use veracade_abi::{Failure, answer, probabilities};
use veracade_pack::{Encoding, Head, Pack, Version};

use graph::Graph;

struct Model {
    pack: &'static Pack<'static>,
    graph: Graph,
}

thread_local! {
    static MODEL: OnceCell<Model> = const { OnceCell::new() };
    static VECTORS: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

/// Takes the input as the data of a pack of this `version`. Replies `{max_tokens}`.
#[unsafe(no_mangle)]
pub extern "C" fn open(version: u32) -> u32 {
    answer(|data| {
        let version = Version::numbered(version).ok_or_else(|| Failure::model("its version is not known"))?;
        // The weights stay where they were streamed to, until the whole instance is dropped.
        let pack = &*Box::leak(Box::new(Pack::read(data.leak(), version).map_err(Failure::model)?));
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
    answer_pair(premise_length, |model, encoding| {
        let probabilities = probabilities(&model.graph.logits(&encoding).map_err(Failure::model)?)?;
        let Encoding { ids, truncated, .. } = encoding;
        Ok(format!(r#"{{"probabilities":{probabilities},"tokens":{},"truncated":{truncated}}}"#, ids.len()))
    })
}

/// Takes the input as one text. Replies `{ids, spans, width, address}`: each token's id and its range of bytes,
/// and where the text's [vectors](vectors::of) are until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn encode() -> u32 {
    answer_text(|Model { pack, graph }, text| {
        if !matches!(pack.head, Head::Encoder { .. }) {
            return Err(Failure::model("it is a classifier, not an encoder"));
        }
        let tokens = pack.tokenizer.tokens(text);
        let vectors = vectors::of(&tokens, pack, graph).map_err(Failure::model)?;
        if !vectors.iter().all(|value| value.is_finite()) {
            return Err(Failure::model("it gave a value that is not a number"));
        }
        let (width, address) = (pack.shape.width, vectors.as_ptr() as usize);
        VECTORS.set(vectors);
        let (ids, spans): (Vec<_>, Vec<_>) =
            tokens.iter().map(|token| (token.id, [token.span.start, token.span.end])).unzip();
        Ok(format!(r#"{{"ids":{ids:?},"spans":{spans:?},"width":{width},"address":{address}}}"#))
    })
}

fn answer_pair(premise_length: usize, call: impl FnOnce(&Model, Encoding) -> Result<String, Failure>) -> u32 {
    answer_text(|model, text| {
        if !matches!(model.pack.head, Head::Classifier { .. }) {
            return Err(Failure::model("it is an encoder, not a classifier"));
        }
        let (premise, hypothesis) = text.split_at_checked(premise_length).ok_or_else(not_text)?;
        let encoding = model.pack.tokenizer.encode(premise, hypothesis);
        call(model, encoding.map_err(|error| Failure::Input(error.to_string()))?)
    })
}

fn answer_text(call: impl FnOnce(&Model, &str) -> Result<String, Failure>) -> u32 {
    answer(|input| {
        let text = str::from_utf8(&input).map_err(|_| not_text())?;
        MODEL.with(|model| call(model.get().ok_or_else(|| Failure::model("no model is open"))?, text))
    })
}

fn not_text() -> Failure {
    Failure::Input("the text must be UTF-8".into())
}
