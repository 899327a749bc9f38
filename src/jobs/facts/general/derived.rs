//! Values that the record gives only by way of others: a total, a difference, the length of a list.

use super::column::stored;
use super::{Column, Content, Context, Scene};
use crate::base::Span;
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::Outcome;
use crate::text::key_words;
use crate::value::derive::{Operand, derive};
use crate::value::{self, Agreement, Kind, Mention, Unit};

/// A count up to this, under a key such as `nights` or `seats`, may multiply a price.
const FEW: i64 = 60;

impl Scene<'_, '_> {
    /// Confirms a value if the record's own give it, and says whether they do. A game has so many that some would.
    pub fn derive(&mut self, context: &Context) -> bool {
        let found = (!self.is_game).then(|| self.count(context.mention).or_else(|| self.work_out(context)));
        let Some((path, working)) = found.flatten() else { return false };
        let derivation = format!("{working} = {}", context.mention.span.of(self.sentence.text));
        self.check.enter(context.terms.clone(), Outcome::Agrees(path)).derivation = Some(derivation);
        true
    }

    /// The list that has so many items.
    fn count(&self, mention: &Mention) -> Option<(String, String)> {
        let is_length =
            |length| value::compare(mention, &stored((length as i64).into(), Unit::None)) == Agreement::Same;
        let is_named =
            |path| key_words(path).iter().any(|word| self.sentence.concepts().contains(&prose_concept(word)));
        let mut lists = self.engine.record.lists.iter().filter(|_| mention.kind() == Kind::Number);
        let (path, _) = lists.find(|(path, length)| is_length(*length) && (mention.spelled || is_named(path)))?;
        Some((path.clone(), format!("the length of {path}")))
    }

    fn work_out(&self, Context { sentence, terms, mention, .. }: &Context) -> Option<(String, String)> {
        let subject = *self.subjects_at(terms).first()?;
        let mut figures: Vec<(usize, &Column, Mention)> = Vec::new();
        for &column in &self.columns {
            let value = match &column.content {
                Content::Value(value) if value.kind() != Kind::Code => {
                    Mention { span: Span::default(), ..value.clone() }
                }
                Content::Moment(moment) => moment.mention(),
                _ => continue,
            };
            let naming = column.naming(sentence, sentence.statement(terms.start));
            if (naming > 0 || may_give(column, &value, mention)) && !column.is_identifier() {
                let is_stated = self.check.gives(sentence.all(), &column.field.path);
                figures.push((naming + usize::from(is_stated) + usize::from(column.subject == subject), column, value));
            }
        }
        figures.sort_by_cached_key(|&(fit, ..)| std::cmp::Reverse(fit));
        let operand = |(_, column, value): &(usize, &Column, Mention)| {
            let series = figures.iter().position(|(_, other, _)| other.field.keys == column.field.keys);
            Operand { written: value.to_string(), value: value.clone(), series }
        };
        let found = derive(mention, &figures.iter().map(operand).collect::<Vec<_>>())?;
        Some((figures[*found.operands.first()?].1.field.path.clone(), found.working))
    }
}

/// Whether a field is of a sort that a value is worked out from, even where the text does not name it.
fn may_give(column: &Column, own: &Mention, claimed: &Mention) -> bool {
    let is_temporal = |it: &Mention| matches!(it.kind(), Kind::Date | Kind::Time | Kind::Weekday | Kind::Duration);
    let is_factor = own.kind() == Kind::Percent
        || column.key.own.has_any("quantity")
        || column.key.words.iter().any(|word| word.ends_with('s'))
            && matches!(own.kind(), Kind::Number | Kind::Duration)
            && column.key.unit.is_none()
            && own.number().is_some_and(|count| count <= FEW.into());
    column.is_of_sort(claimed)
        || is_temporal(own) && (is_temporal(claimed) || claimed.kind() == Kind::Number)
        || claimed.kind() == Kind::Percent && column.is_money()
        || claimed.kind() == Kind::Money && (is_factor || own.kind() == Kind::Number && column.key.scale < 0)
}
