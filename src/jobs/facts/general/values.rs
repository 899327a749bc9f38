//! Numbers, dates, times and codes: bound by the words around them, or else by what they are.

use std::ops::Range;

use super::amounts::{Truth, claimed_value, could_hold};
use super::column::{Column, Content};
use super::context::Context;
use super::scene::best_by;
use super::subjects::counted;
use super::{General, SUPPOSED, Scene, Spoken};
use crate::field::lexicon::prose_concept;
use crate::field::{Aspect, is_stated};
use crate::jobs::facts::check::{Check, Fault, show};
use crate::jobs::facts::reading::{Marked, Pattern, TermKind};
use crate::jobs::facts::report::FactCode;
use crate::text::{SpeechAct, fold};
use crate::value::{self, Bound, Kind, Mention, Value};

/// Set phrases whose numbers count nothing.
static IDIOM: Pattern =
    Pattern::new("24 / 7 | 100 % | (number|no|day) (one|1) | (a|one|any) (second|minute|moment|day)");

static LABELLED: Pattern = Pattern::new("(the|its|your) _ _? (is|was)");

/// A value in its sentence, with the terms that it covers.
type Stated<'s> = (Range<usize>, &'s Mention);

/// What the words around a value bind it to.
enum Binding<'g> {
    Moment(&'g Column<'g>),
    /// A value, the claim as it is to be compared, and whether no other field could be meant.
    Amount(Truth<'g>, Box<Mention>, bool),
}

/// The values that no rule has dealt with.
fn open_values<'s>(check: &Check<'s>) -> Vec<Stated<'s>> {
    let sentence = check.sentence;
    let is_taken = |at: usize| !check.is_open(at) && sentence.terms[at].kind != TermKind::Word;
    let open = sentence.values.iter().filter(|(terms, _)| check.is_open(terms.start) && !terms.clone().any(is_taken));
    open.map(|(terms, mention)| (terms.clone(), mention)).collect()
}

/// The same, with each range as its two ends, which are often two fields: "from 5 pm until 10 pm".
fn open_ends<'s>(check: &Check<'s>) -> Vec<Stated<'s>> {
    let sentence = check.sentence;
    let ends = sentence.values.iter().flat_map(|(terms, mention)| match &mention.value {
        Value::Range(ends) => ends.iter().map(|end| (terms_of(sentence, terms, end), end)).collect(),
        _ => vec![(terms.clone(), mention)],
    });
    let is_free = |at: usize| check.is_open(at) || sentence.terms[at].kind == TermKind::Word;
    ends.filter(|(terms, _)| !terms.is_empty() && check.is_open(terms.start) && terms.clone().all(is_free)).collect()
}

fn terms_of(sentence: &Marked, whole: &Range<usize>, part: &Mention) -> Range<usize> {
    let inside = || whole.clone().filter(|&at| sentence.terms[at].span.overlaps(part.span));
    inside().next().zip(inside().next_back()).map_or(0..0, |(first, last)| first..last + 1)
}

impl Binding<'_> {
    fn column(&self) -> &Column<'_> {
        match self {
            Self::Moment(column) => column,
            Self::Amount(truth, ..) => truth.column,
        }
    }

    fn holds(&self, mention: &Mention) -> bool {
        match self {
            Self::Moment(column) => column.holds(mention),
            Self::Amount(truth, claimed, _) => truth.supports(claimed),
        }
    }

    fn settle(&self, check: &mut Check, context: &Context) {
        match (self, &self.column().content) {
            (Self::Amount(truth, claimed, is_sure), _) => truth.settle(check, context, claimed, *is_sure),
            (_, Content::Moment(moment)) => moment.check(check, context.terms.clone(), &self.column().field.path),
            _ => {}
        }
    }
}

impl<'a> General<'a> {
    /// Confirms each value that agrees with the field which the words around it name.
    pub(super) fn confirm_named_values(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        for (terms, mention) in open_values(check) {
            let context = Context::new(check.sentence, &scene.concepts, terms, mention);
            if let Some(binding) = self.bind(check, &context, scene, mention).filter(|bound| bound.holds(mention)) {
                binding.settle(check, &context);
            }
        }
    }

    /// Rejects each value that differs from the field named for it, and confirms the others that any field holds.
    pub(super) fn check_other_values(&self, check: &mut Check, scene: &Scene<'_, 'a>, spoken: &Spoken) {
        for (terms, mention) in open_values(check) {
            let context = Context::new(check.sentence, &scene.concepts, terms.clone(), mention);
            let claimed = claimed_value(mention, context.is_negative);
            let holders = self.holders(check, scene, &terms, mention, &claimed);
            let named = self.bind(check, &context, scene, mention).filter(|binding| {
                let is_held = |end: &Mention| !self.holders(check, scene, &terms, end, end).is_empty();
                let is_split = matches!(mention.value, Value::Range(_))
                    && (binding.column().holds(&mention.parts()[0]) || mention.parts().iter().all(is_held));
                let is_unlike = !binding.column().is_of_sort(&claimed) && mention.kind() != Kind::Number;
                let is_miscast = is_unlike && holders.iter().any(|holder| holder.is_of_sort(&claimed));
                !is_split && !is_miscast && !self.is_outdone(check, scene, spoken, &context, binding.column(), &holders)
            });
            match named {
                Some(binding) => {
                    let is_sure = binding.column().is_named_in_full(&context) && !spoken.has(binding.column())
                        || mention.kind() == Kind::Number;
                    let may_derive = holders.is_empty() && context.aspect == Aspect::Present && self.pack.is_none();
                    // A total that the record has is not worked out.
                    let is_field = |words: &Range<usize>| {
                        binding.column().key.words.iter().any(|word| word == check.sentence.word(words.start))
                    };
                    let is_worked_out = context.relating_words().is_some_and(|words| !is_field(&words));
                    let is_relative = self.pack.is_none()
                        && holders.is_empty()
                        && (is_worked_out || mention.kind() == Kind::Percent && !binding.column().is_of_sort(&claimed));
                    if !(is_relative || may_derive && !is_sure) || !self.derive(check, scene, &terms, mention) {
                        binding.settle(check, &context);
                    }
                }
                None => self.confirm_held(check, scene, spoken, terms, &holders),
            }
        }
        for (terms, mention) in open_ends(check) {
            let holders = self.holders(check, scene, &terms, mention, mention);
            self.confirm_held(check, scene, spoken, terms, &holders);
        }
    }

    /// Whether a field that holds a value has as good a claim to it as the one that is named beside it.
    fn is_outdone(
        &self,
        check: &Check,
        scene: &Scene,
        spoken: &Spoken,
        context: &Context,
        named: &Column,
        holders: &[&Column],
    ) -> bool {
        let naming = |column: &Column| scene.naming(check.sentence, context.vicinity(), column);
        let is_rival = |holder: &&Column| {
            let is_other_row = holder.field.keys == named.field.keys && holder.subject != named.subject;
            let is_other_aspect = holder.labels[0] == named.labels[0] && holder.aspect != named.aspect;
            let is_weakly_named = !named.is_named_in_full(context) && naming(holder) >= naming(named)
                || !named.is_named_literally(context) && !spoken.has(holder);
            !is_other_row && (spoken.has(named) && !spoken.has(holder) || is_weakly_named && !is_other_aspect)
        };
        holders.iter().any(is_rival)
    }

    fn holders<'g>(
        &self,
        check: &Check,
        scene: &Scene<'g, 'a>,
        terms: &Range<usize>,
        mention: &Mention,
        claimed: &Mention,
    ) -> Vec<&'g Column<'a>> {
        let is_anothers = |at| self.pack.is_none() && self.is_outsider(check, at, scene);
        let is_aside = check.sentence.led_by(terms.start, &SUPPOSED) && self.pack.is_some()
            || (check.sentence.statement(terms.start).start..terms.start).any(is_anothers);
        let holds = |column: &&Column| {
            // A pack's subjects have so many figures that one would agree by chance.
            let is_searched = self.pack.is_none() || self.inventory.subjects.contains(&column.subject);
            is_searched && (column.holds(claimed) || column.aspect != Aspect::Change && column.holds(mention))
        };
        scene.columns.iter().copied().filter(|_| !is_aside).filter(holds).collect()
    }

    fn confirm_held(
        &self,
        check: &mut Check,
        scene: &Scene,
        spoken: &Spoken,
        terms: Range<usize>,
        holders: &[&Column],
    ) {
        let sentence = check.sentence;
        let owns =
            holders.iter().copied().filter(|holder| self.own_instead(check, terms.start, scene, holder).is_none());
        let clause = sentence.clause(terms.start);
        let fit =
            |column: &Column| 2 * scene.naming(sentence, clause.clone(), column) + usize::from(!spoken.has(column));
        if let Some(column) = best_by(owns, fit).first() {
            let is_settled =
                !matches!(column.content, Content::Moment(_)) && check.settle_objection(terms.clone(), column, true);
            if !is_settled && !self.reject_swapped_end(check, scene, terms.clone(), column) {
                check.confirm(terms, &column.field.path);
            }
        } else if let Some(own) = holders.first().and_then(|holder| self.own_instead(check, terms.start, scene, holder))
        {
            check.reject(terms.clone(), Fault::against(FactCode::WrongSubject, own.field, sentence.written(terms)));
        }
    }

    fn bind<'g>(&'g self, check: &Check, context: &Context, scene: &Scene, mention: &Mention) -> Option<Binding<'g>> {
        let (sentence, terms) = (check.sentence, context.terms.clone());
        if sentence.led_by(terms.start, &SUPPOSED)
            || self.is_excluded(check, terms.start)
            || self.is_basis(sentence, &terms)
        {
            return None;
        }
        let claimed = claimed_value(mention, context.is_negative);
        for subject in self.subjects_at(check, terms.clone(), scene) {
            let table = self.table(subject);
            let mut columns = table.best_named(context, &scene.concepts, context.aspect, &|column| {
                could_hold(column, &claimed) && !column.is_rate_for(&claimed)
            });
            if counted(sentence, &terms) == Some(subject) {
                columns = table.leading().iter().filter(|column| column.is_named(&prose_concept("quantity"))).collect();
            } else if columns.is_empty() {
                columns = table.implied(context, &claimed);
            }
            if columns.first().is_some_and(|column| matches!(column.content, Content::Moment(_))) {
                let column = columns.iter().find(|column| column.holds(mention)).unwrap_or(&columns[0]);
                return (!sentence.denies(terms)).then_some(Binding::Moment(column));
            }
            // With revenue under both `q1` and `q2`, a figure that names neither is bound to neither.
            if columns.windows(2).any(|pair| pair[0].qualifiers != pair[1].qualifiers) {
                return None;
            }
            let mut truths: Vec<Truth> = columns.iter().filter_map(|column| Truth::of(column, &claimed)).collect();
            if !truths.is_empty() {
                let is_sure = truths.len() == 1;
                let best = truths.iter().position(|truth| truth.supports(&claimed)).unwrap_or(0);
                return Some(Binding::Amount(truths.swap_remove(best), claimed.into(), is_sure));
            }
            if let Some((truth, claimed)) = table.derived(context, &scene.concepts, mention) {
                return Some(Binding::Amount(truth, claimed.into(), true));
            }
        }
        None
    }

    /// Rejects each value that the record neither holds nor gives, unless it is plainly about something else.
    pub(super) fn reject_stray_values(&self, check: &mut Check, scene: &Scene<'_, 'a>, spoken: &Spoken) {
        let sentence = check.sentence;
        for (terms, mention) in open_ends(check) {
            let context = Context::new(sentence, &scene.concepts, terms.clone(), mention);
            self.check_limits(check, &context, mention);
            let is_compound = mention.spelled
                && sentence.terms.get(terms.end).is_some_and(|next| next.hyphenated)
                && mention.kind() == Kind::Number;
            let is_idiom = is_compound
                || sentence.find_all(&IDIOM).iter().any(|idiom| idiom.contains(&terms.start))
                || matches!(sentence.word(terms.start), "one" | "first" | "second" | "half") && terms.len() == 1;
            if is_idiom && self.pack.is_none() || self.is_in_words(sentence, scene, &terms, mention) {
                check.take_as_words(terms);
            } else if check.is_open(terms.start) && (self.pack.is_some() || !self.derive(check, scene, &terms, mention))
            {
                self.reject_stray(check, scene, spoken, &context, mention);
            }
        }
    }

    /// Whether a value is what a key's figure is counted by: "per 100 g" for `fibre_per_100g`.
    fn is_basis(&self, sentence: &Marked, terms: &Range<usize>) -> bool {
        sentence.word(terms.start.wrapping_sub(1)) == "per"
            && self.knows(sentence.written(terms.start..terms.start + 1))
    }

    /// Whether a value is among the record's words, where only the model can tell its role: `sunday_roast`, "net 30".
    fn is_in_words(&self, sentence: &Marked, scene: &Scene, terms: &Range<usize>, mention: &Mention) -> bool {
        const SHORT_WEEKDAY: usize = 3;
        let written = fold(sentence.written(terms.clone()));
        let is_in = |column: &Column| {
            let stated = column.field.value.as_str().map(|text| value::read(text, &self.locale)).unwrap_or_default();
            let is_same = |word: &String| mention.number().is_some_and(|number| number.to_string() == *word);
            is_stated(mention, &stated) && mention.bound == Bound::Exact
                || (mention.kind() == Kind::Duration || column.key.unit.is_some()) && column.words.iter().any(is_same)
        };
        match mention.kind() {
            _ if self.is_basis(sentence, terms) => true,
            Kind::Weekday => {
                self.knows(&written) || written.get(..SHORT_WEEKDAY).is_some_and(|short| self.knows(short))
            }
            Kind::Code => self.knows(&written),
            _ => self.pack.is_none() && scene.texts().any(is_in),
        }
    }

    fn reject_stray(&self, check: &mut Check, scene: &Scene, spoken: &Spoken, context: &Context, mention: &Mention) {
        let (sentence, terms) = (check.sentence, context.terms.clone());
        let subjects = self.subjects_at(check, terms.clone(), scene);
        if !self.inventory.is_whole || subjects.is_empty() || sentence.led_by(terms.start, &SUPPOSED) {
            return;
        }
        let claimed = claimed_value(mention, context.is_negative);
        let naming = |column: &Column| scene.naming(sentence, sentence.clause(terms.start), column);
        let is_displaced = |column: &&Column| {
            // A weekday or time may be the only wrong part of a moment whose other parts are given.
            let is_open = !spoken.has(column) || matches!(column.content, Content::Moment(_));
            let is_apt =
                !matches!(column.content, Content::Text(_)) || naming(column) > 0 || claimed.kind() != Kind::Number;
            is_open
                && is_apt
                && column.is_of_sort(&claimed)
                && self.own_instead(check, terms.start, scene, column).is_none()
        };
        let fit = |column: &Column| 2 * naming(column) + usize::from(!spoken.has(column));
        let rivals = best_by(scene.columns.iter().copied().filter(is_displaced), fit);
        let is_named = rivals.first().is_some_and(|rival| naming(rival) > 0);
        let is_aside = if self.pack.is_some() {
            let is_own = |rival: &&Column| self.inventory.subjects.contains(&rival.subject);
            let is_telling = matches!(claimed.kind(), Kind::Money | Kind::Date | Kind::Duration | Kind::Pair);
            !rivals.first().is_some_and(is_own) || !is_named && (!is_telling || self.is_excluded(check, terms.start))
        } else {
            let is_vague = mention.kind() == Kind::Weekday
                || !sentence.written(terms.clone()).contains(char::is_numeric)
                    && !matches!(mention.kind(), Kind::Money | Kind::Percent);
            let is_advice = || SpeechAct::of_wording(sentence.written(sentence.statement(terms.start))).is_some();
            rivals.is_empty() && (is_vague || is_advice())
        };
        let written = sentence.written(terms.clone());
        match rivals[..] {
            _ if is_aside => {}
            // It has a name of its own, and no field is missing that it could stand for.
            [] if sentence.follows(terms.start, &LABELLED)
                && self.pack.is_none()
                && !scene.columns.iter().any(|column| naming(column) > 0) =>
            {
                check.take_as_words(terms)
            }
            [rival] => match (Truth::of(rival, &claimed), &rival.content) {
                (Some(truth), _) if !truth.supports(&claimed) => {
                    truth.settle(check, context, &claimed, is_named || context.is_unlabelled());
                }
                (_, Content::Moment(moment)) if !moment.has(mention) => moment.check(check, terms, &rival.field.path),
                _ => check.reject(terms, Fault::against(FactCode::ValueMismatch, rival.field, written)),
            },
            _ => check.reject(terms, Fault::absent(written)),
        }
    }

    fn check_limits(&self, check: &mut Check, context: &Context, mention: &Mention) {
        let Some(amount) = claimed_value(mention, context.is_negative).number().map(|amount| amount.to_f64()) else {
            return;
        };
        let is_named = |label: &[String]| !label.is_empty() && label.iter().all(|concept| context.mentions(concept));
        let mut named = self.limits.iter().filter(|(label, ..)| is_named(label) && context.score(label, &[]).is_some());
        let Some((_, name, limit)) =
            named.clone().find(|(.., limit)| limit.broken_by(amount).is_some()).or(named.next())
        else {
            return;
        };
        match limit.broken_by(amount) {
            Some(end) => {
                let truth = format!("the limit for {name} is {}", show(end));
                check.reject(context.terms.clone(), Fault::numeric(FactCode::ImplausibleStat, "", amount, end, truth));
            }
            None => check.leave(context.terms.clone(), "It is within its limit, but the record does not hold it."),
        }
    }
}
