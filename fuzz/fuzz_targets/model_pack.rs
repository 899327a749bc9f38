//! A small valid pack with words changed, added and removed, then used as the graph uses it.
#![no_main]

#[path = "../../nli/pack/src/tiny.rs"]
mod tiny;

use veracade_pack::{Pack, Version};

/// A kind of change, the place of a word, and its new value.
type Edit = (u8, u16, u32);

fn edited(mut words: Vec<u32>, edits: &[Edit]) -> Vec<u32> {
    for &(kind, place, value) in edits {
        let place = usize::from(place) % words.len();
        match kind % 4 {
            0 => words[place] = value,
            1 => words[place] ^= 1 << (value % u32::BITS),
            2 => words.insert(place, value),
            _ if words.len() > 1 => drop(words.remove(place)),
            _ => {}
        }
    }
    words
}

libfuzzer_sys::fuzz_target!(|input: (u8, &str, &str, Vec<Edit>)| {
    let (kind, premise, hypothesis, edits) = input;
    let (words, version) = match kind % 4 {
        3 => (tiny::tiny_deberta(), Version::Deberta),
        tokenizer => (tiny::tiny_bert(tokenizer.into()), Version::Bert),
    };
    let words = edited(words, &edits);
    let Ok(pack) = Pack::read(bytemuck::cast_slice(&words), version) else { return };
    assert!(pack.tokenizer.tokens(premise).into_iter().all(|token| premise.get(token.span).is_some()));
    let Ok(encoding) = pack.tokenizer.encode(premise, hypothesis) else { return };
    assert!(encoding.ids.len() <= pack.shape.max_tokens);
    assert!(encoding.ids.iter().all(|&id| (id as usize) < pack.shape.vocabulary));

    let mut hidden = vec![0.0; encoding.ids.len() * pack.shape.width];
    pack.embeddings.look_up(&encoding.ids, encoding.first_length, &mut hidden);
    for (layer, attention) in pack.layers.iter().zip(pack.attentions()) {
        let input = hidden.clone();
        attention.apply(&input, &input, &input, &mut hidden);
        let mut inner = vec![0.0; encoding.ids.len() * pack.shape.inner_width];
        layer.expand.apply(&hidden, &mut inner);
        layer.contract.apply(&inner, &mut hidden);
        layer.output_norm.apply(&mut hidden);
    }
});
