//! Names that each language has its own word for: countries, large cities and a few more.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Span;
use crate::jobs::translation::glossary::inflection::COMPOUNDING;
use crate::text::Script;
use crate::value::trie::{Class, Trie};
use crate::value::{COUNTRY_WORDS, name_rows};

const NATIONS: &str = "value/data/cldr/countries-all.txt";
const CITIES: &str = "value/data/cldr/cities.txt";
const OTHERS: &str = "jobs/translation/preserve/data/places.txt";
/// So many letters of a name are shared by its adjectives. A shorter name takes no ending.
const ROOT_LETTERS: usize = 4;
const MAX_FIRST_PART_LETTERS: usize = 8;
const INFLECTED_ENDINGS: [char; 14] = ['a', 'e', 'o', 'y', 'i', 'а', 'я', 'е', 'о', 'ы', 'и', 'ь', 'й', 'ا'];
crate::word_sets!("words.txt": ARABIC_PREFIXES, UNINFLECTED);

/// A listed name in a text.
#[derive(Default)]
pub(super) struct Place {
    pub span: Span,
    /// The things that it may name.
    pub ids: Vec<usize>,
    /// It is written as the name itself, and not as an adjective or a one-letter short form.
    pub firm: bool,
    /// It is a listed adjective or first name, or is formed as "Asian" is.
    pub is_adjective: bool,
}

/// The listed names of a text.
#[derive(Default)]
pub(super) struct Places {
    pub found: Vec<Place>,
    /// Everything that the text names or may allude to, as "szkocki" does to Scotland.
    pub suggested: FxHashSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Name,
    /// An adjective or a first name, which translations may or may not keep.
    Loose,
    /// The first letters of a name.
    Root,
}

#[derive(Clone, Copy)]
struct Entry {
    id: usize,
    form: Form,
    name: &'static str,
    /// It leads its row, as the English name does.
    is_first: bool,
}

impl Entry {
    fn is_abbreviation(self) -> bool {
        self.name.starts_with(char::is_uppercase) && !self.name.contains(char::is_lowercase)
    }

    fn is_written_as_adjective(self, written: &str) -> bool {
        let is_listed = self.form == Form::Loose && written.strip_prefix(self.name).is_some_and(|rest| rest.len() <= 1);
        is_listed || written.ends_with("an") || written.ends_with("ans")
    }

    fn is_written_as_name(self, written: &str, language: &str) -> bool {
        let letters = written.chars().count();
        let fits = match language {
            // "Island" is a country only in German.
            "en" => written == self.name && (self.is_first || self.is_abbreviation()),
            _ if UNINFLECTED.contains(language) => written == self.name,
            _ => letters.abs_diff(self.name.chars().count()) <= 1,
        };
        self.form == Form::Name && fits && letters > 1 && !written.starts_with(char::is_lowercase)
    }
}

static GAZETTEER: LazyLock<Trie<Entry>> = LazyLock::new(|| {
    let (mut trie, mut countries) = (Trie::new(), FxHashMap::default());
    let [nations, cities, others] = [NATIONS, CITIES, OTHERS].map(crate::base::language_files::text);
    let tables = [(nations, Form::Name), (COUNTRY_WORDS, Form::Loose), (cities, Form::Name), (others, Form::Name)];
    let rows = tables.into_iter().flat_map(|(table, form)| name_rows(table).map(move |row| (row, form)));
    for (row, ((head, names), form)) in rows.enumerate() {
        let id = head.get(..2).map_or(row, |code| *countries.entry(code).or_insert(row));
        let form = if head == "~" { Form::Loose } else { form };
        names.enumerate().for_each(|(index, name)| add(&mut trie, Entry { id, form, name, is_first: index == 0 }));
    }
    trie
});

fn add(trie: &mut Trie<Entry>, entry: Entry) {
    let root_end = entry.name.char_indices().nth(ROOT_LETTERS - 1).map(|(at, last)| at + last.len_utf8());
    let Some(root_end) = root_end.filter(|_| !entry.is_abbreviation()) else { return trie.insert(entry.name, entry) };
    let stem = entry.name.strip_suffix(INFLECTED_ENDINGS).filter(|stem| stem.len() >= root_end).unwrap_or(entry.name);
    trie.insert(&format!("{stem}*"), entry);
    if entry.form == Form::Name && !entry.name.contains(' ') {
        trie.insert(&entry.name[..root_end], Entry { form: Form::Root, ..entry });
    }
}

impl Places {
    pub fn new(text: &str, language: &str) -> Self {
        let (mut places, mut at, has_compounds) = (Self::default(), 0, COMPOUNDING.contains(language));
        while let Some(first) = text[at..].chars().next() {
            let class = Class::of(first);
            let word = Span::new(at, class.run_end(text, at + first.len_utf8()));
            let mut place = if class == Class::Other { None } else { places.place_at(text, at, language) };
            if place.is_none() && Script::of(first) == Some(Script::Arabic) {
                let mut prefixes = ARABIC_PREFIXES.iter().filter(|prefix| text[at..].starts_with(prefix));
                place = prefixes.find_map(|prefix| places.place_at(text, at + prefix.len(), language));
            }
            if place.is_none() && has_compounds {
                places.suggest_last_part(text, word);
            }
            at = place.as_ref().map_or(word.end, |place| place.span.end);
            places.found.extend(place);
        }
        places
    }

    /// "Nordamerika" names America.
    fn suggest_last_part(&mut self, text: &str, word: Span) {
        for (at, _) in word.of(text).char_indices().skip(ROOT_LETTERS - 1).take(MAX_FIRST_PART_LETTERS) {
            GAZETTEER.walk(text, word.start + at, |hit| {
                let is_whole = |entry: &&Entry| hit.at_boundary && entry.form != Form::Root && !entry.is_abbreviation();
                self.suggested.extend(hit.items.iter().filter(is_whole).map(|entry| entry.id));
            });
        }
    }

    fn place_at(&mut self, text: &str, start: usize, language: &str) -> Option<Place> {
        let (mut longest, mut roots): (Option<Place>, _) = (None, Vec::new());
        GAZETTEER.walk(text, start, |hit| {
            let (span, written) = (Span::new(start, hit.end), &text[start..hit.end]);
            let fits = |entry: &&Entry| !entry.is_abbreviation() || !written.contains(char::is_lowercase);
            for entry in hit.items.iter().filter(fits) {
                if entry.form != Form::Root && hit.at_boundary {
                    self.suggested.insert(entry.id);
                    longest.take_if(|place| place.span.end < span.end);
                    let place = longest.get_or_insert_with(|| Place { span, ..Place::default() });
                    place.ids.push(entry.id);
                    place.firm |= entry.is_written_as_name(written, language);
                    place.is_adjective |= entry.is_written_as_adjective(written);
                } else if language == "ja" || (entry.form == Form::Root && language != "en") {
                    // Katakana words run together, so a whole name may open one too.
                    roots.push(entry.id);
                }
            }
        });
        // "Schweden" is itself, and no hint of "Schweiz".
        if !longest.as_ref().is_some_and(|place| place.firm) {
            self.suggested.extend(roots);
        }
        longest
    }
}
