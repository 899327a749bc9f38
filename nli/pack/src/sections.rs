//! The pack's data is a run of sections: a 32-bit length in bytes, the contents, and padding to four bytes.

use std::fmt;

use bytemuck::Pod;
use veracade_kernels::{Linear, Norm};

use crate::Shape;

/// The named section is missing, has the wrong size or holds an impossible value.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed(pub &'static str);

impl fmt::Display for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "its data is malformed at the {} section", self.0)
    }
}

impl std::error::Error for Malformed {}

pub(crate) fn require(condition: bool, section: &'static str) -> Result<(), Malformed> {
    if condition { Ok(()) } else { Err(Malformed(section)) }
}

pub(crate) struct Sections<'a> {
    rest: &'a [u8],
}

impl<'a> Sections<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self { rest: data }
    }

    pub fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn next<T: Pod>(&mut self, name: &'static str) -> Result<&'a [T], Malformed> {
        self.next_bytes().and_then(|bytes| bytemuck::try_cast_slice(bytes).ok()).ok_or(Malformed(name))
    }

    fn next_bytes(&mut self) -> Option<&'a [u8]> {
        let (length, rest) = self.rest.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        self.rest = rest.get(length.checked_next_multiple_of(4)?..)?;
        Some(&rest[..length])
    }

    pub fn exactly<T: Pod>(&mut self, name: &'static str, count: usize) -> Result<&'a [T], Malformed> {
        let values = self.next(name)?;
        require(values.len() == count, name)?;
        Ok(values)
    }

    pub fn floats(&mut self, name: &'static str, count: usize) -> Result<&'a [f32], Malformed> {
        let values: &[f32] = self.exactly(name, count)?;
        require(values.iter().all(|value| value.is_finite()), name)?;
        Ok(values)
    }

    pub fn linear(&mut self, name: &'static str, inputs: usize, outputs: usize) -> Result<Linear<'a>, Malformed> {
        Ok(Linear::new(self.exactly(name, inputs * outputs)?, self.floats(name, outputs)?, self.floats(name, outputs)?))
    }

    pub fn norm(&mut self, name: &'static str, shape: &Shape) -> Result<Norm<'a>, Malformed> {
        Ok(Norm {
            gain: self.floats(name, shape.width)?,
            bias: self.floats(name, shape.width)?,
            epsilon: shape.epsilon,
        })
    }
}
