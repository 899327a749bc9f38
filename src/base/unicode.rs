//! Unicode's invisible characters, combining marks and decompositions.

pub use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Whether `c` takes no room and changes no meaning: a soft hyphen, joiner, direction mark or variation selector.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}
