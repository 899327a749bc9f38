//! What a document says without a label: who it is from, its date, its currency, and the lists under its headings.

use super::check::Checker;
use super::stretch::Stretch;
use crate::binding::fields::Key;
use crate::binding::fields::agree::{self, Claimed, Reading};
use crate::binding::fields::concepts::{Class, Concepts, class};
use crate::binding::fields::parts::{Block, Part};
use crate::report::{Decision, Status};
use crate::text::Span;
use crate::text::structure::Cell;
use crate::value::{self, Currency};

/// A list under a heading is no longer than this.
const MAX_LIST_BYTES: usize = 4000;
const MOST_SECTIONS: usize = 200;

impl Checker<'_> {
    /// The decision on a value that no label settles, if the layout has one.
    pub(super) fn read_unlabelled(&self, claimed: &Claimed) -> Option<Decision> {
        let own = &claimed.key.own;
        if own.has("currenc") {
            self.read_currency(claimed)
        } else if own.has_any("date time") {
            self.read_heading_date(claimed)
        } else {
            self.read_margins(claimed)
        }
    }

    /// A currency is the document's if every sum is in it. A code outranks "$", which many share.
    fn read_currency(&self, claimed: &Claimed) -> Option<Decision> {
        let wanted = value::currency(&claimed.text)?;
        let stated: &[(Span, Currency)] =
            self.currencies.get_or_init(|| value::currencies(self.document.text(), self.document.locale()));
        let agreeing = stated.iter().find(|(_, currency)| wanted.matches(*currency));
        match (agreeing, stated.iter().find(|(_, currency)| !wanted.matches(*currency))) {
            (Some((span, _)), None) => Some(self.decided(
                Status::Supported,
                format!("every sum in the source is in {}", self.quoted(*span)),
                *span,
            )),
            (None, Some((span, _))) => Some(self.decided(
                Status::Contradicted,
                format!("the source's sums are in {}", self.quoted(*span)),
                *span,
            )),
            _ => None,
        }
    }

    /// A date that stands alone at the top of a receipt or letter is the document's.
    fn read_heading_date(&self, claimed: &Claimed) -> Option<Decision> {
        let is_documents = |concept: &str| matches!(class(concept), Class::Generic | Class::Document);
        if !claimed.key.own.iter().chain(claimed.key.above.iter()).all(is_documents) {
            return None;
        }
        let lines = self.document.structure().letterhead.iter().map(|cell| Stretch::new(self.document, cell.span));
        lines.filter(|line| line.pieces().is_empty()).find_map(|line| {
            let stated = line
                .mentions
                .iter()
                .find(|stated| claimed.against_mention(stated) != Reading::Unrelated && stated.number().is_none())?;
            self.decided_by(claimed.against_mention(stated), "the date at the top", stated.span)
        })
    }

    /// The letterhead and signature name whoever wrote the document, and nobody else.
    fn read_margins(&self, claimed: &Claimed) -> Option<Decision> {
        let key = claimed.key;
        let is_writers = |concept: &str| {
            Part::is_part_word(concept)
                || class(concept) == Class::Role
                || matches!(concept, "contact" | "person" | "profil" | "basic")
        };
        if !key.may_be_issuers()
            || !key
                .own
                .iter()
                .chain(key.above.iter())
                .all(|concept| is_writers(concept) || class(concept) == Class::Document)
        {
            return None;
        }
        let part = key.part.or(key.own.role().map(|_| Part::Name))?;
        let structure = self.document.structure();
        let read = |cells: &[Cell], name: &str| {
            let lines = cells
                .iter()
                .filter(|cell| !Stretch::new(self.document, cell.span).pieces().is_empty() || part == Part::Phone);
            let block = Block::new(lines.map(|cell| cell.text.as_str()), true);
            // Under a person's name comes their job, then their company.
            let part = if key.own.has("compani") && name == "the signature" { return None } else { part };
            let span = cells.first()?.span.join(cells.last()?.span);
            (claimed.against_part(&block, part) == Reading::Same).then(|| {
                self.decided_by(
                    Reading::Same,
                    name,
                    Stretch::new(self.document, span).find(&claimed.text).unwrap_or(span),
                )
            })?
        };
        read(&structure.letterhead, "the letterhead").or_else(|| read(&structure.signature, "the signature"))
    }

    /// The items listed under the heading that a key names: each line, or each piece of a line.
    pub(super) fn listed_under(&self, key: &Key) -> Vec<Span> {
        let text = self.document.text();
        let names_key = |heading: &Concepts| !key.own.is_empty() && key.own.iter().all(|concept| heading.has(concept));
        let mut headings = self.document.structure().headings.iter().take(MOST_SECTIONS);
        let Some(heading) =
            headings.find(|heading| heading.section.len() <= MAX_LIST_BYTES && names_key(&Concepts::of(&heading.text)))
        else {
            return Vec::new();
        };
        agree::list_items(text, heading.section)
    }
}
