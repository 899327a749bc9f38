use bytemuck::{Pod, cast_slice};
use veracade_kernels::Attention;

use super::*;

const WIDTH: usize = 8;
const MAX_TOKENS: usize = 12;
const POSITIONS: usize = 4;
const UNKNOWN: &str = "?";
/// The first three are the start marker, the separator and the unknown token.
const PIECES: [(&str, f32); 10] = [
    ("", 0.0),
    ("", 0.0),
    ("", 0.0),
    ("▁", -2.0),
    ("▁a", -3.0),
    ("▁ab", -4.0),
    ("a", -5.0),
    ("b", -5.0),
    ("bc", -2.0),
    ("c", -5.0),
];

/// A pack's data, as words so that it is aligned.
#[derive(Default)]
struct Writer(Vec<u32>);

impl Writer {
    fn section<T: Pod>(&mut self, values: &[T]) -> &mut Self {
        let bytes: &[u8] = cast_slice(values);
        self.0.push(bytes.len() as u32);
        self.0.extend(bytes.chunks(4).map(|word| word.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))));
        self
    }

    fn linear(&mut self) -> &mut Self {
        self.section(&[3_i8; WIDTH * WIDTH]).section(&[0.01_f32; WIDTH]).section(&[0.0_f32; WIDTH])
    }

    fn norm(&mut self) -> &mut Self {
        self.section(&[1.0_f32; WIDTH]).section(&[0.0_f32; WIDTH])
    }
}

/// A character map with the one entry `X` → `a b`.
fn trie() -> Vec<u32> {
    const HAS_VALUE: u32 = 1 << 8;
    const IS_VALUE: u32 = 1 << 31;
    const OFFSET_ONE: u32 = 1 << 10;
    let mut trie = vec![0; 128];
    trie[usize::from(b'X')] = u32::from(b'X') | HAS_VALUE | OFFSET_ONE;
    trie[usize::from(b'X') ^ 1] = IS_VALUE;
    trie
}

fn tiny_pack() -> Vec<u32> {
    let mut pack = Writer::default();
    pack.section(&[WIDTH, WIDTH, 1, 1, POSITIONS, MAX_TOKENS, PIECES.len()].map(|size| size as u32));
    pack.section(&[1e-7_f32]).section(&[0_u32, 1, 2]).section(&trie()).section(b"a b\0");
    pack.section(&PIECES.map(|(piece, _)| piece.len() as u8));
    pack.section(PIECES.map(|(piece, _)| piece).concat().as_bytes()).section(&PIECES.map(|(_, score)| score));
    pack.section(&[0.0_f32; WIDTH]).section(&[[9_u32, 1], [1, 2]]);
    pack.section(&[-3.0_f32, -1.0, 1.0, 3.0]).section(&[0b0000_1101_u8; 9]);
    pack.section(&[0.0_f32, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]).section(&[0b10_01_11_00_u8, 0b00_00_10_11]).norm();
    pack.section(&std::array::from_fn::<u16, { 2 * MAX_TOKENS - 1 }, _>(|distance| distance as u16 / 6));
    pack.section(&[7_i16; POSITIONS * WIDTH]).section(&[0.1_f32]);
    pack.linear().linear().linear().linear().norm().linear().linear().norm();
    pack.linear().linear();
    pack.0
}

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
