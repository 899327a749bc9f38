//! What a document says without a label: who it is from, its date, its currency, and the lists under its headings.

use super::check::Checker;
use super::shapes::named::{self, Named};
use crate::base::{Decision, Span, Status};
use crate::document::layout::Cell;
use crate::field::Key;
use crate::field::claimed::{self, Claimed, Reading};
use crate::field::concepts::{Class, Concepts, class, is_one_of};
use crate::field::parts::{Block, Part};
use crate::value::{self, Currency, Kind, Mention};

/// A list under a heading is no longer than this.
const MAX_LIST_BYTES: usize = 4000;
const MOST_SECTIONS: usize = 200;

/// What the letterhead or the signature has for a key.
pub(super) struct Margin {
    pub name: &'static str,
    pub span: Span,
    /// The ways of writing it, the fullest first. There is at least one.
    pub readings: Vec<String>,
}

impl Checker<'_> {
    /// The decision on a value that no label settles, if the layout has one.
    pub(super) fn read_unlabelled(&self, claimed: &Claimed) -> Option<Decision> {
        if claimed.key.own.has_any("currency") {
            return self.read_currency(claimed);
        }
        if let Some(stated) = self.date_at_top(claimed.key) {
            return self.decided_by(claimed.against_mention(&stated), "the top of the document", stated.span);
        }
        let agrees =
            |margin: &Margin| margin.readings.iter().any(|reading| claimed.against_words(reading) == Reading::Same);
        let margin = self.margins(claimed.key).into_iter().find(agrees)?;
        let span = self.units.stretch(margin.span).locate(claimed).unwrap_or(margin.span);
        self.decided_by(Reading::Same, margin.name, span)
    }

    /// The currencies that the document names. The "SCR" of a code such as "SCR-4" is none.
    pub(super) fn currencies(&self) -> &[(Span, Currency)] {
        let text = self.document.text();
        let is_code =
            |span: &Span| span.len() == "EUR".len() && span.of(text).is_ascii() && text[span.end..].starts_with('-');
        let named = || value::currencies(text, self.document.locale()).into_iter();
        self.currencies.get_or_init(|| named().filter(|(span, _)| !is_code(span)).collect())
    }

    /// A currency is the document's if every sum is in it, so a code outranks "$", which many share.
    pub(super) fn read_currency(&self, claimed: &Claimed) -> Option<Decision> {
        let wanted = claimed.key.own.has_any("currency").then(|| value::currency(&claimed.text))??;
        let first = |agrees: bool| self.currencies().iter().find(|(_, currency)| wanted.matches(*currency) == agrees);
        let (status, span) = match (first(true), first(false)) {
            (Some((span, _)), None) => (Status::Supported, *span),
            (None, Some((span, _))) => (Status::Contradicted, *span),
            _ => return None,
        };
        Some(self.decided(status, format!("the source's sums are in {}", self.quoted(span)), span))
    }

    /// A date or time that stands alone at the top of a receipt or letter is the document's.
    pub(super) fn date_at_top(&self, key: &Key) -> Option<Mention> {
        let is_documents = |concept: &str| matches!(class(concept), Class::Generic | Class::Document);
        let (_, kind) = [("date", Kind::Date), ("time", Kind::Time)].into_iter().find(|(word, _)| key.own.has(word))?;
        let cells = self
            .document
            .structure()
            .letterhead
            .iter()
            .filter(|_| key.own.iter().chain(key.above.iter()).all(is_documents));
        let mut alone = cells.map(|cell| self.units.stretch(cell.span)).filter(|line| line.pieces().is_empty());
        alone.find_map(|line| line.moment(kind).cloned())
    }

    /// The letterhead and signature name whoever wrote the document, and nobody else.
    pub(super) fn margins(&self, key: &Key) -> Vec<Margin> {
        let is_writers = |concept: &str| {
            Part::is_part_word(concept)
                || matches!(class(concept), Class::Role | Class::Document)
                || is_one_of(concept, "contact person profile basic job title sign signatory hotel clinic")
        };
        let is_anyones = key.role.as_deref().is_some_and(|role| matches!(role, "employer" | "insurer" | "bank"));
        if !(key.may_be_issuers() || is_anyones) || !key.own.iter().chain(key.above.iter()).all(is_writers) {
            return Vec::new();
        }
        let structure = self.document.structure();
        let margin = |(name, cells): (&'static str, &[Cell])| {
            let span = cells.first()?.span.join(cells.last()?.span);
            let readings = self.read_margin(cells, key, name == "the signature");
            (!readings.is_empty()).then_some(Margin { name, span, readings })
        };
        let margins = [("the letterhead", &structure.letterhead[..]), ("the signature", &structure.signature)];
        margins.into_iter().filter_map(margin).collect()
    }

    fn read_margin(&self, cells: &[Cell], key: &Key, is_signature: bool) -> Vec<String> {
        let pieces = || cells.iter().flat_map(|cell| claimed::pieces(&cell.text));
        let is = |piece: &str, kind: Named| named::kind_of(piece) == Some(kind);
        let is_of_company = pieces().next().is_some_and(|name| is(name, Named::Organisation));
        let wants_person = key.mentions("applicant sign signatory first last");
        let wants_company = named::wanted(key) == Some(Named::Organisation)
            || key.role.as_deref().is_some_and(|role| !is_one_of(role, "applicant sender"));
        let is_party = key.own.role().is_some() || key.own.has_any("sign signatory");
        let Some(part) = key.part.or(is_party.then_some(Part::Name)) else {
            return pieces()
                .filter(|piece| key.own.has_any("title") && is(piece, Named::Job))
                .map(str::to_owned)
                .collect();
        };
        if (wants_person && is_of_company) || (key.mentions("sign signatory") && !is_signature) {
            return Vec::new();
        }
        if part == Part::Name && wants_company && (is_signature || key.mentions("employer insurer bank")) {
            let lines = cells.iter().take(if is_signature { cells.len() } else { 1 });
            return lines.map(|cell| cell.text.clone()).filter(|line| is(line, Named::Organisation)).collect();
        }
        let is_dated = |cell: &Cell| {
            [Kind::Date, Kind::Time].iter().any(|&kind| self.units.stretch(cell.span).moment(kind).is_some())
        };
        let lines = cells.iter().filter(|cell| !is_dated(cell) && !is(&cell.text, Named::Job));
        Block::new(lines.map(|cell| cell.text.as_str()), true).readings(part)
    }

    /// The items listed under the heading that a key names: each line, or each piece of a line.
    pub(super) fn listed_under(&self, key: &Key) -> Vec<Span> {
        let mut headings = self.document.structure().headings.iter().take(MOST_SECTIONS);
        let heading =
            headings.find(|heading| heading.section.len() <= MAX_LIST_BYTES && is_named_by(key, &heading.text));
        heading.map(|heading| claimed::list_items(self.document.text(), heading.section)).unwrap_or_default()
    }
}

/// Whether a heading or title has all of a key's words.
pub(super) fn is_named_by(key: &Key, title: &str) -> bool {
    let title = Concepts::of(title);
    !key.own.is_empty() && key.own.iter().all(|concept| title.has(concept))
}
