//! Values that the record gives only by way of others: a total, a difference, the length of a list.

use std::ops::Range;

use super::column::{Column, Content, is_money, stored};
use super::{General, Scene};
use crate::base::Span;
use crate::jobs::facts::check::Check;
use crate::value::derive::{Operand, derive};
use crate::value::{self, Decimal, Kind, Mention, Unit};

/// A count up to this, under a key such as `nights` or `seats`, may multiply a price.
const FEW: i64 = 60;

impl General<'_> {
    /// Confirms a value if the record's own give it, and says whether they do.
    pub(super) fn derive(&self, check: &mut Check, scene: &Scene, terms: &Range<usize>, mention: &Mention) -> bool {
        let Some((path, working)) = self.count(scene, mention).or_else(|| self.work_out(check, scene, terms, mention))
        else {
            return false;
        };
        let derivation = format!("{working} = {}", mention.span.of(check.sentence.text));
        check.confirm(terms.clone(), &path);
        check.entries.last_mut().into_iter().for_each(|entry| entry.derivation = Some(derivation.clone()));
        true
    }

    /// The list that has so many items.
    fn count(&self, scene: &Scene, mention: &Mention) -> Option<(String, String)> {
        let is_length = |&&(_, length): &&(String, usize)| {
            value::compare(mention, &stored(Decimal::from(length as i64), Unit::None)) == value::Agreement::Same
        };
        let is_named = |path: &str| {
            let words = crate::text::key_words(path);
            words.iter().any(|word| scene.concepts.contains(&crate::field::lexicon::prose_concept(word)))
        };
        let mut lists = self.record.lists.iter().filter(|_| mention.kind() == Kind::Number).filter(is_length);
        let (path, _) = lists.find(|(path, _)| mention.spelled || is_named(path))?;
        Some((path.clone(), format!("the length of {path}")))
    }

    fn work_out(
        &self,
        check: &Check,
        scene: &Scene,
        terms: &Range<usize>,
        mention: &Mention,
    ) -> Option<(String, String)> {
        let sentence = check.sentence;
        let is_figure = |column: &&Column| {
            let is_named = scene.naming(sentence, sentence.statement(terms.start), column) > 0;
            column.figure().is_some_and(|own| is_named || may_give(column, &own, mention)) && !column.is_identifier()
        };
        let mut columns: Vec<&Column> = scene.columns.iter().copied().filter(is_figure).collect();
        let subject = self.subjects_at(check, terms.clone(), scene).first().copied()?;
        columns.sort_by_cached_key(|column| {
            let is_stated = check.entries.iter().any(|entry| entry.path() == Some(&column.field.path));
            let naming = scene.naming(sentence, sentence.statement(terms.start), column);
            std::cmp::Reverse(naming + usize::from(is_stated) + usize::from(column.subject == subject))
        });
        let operand = |column: &&Column| {
            let is_alike = |other: &&Column| other.field.keys == column.field.keys;
            let value = Mention { span: Span::default(), ..column.figure()? };
            Some(Operand { written: value.to_string(), value, series: columns.iter().position(is_alike) })
        };
        let found = derive(mention, &columns.iter().filter_map(operand).collect::<Vec<_>>())?;
        Some((columns[*found.operands.first()?].field.path.clone(), found.working))
    }
}

/// Whether a field is of a sort that a value is worked out from, even where the text does not name it.
fn may_give(column: &Column, own: &Mention, claimed: &Mention) -> bool {
    let is_temporal =
        |value: &Mention| matches!(value.kind(), Kind::Date | Kind::Time | Kind::Weekday | Kind::Duration);
    let is_factor = own.kind() == Kind::Percent
        || column.key.own.has_any("quantity")
        || column.key.words.iter().any(|word| word.ends_with('s'))
            && matches!(own.kind(), Kind::Number | Kind::Duration)
            && column.key.unit.is_none()
            && own.number().is_some_and(|count| count <= FEW.into());
    column.is_of_sort(claimed)
        || is_temporal(own) && (is_temporal(claimed) || claimed.kind() == Kind::Number)
        || claimed.kind() == Kind::Percent && is_money(column)
        || claimed.kind() == Kind::Money && (is_factor || own.kind() == Kind::Number && column.key.scale < 0)
}

impl Column<'_> {
    /// Its value, if it is one that others could be worked out from.
    fn figure(&self) -> Option<Mention> {
        match &self.content {
            Content::Value(value) => Some(value.clone()).filter(|value| value.kind() != Kind::Code),
            Content::Moment(moment) => Some(moment.mention()),
            Content::Flag(_) | Content::Text(_) => None,
        }
    }
}
