//! The parts of a name-and-address block, told apart by their order and shape.

use super::concepts::{Concepts, is_one_of};
use crate::document::layout::Cell;
use crate::document::names::affixes::{is_honorific, is_personal_suffix, is_suffix, legal_form};
use crate::text::terms;
use crate::value::{self, Locale, Value};

crate::word_sets!("words.txt": STREETS);

/// Each part, and the concepts of a key that ask for it. Earlier entries win.
const NAMED_BY: [(Part, &str); 10] = [
    (Part::Email, "email"),
    (Part::Phone, "phone mobile"),
    (Part::Website, "website linkedin github"),
    (Part::Postcode, "postcode"),
    (Part::City, "city"),
    (Part::State, "state"),
    (Part::Country, "country"),
    (Part::Street, "street"),
    (Part::Address, "address location"),
    (Part::Name, "name company"),
];
/// A block has no more lines than this, and a line no more pieces.
const MAX_LINES: usize = 14;
const FEWEST_PHONE_DIGITS: usize = 7;

/// What a key may ask of a block such as "Ada Rook, 4 Dock Rd, Hull HU1 1AA".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The person or company.
    Name,
    /// A person's given name.
    FirstName,
    /// A person's family name.
    LastName,
    /// Everything after the name that says where.
    Address,
    /// The lines before the city.
    Street,
    /// The city.
    City,
    /// What follows the city.
    State,
    /// The postal code.
    Postcode,
    /// The country.
    Country,
    /// An email address.
    Email,
    /// A phone number.
    Phone,
    /// A web address.
    Website,
}

impl Part {
    pub(super) fn named_by(key: &Concepts) -> Option<Self> {
        let part = NAMED_BY.into_iter().find(|(_, concepts)| key.has_any(concepts))?.0;
        Some(match part {
            Self::Name if key.has_any("first") => Self::FirstName,
            Self::Name if key.has_any("last") => Self::LastName,
            _ => part,
        })
    }

    /// Whether a key uses the concept to ask for a part.
    pub fn is_part_word(concept: &str) -> bool {
        matches!(concept, "first" | "last") || NAMED_BY.iter().any(|(_, concepts)| is_one_of(concept, concepts))
    }

    /// The concept of the label that holds this part, other than a party's.
    pub(super) fn whole(self) -> Option<&'static str> {
        match self {
            Self::FirstName | Self::LastName => Some("name"),
            Self::Email | Self::Phone => Some("contact"),
            _ => (self.is_of_address() && self != Self::Address).then_some("address"),
        }
    }

    /// Whether it is an email address, phone number or web address.
    pub fn is_contact(self) -> bool {
        matches!(self, Self::Email | Self::Phone | Self::Website)
    }

    /// Whether it says where.
    pub fn is_of_address(self) -> bool {
        matches!(self, Self::Address | Self::Street | Self::City | Self::State | Self::Postcode | Self::Country)
    }
}

/// A block, taken apart.
#[derive(Default)]
pub struct Block<'t> {
    name: Vec<&'t str>,
    /// The pieces that say where, in order.
    place: Vec<&'t str>,
    contacts: Vec<(Part, &'t str)>,
    /// The given names of "Rook, Ada", which stand before the name when it is spoken.
    given: Option<&'t str>,
}

impl<'t> Block<'t> {
    /// Reads the value of a label. Under "Address" it opens with a name only if a street follows.
    pub fn of(cells: &'t [Cell]) -> Self {
        let lines = || cells.iter().filter(|cell| cell.is_asserted()).map(|cell| cell.text.as_str());
        let is_address = cells.first().is_some_and(|cell| cell.label.to_ascii_lowercase().contains("address"));
        if let [cell] = cells
            && let Some((family, given)) = cell.text.split_once(", ")
            && is_turned_name(&cell.label, family, given)
        {
            return Self { name: vec![family], given: Some(given), ..Self::default() };
        }
        let mut pieces = lines().flat_map(|line| line.split(", "));
        let mut opens_with_name = || pieces.next().is_some_and(|first| !is_street(first)) && pieces.any(is_street);
        Self::new(lines(), !is_address || opens_with_name())
    }

    /// Reads lines, the first of which may be a name.
    pub fn new(lines: impl Iterator<Item = &'t str>, has_name: bool) -> Self {
        let mut block = Self::default();
        for (number, line) in lines.take(MAX_LINES).enumerate() {
            let pieces = line.split([',', '<', '>', '|', ';', '·', '•']).flat_map(|piece| piece.split(" - "));
            let pieces = pieces.flat_map(name_and_street).map(|piece| piece.trim_matches([' ', '"']));
            for piece in pieces.filter(|piece| !piece.is_empty()).take(MAX_LINES) {
                let ends_name = terms(piece).iter().all(|word| is_suffix(word)) || is_suffix(&terms(piece).concat());
                let opens_name = block.name.is_empty() && !piece.starts_with(char::is_numeric);
                let is_name = has_name && block.place.is_empty() && (opens_name || number == 0 && ends_name);
                match contact_kind(piece) {
                    Some(kind) => block.contacts.push((kind, piece)),
                    None if is_name => block.name.push(piece),
                    None => block.place.push(piece),
                }
            }
        }
        block
    }

    /// The ways of writing a part that the block backs, the fullest first. Empty if it has no such part.
    pub fn readings(&self, part: Part) -> Vec<String> {
        let name = self.name.first().map_or("", |name| name.split(" (").next().unwrap_or(name));
        let words = self.given.into_iter().chain([name]).flat_map(|name| name.split(' '));
        let personal: Vec<&str> = words.filter(|word| !is_honorific(&terms(word).concat())).collect();
        let end_before = |is_tail: fn(&str) -> bool| {
            personal.iter().rposition(|word| !is_tail(&terms(word).concat())).map_or(0, |last| last + 1)
        };
        let (place, city) = (&self.place, self.city());
        let (streets_end, is_full_name) = (city.unwrap_or(place.len()), personal.len() > 1);
        let readings = match part {
            Part::Name => {
                let bare = personal[..end_before(is_suffix)].join(" ");
                vec![self.name.join(", "), name.to_owned(), personal.join(" "), bare]
            }
            Part::FirstName => Vec::from_iter(is_full_name.then(|| personal[0].to_owned())),
            Part::LastName => {
                let end = end_before(is_personal_suffix);
                let from = |start| [end, personal.len()].map(|end| personal[start..end].join(" "));
                (1..end).rev().flat_map(from).collect()
            }
            Part::Address => self.addresses(),
            Part::Street => runs(&place[self.first_street().unwrap_or(0)..streets_end]),
            Part::City => Vec::from_iter(city.map(|city| without_codes(place[city]))),
            Part::State => self.states(),
            Part::Postcode => place[streets_end..].iter().map(|piece| postcode(piece)).collect(),
            Part::Country => Vec::from_iter(place.last().copied().filter(|last| is_country(last)).map(str::to_owned)),
            _ => self.contacts.iter().filter(|(kind, _)| *kind == part).map(|(_, piece)| (*piece).to_owned()).collect(),
        };
        readings.into_iter().filter(|reading| !reading.is_empty()).collect()
    }

    /// The place from its start or its street, as far as any piece, or from the city on.
    fn addresses(&self) -> Vec<String> {
        let starts = [self.first_street(), Some(0), self.city()].into_iter().flatten();
        let from = |start| (start + 1..=self.place.len()).rev().map(move |end| self.place[start..end].join(", "));
        starts.flat_map(from).collect()
    }

    fn first_street(&self) -> Option<usize> {
        self.place.iter().position(|piece| is_street(piece))
    }

    /// The first piece after the street that names a place.
    fn city(&self) -> Option<usize> {
        let streets = |first: usize| self.place[first..].iter().take_while(|piece| is_street(piece)).count();
        let after_street = self.first_street().map_or(0, |first| first + streets(first));
        (after_street..self.place.len()).find(|&index| without_codes(self.place[index]).starts_with(char::is_uppercase))
    }

    fn states(&self) -> Vec<String> {
        let Some(city) = self.city() else { return Vec::new() };
        let beside_city = self.place[city].split(' ').skip(1).filter(|word| is_abbreviation(word)).map(str::to_owned);
        let after_city =
            self.place[city + 1..].iter().filter(|piece| !is_country(piece)).map(|piece| without_codes(piece));
        beside_city.chain(after_city).collect()
    }
}

/// Parts a firm's name from a street that follows it on one line: "Pine LLC 77 Summer Street".
fn name_and_street(piece: &str) -> [&str; 2] {
    let follows_form = |&(at, _): &(usize, &str)| {
        piece[at + 1..].starts_with(char::is_numeric)
            && terms(&piece[..at]).last().is_some_and(|word| legal_form(word).is_some())
    };
    piece.match_indices(' ').find(follows_form).map_or([piece, ""], |(at, _)| [&piece[..at], &piece[at..]])
}

/// Whether the text is an email address, a web address or a phone number.
pub fn contact_kind(piece: &str) -> Option<Part> {
    let is_one_word = !piece.contains(' ') && piece.contains('.');
    let is_dialled = |c: char| c.is_ascii_digit() || "+()-. ".contains(c);
    let is_code =
        || value::parse(piece, &Locale::default()).is_none_or(|mention| !matches!(mention.value, Value::Date(_)));
    let is_number = || piece.chars().all(is_dialled) && piece.matches(char::is_numeric).count() >= FEWEST_PHONE_DIGITS;
    if is_one_word && piece.contains('@') {
        Some(Part::Email)
    } else if is_number() && is_code() {
        Some(Part::Phone)
    } else {
        let has_domain = piece.split('.').skip(1).any(|rest| rest.len() > 1 && rest.starts_with(char::is_lowercase));
        (is_one_word && has_domain).then_some(Part::Website)
    }
}

/// Under "Name" or "Patient", "Rook, Ada" is one person. Under "Bill to" it may be a firm and its town.
fn is_turned_name(label: &str, family: &str, given: &str) -> bool {
    let is_personal = terms(label).iter().any(|word| matches!(word.as_str(), "name" | "patient"));
    let is_given = !given.contains(|c: char| c.is_numeric() || c == ',');
    is_personal && !family.contains(' ') && is_given && !is_suffix(&terms(given).concat())
}

/// Every unbroken run of the pieces, the longest first.
fn runs(pieces: &[&str]) -> Vec<String> {
    (1..=pieces.len()).rev().flat_map(|length| pieces.windows(length)).map(|run| run.join(", ")).collect()
}

/// "10115 Berlin" and "Hull HU1 1AA" hold a postcode, not a house number.
fn is_street(piece: &str) -> bool {
    const FEWEST_POSTCODE_DIGITS: usize = 4;
    let words: Vec<&str> = piece.split(' ').collect();
    let is_house_number = |word: &&str| {
        word.starts_with(char::is_numeric) && word.matches(char::is_numeric).count() < FEWEST_POSTCODE_DIGITS
    };
    let ends_in_number = words.last().is_some_and(|word| is_house_number(word) && !word.contains(char::is_uppercase));
    (words.len() > 1 && (words.first().is_some_and(is_house_number) || ends_in_number))
        || terms(piece).iter().skip(1).any(|word| STREETS.contains(word))
}

fn is_abbreviation(word: &str) -> bool {
    (2..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Two capitals at the end of an address are a state more often than a country.
fn is_country(piece: &str) -> bool {
    (piece.len() > 2 || matches!(piece, "UK" | "US")) && value::country(piece).is_some()
}

fn without_codes(piece: &str) -> String {
    let words = piece.split(' ').filter(|word| !word.contains(char::is_numeric)).collect::<Vec<_>>();
    let has_name = words.iter().any(|word| !is_abbreviation(word) && word.contains(char::is_lowercase));
    words.into_iter().filter(|word| !(has_name && is_abbreviation(word))).collect::<Vec<_>>().join(" ")
}

fn postcode(piece: &str) -> String {
    let mut words = piece.split(' ').skip_while(|word| !word.contains(char::is_numeric));
    let first = words.next().unwrap_or_default();
    let rest = words.take_while(|word| word.contains(char::is_numeric) || is_abbreviation(word));
    std::iter::once(first).chain(rest).collect::<Vec<_>>().join(" ")
}
