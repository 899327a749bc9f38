//! Accounts for the words that no rule has bound: they are no claim, or they are left for the model.

use std::ops::Range;

use super::column::{Column, Content};
use super::flags::HAVING;
use super::{General, Scene, Spoken};
use crate::field::lexicon::prose_concept;
use crate::jobs::facts::check::{Check, NOT_SPOKEN_TO};
use crate::jobs::facts::ledger::{Entry, Outcome, Query, Stance};
use crate::jobs::facts::reading::{Marked, Pattern, TermKind};
use crate::text::{SpeechAct, english, is_connective};

crate::word_sets!("words.txt": LINKS);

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

impl<'a> General<'a> {
    /// Whether the statement that holds term `at` gives no field and asserts nothing.
    pub(super) fn is_no_claim(&self, check: &Check, at: usize) -> bool {
        let statement = check.sentence.statement(at);
        !check.has_entry_in(statement.clone()) && is_no_claim(check.sentence, statement)
    }

    /// Whether the term at `at` says something that neither a rule nor a field's name accounts for.
    fn is_loose(&self, check: &Check, scene: &Scene, at: usize) -> bool {
        let (sentence, word) = (check.sentence, check.sentence.word(at));
        let is_bound = |column: &Column, entry: &Entry| entry.path() == Some(&column.field.path);
        let own = sentence.terms[at].span;
        let distance =
            |entry: &&Entry| entry.span.start.saturating_sub(own.end) + own.start.saturating_sub(entry.span.end);
        let is_in_role = |column: &Column| match column.content {
            Content::Flag(_) => check.entries.iter().any(|entry| is_bound(column, entry)),
            // In "Erin hosts Kofi" the host's must be the nearest name.
            Content::Text(_) if column.is_worded() && !column.is_subjects_name => {
                check.entries_in(sentence.statement(at)).min_by_key(distance).is_some_and(|entry| {
                    let is_alike = |other: &&Column| {
                        is_bound(other, entry)
                            && (other.field.keys == column.field.keys || scene.naming(sentence, at..at + 1, other) > 0)
                    };
                    scene.columns.iter().any(is_alike)
                })
            }
            _ => true,
        };
        let names_field = |column: &&Column| scene.naming(sentence, at..at + 1, column) > 0 && is_in_role(column);
        if !check.is_open(at)
            || sentence.values.iter().any(|(terms, value)| !terms.contains(&at) && value.extent.overlaps(own))
        {
            return false;
        }
        if english::is_negation(word) {
            let is_deniable = |column: &&Column| {
                matches!(column.content, Content::Flag(_))
                    || column.is_state()
                    || column.quantity().is_some() && column.is_named("stock")
            };
            let mut entries = check.entries_in(sentence.clause(at));
            return !entries
                .any(|entry| scene.columns.iter().copied().filter(is_deniable).any(|column| is_bound(column, entry)));
        }
        check.is_content(at)
            && !(english::is_preposition(word) || LINKS.contains(word) || HAVING.contains(word))
            && !scene.columns.iter().any(names_field)
    }

    /// Whether the phrase around some terms says nothing else, which might turn their meaning.
    pub(super) fn is_plainly_said(&self, check: &Check, scene: &Scene, run: Range<usize>) -> bool {
        let sentence = check.sentence;
        let phrase =
            phrases(sentence, sentence.statement(run.start)).into_iter().find(|phrase| phrase.contains(&run.start));
        let is_other = |at: usize| {
            !run.contains(&at)
                && !english::is_negation(sentence.word(at))
                && !self.knows(sentence.word(at))
                && self.is_loose(check, scene, at)
        };
        // Any word may stand for the record as the subject: "The flat is furnished".
        let verb = (0..run.start)
            .rev()
            .find(|&at| matches!(sentence.word(at), "is" | "are" | "was" | "were" | "has" | "have"));
        !phrase.into_iter().flatten().filter(|&at| verb.is_none_or(|verb| at > verb)).any(is_other)
    }

    /// Lists all that is left of the sentence, and says what the model may be asked of it.
    pub(super) fn account_for_words(&self, check: &mut Check, scene: &Scene<'_, 'a>, spoken: &Spoken) {
        let sentence = check.sentence;
        let is_unspoken = |column: &&Column| column.is_worded() && !spoken.has(column);
        let unspoken: Vec<&Column> = scene.columns.iter().copied().filter(is_unspoken).take(MOST_UNSPOKEN).collect();
        // What a pack leaves is mostly beyond its record, unless that has more to say of whoever is named.
        let is_named = |column: &&Column| {
            (0..sentence.len()).any(|at| sentence.name(at).and_then(|name| name.id()) == Some(column.subject))
        };
        if self.pack.is_some()
            && !scene.columns.iter().filter(|column| column.is_worded() && !column.is_subjects_name).any(is_named)
        {
            for statement in sentence.statements() {
                let is_open = statement.clone().any(|at| check.is_open(at) && sentence.is_content(at));
                if is_open
                    && self.is_no_claim(check, statement.start)
                    && !statement.clone().any(|at| check.is_value(at) || sentence.name(at).is_some())
                {
                    check.consume(statement);
                }
            }
            return check.list_leftovers();
        }
        for statement in sentence.statements() {
            check.list_values(statement.clone());
            if check.entries_in(statement.clone()).all(Entry::agrees) {
                self.account_for(check, scene, statement, &unspoken);
            }
        }
    }

    fn account_for(&self, check: &mut Check, scene: &Scene, statement: Range<usize>, unspoken: &[&Column]) {
        let sentence = check.sentence;
        let mut phrases = phrases(sentence, statement.clone());
        let is_anchored = |terms: &Range<usize>| check.has_entry_in(terms.clone());
        if !is_anchored(&statement) {
            let loose: Vec<usize> = statement.clone().filter(|&at| self.is_loose(check, scene, at)).collect();
            let says_something = statement
                .clone()
                .any(|at| check.is_open(at) && check.is_content(at) && !LINKS.contains(sentence.word(at)));
            if says_something && is_no_claim(sentence, statement.clone()) {
                // What sounds like advice or a flourish may still give one of the fields that are unspoken.
                let is_fields = |&at: &usize| unspoken.iter().any(|column| is_word_of(sentence, scene, at, column));
                if statement.clone().filter(|&at| sentence.is_content(at)).any(|at| is_fields(&at)) {
                    leave(check, trimmed(sentence, statement.clone()), statement, Stance::Framing, unspoken);
                }
            } else if says_something {
                let has_figure = loose.iter().any(|&at| sentence.number(at).is_some_and(|number| !number.spelled));
                let displacing = loose.iter().find_map(|&at| displaced(sentence, scene, &loose, at, unspoken));
                let displacing = displacing.map(|(run, column)| (run, Stance::Displacing(column.field.path.clone())));
                let (words, stance) = displacing.unwrap_or((
                    trimmed(sentence, statement.clone()),
                    if has_figure { Stance::Added } else { Stance::Own },
                ));
                leave(check, words, statement, stance, unspoken);
            }
            return;
        }
        // "Heads up: …" and "Good news, …" only lead in.
        while let [lead, next, ..] = &phrases[..]
            && matches!(sentence.word(next.start), "," | ":")
            && !is_anchored(lead)
            && is_no_claim(sentence, lead.clone())
        {
            phrases.remove(0);
        }
        let is_given = |column: &&Column| {
            check.entries_in(statement.clone()).any(|entry| entry.path() == Some(&column.field.path))
        };
        // A lone word cannot be wrong unless it stands for some field, or sets two against each other.
        let is_simple =
            unspoken.is_empty() && scene.texts().filter(|column| column.is_name_like()).filter(is_given).count() < 2;
        let mut open: Vec<(Range<usize>, Stance)> = Vec::new();
        for phrase in &phrases {
            let loose: Vec<usize> = phrase.clone().filter(|&at| self.is_loose(check, scene, at)).collect();
            let (Some(&first), Some(&last)) = (loose.first(), loose.last()) else { continue };
            let is_bound = is_anchored(phrase) || phrase.clone().any(|at| sentence.name(at).is_some());
            if let Some((run, column)) = loose.iter().find_map(|&at| displaced(sentence, scene, &loose, at, unspoken)) {
                open.push((run, Stance::Displacing(column.field.path.clone())));
            } else if !is_bound {
                let is_item = phrase.start > phrases[0].start
                    && is_item(sentence, phrase.clone())
                    && !phrase.clone().any(|at| sentence.is_content(at) && self.knows(sentence.word(at)));
                open.push((first..last + 1, if is_item { Stance::Added } else { Stance::Own }));
            } else if !is_simple
                || loose.windows(2).any(|pair| pair[0] + 1 == pair[1])
                || loose.iter().any(|&at| english::is_negation(sentence.word(at)))
            {
                let runs = loose.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1);
                open.extend(runs.max_by_key(|run| run.len()).map(|run| (run, Stance::Framing)));
            }
        }
        let weight = |stance: &Stance| match stance {
            Stance::Framing => 0,
            Stance::Own => 1,
            Stance::Added => 2,
            Stance::Displacing(_) => 3,
        };
        if let Some((words, stance)) = open.into_iter().max_by_key(|(words, stance)| (weight(stance), words.len())) {
            leave(check, words, phrases[0].start..statement.end, stance, unspoken);
        }
    }
}

/// Whether the term at `at` is a word of a field's name or value.
fn is_word_of(sentence: &Marked, scene: &Scene, at: usize, column: &Column) -> bool {
    scene.naming(sentence, at..at + 1, column) > 0
        || column.words.iter().any(|word| prose_concept(word) == scene.concept(at))
}

/// Whether a phrase is a bare noun phrase that is joined to others.
fn is_item(sentence: &Marked, phrase: Range<usize>) -> bool {
    let is_clausal = |at: usize| {
        let word = sentence.word(at);
        english::is_auxiliary(word)
            || english::is_negation(word)
            || matches!(word, "you" | "your" | "we" | "us" | "to" | "it")
    };
    let head = phrase.clone().take_while(|&at| !matches!(sentence.word(at), "while" | "for" | "at" | "in" | "on"));
    sentence.word(phrase.start) != "because"
        && head.clone().count() <= LONGEST_ITEM
        && !head.into_iter().any(is_clausal)
}

/// The loose words from `at` and the unspoken field whose name, or the rest of whose value, stands beside them.
fn displaced<'c, 'a>(
    sentence: &Marked,
    scene: &Scene,
    loose: &[usize],
    at: usize,
    unspoken: &[&'c Column<'a>],
) -> Option<(Range<usize>, &'c Column<'a>)> {
    let is_name = |at: usize| unspoken.iter().any(|column| scene.naming(sentence, at..at + 1, column) > 0);
    let end = (at..).find(|&at| !loose.contains(&at) || is_name(at)).filter(|&end| end > at)?;
    let is_link = matches!(sentence.word(at.wrapping_sub(1)), "is" | "are" | "was" | "of" | ":");
    let before = at.saturating_sub(1 + usize::from(is_link));
    let is_beside = |column: &&&Column| {
        let has_value_word = |at: usize| {
            column.words.len() > 1
                && column.field.value.as_str().is_some_and(|text| text.contains(' '))
                && sentence.is_content(at)
                && column.words.iter().any(|word| word == sentence.word(at))
        };
        matches!(column.content, Content::Text(_))
            && (column.is_named("reason") && sentence.follows(at, &CAUSE)
                || scene.naming(sentence, before..at, column) > 0
                || scene.naming(sentence, end..sentence.len().min(end + 1), column) > 0 && !loose.contains(&(end + 1))
                || (before..end).any(has_value_word) && !(at..end).all(has_value_word))
    };
    unspoken.iter().find(is_beside).map(|&column| (at..end, column))
}

fn leave(check: &mut Check, words: Range<usize>, statement: Range<usize>, stance: Stance, unspoken: &[&Column]) {
    let sentence = check.sentence;
    let statement = trimmed(sentence, statement);
    let agreeing: Vec<&Entry> = check.entries_in(statement.clone()).collect();
    let hypothesis = hypothesis(check, statement.clone());
    let instead = match &stance {
        Stance::Added => {
            let phrase = phrases(sentence, statement.clone()).into_iter().find(|phrase| phrase.contains(&words.start));
            phrase
                .filter(|phrase| phrase.start > statement.start)
                .map(|phrase| (phrase.start..words.end, String::new()))
        }
        Stance::Displacing(path) => {
            let column = unspoken.iter().find(|column| column.field.path == *path);
            column.map(|column| (words.clone(), column.in_style_of(sentence.written(words.clone()))))
        }
        Stance::Framing | Stance::Own => None,
    };
    let query = Query {
        counterpart: instead.map(|(terms, other)| hypothesis.replacen(sentence.written(terms), &other, 1)),
        hypothesis,
        bound: agreeing.iter().filter_map(|entry| entry.path()).map(str::to_owned).collect(),
        unspoken: unspoken.iter().map(|column| column.field.path.clone()).collect(),
        stance,
    };
    let reason = if agreeing.is_empty() { NOT_SPOKEN_TO } else { UNBOUND };
    let about_record = query.stance != Stance::Framing && (!agreeing.is_empty() || check.is_about_record(words.start));
    let outcome = Outcome::Unchecked { reason: reason.to_owned(), about_record };
    let entry = Entry::new(sentence.span(words), sentence.span(0..sentence.len()), outcome);
    check.entries.push(Entry { query: Some(query.into()), ..entry });
}

/// The statement as a sentence. The model cannot tell that two forms of a date or time are the same, so it gets the record's.
fn hypothesis(check: &Check, statement: Range<usize>) -> String {
    let (sentence, whole) = (check.sentence, check.sentence.span(statement.clone()));
    let is_value = |entry: &&Entry| {
        let is_figure = |at: usize| sentence.terms[at].kind == TermKind::Moment;
        entry.agrees()
            && entry.derivation.is_none()
            && statement.clone().any(|at| is_figure(at) && sentence.terms[at].span.overlaps(entry.span))
    };
    let mut values: Vec<&Entry> = check.entries_in(statement.clone()).filter(is_value).collect();
    values.sort_by_key(|entry| entry.span);
    let (mut text, mut copied, mut last_path) = (String::new(), whole.start, None);
    for entry in values {
        let fields = check.record.subjects.iter().flat_map(|subject| &subject.fields);
        let field = fields.take(super::inventory::MOST_FIELDS).find(|field| Some(field.path.as_str()) == entry.path());
        let (Some(field), Some(between)) = (field, sentence.text.get(copied..entry.span.start)) else { continue };
        // A weekday, its date and its time are one field.
        if last_path != entry.path() || between.len() > " on ".len() {
            text.extend([between, &crate::field::text_of(field.value)]);
        }
        (copied, last_path) = (entry.span.end, entry.path());
    }
    text.push_str(sentence.text.get(copied..whole.end).unwrap_or_default());
    format!("{}.", crate::jobs::claims::subject::capitalised(text.trim_end_matches(['.', '!', ',', ';'])))
}
