//! Where one clause of a sentence ends and the next begins: the shared reading, with lists of figures kept whole.

use super::pattern::{Places, last_place, place, places};
use super::{Marked, Pattern, patterns};
use crate::text::{english, opens_statement};

patterns!("phrases/clause.txt": CONTINUATION, SCENE_SETTER, SUBJECT, SPACED_PAIR, LEAD_IN, CONSEQUENCE);

/// The gaps at which clauses start and end.
pub fn edges(sentence: &Marked) -> Places {
    let opens = |&at: &usize| {
        let term = sentence.word(at);
        term == "—" || term != "," && opens_statement(term, sentence.word(at + 1))
    };
    let mut edges = places(sentence.all().filter(opens).chain([0, sentence.len()]));
    let mut joined = sentence.find_all(&SPACED_PAIR);
    if let Some(dialect) = sentence.dialect {
        edges |= places(sentence.find_all(dialect.connectives).iter().map(|found| found.start));
        joined.extend(sentence.find_all(dialect.joined));
    }
    edges &= !places(joined.into_iter().flat_map(|run| run.skip(1)));
    for comma in sentence.all().filter(|&at| sentence.word(at) == ",") {
        let start = last_place(edges & (place(comma + 1) - 1)).unwrap_or(0);
        let has_subject = || sentence.has(start..comma, &SUBJECT) || sentence.has_name(start..comma);
        let sets_scene = sentence.starts(start, &SCENE_SETTER) && !has_subject();
        if !sets_scene && !sentence.starts(comma, &CONTINUATION) {
            edges |= place(comma);
        }
    }
    // A mark belongs to neither side, so a clause also starts just after it.
    let marks = places(sentence.all().filter(|&at| matches!(sentence.word(at), "," | ";" | "—")));
    edges | (edges & marks) << 1
}

/// The gaps between the runs of clauses that could each stand as a sentence.
pub fn statement_edges(sentence: &Marked) -> Places {
    let stands_alone = |&at: &usize| {
        let (term, next) = (sentence.word(at), sentence.word(at + 1));
        let leans_back = matches!(term, "which" | "who" | "instead" | "yet" | "because")
            || term == "while" && next == "you"
            || term != ";" && english::is_auxiliary(next.trim_end_matches("n't"));
        opens_statement(term, next) && !leans_back || sentence.starts(at, &CONSEQUENCE)
    };
    let (mut edges, mut start) = (places([0, sentence.len()]), 0);
    for at in sentence.all().filter(stands_alone) {
        // "If it was you, there is nothing to do" and "With a garden, it suits…" need both their halves.
        let is_led_in = sentence.starts(start, &LEAD_IN) && sentence.first(start..at + 1, ",") == Some(at);
        if !is_led_in {
            (edges, start) = (edges | place(at), at);
        }
    }
    edges
}
