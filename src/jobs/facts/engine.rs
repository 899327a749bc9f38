//! Takes a text through the rule pack and the general rules, and applies the corrections that they offer.

use super::check::{Check, Focus};
use super::general::{General, Spoken};
use super::ledger::{Entry, Ledger, Outcome};
use super::reading::{self, Form, Marked, Names, Referent, Role};
use super::record::{ROOT, Record};
use super::rules::Rules;
use super::sport::{DIALECT, Game, Sport};
use crate::base::{Span, Tier, work};
use crate::value::Locale;

/// How many sentences are weighed together, so that a long text is never held in memory as terms.
const SENTENCES_AT_ONCE: usize = 64;

/// Everything that is prepared once for the texts of a request.
pub struct Engine<'a> {
    record: &'a Record<'a>,
    rules: &'a Rules,
    locale: Locale,
    names: Names,
    general: General<'a>,
    sport: Option<&'a Sport<'a>>,
}

impl<'a> Engine<'a> {
    /// Indexes the record's names.
    pub fn new(record: &'a Record<'a>, rules: &'a Rules, locale: Locale, game: Option<(&Game, &'a Sport<'a>)>) -> Self {
        let mut names = Names::default();
        for (subject, own) in record.subjects.iter().enumerate() {
            let role = game.map_or(Role::Thing, |(game, _)| game.role_of(subject));
            let referent = Referent::subject(role, subject);
            // A row of a game's injury list gives its player's team, and is not that team.
            let is_anothers =
                |name: &&String| role != Role::Team && game.is_some_and(|(game, _)| game.has_team(record, name));
            for name in own.names.iter().filter(|name| !is_anothers(name)) {
                rules.aliases_of(name).iter().for_each(|alias| names.add(alias, referent, Form::Full));
                // A game's own title, such as "Lakers at Celtics", would hide the names of its teams.
                if role == Role::Person || role == Role::Thing && (game.is_none() || subject != ROOT) {
                    names.add_with_short_forms(name, referent);
                }
            }
        }
        game.into_iter().for_each(|(game, _)| game.add_names(record, &mut names));
        let sport = game.map(|(_, sport)| sport);
        let general = General::new(record, rules, locale, sport.map(|sport| sport as _));
        Self { record, rules, locale, names, general, sport }
    }

    /// The outcome of each statement of `text`, in order.
    pub fn check(&self, text: &str) -> Ledger {
        let (mut ledger, mut focus, mut spoken) = (Ledger::new(), Focus::default(), Spoken::default());
        let mut sentences = reading::read(text, &self.names, &self.locale, self.sport.map(|_| &DIALECT)).peekable();
        while let Some(next) = sentences.peek() {
            if work::is_spent() {
                let rest = Span::new(next.terms.first().map_or(0, |term| term.span.start), text.len()).trim(text);
                let outcome = Outcome::Unchecked { reason: work::SPENT.to_owned(), about_record: true };
                ledger.push(Entry::new(rest, rest, outcome));
                break;
            }
            let passage: Vec<Marked> = sentences.by_ref().take(SENTENCES_AT_ONCE).collect();
            let mut checks: Vec<Check> = passage.iter().map(|sentence| self.start(sentence, &mut focus)).collect();
            self.general.check(&mut checks, &mut spoken);
            ledger.extend(checks.into_iter().flat_map(|check| check.entries));
        }
        ledger.sort_by_key(|entry| entry.span);
        ledger
    }

    /// Takes a sentence through the rule pack, and notes whom it was about.
    fn start<'s>(&'s self, sentence: &'s Marked<'s>, focus: &mut Focus) -> Check<'s> {
        let mut check = Check::new(sentence, self.record, self.rules, *focus);
        if let Some(sport) = self.sport {
            sport.check(&mut check);
            Sport::turn_focus(sentence, focus);
        }
        let mut names = (0..sentence.len()).filter_map(|at| sentence.name(at));
        focus.thing = names.find(|name| name.role == Role::Thing).or(focus.thing);
        check
    }

    /// `text` with every fault corrected, if each has a sure correction and the result has no fault.
    pub fn correct(&self, text: &str, ledger: &Ledger) -> Option<String> {
        let (mut corrected, mut copied) = (String::new(), 0);
        for fault in ledger.iter().filter_map(|entry| entry.fault()) {
            let (span, replacement) = fault.fix.as_ref()?;
            corrected.extend([text.get(copied..span.start)?, replacement]);
            copied = span.end;
        }
        corrected.push_str(&text[copied..]);
        let agreeing =
            |ledger: &Ledger| ledger.iter().filter(|entry| entry.agrees() && entry.tier == Tier::Match).count();
        let is_sound =
            |second: Ledger| agreeing(&second) > agreeing(ledger) && second.iter().all(|entry| entry.fault().is_none());
        ((copied == 0 || is_sound(self.check(&corrected))) && !work::is_spent()).then_some(corrected)
    }
}
