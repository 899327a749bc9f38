//! Finds the field, among one subject's, that the words around a value name.

use rustc_hash::FxHashMap;

use super::amounts::claimed_value;
use super::inventory::MOST_FIELDS;
use super::values::Binding;
use super::{Column, Content, Context, best_by};
use crate::field::Aspect;
use crate::field::lexicon::prose_concept as concept;
use crate::value::{Kind, Measure, Period, Unit};

/// A word shared by more of one subject's fields than this picks none of them out.
const MOST_CANDIDATES: usize = 64;

/// Measures of which a thing mostly has just one, so that the unit alone names the field.
const TELLING_UNITS: [&str; 4] = ["litres", "square metres", "watts", "mph"];

/// One subject's fields, indexed by the concepts that name them.
pub struct Table<'a> {
    columns: Vec<Column<'a>>,
    by_concept: FxHashMap<String, Vec<usize>>,
}

fn is_telling(unit: Unit) -> bool {
    let Unit::Measure(measure) = unit else { return false };
    TELLING_UNITS.into_iter().filter_map(Measure::named).any(|telling| telling.converts_to(measure))
}

impl<'a> Table<'a> {
    /// Indexes the fields.
    pub fn new(columns: Vec<Column<'a>>) -> Self {
        let mut by_concept: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, column) in columns.iter().enumerate() {
            for concept in column.labels.iter().flatten() {
                by_concept.entry(concept.clone()).or_default().push(index);
            }
        }
        Self { columns, by_concept }
    }

    /// Whether some field is named by the concept.
    pub fn names(&self, concept: &str) -> bool {
        self.by_concept.contains_key(concept)
    }

    /// As many fields as are tried one by one, so that a value costs the same in any record.
    pub fn leading(&self) -> &[Column<'a>] {
        &self.columns[..self.columns.len().min(MOST_FIELDS)]
    }

    /// The fields of one aspect that the words around a value name best.
    pub fn best_named(&self, context: &Context, aspect: Aspect, fits: &dyn Fn(&Column) -> bool) -> Vec<&Column<'a>> {
        let listed = context.sentence.concepts().iter().filter_map(|concept| self.by_concept.get(concept));
        let mut candidates: Vec<usize> =
            listed.filter(|list| list.len() <= MOST_CANDIDATES).flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let score = |own: &Column| own.labels.iter().filter_map(|label| context.score(label, &own.qualifiers)).max();
        let columns = candidates.into_iter().map(|index| &self.columns[index]);
        best_by(columns.filter(|own| own.key.aspect == aspect && fits(own)).filter_map(|own| Some((score(own)?, own))))
    }

    /// The fields that a value's sort alone points to: a sum of money is the price, and the only weight is the weight.
    pub fn implied(&self, context: &Context) -> Vec<&Column<'a>> {
        let (claimed, is_unlabelled) = (&context.claimed, context.is_unlabelled());
        let is_quarter = claimed.date().is_some_and(|date| date.period == Period::Quarter);
        let is_implied = |column: &&Column| {
            let (label, unit) = (&column.labels[0], column.quantity().map(|quantity| quantity.unit));
            match (claimed.kind(), &column.content) {
                (Kind::Date, Content::Value(own)) => {
                    is_quarter && own.date().is_some_and(|own| own.period == Period::Quarter)
                }
                (Kind::Date | Kind::Weekday | Kind::Time, Content::Moment(_)) => label.is_empty() && !is_quarter,
                (Kind::Money, _) => {
                    *label == [concept("price")]
                        && (is_unlabelled || context.aspect == Aspect::Prior || context.is_offer())
                }
                (Kind::Measure, _) if unit.is_some_and(is_telling) => true,
                (Kind::Measure | Kind::Duration, _) => is_unlabelled && matches!(unit, Some(Unit::Measure(_))),
                (Kind::Percent, _) => is_unlabelled && context.aspect == Aspect::Change && label.is_empty(),
                _ => false,
            }
        };
        let columns = self.leading().iter().filter(|column| column.key.aspect == context.aspect);
        columns.filter(is_implied).filter(|column| column.could_hold(claimed)).collect()
    }

    /// A change or a discount that the record does not hold, worked out from the figure and its prior one.
    pub fn derived(&self, context: &Context) -> Option<Binding<'_>> {
        let is_discount =
            matches!(context.mention.kind(), Kind::Percent | Kind::Money) && context.mentions(&concept("discount"));
        let (column, claimed) = if is_discount {
            let is_price =
                |column: &&Column| column.key.aspect == Aspect::Present && column.is_named(&concept("price"));
            (self.leading().iter().find(is_price)?, claimed_value(context.mention, true))
        } else {
            let is_change = |column: &Column| context.aspect == Aspect::Change && column.quantity().is_some();
            let [column] = self.best_named(context, Aspect::Present, &is_change)[..] else { return None };
            (column, context.claimed.clone())
        };
        let namesakes = self.by_concept.get(column.labels[0].first()?)?.iter().take(MOST_CANDIDATES);
        let is_prior = |other: &&Column| other.key.aspect == Aspect::Prior && other.labels[0] == column.labels[0];
        let prior = namesakes.map(|&index| &self.columns[index]).find(is_prior)?;
        Some(Binding { column, change: Some(column.change_from(prior, claimed.kind())?), claimed, is_sure: true })
    }
}
