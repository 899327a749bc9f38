use bytemuck::cast_slice;
use veracade_kernels::Attention;

use super::tiny::{PIECES, WIDTH, tiny_pack};
use super::*;

const UNKNOWN: &str = "?";

fn encode(premise: &str, hypothesis: &str) -> Result<Encoding, HypothesisTooLong> {
    Pack::read(cast_slice(&tiny_pack())).unwrap().tokenizer.encode(premise, hypothesis)
}

fn pieces_of(text: &str) -> Vec<&'static str> {
    let ids = encode(text, "").unwrap().ids;
    ids[1..ids.len() - 2].iter().map(|&id| if id == 2 { UNKNOWN } else { PIECES[id as usize].0 }).collect()
}

#[test]
fn the_likeliest_split_wins_over_the_longest_piece() {
    assert_eq!(pieces_of("ab"), ["▁ab"]);
    assert_eq!(pieces_of("abc"), ["▁a", "bc"]);
}

#[test]
fn a_run_of_unknown_characters_is_one_token() {
    assert_eq!(pieces_of("aé😀z b z"), ["▁a", UNKNOWN, "▁", "b", "▁", UNKNOWN]);
}

#[test]
fn spaces_are_trimmed_and_merged() {
    assert_eq!(pieces_of("  a    a \n"), ["▁a", "▁a"]);
    assert!(pieces_of(" \t").is_empty());
}

#[test]
fn the_character_map_applies_before_words_are_split() {
    assert_eq!(pieces_of("Xc"), ["▁a", "▁", "bc"]);
}

#[test]
fn only_the_premise_is_shortened() {
    let fitting = encode(&"a ".repeat(7), "ab ab").unwrap();
    assert_eq!(fitting, Encoding { ids: vec![0, 4, 4, 4, 4, 4, 4, 4, 1, 5, 5, 1], truncated: false });
    assert_eq!(encode(&"a ".repeat(8), "ab ab"), Ok(Encoding { truncated: true, ..fitting }));
    assert!(encode("a", &"ab ".repeat(8)).is_ok());
    assert_eq!(encode("a", &"ab ".repeat(9)), Err(HypothesisTooLong { limit: 8 }));
}

#[test]
fn embeddings_follow_the_trellis_in_each_band() {
    let data = tiny_pack();
    let pack = Pack::read(cast_slice(&data)).unwrap();
    let mut rows = [0.0; 2 * WIDTH];
    pack.embeddings.look_up(&[8, 9], &mut rows);
    let mut expected = [1.0, -1.0, -3.0, 3.0, 3.0, 1.0, -3.0, -3.0, 0.0, 6.0, 3.0, 7.0, 4.0, 5.0, 2.0, 0.0];
    Norm { gain: &[1.0; WIDTH], bias: &[0.0; WIDTH], epsilon: 1e-7 }.apply(&mut expected);
    assert_eq!(rows, expected);
}

#[test]
fn data_of_any_other_length_is_refused() {
    let mut data = tiny_pack();
    data.push(0);
    let bytes: &[u8] = cast_slice(&data);
    assert_eq!(Pack::read(bytes).err(), Some(Malformed("end")));
    for length in 0..bytes.len() - 4 {
        assert!(Pack::read(&bytes[..length]).is_err(), "{length} bytes");
    }
}

/// Uses every part of a pack as the graph does.
fn exercise(pack: &Pack) {
    let Ok(Encoding { ids, .. }) = pack.tokenizer.encode("Xc abc é a a a a a a a a a", "b") else { return };
    let mut hidden = vec![0.0; ids.len() * pack.shape.width];
    pack.embeddings.look_up(&ids, &mut hidden);
    let (layer, positions) = (&pack.layers[0], &pack.positions);
    let attention =
        Attention::new(pack.shape.heads, layer.query, layer.key, &positions.decode(), positions.by_distance);
    let mut output = hidden.clone();
    attention.apply(&hidden, &hidden, &hidden, &mut output);
    pack.classifier.apply(&output, &mut hidden);
}

#[test]
fn no_changed_word_causes_a_panic() {
    let original = tiny_pack();
    let (mut refused, mut accepted) = (0, 0);
    for (index, &word) in original.iter().enumerate() {
        let flips = (0..u32::BITS).map(|bit| word ^ 1 << bit);
        for changed in flips.chain([0, u32::MAX, f32::MAX.to_bits(), word.wrapping_add(1), word.wrapping_sub(1)]) {
            let mut data = original.clone();
            data[index] = changed;
            match Pack::read(cast_slice(&data)) {
                Ok(pack) => {
                    exercise(&pack);
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 0 && accepted > 0);
}
