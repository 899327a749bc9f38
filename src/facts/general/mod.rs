//! The rules for any record: each value in the text is bound to a subject and a field by the words around it.

mod amounts;
mod column;
mod concepts;
mod context;
mod words;

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use amounts::Truth;
use amounts::{claimed_value, could_hold};
pub use column::{Column, Content};
use concepts::{Aspect, concept, naming_concepts};
use context::Context;

use super::check::{Check, Fault, show};
use super::reading::{Pattern, Role, Sentence, TermKind};
use super::record::{Field, ROOT, Record};
use super::report::FactCode;
use super::rules::{FactLimit, Rules};
use crate::sort::Sort;
use crate::text::{english, key_words};
use crate::value::{Kind, Locale, Mention, Period, Unit};

/// A word shared by more of one subject's fields than this picks none of them out.
const MOST_CANDIDATES: usize = 64;

static NAMED_AFTER: Pattern = Pattern::new("_? _? (for|from|in|at|by) (the|its)? @thing");
static IN_PASSING: Pattern = Pattern::new("(than|unlike|like|versus|vs|against|beat|beats|replaces|replacing) the?");
static REFERS_BACK: Pattern = Pattern::new("^ (it|its|they|their|he|his|she|her|this|that|these)");
static SUPPOSED: Pattern = Pattern::new("if | unless | would | could | might | (orders|purchases) (over|above|of)");

/// One subject's fields, indexed by the concepts that name them.
struct Table<'a> {
    columns: Vec<Column<'a>>,
    by_concept: FxHashMap<String, Vec<usize>>,
}

/// The general rules, for one record.
pub struct General<'a> {
    record: &'a Record<'a>,
    rules: &'a Rules,
    locale: Locale,
    /// Read on first need, as a text speaks of few of a record's subjects.
    tables: Vec<OnceCell<Table<'a>>>,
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
        Self { record, rules, locale, tables, limits: limits.collect(), main_subject, is_reserved }
    }

    fn table(&self, subject: usize) -> &Table<'a> {
        self.tables[subject].get_or_init(|| {
            let fields = self.record.subjects[subject].fields.iter().filter(|field| !(self.is_reserved)(field));
            let columns: Vec<_> =
                fields.map(|field| Column::new(field, subject, self.record, self.rules, &self.locale)).collect();
            let mut by_concept: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (index, column) in columns.iter().enumerate() {
                for concept in column.labels.iter().flatten() {
                    by_concept.entry(concept.clone()).or_default().push(index);
                }
            }
            Table { columns, by_concept }
        })
    }

    /// Checks the values that no rule pack has dealt with, except where `is_excluded` says of a term.
    pub fn check(&self, check: &mut Check, is_excluded: &dyn Fn(&Check, usize) -> bool) {
        let sentence = check.sentence;
        let is_word =
            |at: usize| sentence.terms[at].kind == TermKind::Word && !english::is_stop_word(sentence.word(at));
        let concepts: Vec<String> = (0..sentence.len())
            .map(|at| if is_word(at) { concept(sentence.word(at)) } else { String::new() })
            .collect();
        for (terms, mention) in &sentence.values {
            let is_taken = terms.clone().any(|at| !check.is_open(at) && sentence.terms[at].kind != TermKind::Word);
            if is_taken || !check.is_open(terms.start) {
                continue;
            }
            let context = Context::new(sentence, &concepts, terms.clone(), mention);
            let is_asserted = !sentence.is_negated(terms.start) && !sentence.led_by(terms.start, &SUPPOSED);
            if is_asserted && !is_excluded(check, terms.start) {
                self.check_value(check, &context, &concepts, mention);
            }
            if check.is_open(terms.start) {
                self.check_limits(check, &context, mention);
            }
        }
        for clause in sentence.clauses() {
            if !is_excluded(check, clause.start) && !sentence.has(clause.clone(), &SUPPOSED) {
                for subject in self.subjects_at(check, clause.end..clause.end, &concepts) {
                    let columns: Vec<_> = self.table(subject).columns.iter().take(4 * MOST_CANDIDATES).collect();
                    words::check_words(check, &concepts, &columns, clause.clone());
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
        let Some(at) = named else {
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
        let is_attribute = sentence.word(at + 1) == "'s"
            || self.table(ROOT).by_concept.contains_key(concepts.get(at + 1).map_or("", String::as_str));
        self.record
            .lineage(subject)
            .take(if is_attribute && role == Role::Thing || after.is_some() { 1 } else { usize::MAX })
            .collect()
    }

    /// Whether the word at `at` names something outside the record as the subject of a verb: "Globex reported".
    fn is_outsider(&self, sentence: &Sentence, at: usize, concepts: &[String]) -> bool {
        static REPORTS: Pattern =
            Pattern::new("'s | reported | posted | earned | generated | had | has | costs | weighs | sells | employs");
        sentence.is_stranger(at)
            && sentence.starts(at + 1, &REPORTS)
            && !self.table(self.main_subject).by_concept.contains_key(&concepts[at])
    }

    fn check_value(&self, check: &mut Check, context: &Context, concepts: &[String], mention: &Mention) {
        let claimed = claimed_value(mention, context.is_negative);
        for subject in self.subjects_at(check, context.terms.clone(), concepts) {
            let table = self.table(subject);
            let named = table.best_named(context, concepts, context.aspect, &|column| could_hold(column, &claimed));
            let columns = if named.is_empty() { table.implied(context, &claimed) } else { named };
            if let Some((column, Content::Moment(moment))) = columns.first().map(|column| (column, &column.content)) {
                return moment.check(check, context.terms.clone(), &column.field.path);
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

impl<'a> Table<'a> {
    /// The fields of one aspect that the words around a value name best.
    fn best_named(
        &self,
        context: &Context,
        concepts: &[String],
        aspect: Aspect,
        fits: &dyn Fn(&Column) -> bool,
    ) -> Vec<&Column<'a>> {
        let listed = concepts
            .iter()
            .filter_map(|concept| self.by_concept.get(concept))
            .filter(|list| list.len() <= MOST_CANDIDATES);
        let mut candidates: Vec<usize> = listed.flatten().copied().collect();
        candidates.order();
        candidates.dedup();
        let score =
            |column: &Column| column.labels.iter().filter_map(|label| context.score(label, &column.qualifiers)).max();
        let columns = candidates
            .into_iter()
            .map(|index| &self.columns[index])
            .filter(|column| column.aspect == aspect && fits(column));
        let scored: Vec<(i32, &Column)> = columns.filter_map(|column| Some((score(column)?, column))).collect();
        let best = scored.iter().map(|&(score, _)| score).max();
        scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, column)| column).collect()
    }

    /// The fields that a value's sort alone points to: a sum of money is the price, and the only weight is the weight.
    fn implied(&self, context: &Context, claimed: &Mention) -> Vec<&Column<'a>> {
        let is_quarter = claimed.date().is_some_and(|date| date.period == Period::Quarter);
        let is_implied = |column: &&Column| {
            let unit = column.quantity().map(|quantity| quantity.unit);
            let is_sort = match (claimed.kind(), &column.content) {
                (Kind::Date, Content::Value(own)) => {
                    return is_quarter && own.date().is_some_and(|own| own.period == Period::Quarter);
                }
                (Kind::Date | Kind::Weekday | Kind::Time, Content::Moment(_)) => {
                    return column.labels[0].is_empty() && !is_quarter;
                }
                (Kind::Money, _) => column.labels[0] == [concept("price")],
                (Kind::Measure | Kind::Duration, _) => matches!(unit, Some(Unit::Measure(_))),
                (Kind::Percent, _) => context.aspect == Aspect::Change && column.labels[0].is_empty(),
                _ => false,
            };
            is_sort && (context.is_unlabelled() || context.aspect == Aspect::Prior && claimed.kind() == Kind::Money)
        };
        let columns = self.columns.iter().take(4 * MOST_CANDIDATES);
        columns
            .filter(|column| column.aspect == context.aspect && could_hold(column, claimed))
            .filter(is_implied)
            .collect()
    }

    /// A change or a discount that the record does not hold, worked out from the figure and its prior one.
    fn derived(&self, context: &Context, concepts: &[String], mention: &Mention) -> Option<(Truth<'_>, Mention)> {
        let is_discount =
            context.mentions(&concept("discount")) && matches!(mention.kind(), Kind::Percent | Kind::Money);
        let present = if is_discount {
            self.columns
                .iter()
                .take(MOST_CANDIDATES)
                .find(|column| column.aspect == Aspect::Present && column.is_named(&concept("price")))?
        } else {
            let named = self.best_named(context, concepts, Aspect::Present, &|column| column.quantity().is_some());
            *named.first().filter(|_| context.aspect == Aspect::Change && named.len() == 1)?
        };
        let namesakes = self
            .by_concept
            .get(present.labels[0].first()?)?
            .iter()
            .take(MOST_CANDIDATES)
            .map(|&index| &self.columns[index]);
        let prior = namesakes
            .into_iter()
            .find(|column| column.aspect == Aspect::Prior && column.labels[0] == present.labels[0])?;
        let claimed = claimed_value(mention, is_discount || context.is_negative);
        Some((Truth::change(present, prior, &claimed)?, claimed))
    }
}
