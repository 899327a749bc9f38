//! Whether the words under a label mean the same as a JSON value.

use serde_json::Value as Json;

use super::key::Key;
use super::parts::{Block, Part};
use crate::base::Span;
use crate::document::layout::{Cell, CellKind};
use crate::document::spelling;
use crate::text::{english, key_words, line_mark_length, lookalike, opening_truth, terms};
use crate::value::{self, Kind, Locale, Mention, Value};

crate::word_sets!("words.txt": CARDS, EQUIVALENTS);

/// A block has no more lines than this; a longer value is a list.
const MAX_BLOCK_LINES: usize = 14;
const MAX_BLOCK_BYTES: usize = 500;

/// How words stand to a value, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    /// They hold nothing of that sort.
    Unrelated,
    /// They hold another value of that sort.
    Different,
    /// They may mean it, which takes more than matching to tell.
    Open,
    /// They mean it.
    Same,
}

impl Reading {
    /// The same or different.
    pub fn of_match(is_same: bool) -> Self {
        if is_same { Self::Same } else { Self::Different }
    }
}

/// A value of the data, in its role.
pub struct Claimed<'a> {
    /// Its key.
    pub key: &'a Key,
    /// The value, a scalar.
    pub value: &'a Json,
    /// The value as text.
    pub text: String,
    /// The number, date or code that it is, if it is one.
    pub mention: Option<Mention>,
    /// The same with the scale and unit that its key names, if it names any.
    pub(super) meant: Option<Mention>,
    /// The year of its date, where the source gives that year once for dates that leave it out.
    pub implied_year: Option<i16>,
    pub(super) locale: Locale,
    spelling: String,
}

/// Punctuation is no part of a spelling, but it is of a bound or an email address.
fn telling_marks(text: &str) -> String {
    let marks = if text.contains('@') { "._-" } else { "<>≤≥" };
    text.chars().filter(|&c| marks.contains(c)).collect()
}

/// The items of a list written on one line.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(['\n', ';', '(', ')', '|', '•', '·', '<', '>', '—', '、', '，']);
    let mut pieces: Vec<&str> = pieces.collect();
    for mark in [", ", " - ", " – ", " / "] {
        pieces = pieces.into_iter().flat_map(|piece| piece.split(mark)).collect();
    }
    pieces.into_iter().map(|piece| piece.trim().trim_start_matches("and ")).filter(|piece| !piece.is_empty())
}

/// The items that `span` lists: its lines, and the pieces of each line that is not a sentence.
pub fn list_items(text: &str, span: Span) -> Vec<Span> {
    const LONGEST_ITEM_WORDS: usize = 4;
    let items = span.of(text).lines().map(str::trim).flat_map(|line| {
        let body = &line[line_mark_length(line).unwrap_or(0)..];
        let is_sentence = body.split(", ").any(|piece| piece.split(' ').count() > LONGEST_ITEM_WORDS)
            && !body.contains(['|', '•', '·', ':']);
        // "(fluent)" remarks on an item, and the name before "<ada@example.com>" on an address.
        let is_remark = |piece: &&str| {
            let (before, rest) = body.split_at(Span::within(body, piece).start);
            before.ends_with('(') || rest[piece.len()..].starts_with(" <")
        };
        let items = || pieces(body.rsplit(": ").next().unwrap_or(body)).filter(|piece| !is_remark(piece)).collect();
        if is_sentence { vec![body] } else { items() }
    });
    items.filter(|item| item.contains(char::is_alphanumeric)).map(|item| Span::within(text, item)).collect()
}

impl<'a> Claimed<'a> {
    /// Reads a scalar.
    pub fn new(key: &'a Key, value: &'a Json, locale: Locale) -> Self {
        let text = super::text_of(value);
        let mention = match value {
            Json::Number(number) => Mention::from_json(number),
            Json::String(words) => value::parse(words, &Locale::default())
                .or_else(|| (locale != Locale::default()).then(|| value::parse(words, &locale))?),
            _ => None,
        };
        let meant = mention.as_ref().and_then(|mention| key.meaning(mention, None));
        Self { key, value, spelling: spelling(&text), text, mention, meant, implied_year: None, locale }
    }

    /// The number, date or code that it stands for under its key.
    pub fn meaning(&self) -> Option<&Mention> {
        self.meant.as_ref().or(self.mention.as_ref())
    }

    /// The value as text, with the words of its key that give its scale and unit.
    pub fn with_unit(&self) -> String {
        let unit = self.meant.as_ref().map_or("", |_| self.key.unit_words.as_str());
        [self.text.trim(), unit].join(" ").trim_end().to_owned()
    }

    /// How a slot's cells stand to the value. `is_whole` says that the key wants only a part of them.
    pub fn against(&self, cells: &[Cell], is_whole: bool) -> Reading {
        if cells.iter().any(|cell| matches!(cell.kind, CellKind::Ticked | CellKind::Unticked)) {
            return self.against_options(cells);
        }
        let asserted = || cells.iter().filter(|cell| cell.is_asserted());
        let joined = |separator| asserted().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(separator);
        let is_block =
            cells.len() <= MAX_BLOCK_LINES && asserted().map(|cell| cell.text.len()).sum::<usize>() <= MAX_BLOCK_BYTES;
        let is_party = || self.value.is_string() && (self.key.part.is_some() || self.key.own.role().is_some());
        match self.key.part {
            Some(part) if is_whole && is_block => self.against_part(&Block::of(cells), part),
            Some(_) if is_whole => Reading::Unrelated,
            _ if is_block && is_party() => self.against_block(&joined(", "), &Block::of(cells)),
            _ if is_block && cells.len() > 1 && spelling(&joined(" ")) == self.spelling => Reading::Same,
            _ => asserted().map(|cell| self.against_cell(cell, is_whole)).max().unwrap_or(Reading::Unrelated),
        }
    }

    /// A party or an address may be given whole, or by its name or place alone.
    fn against_block(&self, whole: &str, block: &Block) -> Reading {
        let part = match self.key.part {
            None if self.key.own.has_any("shipto") && self.text.contains(char::is_numeric) => Part::Address,
            None if self.text.contains('@') => Part::Email,
            part => part.unwrap_or(Part::Name),
        };
        let is_turned_round =
            whole.split_once(", ").is_some_and(|(last, first)| spelling(&format!("{first} {last}")) == self.spelling);
        if is_turned_round || self.against_words(whole) == Reading::Same {
            return Reading::Same;
        }
        match self.against_part(block, part) {
            Reading::Unrelated => self.against_line(whole, false),
            reading => reading,
        }
    }

    /// How one part of a block stands to the value.
    pub fn against_part(&self, block: &Block, part: Part) -> Reading {
        block.readings(part).iter().map(|reading| self.against_words(reading)).max().unwrap_or(Reading::Unrelated)
    }

    fn against_options(&self, options: &[Cell]) -> Reading {
        let mut ticked = options.iter().filter(|option| option.kind == CellKind::Ticked);
        let is_same = |option: &Cell| self.against_line(&option.text, false) == Reading::Same;
        match options {
            _ if ticked.clone().any(is_same) => Reading::Same,
            _ if options.iter().any(is_same) => Reading::Different,
            _ => ticked.next().map_or(Reading::Unrelated, |_| Reading::Open),
        }
    }

    /// How one line of a value stands to it.
    pub fn against_line(&self, line: &str, is_whole: bool) -> Reading {
        match self.against_meaning(line, is_whole) {
            Reading::Same if lookalike(line, &self.text).is_some() => Reading::Open,
            Reading::Same if self.value.is_string() && self.key.is_misspelt_code(&self.text, line) => {
                Reading::Different
            }
            reading => reading,
        }
    }

    fn against_meaning(&self, line: &str, is_whole: bool) -> Reading {
        if let Json::Bool(claimed) = self.value {
            return opening_truth(line).map_or(Reading::Open, |stated| Reading::of_match(stated == *claimed));
        }
        if self.key.own.has_any("currency") {
            return self.against_currency(line);
        }
        if self.is_respaced_identifier(line) {
            return Reading::Same;
        }
        if is_whole && self.key.own.has_any("unit") {
            let after_number = line.trim_start_matches(|c: char| !c.is_alphabetic() && c != '%');
            let is_unit = after_number.len() < line.len() && spelling(after_number) == self.spelling;
            return if is_unit { Reading::Same } else { Reading::Unrelated };
        }
        let as_words = if self.value.is_string() { self.against_words(line) } else { Reading::Unrelated };
        match &self.mention {
            _ if as_words == Reading::Same => Reading::Same,
            Some(claimed) => match self.against_values(claimed, line, is_whole) {
                Reading::Unrelated if spelling(line) == self.spelling => Reading::Same,
                // Words are no value of the same kind, unless the value is a code.
                Reading::Unrelated if as_words != Reading::Different || self.is_code() => as_words,
                reading => reading,
            },
            None if self.is_piece_of(line) => Reading::Same,
            None => as_words,
        }
    }

    /// A long identifier is printed in groups, and stored without them.
    fn is_respaced_identifier(&self, line: &str) -> bool {
        const FEWEST_DIGITS: usize = 8;
        let [stated, claimed] = [line, &self.text].map(|text| text.chars().filter(|c| !c.is_whitespace()));
        self.value.is_string() && stated.eq(claimed) && line.matches(char::is_numeric).count() >= FEWEST_DIGITS
    }

    fn is_code(&self) -> bool {
        self.mention.as_ref().is_some_and(|mention| mention.kind() == Kind::Code)
            || self.key.own.has_any("id postcode version")
    }

    fn against_currency(&self, line: &str) -> Reading {
        let stated = value::currency(line).or_else(|| Some(value::currencies(line, &self.locale).first()?.1));
        let both = value::currency(&self.text).zip(stated);
        both.map_or(Reading::Unrelated, |(claimed, stated)| Reading::of_match(claimed.matches(stated)))
    }

    /// Whether the value names a class, as `full_time` does, which the source may put in any words.
    pub fn is_enum(&self) -> bool {
        let is_literal = self.text.contains(|c: char| c.is_numeric() || c == '@');
        !is_literal && (!self.text.contains(char::is_uppercase) || self.text.contains('_'))
    }

    /// How words that are one value and nothing else stand to it.
    pub fn against_words(&self, words: &str) -> Reading {
        let (claimed, stated) = (self.spelling.as_str(), spelling(words));
        if claimed.is_empty() || stated.is_empty() {
            return Reading::of_match(self.text == words);
        }
        if claimed == stated {
            let reading = Reading::of_match(telling_marks(&self.text) == telling_marks(words));
            return if lookalike(words, &self.text).is_some() { reading.min(Reading::Open) } else { reading };
        }
        let has_both = |line: &str| [claimed, &stated].iter().all(|side| line.split(' ').any(|word| word == *side));
        let stems = |text: &str| key_words(text).iter().map(|word| english::stem(word)).collect::<Vec<_>>();
        let is_inflected = || self.is_enum() && stems(&self.text) == stems(words);
        if EQUIVALENTS.lines().any(has_both) || is_inflected() || self.is_card(claimed, words) {
            return Reading::Same;
        }
        let is_part = self.mention.is_none() && (stated.contains(claimed) || claimed.contains(&stated));
        self.against_codes(words).unwrap_or(if is_part || self.is_enum() { Reading::Open } else { Reading::Different })
    }

    /// A brand is a card, and a credit card unless it says debit.
    fn is_card(&self, claimed: &str, words: &str) -> bool {
        let kind = |words: &[String]| if words.iter().any(|word| word == "debit") { "debitcard" } else { "creditcard" };
        let is_named = |words: Vec<String>| {
            words.iter().any(|word| CARDS.contains(word)) && (claimed == "card" || claimed == kind(&words))
        };
        self.key.own.has_any("method payment") && is_named(terms(words))
    }

    /// Countries, phone numbers and web addresses have several spellings each.
    fn against_codes(&self, words: &str) -> Option<Reading> {
        let is_same_code = || self.spelling.replace(' ', "") == spelling(words).replace(' ', "");
        let is_same = if self.key.own.has_any("country nation citizenship") {
            value::country(&self.text)? == value::country(words)?
        } else if self.key.own.has_any("phone mobile fax") {
            let digits = |text: &str| Value::Code(text.chars().filter(char::is_ascii_digit).collect());
            let code = |text| value::parse(text, &self.locale).filter(|mention| mention.kind() == Kind::Code);
            let read = |text| code(text).unwrap_or_else(|| Mention::new(digits(text), Span::default()));
            words.contains(char::is_numeric) && value::compare(&read(&self.text), &read(words)).supports()
        } else if self.key.own.has_any("id iban postcode") && is_same_code() {
            true
        } else if self.key.part == Some(Part::Website) {
            let prefixes = ["https://", "http://", "www."];
            let bare =
                |text: &str| spelling(prefixes.iter().fold(text, |rest, prefix| rest.trim_start_matches(prefix)));
            bare(&self.text) == bare(words) && lookalike(words, &self.text).is_none()
        } else {
            return None;
        };
        Some(Reading::of_match(is_same))
    }

    /// Whether the value is one item of a list, or the words before a number: "Visa" in "Visa ending 4242".
    fn is_piece_of(&self, line: &str) -> bool {
        let is_payment = self.key.own.has_any("method payment card");
        let is_head = |piece: &str| {
            let head = piece.split(|c: char| c.is_numeric() || matches!(c, '*' | '#' | '•')).next().unwrap_or_default();
            let brand = head.split_whitespace().next().filter(|brand| CARDS.contains(&brand.to_lowercase()));
            self.against_words(brand.unwrap_or(head.trim_end())) == Reading::Same
        };
        let qualifies =
            |word: &str| english::is_negation(word) || matches!(word, "if" | "unless" | "except" | "formerly");
        let is_qualified = terms(line).iter().any(|word| qualifies(word));
        !is_qualified
            && pieces(line).any(|piece| self.against_words(piece) == Reading::Same || is_payment && is_head(piece))
    }
}
