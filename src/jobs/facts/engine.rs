//! Takes a text through the rule pack and the general rules, and applies the corrections that they offer.

use std::cell::RefCell;

use super::general::{self, Inventory};
use super::reading::{self, Form, Names};
use super::sport::{self, DIALECT};
use super::{Check, Entry, Focus, Marked, Outcome, ROOT, Record, Referent, Role, Rules, Sport};
use crate::base::{Span, Tier, work};
use crate::value::Locale;

/// How many sentences are weighed together, so that a long text is never held in memory as terms.
const SENTENCES_AT_ONCE: usize = 64;

/// Everything that is prepared once for the texts of a request.
pub struct Engine<'a> {
    pub record: &'a Record<'a>,
    pub rules: &'a Rules,
    pub locale: Locale,
    /// The rule pack, for a game.
    pub sport: Option<Sport<'a>>,
    pub inventory: Inventory<'a>,
    names: Names,
}

impl<'a> Engine<'a> {
    /// Indexes the record's names.
    pub fn new(record: &'a Record<'a>, rules: &'a Rules, locale: Locale, sport: Option<Sport<'a>>) -> Self {
        let (mut names, game) = (Names::default(), sport.as_ref());
        for (subject, own) in record.subjects.iter().enumerate() {
            let role = game.map_or(Role::Thing, |game| game.role_of(subject));
            let referent = Referent::subject(role, subject);
            // A row of a game's injury list gives its player's team, and is not that team.
            let is_anothers = |name: &&String| role != Role::Team && game.is_some_and(|game| game.has_team(name));
            for name in own.names.iter().filter(|name| !is_anothers(name)) {
                rules.aliases_of(name).iter().for_each(|alias| names.add(alias, referent, Form::Full));
                // A game's own title, such as "Lakers at Celtics", would hide the names of its teams.
                if role == Role::Person || role == Role::Thing && (game.is_none() || subject != ROOT) {
                    names.add_with_short_forms(name, referent);
                }
            }
        }
        game.into_iter().for_each(|game| game.add_names(&mut names));
        Self { record, rules, locale, inventory: Inventory::new(record, game), sport, names }
    }

    /// The outcome of each statement of `text`, in order.
    pub fn check(&self, text: &str) -> Vec<Entry> {
        let (mut ledger, mut focus, spoken) = (Vec::new(), Focus::default(), RefCell::default());
        let dialect = self.sport.as_ref().map(|_| &DIALECT);
        let mut sentences = reading::read(text, &self.names, &self.locale, dialect).peekable();
        while let Some(next) = sentences.peek() {
            if work::is_spent() {
                let rest = Span::new(next.span(0..1).start, text.len()).trim(text);
                let outcome = Outcome::Unchecked { reason: work::SPENT.to_owned(), about_record: true };
                ledger.push(Entry::new(rest, rest, outcome));
                break;
            }
            let passage: Vec<Marked> = sentences.by_ref().take(SENTENCES_AT_ONCE).collect();
            let checks = passage.iter().map(|sentence| self.start(sentence, &mut focus)).collect();
            ledger.extend(general::check(self, checks, &spoken));
        }
        ledger.sort_by_key(|entry| entry.span);
        ledger
    }

    /// Takes a sentence through the rule pack, and notes whom it was about.
    fn start<'s>(&self, sentence: &'s Marked<'s>, focus: &mut Focus) -> Check<'s> {
        let mut check = Check::new(sentence, *focus);
        if let Some(sport) = &self.sport {
            sport.check(&mut check);
            sport::turn_focus(sentence, focus);
        }
        let mut names = sentence.all().filter_map(|at| sentence.name(at));
        focus.thing = names.find(|name| name.role == Role::Thing).or(focus.thing);
        check
    }

    /// `text` with every fault corrected, if each has a sure correction and the result has no fault.
    pub fn correct(&self, text: &str, ledger: &[Entry]) -> Option<String> {
        let (mut corrected, mut copied) = (String::new(), 0);
        for (fault, words) in ledger.iter().filter_map(|entry| Some((entry.fault()?, entry.span))) {
            let span = fault.fixed.unwrap_or(words);
            corrected.extend([text.get(copied..span.start)?, fault.fix.as_ref()?]);
            copied = span.end;
        }
        corrected.push_str(&text[copied..]);
        let agreeing = |all: &[Entry]| all.iter().filter(|entry| entry.agrees() && entry.tier == Tier::Match).count();
        let is_sound =
            |again: &[Entry]| agreeing(again) > agreeing(ledger) && again.iter().all(|entry| entry.fault().is_none());
        ((copied == 0 || is_sound(&self.check(&corrected))) && !work::is_spent()).then_some(corrected)
    }
}
