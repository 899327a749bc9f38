//! Tokens as the grammars want them: signs joined to numbers, dates as one term, decoration dropped.

use crate::base::Span;
use crate::text::{Token, TokenKind, english, fold, tokens};
use crate::value::{self, Decimal, Kind, Locale, Mention, Unit, Value};

use super::{Dialect, Referent, is_chatter};

/// "one hundred and twenty-two" has this many tokens.
const LONGEST_SPELLED_NUMBER: usize = 6;
/// A shorter word before a full stop may be an abbreviation.
const SHORTEST_FINAL_WORD: usize = 5;

/// One word, number, name, date or mark.
#[derive(Debug, Clone)]
pub struct Term {
    /// Where it stands.
    pub span: Span,
    /// Its folded form, or the class of a name or date.
    pub word: String,
    /// What it is.
    pub kind: TermKind,
    /// Whether a hyphen ties it to the term before.
    pub hyphenated: bool,
    /// Whether it is a word that may carry a claim.
    pub is_content: bool,
    /// Whether it is a word that is written as a name is.
    pub is_title_case: bool,
}

/// What a term is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TermKind {
    /// A plain word.
    Word,
    /// Punctuation that shapes the sentence, or a sign.
    Mark,
    /// A number, without its unit.
    Number(Number),
    /// A date, weekday or time of day.
    Moment,
    /// Someone or something with a name.
    Name(Referent),
}

/// A number as it is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    /// With its sign.
    pub amount: f64,
    /// Written with a plus or a minus.
    pub signed: bool,
    /// Written in words.
    pub spelled: bool,
}

/// The terms of the sentence at `span`, in which `values` were read.
pub fn terms(text: &str, span: Span, values: &[Mention], locale: &Locale, dialect: Option<&Dialect>) -> Vec<Term> {
    let mut tokens = tokens(span.of(text));
    tokens.iter_mut().for_each(|token| token.span = token.span.shift(span.start));
    drop_links(text, &mut tokens);
    let mut lexer = Lexer { text, locale, dialect, terms: Vec::new(), hyphen: None };
    let mut parts = values.iter().flat_map(Mention::parts).peekable();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        while parts.next_if(|part| part.span.end <= token.span.start).is_some() {}
        at += lexer.read(&tokens[at..], parts.peek().copied().filter(|part| part.span.overlaps(token.span)));
    }
    lexer.terms
}

/// The digits and dates in a web address state nothing.
fn drop_links(text: &str, tokens: &mut Vec<Token>) {
    let mut link_end = None;
    tokens.retain(|token| {
        let rest = &text[token.span.start..];
        let is_link = link_end == Some(token.span.start)
            || ["http://", "https://", "www."].iter().any(|start| rest.starts_with(start));
        link_end = is_link.then_some(token.span.end);
        !is_link
    });
}

struct Lexer<'a> {
    text: &'a str,
    locale: &'a Locale,
    dialect: Option<&'a Dialect>,
    terms: Vec<Term>,
    /// The hyphen just passed.
    hyphen: Option<Span>,
}

impl Lexer<'_> {
    /// Reads from the first of `tokens`, and says how many it used.
    fn read(&mut self, tokens: &[Token], mention: Option<&Mention>) -> usize {
        let token = tokens[0];
        let inside = |mention: &Mention| tokens.iter().take_while(|next| next.span.start < mention.span.end).count();
        if let Some((mention, class)) = mention.and_then(|mention| Some((mention, self.moment_class(mention)?))) {
            let used = inside(mention);
            self.push(token.span.join(tokens[used - 1].span), class.to_owned(), TermKind::Moment);
            return used;
        }
        match token.kind {
            TokenKind::Number => self.read_digits(token.span),
            TokenKind::Word | TokenKind::Ideograph => {
                let spelled = mention.filter(|mention| mention.spelled).map_or(0, inside);
                return self.read_word(tokens, spelled.min(LONGEST_SPELLED_NUMBER));
            }
            TokenKind::Symbol | TokenKind::Punctuation => self.read_mark(token),
            TokenKind::Markup => {}
        }
        1
    }

    /// A bare year or "5/9" stays a number, as it may be a count or a shooting line.
    fn moment_class(&self, mention: &Mention) -> Option<&'static str> {
        let has_words = mention.span.of(self.text).contains(char::is_alphabetic);
        match mention.value {
            Value::Date(date) if date.day.is_some() && (has_words || date.year.is_some()) => Some("@date"),
            Value::Weekday(_) => Some("@weekday"),
            Value::Time(_) => Some("@time"),
            _ => None,
        }
    }

    fn read_word(&mut self, tokens: &[Token], spelled: usize) -> usize {
        let (span, word) = (tokens[0].span, tokens[0].term(self.text));
        for used in (1..=spelled.max(usize::from(word == "one"))).rev() {
            let run = span.join(tokens[used - 1].span);
            if let Some(amount) = self.amount(run).filter(|_| used > 1 || word != "half") {
                self.push_number(run, amount, true);
                return used;
            }
        }
        let written = self.dialect.and_then(|dialect| span.of(self.text).strip_prefix(dialect.number_prefixes));
        if written.is_some_and(|rest| Decimal::parse(rest).is_some()) {
            self.push(Span::new(span.start, span.start + 1), word[..1].to_owned(), TermKind::Word);
            self.read_digits(Span::new(span.start + 1, span.end));
        } else {
            self.push(span, word, TermKind::Word);
        }
        1
    }

    fn read_digits(&mut self, span: Span) {
        let written = span.of(self.text);
        let (digits, suffix) = written.split_at(written.find(char::is_alphabetic).unwrap_or(written.len()));
        let (middle, suffix) = (span.start + digits.len(), fold(suffix));
        let has_point = self.terms.last().is_some_and(|last| last.word == "." && last.span.end == span.start);
        let number = Span::new(span.start - usize::from(has_point), middle);
        let is_ordinal = matches!(suffix.as_str(), "st" | "nd" | "rd" | "th");
        let Some(amount) = self.amount(number).filter(|_| !is_ordinal) else {
            return self.push(span, fold(written), TermKind::Word);
        };
        self.terms.truncate(self.terms.len() - usize::from(has_point));
        self.push_number(number, amount, false);
        if !suffix.is_empty() {
            self.push(Span::new(middle, span.end), suffix, TermKind::Word);
        }
    }

    fn amount(&self, span: Span) -> Option<f64> {
        // Most numbers are bare digits, which read the same in every locale.
        if span.of(self.text).bytes().all(|byte| byte.is_ascii_digit()) {
            return Decimal::parse(span.of(self.text)).map(Decimal::to_f64);
        }
        let mention =
            value::parse(span.of(self.text), self.locale).filter(|mention| mention.kind() != Kind::Ordinal)?;
        mention.quantity().filter(|quantity| quantity.unit == Unit::None).map(|quantity| quantity.amount.to_f64())
    }

    fn push_number(&mut self, mut span: Span, mut amount: f64, spelled: bool) {
        let word = fold(span.of(self.text));
        let sign = self.take_sign(span);
        if let Some((start, factor)) = sign {
            (span.start, amount) = (start, amount * factor);
        }
        self.push(span, word, TermKind::Number(Number { amount, signed: sign.is_some(), spelled }));
    }

    /// Removes the sign before a number, and gives its start and its factor.
    fn take_sign(&mut self, number: Span) -> Option<(usize, f64)> {
        let last = self.terms.last()?;
        // "BOS-7.5" has a sign; "sub-40" and "6-of-12" have none.
        let is_line = number.of(self.text).ends_with(".5");
        let is_name =
            last.kind == TermKind::Word && (is_line || last.span.of(self.text).starts_with(char::is_uppercase));
        if let Some(hyphen) = self.hyphen.take_if(|_| is_name && !english::is_preposition(&last.word)) {
            return Some((hyphen.start, -1.0));
        }
        let touches = last.span.end == number.start;
        let after_number = matches!(self.terms[..], [.., Term { kind: TermKind::Number(_), .. }, _]);
        let factor = match last.word.as_str() {
            "+" if touches || !after_number => 1.0,
            "-" | "minus" => -1.0,
            "plus" if !after_number && !self.text[..last.span.start].ends_with(", ") => 1.0,
            _ => return None,
        };
        self.terms.pop().map(|sign| (sign.span.start, factor))
    }

    fn read_mark(&mut self, token: Token) {
        let span = token.span;
        let is_spaced = self.text[span.end..].starts_with(char::is_whitespace);
        let may_end_sentence = |term: &Term| term.kind != TermKind::Word || term.word.len() >= SHORTEST_FINAL_WORD;
        let word = match span.of(self.text) {
            "-" | "−" | "–" if token.kind == TokenKind::Symbol => "-",
            "-" | "−" | "–" | "‑" | "‐" if !is_spaced => return self.hyphen = Some(span),
            "." if token.kind == TokenKind::Symbol => ".",
            "." if is_spaced && self.terms.last().is_some_and(may_end_sentence) => ";",
            "-" | "–" | "—" => "—",
            ";" | "|" | "!" | "?" | "•" | "·" | "…" => ";",
            "(" | "[" => "[",
            ")" | "]" => "]",
            "→" | "➡" | ">" => "to",
            "'s" | "’s" | "'S" | "’S" => "'s",
            "'" | "’" if self.text[..span.start].trim_end().ends_with('s') && is_spaced => "'s",
            mark @ ("," | ":" | "/" | "@" | "=") => mark,
            sign if token.kind == TokenKind::Symbol && sign.len() == 1 || matches!(sign, "£" | "€") => sign,
            _ => return,
        };
        self.push(span, word.to_owned(), TermKind::Mark);
    }

    fn push(&mut self, span: Span, word: String, kind: TermKind) {
        let (written, is_word) = (span.of(self.text), kind == TermKind::Word);
        let is_content = is_word && !is_chatter(&word, self.dialect);
        let is_title_case = is_word && written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase);
        self.terms.push(Term { span, word, kind, hyphenated: self.hyphen.take().is_some(), is_content, is_title_case });
    }
}
