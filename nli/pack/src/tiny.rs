//! The smallest useful packs, for the unit tests and the fuzz target.

use bytemuck::{Pod, cast_slice};

/// Values in a token's vector.
pub const WIDTH: usize = 8;
const MAX_TOKENS: usize = 12;
const POSITIONS: usize = 4;
/// The first three are the start marker, the separator and the unknown token.
pub const PIECES: [(&str, f32); 10] = [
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

/// The pieces of the WordPiece model. The first three are as in [`PIECES`].
pub const WORD_PIECES: [&str; 10] = ["", "", "", "a", "ab", "##b", "##c", ",", "e", "中"];
/// The tokens of the byte-pair model. Every other byte is the third.
pub const BYTE_PIECES: [&str; 10] = ["", "", "", " ", "a", "b", "ab", " a", "aa", " ab"];

impl Writer {
    fn shape(&mut self) -> &mut Self {
        self.section(&[WIDTH, WIDTH, 1, 1, POSITIONS, MAX_TOKENS, PIECES.len()].map(|size| size as u32));
        self.section(&[1e-7_f32]).section(&[0_u32, 1, 2])
    }

    fn vocabulary(&mut self, pieces: [&str; 10]) -> &mut Self {
        self.section(&pieces.map(|piece| piece.len() as u8)).section(pieces.concat().as_bytes())
    }

    fn unigram(&mut self) -> &mut Self {
        self.section(&trie()).section(b"a b\0");
        self.vocabulary(PIECES.map(|(piece, _)| piece)).section(&PIECES.map(|(_, score)| score))
    }

    fn byte_pairs(&mut self) -> &mut Self {
        let id_of = |byte: usize| BYTE_PIECES.iter().position(|piece| piece.as_bytes() == [byte as u8]).unwrap_or(2);
        self.section(&std::array::from_fn::<u32, 256, _>(|byte| id_of(byte) as u32));
        self.section(&[[3_u32, 4, 1, 7], [3, 6, 3, 9], [4, 4, 2, 8], [4, 5, 0, 6]])
    }

    fn bands(&mut self) -> &mut Self {
        self.section(&[0.0_f32; WIDTH]).section(&[[9_u32, 1], [1, 2]]);
        self.section(&[-3.0_f32, -1.0, 1.0, 3.0]).section(&[0b0000_1101_u8; 9]);
        self.section(&[0.0_f32, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]).section(&[0b10_01_11_00_u8, 0b00_00_10_11])
    }

    fn layer(&mut self) -> &mut Self {
        self.linear().linear().linear().linear().norm().linear().linear().norm()
    }
}

/// The data of a version 1 pack with one layer.
pub fn tiny_deberta() -> Vec<u32> {
    let mut pack = Writer::default();
    pack.shape().unigram().bands().norm();
    pack.section(&std::array::from_fn::<u16, { 2 * MAX_TOKENS - 1 }, _>(|distance| distance as u16 / 6));
    pack.section(&[7_i16; POSITIONS * WIDTH]).section(&[0.1_f32]);
    pack.layer().linear().linear();
    pack.0
}

/// The data of a version 2 pack with one layer, and this kind of tokenizer with all its options on. The unigram one is
/// an encoder.
pub fn tiny_bert(tokenizer: u32) -> Vec<u32> {
    let mut pack = Writer::default();
    pack.shape().section(&[tokenizer, u32::MAX, if tokenizer == 1 { 1 } else { 2 }]);
    match tokenizer {
        0 => pack.unigram(),
        1 => pack.vocabulary(WORD_PIECES),
        _ => pack.byte_pairs(),
    };
    pack.bands().section(&[2.0_f32; PIECES.len()]);
    pack.section(&std::array::from_fn::<i16, { MAX_TOKENS * WIDTH }, _>(|at| (at % WIDTH * (at / WIDTH)) as i16));
    pack.section(&[0.5_f32]).section(&std::array::from_fn::<f32, { 2 * WIDTH }, _>(|at| f32::from(at == WIDTH)));
    pack.norm().layer().section(&[u32::from(tokenizer == 0)]);
    if tokenizer != 0 {
        pack.linear().linear();
    }
    pack.0
}
