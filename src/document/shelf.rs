//! Keeps the indexes of texts that requests share, such as a knowledge base.
//!
//! A text that has been seen once is kept only until the next request, so texts that never return cost no memory.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Document, Reading};
use crate::value::Locale;

/// How many texts that were let go are known again by their hashes: a few requests of the most passages.
const REMEMBERED: usize = 4096;
/// What an index weighs besides its text, so that many tiny texts are bounded too.
const OVERHEAD_BYTES: usize = 100;

/// The indexes that one verifier keeps.
#[derive(Default)]
pub struct Shelf {
    room_bytes: usize,
    kept: RefCell<FxHashMap<Box<str>, Entry>>,
    let_go: RefCell<VecDeque<u64>>,
    requests: Cell<u64>,
}

struct Entry {
    reading: Rc<Reading>,
    last_request: u64,
    has_returned: bool,
}

impl Shelf {
    /// Has room for this many bytes of text besides the latest request's. With none it keeps nothing.
    pub fn new(room_bytes: usize) -> Self {
        Self { room_bytes, ..Self::default() }
    }

    /// The documents of one request, from each one's text and id.
    pub fn read<'a>(&self, texts: Vec<(&'a str, Option<String>)>, locale: Locale) -> Vec<Document<'a>> {
        if self.room_bytes == 0 {
            return texts.into_iter().map(|(text, id)| Document::new(text, id, locale)).collect();
        }
        self.requests.update(|count| count + 1);
        let (mut kept, last_request) = (self.kept.borrow_mut(), self.requests.get());
        for (text, _) in &texts {
            if let Some(entry) = kept.get_mut(*text).filter(|entry| entry.last_request < last_request) {
                (entry.last_request, entry.has_returned) = (last_request, true);
            }
        }
        // Before any new index is built, so that it can have their memory.
        self.make_room(&mut kept);

        let mut let_go: Option<FxHashSet<u64>> = None;
        let document = |(text, id): (&'a str, _)| {
            if let Some(entry) = kept.get(text).filter(|entry| entry.reading.locale == locale) {
                return Document::of_reading(text, id, Rc::clone(&entry.reading));
            }
            let reading = Rc::new(Reading::new(text, locale));
            let let_go = let_go.get_or_insert_with(|| self.let_go.borrow().iter().copied().collect());
            let has_returned = let_go.contains(&FxBuildHasher.hash_one(text));
            kept.insert(text.into(), Entry { reading: Rc::clone(&reading), last_request, has_returned });
            Document::of_reading(text, id, reading)
        };
        texts.into_iter().map(document).collect()
    }

    /// The one document of a request.
    pub fn read_one<'a>(&self, text: &'a str, locale: Locale) -> Document<'a> {
        self.read(vec![(text, None)], locale).remove(0)
    }

    /// Of earlier requests' texts, keeps the latest that have returned, as far as there is room.
    fn make_room(&self, kept: &mut FxHashMap<Box<str>, Entry>) {
        let is_earlier = |entry: &Entry| entry.last_request < self.requests.get();
        let mut earlier: Vec<_> = kept.extract_if(|_, entry| is_earlier(entry)).collect();
        earlier.sort_unstable_by_key(|(_, entry)| std::cmp::Reverse(entry.last_request));
        let (mut room, mut let_go) = (self.room_bytes, self.let_go.borrow_mut());
        for (text, entry) in earlier {
            if let Some(left) = room.checked_sub(text.len() + OVERHEAD_BYTES).filter(|_| entry.has_returned) {
                room = left;
                kept.insert(text, entry);
            } else {
                let_go.push_front(FxBuildHasher.hash_one(&*text));
            }
        }
        let_go.truncate(REMEMBERED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each request in turn, whether its text's index is the one that the text had before.
    fn reused(room_bytes: usize, texts: &[&str]) -> Vec<bool> {
        let shelf = Shelf::new(room_bytes);
        let documents: Vec<_> = texts.iter().map(|text| shelf.read_one(text, Locale::default())).collect();
        let is_reused = |(at, document): (usize, &Document<'_>)| {
            documents[..at].iter().any(|earlier| Rc::ptr_eq(&earlier.reading, &document.reading))
        };
        documents.iter().enumerate().map(is_reused).collect()
    }

    #[test]
    fn a_text_is_kept_once_it_returns_and_while_there_is_room() {
        assert_eq!(reused(1000, &["base", "base", "a", "b", "base"]), [false, true, false, false, true]);
        assert_eq!(reused(1000, &["base", "a", "base", "b", "base"]), [false, false, false, false, true]);
        assert_eq!(reused(1, &["base", "base", "a", "base"]), [false, true, false, false]);
        assert_eq!(reused(0, &["base", "base"]), [false, false]);
    }
}
