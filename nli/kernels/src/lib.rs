//! The arithmetic of a BERT or DeBERTa encoder, on 128-bit SIMD.
//!
//! Matrix products multiply 16-bit integers and sum them exactly. Everything else uses only IEEE operations in a
//! fixed order, so every engine gives the same bits. Widths are multiples of [`PANEL_WIDTH`]; a shape that does not
//! fit is the caller's bug and panics.

mod attention;
mod elementwise;
mod linear;
mod product;
mod quantise;
#[cfg(test)]
mod testing;

pub use attention::Attention;
pub use elementwise::{Norm, gelu};
pub use linear::Linear;
pub use product::PANEL_WIDTH;
