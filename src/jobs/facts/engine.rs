//! Takes a text through the rule pack and the general rules, and applies the corrections that they offer.

use super::check::{Check, Focus, Ledger, Outcome};
use super::general::General;
use super::reading::{self, Form, Names, Referent, Role};
use super::record::{ROOT, Record};
use super::rules::Rules;
use super::sport::{Game, Sport};
use crate::base::{Span, work};
use crate::value::Locale;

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
            for name in &own.names {
                rules.aliases_of(name).iter().for_each(|alias| names.add(alias, referent, Form::Full));
                // A game's own title, such as "Lakers at Celtics", would hide the names of its teams.
                if role == Role::Person || role == Role::Thing && (game.is_none() || subject != ROOT) {
                    names.add_with_short_forms(name, referent);
                }
            }
        }
        game.into_iter().for_each(|(game, _)| game.add_names(record, &mut names));
        let general = General::new(record, rules, locale, if game.is_some() { Sport::reserves } else { |_| false });
        Self { record, rules, locale, names, general, sport: game.map(|(_, sport)| sport) }
    }

    /// The outcome of each statement of `text`, in order.
    pub fn check(&self, text: &str) -> Ledger {
        let (mut ledger, mut focus) = (Ledger::new(), Focus::default());
        for sentence in reading::read(text, &self.names, &self.locale) {
            if work::is_spent() {
                let rest = Span::new(sentence.terms.first().map_or(0, |term| term.span.start), text.len());
                ledger.push((rest.trim(text), Outcome::Unchecked { reason: work::SPENT, about_record: true }));
                break;
            }
            let mut check = Check::new(&sentence, self.record, self.rules, focus, &mut ledger);
            self.sport.into_iter().for_each(|sport| sport.check(&mut check));
            self.general.check(&mut check, &|check, at| self.sport.is_some_and(|sport| sport.excludes(check, at)));
            check.finish();
            if self.sport.is_some() {
                Sport::turn_focus(&sentence, &mut focus);
            }
            let names = (0..sentence.len()).filter_map(|at| sentence.name(at));
            focus.thing = names.into_iter().find(|name| name.role == Role::Thing).or(focus.thing);
        }
        ledger.sort_by_key(|&(span, _)| span);
        ledger
    }

    /// `text` with every fault corrected, if each has a sure correction and the result has no fault.
    pub fn correct(&self, text: &str, ledger: &Ledger) -> Option<String> {
        let (mut corrected, mut copied) = (String::new(), 0);
        for (_, outcome) in ledger {
            if let Outcome::Wrong(fault) = outcome {
                let (span, replacement) = fault.fix.as_ref()?;
                corrected.extend([text.get(copied..span.start)?, replacement]);
                copied = span.end;
            }
        }
        corrected.push_str(&text[copied..]);
        let agreeing =
            |ledger: &Ledger| ledger.iter().filter(|(_, outcome)| matches!(outcome, Outcome::Agrees(_))).count();
        let is_sound = |second: Ledger| {
            agreeing(&second) > agreeing(ledger)
                && !second.iter().any(|(_, outcome)| matches!(outcome, Outcome::Wrong(_)))
        };
        ((copied == 0 || is_sound(self.check(&corrected))) && !work::is_spent()).then_some(corrected)
    }
}
