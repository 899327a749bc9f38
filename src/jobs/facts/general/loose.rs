//! Accounts for the words that no rule has bound: they are no claim, or they are left for the model.

use std::ops::Range;

use super::flags::HAVING;
use super::inventory::MOST_FIELDS;
use super::{Column, Content, Scene};
use crate::field::lexicon::prose_concept;
use crate::jobs::claims::subject::capitalised;
use crate::jobs::facts::check::NOT_SPOKEN_TO;
use crate::jobs::facts::ledger::{Query, Stance};
use crate::jobs::facts::{Entry, Marked, Outcome, Pattern, TermKind};
use crate::text::{SpeechAct, english, is_connective};

crate::word_sets!("words.txt": CLAUSAL, LINKS);

static CAUSE: Pattern = Pattern::new("(because of? | due to | owing to) (a|an|the|your)?");

const UNBOUND: &str = "No field of the record could be bound to these words.";
/// The most unspoken fields that the model is shown for one statement.
const MOST_UNSPOKEN: usize = 12;
/// A longer phrase is no item of a list.
const LONGEST_ITEM: usize = 6;

/// A statement cut at its marks and at the words that join one detail to another.
fn phrases(sentence: &Marked, statement: Range<usize>) -> Vec<Range<usize>> {
    let joins = |at: usize| matches!(sentence.word(at), "," | ":" | "[" | "and" | "plus" | "with" | "or" | "because");
    let mut starts: Vec<usize> = statement.clone().filter(|&at| at == statement.start || joins(at)).collect();
    starts.push(statement.end);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each run of neighbours among some terms.
pub fn runs(terms: &[usize]) -> impl Iterator<Item = Range<usize>> {
    terms.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len())
}

/// The terms without the marks and connectives that lead into them.
fn trimmed(sentence: &Marked, terms: Range<usize>) -> Range<usize> {
    let leads = |&at: &usize| {
        matches!(sentence.word(at), "," | ";" | ":" | "—" | "[" | "and" | "so" | "plus" | "or")
            || is_connective(sentence.word(at))
    };
    terms.start + terms.clone().take_while(leads).count().min(terms.len() - 1)..terms.end
}

fn is_no_claim(sentence: &Marked, terms: Range<usize>) -> bool {
    let span = sentence.span(trimmed(sentence, terms));
    // The mark that closes a sentence is no term.
    let mark = usize::from(sentence.text[span.end..].starts_with(['?', '!']));
    SpeechAct::of(&sentence.text[span.start..span.end + mark]).is_some()
}

impl Scene<'_, '_> {
    /// Whether the statement that holds term `at` gives no field and asserts nothing.
    pub fn is_no_claim(&self, at: usize) -> bool {
        let statement = self.sentence.statement(at);
        !self.check.has_entry_in(statement.clone()) && is_no_claim(self.sentence, statement)
    }

    /// Whether the term at `at` says something that neither a rule nor a field's name accounts for.
    fn is_loose(&self, at: usize) -> bool {
        let (sentence, check, word, own) =
            (self.sentence, &self.check, self.sentence.word(at), self.sentence.terms[at].span);
        let is_bound = || sentence.values.iter().any(|(terms, it)| !terms.contains(&at) && it.extent.overlaps(own));
        if !check.is_open(at) || is_bound() {
            return false;
        }
        if english::is_negation(word) {
            let is_deniable = |column: &&&Column| {
                let is_stock = column.quantity().is_some() && column.is_named("stock");
                matches!(column.content, Content::Flag(_)) || column.is_state() || is_stock
            };
            return !self
                .columns
                .iter()
                .filter(is_deniable)
                .any(|own| check.gives(sentence.clause(at), &own.field.path));
        }
        let is_named = |column: &Column| column.naming(sentence, at..at + 1) > 0;
        let distance = |it: &&Entry| it.span.start.saturating_sub(own.end) + own.start.saturating_sub(it.span.end);
        let is_in_role = |column: &Column| match column.content {
            Content::Flag(_) => check.gives(sentence.all(), &column.field.path),
            // In "Erin hosts Kofi" the host's must be the nearest name.
            Content::Text(_) if column.is_worded() && !column.is_subjects_name => {
                let nearest = check.entries_in(sentence.statement(at)).min_by_key(distance).and_then(Entry::path);
                let mut given = self.columns.iter().filter(|other| nearest == Some(&other.field.path));
                given.any(|other| other.field.keys == column.field.keys || is_named(other))
            }
            _ => true,
        };
        let is_link = || english::is_preposition(word) || LINKS.contains(word) || HAVING.contains(word);
        check.is_content(at) && !is_link() && !self.columns.iter().any(|column| is_named(column) && is_in_role(column))
    }

    fn loose_in(&self, terms: &Range<usize>) -> Vec<usize> {
        terms.clone().filter(|&at| self.is_loose(at)).collect()
    }

    /// Whether the phrase around some terms says nothing else, which might turn their meaning.
    pub fn is_plainly_said(&self, run: &Range<usize>) -> bool {
        let sentence = self.sentence;
        let phrase = phrases(sentence, sentence.statement(run.start)).into_iter().find(|own| own.contains(&run.start));
        let is_other = |at| !english::is_negation(sentence.word(at)) && !self.knows(at) && self.is_loose(at);
        // Any word may stand for the record as the subject: "The flat is furnished".
        let verb =
            (0..run.start).rfind(|&at| matches!(sentence.word(at), "is" | "are" | "was" | "were" | "has" | "have"));
        !phrase.into_iter().flatten().filter(|&at| Some(at) > verb && !run.contains(&at)).any(is_other)
    }

    /// Lists all that is left of the sentence, and says what the model may be asked of it.
    pub fn account_for_words(&mut self) {
        let sentence = self.sentence;
        let worded = self.columns.iter().copied().filter(|column| column.is_worded());
        // What a pack leaves is mostly beyond its record, unless that has more to say of whoever is named.
        let is_named = |own: &Column| sentence.all().any(|at| sentence.subject(at) == Some(own.subject));
        if self.is_game && !worded.clone().any(|column| !column.is_subjects_name && is_named(column)) {
            for statement in sentence.statements() {
                let is_open = statement.clone().any(|at| self.check.is_open(at) && sentence.is_content(at));
                let has_fact =
                    statement.clone().any(|at| self.check.is_value(at)) || sentence.has_name(statement.clone());
                if is_open && !has_fact && self.is_no_claim(statement.start) {
                    self.check.consume(statement);
                }
            }
            return self.check.list_leftovers();
        }
        let unspoken: Vec<&Column> = worded.filter(|column| !self.is_spoken(column)).take(MOST_UNSPOKEN).collect();
        for mut statement in sentence.statements() {
            self.check.list_values(statement.clone());
            let open = match self.check.has_entry_in(statement.clone()) {
                true if !self.check.entries_in(statement.clone()).all(Entry::agrees) => None,
                true => self.open_beside_fields(&mut statement, &unspoken),
                false => self.open_alone(&statement, &unspoken),
            };
            if let Some((words, stance)) = open {
                self.leave_to_model(words, trimmed(sentence, statement), stance, &unspoken);
            }
        }
    }

    /// The open words of a statement that gives no field.
    fn open_alone(&self, statement: &Range<usize>, unspoken: &[&Column]) -> Option<(Range<usize>, Stance)> {
        let (sentence, check, words) = (self.sentence, &self.check, trimmed(self.sentence, statement.clone()));
        statement
            .clone()
            .find(|&at| check.is_open(at) && check.is_content(at) && !LINKS.contains(sentence.word(at)))?;
        if is_no_claim(sentence, statement.clone()) {
            // What sounds like advice or a flourish may still give one of the fields that are unspoken.
            let is_word_of = |column: &Column, at| {
                column.naming(sentence, at..at + 1) > 0
                    || column.words.iter().any(|word| prose_concept(word) == sentence.concept(at))
            };
            let is_fields = |at| sentence.is_content(at) && unspoken.iter().any(|column| is_word_of(column, at));
            return statement.clone().any(is_fields).then_some((words, Stance::Framing));
        }
        let loose = self.loose_in(statement);
        let has_figure = loose.iter().any(|&at| sentence.number(at).is_some_and(|number| !number.spelled));
        displacing(sentence, &loose, unspoken).or(Some((words, if has_figure { Stance::Added } else { Stance::Own })))
    }

    /// The most suspect of the open words of a statement that gives fields rightly. It loses its lead-in.
    fn open_beside_fields(&self, statement: &mut Range<usize>, unspoken: &[&Column]) -> Option<(Range<usize>, Stance)> {
        let (sentence, check) = (self.sentence, &self.check);
        let mut phrases = &phrases(sentence, statement.clone())[..];
        // "Heads up: …" and "Good news, …" only lead in.
        while let [lead, next, ..] = phrases
            && matches!(sentence.word(next.start), "," | ":")
            && !check.has_entry_in(lead.clone())
            && is_no_claim(sentence, lead.clone())
        {
            (phrases, statement.start) = (&phrases[1..], next.start);
        }
        // A lone word cannot be wrong unless it stands for some field, or sets two against each other.
        let names = self.texts().filter(|own| check.gives(statement.clone(), &own.field.path) && own.is_name_like());
        let is_simple = unspoken.is_empty() && names.count() < 2;
        let open = |phrase: &Range<usize>| {
            let loose = self.loose_in(phrase);
            let (longest, all) = (runs(&loose).max_by_key(Range::len)?, *loose.first()?..loose.last()? + 1);
            if let Some(displacing) = displacing(sentence, &loose, unspoken) {
                return Some((3, displacing));
            }
            if check.has_entry_in(phrase.clone()) || sentence.has_name(phrase.clone()) {
                let is_lone = longest.len() == 1 && !loose.iter().any(|&at| english::is_negation(sentence.word(at)));
                return (!is_simple || !is_lone).then_some((0, (longest, Stance::Framing)));
            }
            let is_new = || !phrase.clone().any(|at| sentence.is_content(at) && self.knows(at));
            let is_added = phrase.start > statement.start && is_item(sentence, phrase.clone()) && is_new();
            Some(if is_added { (2, (all, Stance::Added)) } else { (1, (all, Stance::Own)) })
        };
        Some(phrases.iter().filter_map(open).max_by_key(|(weight, (words, _))| (*weight, words.len()))?.1)
    }

    fn leave_to_model(&mut self, words: Range<usize>, statement: Range<usize>, stance: Stance, unspoken: &[&Column]) {
        let (sentence, check, hypothesis) = (self.sentence, &self.check, self.hypothesis(&statement));
        let replacing = |terms, other: &str| hypothesis.replacen(sentence.written(terms), other, 1);
        let counterpart = match &stance {
            Stance::Added => {
                let phrase =
                    phrases(sentence, statement.clone()).into_iter().skip(1).find(|own| own.contains(&words.start));
                phrase.map(|phrase| replacing(phrase.start..words.end, ""))
            }
            Stance::Displacing(path) => {
                let column = unspoken.iter().find(|column| column.field.path == *path);
                column.map(|column| replacing(words.clone(), &column.in_style_of(sentence.written(words.clone()))))
            }
            Stance::Framing | Stance::Own => None,
        };
        let bound: Vec<String> = check.entries_in(statement).filter_map(Entry::path).map(str::to_owned).collect();
        let reason = if bound.is_empty() { NOT_SPOKEN_TO } else { UNBOUND }.to_owned();
        let about_record = stance != Stance::Framing && (!bound.is_empty() || check.is_about_record(words.start));
        let unspoken = unspoken.iter().map(|column| column.field.path.clone()).collect();
        let query = Query { hypothesis, counterpart, bound, unspoken, stance };
        self.check.enter(words, Outcome::Unchecked { reason, about_record }).query = Some(query.into());
    }

    /// The statement as a sentence. The model cannot tell that two forms of a date or time are the same, so it gets the record's.
    fn hypothesis(&self, statement: &Range<usize>) -> String {
        let (sentence, whole) = (self.sentence, self.sentence.span(statement.clone()));
        let moments = statement.clone().filter(|&at| sentence.terms[at].kind == TermKind::Moment);
        let given = moments.flat_map(|at| self.check.entries_in(at..at + 1)).filter(|own| own.derivation.is_none());
        let (mut text, mut copied, mut last_path) = (String::new(), whole.start, None);
        for entry in given {
            let fields = self.engine.record.subjects.iter().flat_map(|subject| &subject.fields);
            let field = fields.take(MOST_FIELDS).find(|field| Some(field.path.as_str()) == entry.path());
            let (Some(field), Some(between)) = (field, sentence.text.get(copied..entry.span.start)) else { continue };
            // A weekday, its date and its time are one field.
            if last_path != entry.path() || between.len() > " on ".len() {
                text.extend([between, &crate::field::text_of(field.value)]);
            }
            (copied, last_path) = (entry.span.end, entry.path());
        }
        text.push_str(sentence.text.get(copied..whole.end).unwrap_or_default());
        format!("{}.", capitalised(text.trim_end_matches(['.', '!', ',', ';'])))
    }
}

/// Whether a phrase is a bare noun phrase that is joined to others.
fn is_item(sentence: &Marked, phrase: Range<usize>) -> bool {
    let words = phrase.clone().map(|at| sentence.word(at));
    let mut head = words.take_while(|word| !matches!(*word, "while" | "for" | "at" | "in" | "on"));
    let is_clausal = |word| english::is_auxiliary(word) || english::is_negation(word) || CLAUSAL.contains(word);
    sentence.word(phrase.start) != "because" && head.clone().count() <= LONGEST_ITEM && !head.any(is_clausal)
}

/// The first of the loose words that stand beside the name of an unspoken field, or beside the rest of its value.
fn displacing(sentence: &Marked, loose: &[usize], unspoken: &[&Column]) -> Option<(Range<usize>, Stance)> {
    let is_name = |at: usize| unspoken.iter().any(|column| column.naming(sentence, at..at + 1) > 0);
    loose.iter().find_map(|&at| {
        let end = (at..).find(|&at| !loose.contains(&at) || is_name(at)).filter(|&end| end > at)?;
        let is_link = matches!(sentence.before(at), "is" | "are" | "was" | "of" | ":");
        let before = at.saturating_sub(1 + usize::from(is_link));
        let is_beside = |column: &&&Column| {
            let is_phrase = column.words.len() > 1 && column.text().contains(' ');
            let is_own = |at| sentence.is_content(at) && column.words.iter().any(|word| word == sentence.word(at));
            column.is_named("reason") && sentence.follows(at, &CAUSE)
                || column.naming(sentence, before..at) > 0
                || column.naming(sentence, end..sentence.len().min(end + 1)) > 0 && !loose.contains(&(end + 1))
                || is_phrase && (before..end).any(is_own) && !(at..end).all(is_own)
        };
        let column = unspoken.iter().filter(|column| column.is_text()).find(is_beside)?;
        Some((at..end, Stance::Displacing(column.field.path.clone())))
    })
}
