//! The loops that translation and speech models fall into.

use crate::base::Span;
use crate::text::{TokenKind, Word};

const LONGEST_PHRASE: usize = 24;
const MIN_REPEATS: usize = 4;
/// "No, no, no, no" is speech; a loop runs for at least this many words, or twice as many characters without spaces.
const MIN_WORDS: usize = 10;

/// The first stretch in which one phrase comes again and again.
pub(crate) fn find_loop(words: &[Word]) -> Option<Span> {
    (1..=LONGEST_PHRASE.min(words.len() / MIN_REPEATS)).find_map(|period| {
        let mut start = 0;
        for at in period..=words.len() {
            if words.get(at).is_some_and(|word| word.kind != TokenKind::Number && word.term == words[at - period].term)
            {
                continue;
            }
            let least = if words[start].kind == TokenKind::Ideograph { 2 * MIN_WORDS } else { MIN_WORDS };
            if at - start >= least.max(MIN_REPEATS * period) {
                return Some(words[start].span.join(words[at - 1].span));
            }
            start = at + 1 - period;
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::words;

    #[test]
    fn a_loop_is_longer_than_emphasis() {
        let looped = format!("Well. {}Bye.", "I will go. ".repeat(4));
        assert_eq!(find_loop(&words(&looped)).map(|span| span.start), Some(6));
        assert_eq!(find_loop(&words("No, no, no, no, no! Go on, go on, go on, and do not stop.")), None);
    }
}
