//! The module behind `veracade/onnx`: a user's own ONNX classifier on tract. One instance holds one model.
//!
//! The exported functions follow the convention of [`veracade_abi`].

mod classifier;

use std::cell::RefCell;

use veracade_abi::{Failure, answer, probabilities};

use classifier::Classifier;

thread_local! {
    static CLASSIFIER: RefCell<Option<Classifier>> = const { RefCell::new(None) };
}

/// Takes the input as an ONNX file. Replies `{padded}`: whether every new length of input costs a new plan.
#[unsafe(no_mangle)]
pub extern "C" fn open() -> u32 {
    answer(|file| {
        let classifier = Classifier::new(file).map_err(Failure::model)?;
        let reply = format!(r#"{{"padded":{}}}"#, classifier.plans_by_length());
        CLASSIFIER.set(Some(classifier));
        Ok(reply)
    })
}

/// Takes the input as three equal runs of 32-bit integers: token ids, attention mask and token types. Replies with the
/// probability of each label.
#[unsafe(no_mangle)]
pub extern "C" fn classify() -> u32 {
    answer(|input| {
        let values: Vec<i32> = input.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
        CLASSIFIER.with_borrow_mut(|classifier| {
            let classifier = classifier.as_mut().ok_or_else(|| Failure::model("no model is open"))?;
            probabilities(&classifier.logits(&values).map_err(Failure::model)?)
        })
    })
}
