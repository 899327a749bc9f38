//! All that a record holds, for finding a word or value without knowing its field.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Column;
use super::table::Table;
use crate::field::Key;
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::{Engine, Field, ROOT, Record, Sport};
use crate::text::{english, key_words, terms};

/// As many fields as are tried one by one. In a larger record, those of the subjects that a sentence names are too.
pub const MOST_FIELDS: usize = 256;

/// What the general rules have read of a record.
pub struct Inventory<'a> {
    /// The part that every sentence is compared with.
    pub subjects: Vec<usize>,
    /// Whether that is all of it, so that a value which it lacks is absent.
    pub is_whole: bool,
    /// Whom a text is about until it names someone: the record, or the one thing that it wraps.
    pub main_subject: usize,
    /// Read on first need, as a text speaks of few of a large record's subjects.
    tables: Vec<OnceCell<Table<'a>>>,
    /// The keys that have been read, as the subjects of a list all have the same ones.
    keys: RefCell<FxHashMap<&'a [&'a str], Rc<Key>>>,
    stems: OnceCell<FxHashSet<String>>,
}

impl<'a> Inventory<'a> {
    /// Takes the record's first subjects, but for those that a rule pack answers for.
    pub fn new(record: &Record, sport: Option<&Sport>) -> Self {
        let is_packs = |subject: usize| {
            let mut fields = record.searched_fields(subject);
            subject != ROOT && sport.is_some_and(|sport| fields.any(|field| sport.reserves(subject, field)))
        };
        let mut room = Some(MOST_FIELDS);
        let fits = |&subject: &usize| {
            room = room.and_then(|room| room.checked_sub(record.subjects[subject].fields.len()));
            room.is_some() || subject == ROOT
        };
        let subjects = (0..record.subjects.len()).filter(|&subject| !is_packs(subject)).take_while(fits).collect();
        let children = record.subjects.iter().filter(|subject| subject.parent == Some(ROOT)).count();
        let main_subject = usize::from(children == 1 && record.subjects[ROOT].names.is_empty());
        let tables = record.subjects.iter().map(|_| OnceCell::new()).collect();
        Self {
            subjects,
            is_whole: room.is_some(),
            main_subject,
            tables,
            keys: RefCell::default(),
            stems: OnceCell::new(),
        }
    }

    /// What a field's key means.
    pub fn key(&self, field: &'a Field<'a>) -> Rc<Key> {
        Rc::clone(self.keys.borrow_mut().entry(&field.keys).or_insert_with(|| Key::new(&field.keys, &[]).into()))
    }
}

impl<'a> Engine<'a> {
    /// A subject's fields, but for those that a rule pack answers for.
    pub(super) fn table(&self, subject: usize) -> &Table<'a> {
        self.inventory.tables[subject].get_or_init(|| {
            let is_free = |field: &&Field| !self.sport.as_ref().is_some_and(|sport| sport.reserves(subject, field));
            let fields = self.record.subjects[subject].fields.iter().filter(is_free);
            Table::new(fields.map(|field| Column::new(self, subject, field)).collect())
        })
    }

    /// Whether a folded word, in any form, is anywhere in the record's keys or values.
    pub(super) fn knows(&self, word: &str) -> bool {
        let stems = self.inventory.stems.get_or_init(|| {
            let texts = self.record.subjects.iter().flat_map(|own| {
                let fields = own.fields.iter().flat_map(|field| field.keys.iter().copied().chain(field.value.as_str()));
                fields.chain([own.path.as_str()])
            });
            let distinct: FxHashSet<&str> = texts.collect();
            let aliases = distinct.iter().flat_map(|text| self.rules.aliases_of(text)).map(String::as_str);
            let words = distinct.iter().copied().chain(aliases).flat_map(|text| {
                // A key is cut before the digit of `co2Saved`.
                let words = key_words(text);
                let codes = words.windows(2).filter(|pair| pair[1].starts_with(char::is_numeric));
                [codes.map(<[String]>::concat).collect(), words, terms(text)].concat()
            });
            words.map(|word| english::stem(&word)).collect()
        });
        // A stem keeps the "s" of "RVs".
        let has = |form: &str| stems.contains(form);
        has(&english::stem(word)) || has(&prose_concept(word)) || has(word.trim_end_matches('s'))
    }
}
