use bytemuck::cast_slice;

use super::tiny::{BYTE_PIECES, PIECES, WIDTH, WORD_PIECES, tiny_bert, tiny_deberta};
use super::*;

const UNKNOWN: &str = "?";

fn encode(premise: &str, hypothesis: &str) -> Result<Encoding, HypothesisTooLong> {
    Pack::read(cast_slice(&tiny_deberta()), Version::Deberta).unwrap().tokenizer.encode(premise, hypothesis)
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
    assert_eq!(fitting, Encoding { ids: vec![0, 4, 4, 4, 4, 4, 4, 4, 1, 5, 5, 1], first_length: 9, truncated: false });
    assert_eq!(encode(&"a ".repeat(8), "ab ab"), Ok(Encoding { truncated: true, ..fitting }));
    assert!(encode("a", &"ab ".repeat(8)).is_ok());
    assert_eq!(encode("a", &"ab ".repeat(9)), Err(HypothesisTooLong { limit: 8 }));
}

#[test]
fn embeddings_follow_the_trellis_in_each_band() {
    let data = tiny_deberta();
    let pack = Pack::read(cast_slice(&data), Version::Deberta).unwrap();
    let mut rows = [0.0; 2 * WIDTH];
    pack.embeddings.look_up(&[8, 9], 2, &mut rows);
    let mut expected = [1.0, -1.0, -3.0, 3.0, 3.0, 1.0, -3.0, -3.0, 0.0, 6.0, 3.0, 7.0, 4.0, 5.0, 2.0, 0.0];
    Norm { gain: &[1.0; WIDTH], bias: &[0.0; WIDTH], epsilon: 1e-7 }.apply(&mut expected);
    assert_eq!(rows, expected);
}

/// Each token of a version 2 pack as its piece and the text that it stands for.
fn tokens_of(tokenizer: u32, text: &str) -> Vec<(&'static str, &str)> {
    let pieces = [PIECES.map(|(piece, _)| piece), WORD_PIECES, BYTE_PIECES][tokenizer as usize];
    let tokens = Pack::read(cast_slice(&tiny_bert(tokenizer)), Version::Bert).unwrap().tokenizer.tokens(text);
    tokens
        .into_iter()
        .map(|Token { id, span }| (if id == 2 { UNKNOWN } else { pieces[id as usize] }, &text[span]))
        .collect()
}

#[test]
fn a_unigram_token_knows_its_text_through_normalisation() {
    let expected = [("▁a", "a"), (UNKNOWN, "é😀"), ("▁a", "X"), ("▁", ""), ("bc", "Xc")];
    assert_eq!(tokens_of(0, " aé😀\u{2003}\nXc "), expected);
}

#[test]
fn word_pieces_are_longest_first_and_a_word_with_a_gap_is_unknown() {
    assert_eq!(tokens_of(1, "abbc abz"), [("ab", "ab"), ("##b", "b"), ("##c", "c"), (UNKNOWN, "abz")]);
    assert_eq!(tokens_of(1, &format!("a{}", "b".repeat(100))).len(), 1);
}

#[test]
fn word_pieces_ignore_case_accents_and_controls_and_split_off_signs() {
    assert_eq!(
        tokens_of(1, "A\u{200b}B,É中a"),
        [("ab", "A\u{200b}B"), (",", ","), ("e", "É"), ("中", "中"), ("a", "a")]
    );
}

#[test]
fn byte_pairs_merge_by_rank_within_a_word() {
    let pieces = |text| tokens_of(2, text).into_iter().map(|(piece, _)| piece).collect::<Vec<_>>();
    assert_eq!(pieces("ab aab"), [" ab", " a", "ab"]);
    assert_eq!(pieces("baaa   a"), [" ", "b", "aa", "a", " ", " ", " a"]);
    assert_eq!(tokens_of(2, "aé"), [(" a", "a"), (UNKNOWN, "é"), (UNKNOWN, "é")]);
}

#[test]
fn a_long_text_is_cut_into_even_windows() {
    let data = tiny_bert(0);
    let tokenizer = Pack::read(cast_slice(&data), Version::Bert).unwrap().tokenizer;
    let lengths = |words: usize| -> Vec<usize> {
        tokenizer.windows(&tokenizer.tokens(&"a ".repeat(words))).iter().map(|window| window.ids.len()).collect()
    };
    assert_eq!([lengths(0), lengths(10), lengths(11)], [vec![], vec![12], vec![8, 7]]);
}

#[test]
fn an_absolute_embedding_is_the_sum_of_token_position_and_segment() {
    let data = tiny_bert(1);
    let mut rows = [0.0; 2 * WIDTH];
    Pack::read(cast_slice(&data), Version::Bert).unwrap().embeddings.look_up(&[8, 8], 1, &mut rows);
    let mut expected = [2.0, -2.0, -6.0, 6.0, 6.0, 2.0, -6.0, -6.0, 3.0, -1.5, -5.0, 7.5, 8.0, 4.5, -3.0, -2.5];
    Norm { gain: &[1.0; WIDTH], bias: &[0.0; WIDTH], epsilon: 1e-7 }.apply(&mut expected);
    assert_eq!(rows, expected);
}

fn settling_after(layers: u32) -> Vec<u32> {
    [tiny_deberta(), vec![4, layers]].concat()
}

#[test]
fn the_premise_settles_within_the_model() {
    let read = |data: &[u32], version| Pack::read(cast_slice(data), version).ok().map(|pack| pack.premise_layers);
    assert_eq!(read(&tiny_deberta(), Version::Deberta), Some(1));
    assert_eq!(read(&settling_after(0), Version::SettlingDeberta), Some(0));
    assert_eq!(read(&settling_after(2), Version::SettlingDeberta), None);
}

fn every_pack() -> impl Iterator<Item = (Vec<u32>, Version)> {
    let debertas = [(tiny_deberta(), Version::Deberta), (settling_after(1), Version::SettlingDeberta)];
    (0..3).map(|tokenizer| (tiny_bert(tokenizer), Version::Bert)).chain(debertas)
}

#[test]
fn data_of_any_other_length_is_refused() {
    for (mut data, version) in every_pack() {
        data.push(0);
        let bytes: &[u8] = cast_slice(&data);
        assert_eq!(Pack::read(bytes, version).err(), Some(Malformed("end")));
        for length in 0..bytes.len() - 4 {
            assert!(Pack::read(&bytes[..length], version).is_err(), "{length} bytes");
        }
    }
}

/// Uses every part of a pack as the graph does.
fn exercise(pack: &Pack) {
    const TEXT: &str = "Xc abc é a a a a a a a a a";
    let windows = pack.tokenizer.windows(&pack.tokenizer.tokens(TEXT));
    for Encoding { ids, first_length, .. } in
        pack.tokenizer.encode(TEXT, "b").into_iter().chain(windows.into_iter().take(1))
    {
        let mut hidden = vec![0.0; ids.len() * pack.shape.width];
        pack.embeddings.look_up(&ids, first_length, &mut hidden);
        let mut output = hidden.clone();
        pack.attentions()[0].apply(&hidden, &hidden, &hidden, &mut output);
        match pack.head {
            Head::Classifier { classifier, .. } => classifier.apply(&output, &mut hidden),
            Head::Encoder { token_layer } => assert!(token_layer <= pack.layers.len()),
        }
    }
}

#[test]
fn no_changed_word_causes_a_panic() {
    for (original, version) in every_pack() {
        let (mut refused, mut accepted) = (0, 0);
        for (index, &word) in original.iter().enumerate() {
            // Every bit of version 1, and a sample of those that version 2 mostly shares with it.
            let flips = (0..u32::BITS).step_by(if version == Version::Bert { 7 } else { 1 }).map(|bit| word ^ 1 << bit);
            for changed in flips.chain([0, u32::MAX, f32::MAX.to_bits(), word.wrapping_add(1), word.wrapping_sub(1)]) {
                let mut data = original.clone();
                data[index] = changed;
                match Pack::read(cast_slice(&data), version) {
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
}
