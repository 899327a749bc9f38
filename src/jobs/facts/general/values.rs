//! Numbers, dates, times and codes: bound by the words around them, or else by what they are.

use super::amounts::{correction, opposite};
use super::{Column, Content, Context, SUPPOSED, Scene, best_by};
use crate::field::Aspect;
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::calendar::SHORT_WEEKDAY;
use crate::jobs::facts::{FactCode, Fault, Pattern, TermKind, json_number, show};
use crate::text::{SpeechAct, fold};
use crate::value::{Bound, Kind, Mention, Value};

/// Set phrases whose numbers count nothing.
static IDIOM: Pattern =
    Pattern::new("24 / 7 | 100 % | (number|no|day) (one|1) | (a|one|any) (second|minute|moment|day)");
static LABELLED: Pattern = Pattern::new("(the|its|your) _ _? (is|was)");

/// What the words around a value bind it to.
pub struct Binding<'g> {
    pub column: &'g Column<'g>,
    /// What stands for the field's own value, where the claim is of how far that has moved.
    pub change: Option<Mention>,
    /// The claim as it is to be compared.
    pub claimed: Mention,
    /// Whether no other field could be meant.
    pub is_sure: bool,
}

impl<'g> Binding<'g> {
    fn new(column: &'g Column<'g>, context: &Context, is_sure: bool) -> Self {
        Self { column, change: None, claimed: context.claimed.clone(), is_sure }
    }

    fn supports(&self, claimed: &Mention) -> bool {
        let column = self.column;
        self.change.as_ref().map_or_else(|| column.bears_out(claimed), |change| column.supports(change, claimed, None))
    }

    fn holds(&self, context: &Context) -> bool {
        match self.column.content {
            Content::Moment(_) => self.column.holds(context.mention),
            _ => self.supports(&self.claimed) && !context.misplaces(self.column),
        }
    }
}

impl<'g> Scene<'g, '_> {
    /// The values that no rule has dealt with. With `by_ends`, a range gives its two ends, which are often two fields.
    fn open_values(&self, by_ends: bool) -> Vec<Context<'g>> {
        let (sentence, check) = (self.sentence, &self.check);
        let is_free = |at: usize| check.is_open(at) || sentence.terms[at].kind == TermKind::Word;
        let mut open = Vec::new();
        for (whole, mention) in &sentence.values {
            let is_split = by_ends && matches!(mention.value, Value::Range(_));
            for part in if is_split { mention.parts() } else { std::slice::from_ref(mention) } {
                let inside = || whole.clone().filter(|&at| !is_split || sentence.terms[at].span.overlaps(part.span));
                let terms = inside().next().zip(inside().next_back()).map(|(first, last)| first..last + 1);
                let terms = terms.filter(|terms| check.is_open(terms.start) && terms.clone().all(is_free));
                open.extend(terms.map(|terms| Context::new(sentence, terms, part)));
            }
        }
        open
    }

    /// Confirms each value that agrees with the field which the words around it name.
    pub fn confirm_named_values(&mut self) {
        for context in self.open_values(false) {
            if let Some(binding) = self.bind(&context).filter(|binding| binding.holds(&context)) {
                self.settle(&binding, &context);
            }
        }
    }

    /// Rejects each value that differs from the field named for it, and confirms the others that any field holds.
    pub fn check_other_values(&mut self) {
        for context in self.open_values(false) {
            let (mention, holders) = (context.mention, self.holders(&context, &context.claimed, context.mention));
            let Some(binding) = self.bind(&context).filter(|named| !self.is_outdone(&context, named.column, &holders))
            else {
                self.confirm_held(&context, &holders);
                continue;
            };
            let column = binding.column;
            let is_sure =
                context.names_in_full(&column.labels) && !self.is_spoken(column) || mention.kind() == Kind::Number;
            // A total that the record has is not worked out.
            let is_relative =
                context.relating_words().is_some_and(|words| !column.has_word(self.sentence.word(words.start)))
                    || mention.kind() == Kind::Percent && !column.is_of_sort(&context.claimed);
            let may_derive = is_relative || context.aspect == Aspect::Present && !is_sure;
            if !(may_derive && holders.is_empty() && self.derive(&context)) {
                self.settle(&binding, &context);
            }
        }
        for context in self.open_values(true) {
            self.confirm_held(&context, &self.holders(&context, context.mention, context.mention));
        }
    }

    /// Whether fields that hold a value have as good a claim to it as the one that is named beside it.
    fn is_outdone(&self, context: &Context, named: &Column, holders: &[&Column]) -> bool {
        let (mention, claimed) = (context.mention, &context.claimed);
        let is_held = |end| !self.holders(context, end, end).is_empty();
        let is_split =
            matches!(&mention.value, Value::Range(ends) if named.holds(&ends[0]) || ends.iter().all(is_held));
        let is_unlike = !named.is_of_sort(claimed) && mention.kind() != Kind::Number;
        let naming = |column: &Column| column.naming(self.sentence, context.vicinity());
        let is_rival = |holder: &Column| {
            let is_other_row = holder.field.keys == named.field.keys && holder.subject != named.subject;
            let is_other_aspect = holder.labels[0] == named.labels[0] && holder.key.aspect != named.key.aspect;
            let is_weakly_named = !context.names_in_full(&named.labels) && naming(holder) >= naming(named)
                || !context.names_literally(named) && !self.is_spoken(holder);
            !is_other_row && (self.is_spoken(named) && !self.is_spoken(holder) || is_weakly_named && !is_other_aspect)
        };
        is_split || holders.iter().any(|holder| is_unlike && holder.is_of_sort(claimed) || is_rival(holder))
    }

    /// The fields that hold what is claimed or, but for a change, what is written.
    fn holders(&self, context: &Context, claimed: &Mention, written: &Mention) -> Vec<&'g Column<'g>> {
        let (sentence, at) = (self.sentence, context.terms.start);
        let is_anothers = || (sentence.statement(at).start..at).any(|at| self.is_outsider(at));
        let is_aside = if self.is_game { sentence.led_by(at, &SUPPOSED) } else { is_anothers() };
        let holds = |column: &&Column| {
            let holds_as_written =
                || written != claimed && column.key.aspect != Aspect::Change && column.holds(written);
            (column.holds(claimed) || holds_as_written()) && !context.misplaces(column)
        };
        // A pack's subjects have so many figures that one would agree by chance.
        let is_searched = |column: &&Column| !is_aside && (!self.is_game || self.is_general(column));
        self.columns.iter().copied().filter(is_searched).filter(holds).collect()
    }

    /// Those of a statement's own fields that its clause names best, the unspoken before the rest.
    fn likeliest(&self, at: usize, columns: impl Iterator<Item = &'g Column<'g>>) -> Vec<&'g Column<'g>> {
        let fit = |column: &Column| (column.naming(self.sentence, self.sentence.clause(at)), !self.is_spoken(column));
        best_by(columns.filter(|column| self.is_own(at, column)).map(|column| (fit(column), column)))
    }

    fn confirm_held(&mut self, context: &Context, holders: &[&'g Column<'g>]) {
        let terms = context.terms.clone();
        if let Some(column) = self.likeliest(terms.start, holders.iter().copied()).first() {
            let is_settled =
                !matches!(column.content, Content::Moment(_)) && self.settle_objection(&terms, column, true);
            if !is_settled && !self.reject_swapped_end(&terms, column) {
                self.check.confirm(terms, &column.field.path);
            }
        } else if let Some(own) = holders.first().and_then(|holder| self.own_instead(terms.start, holder)) {
            self.check.reject(terms, Fault::against(FactCode::WrongSubject, own.field));
        }
    }

    fn bind(&self, context: &Context) -> Option<Binding<'g>> {
        let (sentence, Context { terms, claimed, .. }) = (self.sentence, context);
        if sentence.led_by(terms.start, &SUPPOSED) || self.is_elsewhere(terms.start) || self.is_basis(terms.start) {
            return None;
        }
        for subject in self.subjects_at(terms) {
            let table = self.engine.table(subject);
            let fits = |column: &Column| column.could_hold(claimed) && !column.is_rate_for(claimed);
            let mut columns = table.best_named(context, context.aspect, &fits);
            if self.counted(terms) == Some(subject) {
                columns = table.leading().iter().filter(|column| column.is_named(&prose_concept("quantity"))).collect();
            } else if columns.is_empty() {
                columns = table.implied(context);
            }
            if columns.first().is_some_and(|column| matches!(column.content, Content::Moment(_))) {
                let column = columns.iter().find(|column| column.holds(context.mention)).unwrap_or(&columns[0]);
                return (!sentence.denies(terms.clone())).then(|| Binding::new(column, context, true));
            }
            // With revenue under both `q1` and `q2`, a figure that names neither is bound to neither.
            if columns.windows(2).any(|pair| pair[0].qualifiers != pair[1].qualifiers) {
                return None;
            }
            columns.retain(|column| column.value_for(claimed).is_some());
            let best = columns.iter().find(|column| column.bears_out(claimed)).or(columns.first());
            let binding = best.map(|column| Binding::new(column, context, columns.len() == 1));
            if let Some(binding) = binding.or_else(|| table.derived(context)) {
                return Some(binding);
            }
        }
        None
    }

    /// Enters the outcome of a value that has been bound.
    fn settle(&mut self, binding: &Binding, context: &Context) {
        let (terms, Binding { column, change, claimed, is_sure }) = (context.terms.clone(), binding);
        let path = &column.field.path;
        if let Content::Moment(moment) = column.content {
            return moment.check(&mut self.check, terms, path);
        }
        let Some(own) = change.as_ref().or(column.value_for(claimed)) else { return };
        let is_true = binding.holds(context);
        if self.settle_objection(&terms, column, is_true) {
            return;
        }
        if is_true {
            return self.check.confirm(terms, path);
        }
        let (actual, truth) = match change.as_ref().and_then(Mention::number) {
            Some(change) => (json_number(change.to_f64()), format!("the difference in {path} is {own}")),
            None => (column.field.value.clone(), format!("{path} is {own}")),
        };
        if let Some(word) =
            context.direction().filter(|_| opposite(claimed).is_some_and(|other| binding.supports(&other)))
        {
            self.check.consume(terms);
            return self.reject_direction(word, column, truth);
        }
        let mut fault = Fault::new(FactCode::ValueMismatch, path, actual, truth);
        let written = || claimed.span.of(self.sentence.text).into();
        fault.claimed = Some(claimed.number().map_or_else(written, |amount| json_number(amount.to_f64())));
        (fault.fix, fault.fixed) = (correction(own, claimed, context).filter(|_| *is_sure), Some(claimed.span));
        self.check.reject(terms, fault);
    }

    /// Rejects each value that the record neither holds nor gives, unless it is plainly about something else.
    pub fn reject_stray_values(&mut self) {
        let sentence = self.sentence;
        for context in self.open_values(true) {
            let Context { terms, mention, .. } = &context;
            self.check_limits(&context);
            let is_compound = sentence.terms.get(terms.end).is_some_and(|next| next.hyphenated);
            let is_idiom = is_compound && mention.spelled && mention.kind() == Kind::Number
                || sentence.find_all(&IDIOM).iter().any(|idiom| idiom.contains(&terms.start))
                || matches!(sentence.word(terms.start), "one" | "first" | "second" | "half") && terms.len() == 1;
            if is_idiom && !self.is_game || self.is_in_words(&context) {
                self.check.wordlike.extend(terms.clone());
            } else if self.check.is_open(terms.start) && !self.derive(&context) {
                self.reject_stray(&context);
            }
        }
    }

    /// Whether a value is what a key's figure is counted by: "per 100 g" for `fibre_per_100g`.
    fn is_basis(&self, at: usize) -> bool {
        self.sentence.before(at) == "per" && self.engine.knows(self.sentence.written(at..at + 1))
    }

    /// Whether a value is among the record's words, where only the model can tell its role: `sunday_roast`, "net 30".
    fn is_in_words(&self, Context { terms, mention, .. }: &Context) -> bool {
        let (engine, written) = (self.engine, fold(self.sentence.written(terms.clone())));
        let digits = mention.number().map(|number| number.to_string());
        let is_in = |column: &Column| {
            let has_unit = mention.kind() == Kind::Duration || column.key.unit.is_some();
            mention.bound == Bound::Exact && column.states(mention, &engine.locale)
                || has_unit && digits.as_ref().is_some_and(|digits| column.words.contains(digits))
        };
        match mention.kind() {
            _ if self.is_basis(terms.start) => true,
            Kind::Weekday => {
                engine.knows(&written) || written.get(..SHORT_WEEKDAY).is_some_and(|day| engine.knows(day))
            }
            Kind::Code => engine.knows(&written),
            _ => !self.is_game && self.texts().any(is_in),
        }
    }

    fn reject_stray(&mut self, context: &Context) {
        let (sentence, terms, Context { mention, claimed, .. }) = (self.sentence, context.terms.clone(), context);
        let at = terms.start;
        if !self.engine.inventory.is_whole || self.subjects_at(&terms).is_empty() || sentence.led_by(at, &SUPPOSED) {
            return;
        }
        let is_named = |column: &&Column| column.naming(sentence, sentence.clause(at)) > 0;
        let is_displaced = |column: &&Column| {
            // A weekday or time may be the only wrong part of a moment whose other parts are given.
            let is_open = || !self.is_spoken(column) || matches!(column.content, Content::Moment(_));
            let is_apt = || !column.is_text() || claimed.kind() != Kind::Number || is_named(column);
            column.is_of_sort(claimed) && is_open() && is_apt()
        };
        let rivals = self.likeliest(at, self.columns.iter().copied().filter(is_displaced));
        let has_name = rivals.first().is_some_and(is_named);
        let is_aside = if self.is_game {
            let is_telling = matches!(claimed.kind(), Kind::Money | Kind::Date | Kind::Duration | Kind::Pair);
            rivals.first().is_none_or(|rival| !self.is_general(rival))
                || !has_name && (!is_telling || self.is_elsewhere(at))
        } else {
            let has_digits = sentence.written(terms.clone()).contains(char::is_numeric);
            let is_vague = mention.kind() == Kind::Weekday
                || !has_digits && !matches!(mention.kind(), Kind::Money | Kind::Percent);
            rivals.is_empty() && (is_vague || SpeechAct::of_wording(sentence.written(sentence.statement(at))).is_some())
        };
        let differs = |rival: &Column| match rival.content {
            Content::Moment(moment) => !moment.has(mention),
            _ => rival.value_for(claimed).is_some() && !rival.bears_out(claimed),
        };
        match rivals[..] {
            _ if is_aside => {}
            // It has a name of its own, and no field is missing that it could stand for.
            [] if sentence.follows(at, &LABELLED) && !self.columns.iter().any(is_named) => {
                self.check.wordlike.extend(terms)
            }
            [rival] if differs(rival) => {
                self.settle(&Binding::new(rival, context, has_name || context.is_unlabelled()), context);
            }
            [rival] => self.check.reject(terms, Fault::against(FactCode::ValueMismatch, rival.field)),
            _ => self.check.reject(terms, Fault::absent()),
        }
    }

    fn check_limits(&mut self, context: &Context) {
        let (terms, Some(amount)) = (context.terms.clone(), context.claimed.number()) else { return };
        let is_named =
            |label| context.names_in_full(std::slice::from_ref(label)) && context.score(label, &[]).is_some();
        let mut named = self.engine.rules.limits.iter().filter(|(_, label, _)| is_named(label));
        if let Some((name, end)) =
            named.clone().find_map(|(name, _, limit)| Some((name, limit.broken_by(amount.to_f64())?)))
        {
            let truth = format!("the limit for {name} is {}", show(end));
            self.check.reject(terms, Fault::numeric(FactCode::ImplausibleStat, "", amount.to_f64(), end, truth));
        } else if named.next().is_some() {
            self.check.leave(terms, "It is within its limit, but the record does not hold it.");
        }
    }
}
