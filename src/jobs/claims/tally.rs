//! Counts that the evidence gives only as the length of a list: "three orders", "two delayed flights".

use super::cells::concepts;
use super::working::Working;
use super::{Claim, Scoped};
use crate::document::layout::{Record, RecordKind};
use crate::field::lexicon::prose_concept;
use crate::value::{Bound, Decimal, Kind, Mention};

/// How many words after a count may say what it counts.
const REACH: usize = 3;
/// Beyond this many records in a document, none are counted.
const MOST_RECORDS: usize = 500;

/// The list that has as many items of the kind named as the claim says.
pub fn find(sources: Scoped<'_>, claim: &Claim, claimed: &Mention) -> Option<Working> {
    let count = claimed.number().filter(|_| claimed.kind() == Kind::Number && claimed.bound == Bound::Exact)?;
    let following = claim.words_after(claimed.span);
    let content = following.iter().take(REACH).take_while(|word| word.is_content);
    let named: Vec<String> = content.map(|word| prose_concept(&word.term)).collect();
    sources.usable().find_map(|(index, document)| {
        let records = Some(&document.structure().records).filter(|records| records.len() <= MOST_RECORDS)?;
        records.iter().filter(|first| first.kind == RecordKind::Object).find_map(|first| {
            let noun = concepts(&first.context).pop()?;
            let kinds = &named[..named.iter().position(|word| *word == noun)?];
            let items = records.iter().filter(|item| item.group == first.group && is_of_kinds(item, kinds));
            let passages: Vec<_> =
                items.filter_map(|item| Some((index, document.passage_at(item.cells.first()?.span.start)?))).collect();
            let counted = following[0].span.join(following[kinds.len()].span).of(&claim.text);
            let text = format!("the number of {counted} = {count}");
            (Decimal::from(passages.len() as i64) == count).then_some(Working { text, passages })
        })
    })
}

/// Whether each word is one of the item's values, or the name of a field that is true.
fn is_of_kinds(item: &Record, kinds: &[String]) -> bool {
    let values = || item.cells.iter().map(|cell| concepts(if cell.text == "true" { &cell.label } else { &cell.text }));
    kinds.iter().all(|kind| values().any(|value| value == std::slice::from_ref(kind)))
}
