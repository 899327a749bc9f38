//! Finds the field, among one subject's, that the words around a value name.

use rustc_hash::FxHashMap;

use super::amounts::{Truth, claimed_value, could_hold};
use super::column::{Column, Content};
use super::context::Context;
use crate::field::Aspect;
use crate::field::lexicon::prose_concept as concept;
use crate::value::{Kind, Measure, Mention, Period, Unit};

const MOST_TRIED: usize = 256;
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
        &self.columns[..self.columns.len().min(MOST_TRIED)]
    }

    /// The fields of one aspect that the words around a value name best.
    pub fn best_named(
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
        candidates.sort_unstable();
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
    pub fn implied(&self, context: &Context, claimed: &Mention) -> Vec<&Column<'a>> {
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
                (Kind::Money, _) if context.is_offer() => return column.labels[0] == [concept("price")],
                (Kind::Money, _) => column.labels[0] == [concept("price")],
                (Kind::Measure, _) if unit.is_some_and(is_telling) => return true,
                (Kind::Measure | Kind::Duration, _) => matches!(unit, Some(Unit::Measure(_))),
                (Kind::Percent, _) => context.aspect == Aspect::Change && column.labels[0].is_empty(),
                _ => false,
            };
            is_sort && (context.is_unlabelled() || context.aspect == Aspect::Prior && claimed.kind() == Kind::Money)
        };
        let columns = self.leading().iter();
        columns
            .filter(|column| column.aspect == context.aspect && could_hold(column, claimed))
            .filter(is_implied)
            .collect()
    }

    /// A change or a discount that the record does not hold, worked out from the figure and its prior one.
    pub fn derived(&self, context: &Context, concepts: &[String], mention: &Mention) -> Option<(Truth<'_>, Mention)> {
        let is_discount =
            context.mentions(&concept("discount")) && matches!(mention.kind(), Kind::Percent | Kind::Money);
        let present = if is_discount {
            self.leading()
                .iter()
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
