//! All that a record holds, for finding a word or value without knowing its field, and what a text has given of it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::column::Column;
use super::{General, Pack};
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::check::Check;
use crate::jobs::facts::record::{ROOT, Record};
use crate::text::{english, key_words, terms};

/// As many fields as are tried one by one. In a larger record, those of the subjects that a sentence names are too.
pub const MOST_FIELDS: usize = 256;

/// The part of a record that every sentence is compared with.
pub struct Inventory {
    pub subjects: Vec<usize>,
    /// Whether that is all of it, so that a value which it lacks is absent.
    pub is_whole: bool,
    stems: OnceCell<FxHashSet<String>>,
}

/// The fields and subjects that a text has given so far, rightly or wrongly.
#[derive(Default)]
pub struct Spoken {
    paths: FxHashSet<String>,
    /// Every name of each subject that was named, and the words of each statement that agrees.
    names: FxHashSet<String>,
}

impl Inventory {
    /// Takes the record's first subjects, but for those that a rule pack answers for.
    pub fn new(record: &Record, pack: Option<&dyn Pack>) -> Self {
        let is_packs = |subject: usize| {
            let mut fields = record.searched_fields(subject);
            subject != ROOT && pack.is_some_and(|pack| fields.any(|field| pack.reserves(subject, field)))
        };
        let mut room = Some(MOST_FIELDS);
        let fits = |&subject: &usize| {
            room = room.and_then(|room| room.checked_sub(record.subjects[subject].fields.len()));
            room.is_some() || subject == ROOT
        };
        let subjects = (0..record.subjects.len()).filter(|&subject| !is_packs(subject)).take_while(fits).collect();
        Self { subjects, is_whole: room.is_some(), stems: OnceCell::new() }
    }
}

impl General<'_> {
    /// Whether a folded word, in any form, is anywhere in the record's keys or values.
    pub(super) fn knows(&self, word: &str) -> bool {
        let stems = self.inventory.stems.get_or_init(|| {
            let subjects = self.record.subjects.iter();
            let texts = subjects.flat_map(|own| {
                let fields = own.fields.iter().flat_map(|field| field.keys.iter().copied().chain(field.value.as_str()));
                fields.chain([own.path.as_str()])
            });
            let distinct: FxHashSet<&str> = texts.collect();
            let aliases = distinct.iter().flat_map(|text| self.rules.aliases_of(text)).map(String::as_str);
            let words = distinct.iter().copied().chain(aliases).flat_map(|text| {
                // A key is cut before the digit of `co2Saved`.
                let words = key_words(text);
                let codes =
                    words.windows(2).filter(|pair| pair[1].starts_with(char::is_numeric)).map(<[String]>::concat);
                [codes.collect(), words, terms(text)].concat()
            });
            words.map(|word| english::stem(&word)).collect()
        });
        // A stem keeps the "s" of "RVs".
        [english::stem(word), prose_concept(word), word.trim_end_matches('s').to_owned()]
            .iter()
            .any(|form| stems.contains(form))
    }
}

impl Spoken {
    /// Notes what a sentence has given.
    pub fn add(&mut self, check: &Check) {
        for path in check.entries.iter().filter_map(|entry| entry.path()) {
            if !self.paths.contains(path) {
                self.paths.insert(path.to_owned());
            }
        }
        let agreeing =
            check.entries.iter().filter(|entry| entry.agrees()).map(|entry| entry.span.of(check.sentence.text));
        self.names.extend(agreeing.filter(|words| words.starts_with(char::is_uppercase)).map(str::to_owned));
        for subject in (0..check.sentence.len()).filter_map(|at| check.sentence.name(at)?.id()) {
            let new = check.record.subjects[subject].names.iter().filter(|name| !self.names.contains(*name));
            self.names.extend(new.cloned().collect::<Vec<_>>());
        }
    }

    /// Whether the text has given this field.
    pub fn has(&self, column: &Column) -> bool {
        self.paths.contains(&column.field.path)
            || column.field.value.as_str().is_some_and(|text| self.names.contains(text))
    }
}
