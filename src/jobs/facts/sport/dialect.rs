//! How writing about games differs from other prose.

use crate::jobs::facts::reading::{Dialect, Pattern, patterns};

crate::word_sets!("words.txt": CHATTER);

patterns!("phrases/dialect.txt": CONNECTIVES, JOINED);

/// The reading of a text about a game.
pub static DIALECT: Dialect = Dialect {
    connectives: &CONNECTIVES,
    joined: &JOINED,
    chatter: &CHATTER,
    // Bettors write "o224.5" and "u47".
    number_prefixes: &['o', 'O', 'u', 'U'],
    beside_abbreviation: &["@", "vs", "at", "ml"],
};
