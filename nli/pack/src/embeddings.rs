//! Token embeddings, stored in a few bits a value and decoded only when looked up.

use veracade_kernels::Norm;

use crate::sections::{Malformed, Sections, require};
use crate::{Shape, Version};

const NAME: &str = "embeddings";

/// The vector of each token.
pub struct Embeddings<'a> {
    mean: &'a [f32],
    bands: Vec<Band<'a>>,
    absolute: Option<Absolute<'a>>,
    norm: Norm<'a>,
}

/// What BERT adds to a token's vector before normalising it, and the sizes that the sum makes matter.
struct Absolute<'a> {
    token_scales: &'a [f32],
    positions: &'a [i16],
    position_scale: f32,
    /// A row for the first text of a pair, and one for the second.
    segments: &'a [f32],
}

/// Consecutive tokens stored at one precision. Ids run from common to rare, and rare tokens get fewer bits.
struct Band<'a> {
    first_id: usize,
    bits: usize,
    levels: &'a [f32],
    codes: &'a [u8],
}

impl<'a> Embeddings<'a> {
    pub(crate) fn read(sections: &mut Sections<'a>, shape: &Shape, version: Version) -> Result<Self, Malformed> {
        let mean = sections.floats(NAME, shape.width)?;
        let mut bands = Vec::new();
        let mut first_id = 0;
        for band in sections.next::<[u32; 2]>(NAME)? {
            let [tokens, bits] = band.map(|size| size as usize);
            require((1..=8).contains(&bits) && tokens <= shape.vocabulary - first_id, NAME)?;
            let levels = sections.floats(NAME, 2 << bits)?;
            let codes = sections.exactly(NAME, tokens.saturating_mul(shape.width / 8 * bits))?;
            bands.push(Band { first_id, bits, levels, codes });
            first_id += tokens;
        }
        require(first_id == shape.vocabulary, NAME)?;
        let absolute = (version == Version::Bert).then(|| Absolute::read(sections, shape)).transpose()?;
        Ok(Self { mean, bands, absolute, norm: sections.norm(NAME, shape)? })
    }

    /// Values in a token's vector.
    pub fn width(&self) -> usize {
        self.mean.len()
    }

    /// Writes the normalised vector of each of `ids`, which come from the pack's tokenizer, as a row of `output`. The
    /// first `first_length` belong to the first text.
    pub fn look_up(&self, ids: &[u32], first_length: usize, output: &mut [f32]) {
        for (position, (&id, row)) in ids.iter().zip(output.chunks_exact_mut(self.width())).enumerate() {
            let id = id as usize;
            let band = &self.bands[self.bands.partition_point(|band| band.first_id <= id) - 1];
            let row_bytes = row.len() / 8 * band.bits;
            let codes = unpack(&band.codes[(id - band.first_id) * row_bytes..][..row_bytes], band.bits);
            let scale = self.absolute.as_ref().map_or(1.0, |absolute| absolute.token_scales[id]);
            for ((value, mean), level) in row.iter_mut().zip(self.mean).zip(follow_trellis(codes)) {
                *value = mean + scale * band.levels[level];
            }
            if let Some(absolute) = &self.absolute {
                absolute.add(position, usize::from(position >= first_length), row);
            }
        }
        self.norm.apply(output);
    }
}

impl<'a> Absolute<'a> {
    fn read(sections: &mut Sections<'a>, shape: &Shape) -> Result<Self, Malformed> {
        Ok(Self {
            token_scales: sections.floats(NAME, shape.vocabulary)?,
            positions: sections.exactly("positions", shape.max_tokens * shape.width)?,
            position_scale: sections.floats("positions", 1)?[0],
            segments: sections.floats("segments", 2 * shape.width)?,
        })
    }

    fn add(&self, position: usize, segment: usize, row: &mut [f32]) {
        let (position, segment) = (&self.positions[position * row.len()..], &self.segments[segment * row.len()..]);
        for ((value, &position), segment) in row.iter_mut().zip(position).zip(segment) {
            *value += f32::from(position) * self.position_scale + segment;
        }
    }
}

/// The level that each code stands for; pkg/src/nli/pack/trellis.ts explains the code.
fn follow_trellis(codes: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    const SUBSET_OF_PATH: [usize; 8] = [0, 2, 1, 3, 2, 0, 3, 1];
    const SUBSETS: usize = 4;
    codes.scan(0, |path, code| {
        *path = (*path << 1 | code & 1) % SUBSET_OF_PATH.len();
        Some((code >> 1) * SUBSETS + SUBSET_OF_PATH[*path])
    })
}

/// Splits `bytes` into numbers of `bits` bits, lowest bits first.
fn unpack(bytes: &[u8], bits: usize) -> impl Iterator<Item = usize> {
    bytes.chunks_exact(bits).flat_map(move |group| {
        let eight = group.iter().rev().fold(0, |eight, &byte| eight << 8 | u64::from(byte));
        (0..8).map(move |index| (eight >> (index * bits)) as usize & ((1 << bits) - 1))
    })
}
