//! How writing about games differs from other prose.

use crate::jobs::facts::reading::{Dialect, Pattern};

crate::word_sets!("words.txt": CHATTER);

static CONNECTIVES: Pattern = Pattern::new(
    "despite | thanks | unless | meanwhile | if | having | (team|side|squad|defense|offense) (that|averaging|allowing) \
     | given (their|the|his) | so (i|we|i'm|we're|i'll|take|give|the|@team|they|it|lay|back|grab) | coming off \
     | fresh off | (as|and|since|after|before|when|with|given) the? (@team|@person|he|she|they|they're|they've|i \
     |i'm|i'll|we|we're|it) | (after|before) (being|losing|winning|beating|going|scoring|dropping|covering|opening \
     |shooting|a|an) | and (his|her) _ _? (is|are|was|were|has|have|sits) \
     | and (now|host|hosts|face|faces|visit|visits|play|plays|travel|travels|welcome)",
);
/// In "Wall and Beal" the second name opens no clause.
static JOINED: Pattern =
    Pattern::new("(@person ([ ~ #? ~ ])? and @person) | @team and the? @team | # and the (over|under)");

/// The reading of a text about a game.
pub static DIALECT: Dialect = Dialect {
    connectives: &CONNECTIVES,
    joined: &JOINED,
    chatter: &CHATTER,
    // Bettors write "o224.5" and "u47".
    number_prefixes: &['o', 'O', 'u', 'U'],
    beside_abbreviation: &["@", "vs", "at", "ml"],
};
