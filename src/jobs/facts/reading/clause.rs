//! Where one statement of a sentence ends and the next begins.

use super::pattern::{Places, place};
use super::{Marked, Pattern};

static CONNECTIVE: Pattern = Pattern::new(
    "; | — | while | whilst | but | although | though | whereas | because | despite | thanks | unless | however \
     | meanwhile | if | who | having | (team|side|squad|defense|offense) (that|averaging|allowing) \
     | given (their|the|his) | so (i|we|i'm|we're|i'll|take|give|the|@team|they|it|lay|back|grab) | coming off \
     | fresh off | (as|and|since|after|before|when|with|given|yet) the? (@team|@person|he|she|they|they're|they've|i \
     |i'm|i'll|we|we're|it) | (after|before) (being|losing|winning|beating|going|scoring|dropping|covering|opening \
     |shooting|a|an) | and (the|their|his|her) _ _? (is|are|was|were|has|have|sits) \
     | and (is|are|have|has|will|now|host|hosts|face|faces|visit|visits|play|plays|travel|travels|welcome)",
);
/// After a comma, these carry on a list or add detail to the same statement.
static CONTINUATION: Pattern = Pattern::new(
    ", ((and|plus|or)? ($|#|(a|an) _ (,|and|$$)|a pair) | along with | to go | including | as well as \
     | respectively | on # | in # | compared | versus | up | down)",
);
static COMMA: Pattern = Pattern::new(",");
/// An opening phrase such as "Last week," sets the scene for what follows its comma.
static SCENE_SETTER: Pattern =
    Pattern::new("^ (in|on|over|at|for|during|through|last|earlier|next|this|up next|a year)");
static SUBJECT: Pattern = Pattern::new("@team | @person | @thing | he | she | they | it | i | we");
/// In "Wall and Beal" the second name opens no clause, and in "finished with Boston" neither does the first.
static JOINED_NAMES: Pattern = Pattern::new("(@person ([ ~ #? ~ ])? and @person) | @team and the? @team");
static SPACED_SCORE: Pattern = Pattern::new("# — #");

/// The gaps at which clauses start and end.
pub fn edges(sentence: &Marked) -> Places {
    let mut edges = place(0) | place(sentence.len());
    for connective in sentence.find_all(&CONNECTIVE) {
        edges |= place(connective.start);
    }
    for joined in sentence.find_all(&JOINED_NAMES).into_iter().chain(sentence.find_all(&SPACED_SCORE)) {
        edges = (joined.start + 1..joined.end).fold(edges, |edges, at| edges & !place(at));
    }
    for comma in sentence.find_all(&COMMA).into_iter().map(|comma| comma.start) {
        let start = (0..=comma).rev().find(|&at| edges & place(at) != 0).unwrap_or(0);
        let sets_scene = sentence.starts(start, &SCENE_SETTER) && !sentence.has(start..comma, &SUBJECT);
        if !sets_scene && !sentence.starts(comma, &CONTINUATION) {
            edges |= place(comma);
        }
    }
    // A mark belongs to neither side, so a clause also starts just after it.
    let marks = [",", ";", "—"].iter().fold(0, |marks, mark| marks | sentence.places_of(mark));
    edges | (edges & marks) << 1
}
