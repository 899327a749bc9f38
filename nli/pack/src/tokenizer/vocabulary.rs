//! The spellings of tokens, found by hashing into the pack's own bytes.

use crate::sections::{Malformed, Sections, require};

const VACANT: u32 = u32::MAX;

pub(super) struct Vocabulary<'a> {
    text: &'a [u8],
    /// Where each piece starts in `text`, and where the last ends.
    starts: Vec<u32>,
    /// An open-addressed table of ids, at most half full.
    slots: Vec<u32>,
    longest: usize,
}

impl<'a> Vocabulary<'a> {
    pub fn read(sections: &mut Sections<'a>, size: usize) -> Result<Self, Malformed> {
        const NAME: &str = "vocabulary";
        let lengths: &[u8] = sections.exactly(NAME, size)?;
        let mut starts = Vec::with_capacity(size + 1);
        starts.push(0);
        for (id, &length) in lengths.iter().enumerate() {
            starts.push(starts[id] + u32::from(length));
        }
        let text = sections.exactly(NAME, starts[size] as usize)?;
        let longest = lengths.iter().max().map_or(0, |&length| length.into());
        let mut vocabulary = Self { text, starts, slots: vec![VACANT; (2 * size).next_power_of_two()], longest };
        for id in (0..size as u32).filter(|&id| lengths[id as usize] > 0) {
            let slot = vocabulary.slot_of(vocabulary.piece(id));
            require(vocabulary.slots[slot] == VACANT, NAME)?;
            vocabulary.slots[slot] = id;
        }
        Ok(vocabulary)
    }

    /// The id and byte length of each piece that `text` starts with, shortest first.
    pub fn prefixes_of(&self, text: &str) -> impl Iterator<Item = (u32, usize)> {
        (1..=self.longest.min(text.len()))
            .filter_map(|length| Some((self.slots[self.slot_of(text.get(..length)?.as_bytes())], length)))
            .filter(|&(id, _)| id != VACANT)
    }

    fn piece(&self, id: u32) -> &'a [u8] {
        &self.text[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize]
    }

    /// The slot that holds `piece`, or the vacant one where it would go.
    fn slot_of(&self, piece: &[u8]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = fnv_hash(piece) as usize & mask;
        while self.slots[slot] != VACANT && self.piece(self.slots[slot]) != piece {
            slot = (slot + 1) & mask;
        }
        slot
    }
}

fn fnv_hash(bytes: &[u8]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}
