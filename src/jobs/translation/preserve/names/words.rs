//! The words of a text, each with how surely it is a name.

use std::cell::OnceCell;

use super::common::{is_common, is_derived, is_mostly_a_name, may_be_derived};
use super::places::Places;
use super::sound::{self, Fit, LETTERS};
use crate::base::Span;
use crate::jobs::translation::Side;
use crate::text::{Script, TokenKind, fold};
use crate::value::Kind;

/// Shorter words match too much by chance, and are mostly initials and particles.
const MIN_NAME_LETTERS: usize = 3;
/// In a text with a greater share of its longer words capitalised, capitals mark a title, not names.
const MAX_CAPITALISED_PERCENT: usize = 75;
const MIN_TITLE_WORDS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Shows no sign of being a name.
    Plain,
    /// Would look the same as a name or not: a sentence's first word, a German noun, a word of a caseless script.
    Unmarked,
    /// Marked as a name, but perhaps one that is translated: "Senate", "NATO".
    Marked,
    /// A name that no translator would translate.
    Name,
}

fn fit(script: Option<Script>) -> Fit {
    match script {
        Some(Script::Arabic | Script::Devanagari) => Fit::Consonants,
        Some(Script::Kana | Script::Han) => Fit::Anywhere,
        _ => Fit::Start,
    }
}

/// What the other text has for a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Nothing,
    /// The word with this index.
    Word(usize),
    /// Its own name for the same place.
    Place,
}

/// A word, or in a script without spaces a run of characters, that may be a name or the rendering of one.
pub(super) struct Word {
    pub span: Span,
    pub folded: String,
    pub script: Option<Script>,
    pub standing: Standing,
    /// Only a space, hyphen or name dot parts it from the word before.
    pub joined: bool,
    pub opens_sentence: bool,
    /// It is part of a listed place, written as a name.
    pub is_place: bool,
    pub link: Link,
    sounds: OnceCell<Vec<u8>>,
}

impl Word {
    /// Whether the other text has nothing for it.
    pub fn is_loose(&self) -> bool {
        self.link == Link::Nothing
    }

    pub fn fit(&self) -> Fit {
        fit(self.script)
    }

    /// Whether its script is one whose letters have listed sounds.
    pub fn has_sounds(&self) -> bool {
        use Script::{Arabic, Cyrillic, Devanagari, Greek, Han, Kana, Latin};
        matches!(self.script, Some(Latin | Greek | Cyrillic | Arabic | Devanagari | Kana | Han))
    }

    /// Whether it follows another word closely, and is not everyday English.
    pub fn may_be_surname(&self) -> bool {
        self.joined
            && self.fit() == Fit::Start
            && self.folded.chars().count() > MIN_NAME_LETTERS
            && !is_common(&self.folded)
    }

    pub fn sounds(&self) -> &[u8] {
        self.sounds.get_or_init(|| sound::of_word(&self.folded))
    }
}

/// The words of a text, without those of its dates and sums.
pub(super) fn words(side: &Side, places: &Places) -> Vec<Word> {
    let text = side.text;
    let values: Vec<Span> =
        side.values().iter().filter(|value| value.kind() != Kind::Code).map(|value| value.span).collect();
    let (mut words, mut previous_end) = (Vec::new(), 0);
    for (span, script) in spans(side, places) {
        let gap = &text[std::mem::replace(&mut previous_end, span.end)..span.start];
        if span.is_in_any(&values) {
            continue;
        }
        let is_stop = |c| ".!?:\n\"“„«¿¡–—•…".contains(c);
        let opens_sentence = gap.len() == span.start || gap != " " && (gap.contains(is_stop) || gap.contains(" - "));
        let (written, folded) = (span.of(text), fold(span.of(text)));
        // A keyboard mnemonic cuts a word in two: "Pre_view".
        let is_cut = text[span.end..].strip_prefix(['_', '&']).is_some_and(|rest| rest.starts_with(char::is_lowercase));
        let standing =
            if is_cut { Standing::Plain } else { standing(side.language, written, &folded, script, opens_sentence) };
        let joined = matches!(gap, " " | "-" | "\u{a0}" | "・" | "·" | "•" | "=" | "＝");
        let (is_place, link, sounds) = (false, Link::Nothing, OnceCell::new());
        words.push(Word { span, folded, script, standing, joined, opens_sentence, is_place, link, sounds });
    }
    // Where every word has a capital, or this one would have anyway, it shows less.
    let (is_label, is_heading) = (is_title(&words, 1), is_title(&words, MIN_TITLE_WORDS));
    for word in &mut words {
        let may_be_word = || may_be_derived(&word.folded) && !is_mostly_a_name(&word.folded);
        if word.standing == Standing::Name && (is_label || word.opens_sentence) && may_be_word()
            || word.standing == Standing::Marked && is_heading
        {
            word.standing = Standing::Unmarked;
        }
    }
    words
}

/// Words of spaced scripts, listed places, and runs of the characters that foreign names are written with.
fn spans(side: &Side, places: &Places) -> Vec<(Span, Option<Script>)> {
    let mut spans: Vec<(Span, Option<Script>)> = Vec::new();
    let places: Vec<Span> = places.found.iter().filter(|place| place.firm).map(|place| place.span).collect();
    for word in side.words().iter().filter(|word| matches!(word.kind, TokenKind::Word | TokenKind::Ideograph)) {
        let is_letter = |first: &char| first.is_alphabetic() && !word.span.of(side.text).starts_with('&');
        let Some(first) = word.term.chars().next().filter(is_letter) else { continue };
        let script = Script::of(first);
        let spells_names = || LETTERS.contains_key(&first) && (script == Some(Script::Kana) || side.language != "ja");
        match spans.last_mut() {
            _ if word.kind == TokenKind::Ideograph && !spells_names() && !word.span.is_in_any(&places) => {}
            Some((run, kind)) if *kind == script && fit(script) == Fit::Anywhere && run.end == word.span.start => {
                run.end = word.span.end
            }
            _ => spans.push((word.span, script)),
        }
    }
    spans
}

fn standing(language: &str, written: &str, folded: &str, script: Option<Script>, opens_sentence: bool) -> Standing {
    let letters = written.chars().count();
    match script {
        Some(Script::Latin | Script::Cyrillic | Script::Greek) => match language {
            _ if !written.contains(char::is_uppercase) => Standing::Plain,
            "en" if is_english_name(written, folded) => Standing::Name,
            _ if opens_sentence || language == "de" || letters == 1 => Standing::Unmarked,
            _ => Standing::Marked,
        },
        Some(Script::Kana | Script::Han) if letters >= MIN_NAME_LETTERS => Standing::Marked,
        _ => Standing::Unmarked,
    }
}

fn is_english_name(written: &str, folded: &str) -> bool {
    // "I've" is no name, and "O'Brien" is.
    let is_contraction = written.split(['\'', '’']).nth(1).is_some_and(|rest| rest.starts_with(char::is_lowercase));
    let is_word = is_common(folded) || is_derived(folded);
    is_shaped_like_name(written) && !is_contraction && (!is_word || is_mostly_a_name(folded))
}

/// Not an initial, an acronym or an identifier.
fn is_shaped_like_name(written: &str) -> bool {
    let letters = written.chars().filter(|letter| letter.is_lowercase()).count() + 1;
    let opening = written.chars().take(2).filter(|letter| letter.is_uppercase()).count();
    letters >= MIN_NAME_LETTERS && opening == 1 && !written.contains(char::is_numeric)
}

/// Whether there are at least `least` longer words, and nearly all have a capital.
pub(super) fn is_title(words: &[Word], least: usize) -> bool {
    let long = words.iter().filter(|word| word.fit() == Fit::Start && word.folded.chars().count() > MIN_NAME_LETTERS);
    let (count, capitalised) = (long.clone().count(), long.filter(|word| word.standing > Standing::Plain).count());
    count >= least && capitalised * 100 > count * MAX_CAPITALISED_PERCENT
}
