//! The rules for any record: each value in the text is bound to a subject and a field by the words around it.

mod amounts;
mod asserted;
mod column;
mod context;
mod table;
mod words;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use crate::field::lexicon::prose_concept as concept;
use crate::field::{Key, naming_concepts};
pub use amounts::Truth;
use amounts::{claimed_value, could_hold};
pub use column::{Column, Content};
use context::Context;
use rustc_hash::FxHashMap;
use table::Table;

use super::check::{Check, Fault, show};
use super::reading::{Marked, Pattern, Role, TermKind};
use super::record::{Field, ROOT, Record};
use super::report::FactCode;
use super::rules::{FactLimit, Rules};
use crate::text::{english, key_words};
use crate::value::{Locale, Mention};

static NAMED_AFTER: Pattern = Pattern::new("_? _? (for|from|in|at|by) (the|its)? @thing");
static FRONTED: Pattern = Pattern::new("at | for | with | weighing | priced | rated");
static IN_PASSING: Pattern = Pattern::new("(than|unlike|like|versus|vs|against|beat|beats|replaces|replacing) the?");
static REFERS_BACK: Pattern = Pattern::new("^ (it|its|they|their|he|his|she|her|this|that|these)");
static SUPPOSED: Pattern = Pattern::new("if | unless | would | could | might | (orders|purchases) (over|above|of)");

/// The general rules, for one record.
pub struct General<'a> {
    record: &'a Record<'a>,
    rules: &'a Rules,
    locale: Locale,
    /// Read on first need, as a text speaks of few of a record's subjects.
    tables: Vec<OnceCell<Table<'a>>>,
    /// The keys that have been read, as the subjects of a list all have the same ones.
    keys: RefCell<FxHashMap<&'a [&'a str], Rc<Key>>>,
    limits: Vec<(Vec<String>, &'a str, FactLimit)>,
    /// Whom a text is about until it names someone: the record, or the one thing that it wraps.
    main_subject: usize,
    /// Whether a rule pack answers for a field.
    is_reserved: fn(&Field) -> bool,
}

impl<'a> General<'a> {
    /// Prepares for one request.
    pub fn new(record: &'a Record<'a>, rules: &'a Rules, locale: Locale, is_reserved: fn(&Field) -> bool) -> Self {
        let limits =
            rules.limits.iter().map(|(name, limit)| (naming_concepts(&key_words(name)), name.as_str(), *limit));
        let children = record.subjects.iter().filter(|subject| subject.parent == Some(ROOT)).count();
        let main_subject = usize::from(children == 1 && record.subjects[ROOT].names.is_empty());
        let tables = record.subjects.iter().map(|_| OnceCell::new()).collect();
        Self {
            record,
            rules,
            locale,
            tables,
            keys: RefCell::default(),
            limits: limits.collect(),
            main_subject,
            is_reserved,
        }
    }

    fn key(&self, field: &'a Field<'a>) -> Rc<Key> {
        Rc::clone(self.keys.borrow_mut().entry(&field.keys).or_insert_with(|| Key::new(&field.keys, &[]).into()))
    }

    fn table(&self, subject: usize) -> &Table<'a> {
        self.tables[subject].get_or_init(|| {
            let fields = self.record.subjects[subject].fields.iter().filter(|field| !(self.is_reserved)(field));
            let columns: Vec<_> = fields
                .map(|field| Column::new(field, self.key(field), subject, self.record, self.rules, &self.locale))
                .collect();
            Table::new(columns)
        })
    }

    /// Checks the values that no rule pack has dealt with, except where `is_excluded` says of a term.
    pub fn check(&self, check: &mut Check, is_excluded: &dyn Fn(&Check, usize) -> bool) {
        let sentence = check.sentence;
        let is_word = |at: usize| {
            sentence.name(at).is_none()
                && sentence.terms[at].kind != TermKind::Mark
                && !english::is_stop_word(sentence.word(at))
        };
        let concepts: Vec<String> = (0..sentence.len())
            .map(|at| if is_word(at) { concept(sentence.word(at)) } else { String::new() })
            .collect();
        for (terms, mention) in &sentence.values {
            let is_taken = terms.clone().any(|at| !check.is_open(at) && sentence.terms[at].kind != TermKind::Word);
            if is_taken || !check.is_open(terms.start) {
                continue;
            }
            let context = Context::new(sentence, &concepts, terms.clone(), mention);
            if !sentence.led_by(terms.start, &SUPPOSED) && !is_excluded(check, terms.start) {
                self.check_value(check, &context, &concepts, mention);
            }
            if check.is_open(terms.start) {
                self.check_limits(check, &context, mention);
            }
        }
        for clause in sentence.clauses() {
            if !is_excluded(check, clause.start) && !sentence.has(clause.clone(), &SUPPOSED) {
                for subject in self.subjects_at(check, clause.end..clause.end, &concepts) {
                    words::check_words(check, &concepts, self.table(subject).leading(), clause.clone());
                }
            }
        }
    }

    /// The subjects whose fields a value may be, the likeliest first.
    fn subjects_at(&self, check: &Check, terms: Range<usize>, concepts: &[String]) -> Vec<usize> {
        let sentence = check.sentence;
        let after = sentence.match_from(terms.end, &NAMED_AFTER).map(|end| end - 1).filter(|_| !terms.is_empty());
        let is_named = |at: &usize| sentence.name(*at).is_some() && !sentence.follows(*at, &IN_PASSING);
        let named = after
            .or_else(|| (0..terms.start).rev().find(|at| is_named(at) || self.is_outsider(sentence, *at, concepts)));
        let fronted =
            || (terms.end..sentence.len()).find(is_named).filter(|_| sentence.starts(0, &FRONTED) && !terms.is_empty());
        let Some(at) = named.or_else(fronted) else {
            let focus = check.focus.thing.and_then(|thing| thing.id());
            let is_recalled = sentence.has(0..terms.start, &REFERS_BACK);
            let first = focus.filter(|_| is_recalled).into_iter().chain([self.main_subject, ROOT]);
            let mut subjects: Vec<usize> = first.chain(focus).collect();
            subjects.dedup();
            return subjects;
        };
        let Some((subject, role)) = sentence.name(at).and_then(|name| Some((name.id()?, name.role))) else {
            return Vec::new();
        };
        // "Cloud margin" is that part's own, and not the whole's for want of one.
        let is_attribute =
            sentence.word(at + 1) == "'s" || self.table(ROOT).names(concepts.get(at + 1).map_or("", String::as_str));
        self.record
            .lineage(subject)
            .take(if is_attribute && role == Role::Thing || after.is_some() { 1 } else { usize::MAX })
            .collect()
    }

    /// Whether the word at `at` names something outside the record as the subject of a verb: "Globex reported".
    fn is_outsider(&self, sentence: &Marked, at: usize, concepts: &[String]) -> bool {
        static REPORTS: Pattern =
            Pattern::new("'s | reported | posted | earned | generated | had | has | costs | weighs | sells | employs");
        sentence.is_stranger(at)
            && sentence.starts(at + 1, &REPORTS)
            && !self.table(self.main_subject).names(&concepts[at])
    }

    fn check_value(&self, check: &mut Check, context: &Context, concepts: &[String], mention: &Mention) {
        let claimed = claimed_value(mention, context.is_negative);
        for subject in self.subjects_at(check, context.terms.clone(), concepts) {
            let table = self.table(subject);
            let named = table.best_named(context, concepts, context.aspect, &|column| could_hold(column, &claimed));
            let columns = if named.is_empty() { table.implied(context, &claimed) } else { named };
            if let Some((column, Content::Moment(moment))) = columns.first().map(|column| (column, &column.content)) {
                if check.sentence.denies(context.terms.clone()) {
                    return;
                }
                return moment.check(check, context.terms.clone(), &column.field.path);
            }
            // With revenue under both `q1` and `q2`, a figure that names neither is confirmed by neither.
            if columns.windows(2).any(|pair| pair[0].qualifiers != pair[1].qualifiers) {
                return;
            }
            let truths: Vec<Truth> = columns.iter().filter_map(|column| Truth::of(column, &claimed)).collect();
            if let Some(truth) = truths.iter().find(|truth| truth.supports(&claimed)).or(truths.first()) {
                return truth.settle(check, context, &claimed, truths.len() == 1);
            }
            if let Some((truth, claimed)) = table.derived(context, concepts, mention) {
                return truth.settle(check, context, &claimed, true);
            }
        }
    }

    fn check_limits(&self, check: &mut Check, context: &Context, mention: &Mention) {
        let Some(amount) = claimed_value(mention, context.is_negative).number().map(|amount| amount.to_f64()) else {
            return;
        };
        let is_named = |label: &[String]| !label.is_empty() && label.iter().all(|concept| context.mentions(concept));
        let mut named = self.limits.iter().filter(|(label, ..)| is_named(label) && context.score(label, &[]).is_some());
        if let Some((name, end)) = named.find_map(|(_, name, limit)| Some((name, limit.broken_by(amount)?))) {
            let truth = format!("the limit for {name} is {}", show(end));
            check.reject(context.terms.clone(), Fault::numeric(FactCode::ImplausibleStat, "", amount, end, truth));
        }
    }
}
