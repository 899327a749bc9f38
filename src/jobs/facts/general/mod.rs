//! The rules for any record. They bind each value and each word of a text to a subject and a field.
//!
//! What agrees is settled first, throughout a passage. A wrong word or value has most often taken the place of a right
//! one, so the fields that are then still unspoken show what it stands for.

mod amounts;
mod asserted;
mod column;
mod context;
mod contrasts;
mod derived;
mod direction;
mod flags;
mod inventory;
mod loose;
mod scene;
mod strangers;
mod subjects;
mod table;
mod texts;
mod values;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub use amounts::Truth;
pub use column::{Column, Content};
use inventory::Inventory;
pub use inventory::Spoken;
use rustc_hash::FxHashMap;
use scene::Scene;
use table::Table;

use super::check::Check;
use super::reading::Pattern;
use super::record::{Field, ROOT, Record};
use super::rules::{FactLimit, Rules};
use crate::field::{Key, naming_concepts};
use crate::text::key_words;
use crate::value::Locale;

static SUPPOSED: Pattern = Pattern::new("if | unless | would | could | might | (orders|purchases) (over|above|of)");

/// What the general rules need to know of a rule pack that has read a sentence before them.
pub trait Pack {
    /// Whether term `at` is about something that the record does not cover.
    fn excludes(&self, check: &Check, at: usize) -> bool;
    /// Whether the pack alone answers for a field of a subject.
    fn reserves(&self, subject: usize, field: &Field) -> bool;
}

/// The general rules, for one record.
pub struct General<'a> {
    record: &'a Record<'a>,
    rules: &'a Rules,
    locale: Locale,
    pack: Option<&'a dyn Pack>,
    /// Read on first need, as a text speaks of few of a large record's subjects.
    tables: Vec<OnceCell<Table<'a>>>,
    /// The keys that have been read, as the subjects of a list all have the same ones.
    keys: RefCell<FxHashMap<&'a [&'a str], Rc<Key>>>,
    inventory: Inventory,
    limits: Vec<(Vec<String>, &'a str, FactLimit)>,
    /// Whom a text is about until it names someone: the record, or the one thing that it wraps.
    main_subject: usize,
}

impl<'a> General<'a> {
    /// Prepares for one request.
    pub fn new(record: &'a Record<'a>, rules: &'a Rules, locale: Locale, pack: Option<&'a dyn Pack>) -> Self {
        let limits =
            rules.limits.iter().map(|(name, limit)| (naming_concepts(&key_words(name)), name.as_str(), *limit));
        let children = record.subjects.iter().filter(|subject| subject.parent == Some(ROOT)).count();
        Self {
            record,
            rules,
            locale,
            pack,
            tables: record.subjects.iter().map(|_| OnceCell::new()).collect(),
            keys: RefCell::default(),
            inventory: Inventory::new(record, pack),
            limits: limits.collect(),
            main_subject: usize::from(children == 1 && record.subjects[ROOT].names.is_empty()),
        }
    }

    fn key(&self, field: &'a Field<'a>) -> Rc<Key> {
        Rc::clone(self.keys.borrow_mut().entry(&field.keys).or_insert_with(|| Key::new(&field.keys, &[]).into()))
    }

    fn table(&self, subject: usize) -> &Table<'a> {
        self.tables[subject].get_or_init(|| {
            let is_free = |field: &&Field| !self.pack.is_some_and(|pack| pack.reserves(subject, field));
            let column = |field| Column::new(field, self.key(field), subject, self.record, self.rules, &self.locale);
            Table::new(self.record.subjects[subject].fields.iter().filter(is_free).map(column).collect())
        })
    }

    fn is_excluded(&self, check: &Check, at: usize) -> bool {
        self.pack.is_some_and(|pack| pack.excludes(check, at))
    }

    /// Accounts for all that no rule pack has dealt with in some sentences. `spoken` gains the fields that they give.
    pub fn check(&self, checks: &mut [Check], spoken: &mut Spoken) {
        type Step<'a> = fn(&General<'a>, &mut Check, &Scene<'_, 'a>, &Spoken);
        let rounds: [&[Step<'a>]; 5] = [
            &[Self::confirm_texts, Self::confirm_named_values],
            &[Self::check_other_values, Self::confirm_short_names, Self::confirm_synonyms],
            &[Self::check_flags, Self::check_directions],
            &[Self::reject_stray_values, Self::reject_contrasts, Self::reject_strangers],
            &[Self::account_for_words],
        ];
        let scenes: Vec<Scene> = checks.iter().map(|check| self.scene(check)).collect();
        for steps in rounds {
            checks.iter().for_each(|check| spoken.add(check));
            for (check, scene) in checks.iter_mut().zip(&scenes) {
                steps.iter().for_each(|step| step(self, check, scene, spoken));
            }
        }
    }
}
