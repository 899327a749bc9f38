//! A language's words for values, loaded from its tables.
//!
//! A table line is `role argument: phrase|phrase`. With a numeric argument, each `;` starts the phrases of the next
//! number. A phrase that ends in `*` is a stem, one that starts with `~` must touch the digits before it, one that
//! starts with a capital needs that capital, and one in capitals needs them all. A hyphen and a space are the same.

use super::trie::{Hit, Trie};

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $name:literal,)*) => {
        /// What a word can do in a value.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(super) enum Role { $($(#[$doc])* $role,)* }

        const ROLE_NAMES: &[(&str, Role)] = &[$(($name, Role::$role),)*];
    };
}

roles! {
    /// A number word.
    Cardinal "cardinal",
    /// An ordinal word.
    Ordinal "ordinal",
    /// Multiplies by a power of ten: "million".
    Scale "scale",
    /// The same, but only after digits: "bn".
    ShortScale "short-scale",
    /// The same, but only in a sum of money: the "B" of "$5B".
    MoneyScale "money-scale",
    /// Multiplies by its number: "dozen".
    Multiple "multiple",
    /// A denominator: "thirds".
    Fraction "fraction",
    /// Stands between a denominator and the numerator after it: "分之".
    PartsOf "parts-of",
    /// A number and a half in one word: "anderthalb".
    AndHalf "and-half",
    /// "a", which counts as one before a scale.
    Article "article",
    /// Joins the parts of a number, or the ends of a range after "between".
    And "and",
    /// A spoken decimal point.
    Point "point",
    /// A spoken minus sign.
    Minus "minus",
    /// Makes digits an ordinal: "th".
    OrdinalAfter "ordinal-after",
    /// The same from the front: "第".
    OrdinalBefore "ordinal-before",
    /// May touch digits without making them an identifier: the "x" of "3x".
    Counter "counter",
    /// "%", times ten to the power of its number.
    Percent "percent",
    /// The same from the front: "百分之".
    PercentBefore "percent-before",
    /// Follows the tenths of a price that are left after a discount: "八折" is 20% off.
    PriceShare "price-share",
    /// A currency symbol or code, on either side of an amount.
    Sign "sign",
    /// A currency name, after an amount.
    Money "money",
    /// A hundredth of a currency.
    Cents "cents",
    /// A unit of measure.
    Unit "unit",
    /// Two of a unit in one word, as in Arabic.
    Dual "dual",
    /// "of" or "the" inside a date, or between a scale and a unit.
    Of "of",
    /// A month's name.
    Month "month",
    /// A month's name that is also another word, or its abbreviation.
    WeakMonth "weak-month",
    /// A month's name in another language, which counts only between a day and a year.
    ForeignMonth "foreign-month",
    /// A weekday's name.
    Weekday "weekday",
    /// A weekday's name that is also another word, or its abbreviation.
    WeakWeekday "weak-weekday",
    /// Follows a year: "年", "года", "BC". Its number is the year's sign.
    YearAfter "year-after",
    /// Follows a month's number: "月".
    MonthAfter "month-after",
    /// Follows a day's number: "日".
    DayAfter "day-after",
    /// Makes a year a decade: "s".
    DecadeAfter "decade-after",
    /// The same from the front: "années".
    DecadeBefore "decade-before",
    /// Follows an ordinal to name a century.
    Century "century",
    /// "Q", or "quarter" after an ordinal.
    Quarter "quarter",
    /// Follows an hour: "o'clock".
    HourAfter "hour-after",
    /// Follows the minutes of a time: "分".
    MinuteAfter "minute-after",
    /// The half of the day after a time, as the hour at which it starts: "pm".
    HalfDay "half-day",
    /// The same before a time: "午後".
    HalfDayBefore "half-day-before",
    /// Minutes from the hour that follows: "quarter past".
    Past "past",
    /// A named hour: "noon".
    Hour "hour",
    /// A time zone, in minutes east of UTC.
    Zone "zone",
    /// A time zone named without its season.
    SeasonalZone "seasonal-zone",
    /// Says that a date follows: "in", "since".
    When "when",
    /// Loosens the value after it.
    Bound "bound",
    /// Loosens the value before it.
    BoundAfter "bound-after",
    /// Loosens the date or time after it.
    TimeBound "time-bound",
    /// Opens a range that "and" divides.
    Between "between",
    /// Opens a change or a range.
    From "from",
    /// Divides a range.
    To "to",
    /// Divides a share: "out of".
    OutOf "out-of",
    /// Implies a number without being one: "twice", "both".
    Hint "hint",
    /// Holds a word of another role, but means no value: "no one".
    Idiom "idiom",
    /// May be written onto the front of any word, as in Arabic.
    Clitic "clitic",
}

/// A set of roles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Roles(u64);

impl Roles {
    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 == 1
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What a phrase must look like to have a meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Case {
    Any,
    /// A one-letter unit: "5g" is a mass and "5G" is not.
    Lower,
    Capitalised,
    Capitals,
}

/// One role of one phrase.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meaning {
    pub role: Role,
    /// The argument as a number, or 0.
    pub number: i32,
    /// The argument as written.
    pub text: &'static str,
    case: Case,
    touches_digits: bool,
}

impl Meaning {
    fn fits(&self, written: &str, after_digits: bool) -> bool {
        (after_digits || !self.touches_digits)
            && match self.case {
                Case::Any => true,
                Case::Lower => !written.starts_with(char::is_uppercase),
                Case::Capitalised => written.starts_with(char::is_uppercase),
                Case::Capitals => !written.contains(char::is_lowercase),
            }
    }
}

/// A listed phrase as it stands in a text.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Term {
    pub end: usize,
    /// The roles that its case and position allow.
    pub roles: Roles,
    meanings: &'static [Meaning],
}

impl Term {
    /// A word or mark with no role.
    pub fn unlisted(end: usize) -> Self {
        Self { end, ..Self::default() }
    }

    /// Its meanings in every role that it has here.
    pub fn meanings(self) -> impl Iterator<Item = &'static Meaning> {
        self.meanings.iter().filter(move |meaning| self.roles.has(meaning.role))
    }

    /// Its meaning in a role; the first listed, if it has several.
    pub fn meaning(&self, role: Role) -> Option<&'static Meaning> {
        if self.roles.has(role) { self.meanings.iter().find(|meaning| meaning.role == role) } else { None }
    }
}

/// The words of one language.
pub(super) struct Lexicon {
    phrases: Trie<Meaning>,
    /// Prefixes to look behind, the shortest first.
    pub clitics: Vec<&'static str>,
}

impl Lexicon {
    /// Loads tables. Where two give a phrase the same role, the earlier wins.
    pub fn new(tables: &[&'static str]) -> Self {
        let mut lexicon = Self { phrases: Trie::new(), clitics: Vec::new() };
        for line in tables.iter().flat_map(|table| table.lines()).filter(|line| !line.starts_with('#')) {
            let added = lexicon.add_line(line);
            debug_assert!(added.is_some() || line.is_empty(), "unreadable table line: {line}");
        }
        lexicon.phrases.extend_stems_to_words();
        lexicon
    }

    fn add_line(&mut self, line: &'static str) -> Option<()> {
        let (head, body) = line.split_once(": ")?;
        let (name, text) = head.split_once(' ').unwrap_or((head, ""));
        let role = ROLE_NAMES.iter().find(|(candidate, _)| *candidate == name)?.1;
        if role == Role::Clitic {
            self.clitics.extend(body.split('|'));
            return Some(());
        }
        for (number, phrases) in (text.parse().unwrap_or(0)..).zip(body.split(';')) {
            for phrase in phrases.trim().split('|').filter(|phrase| !phrase.is_empty()) {
                let (phrase, touches_digits) = match phrase.strip_prefix('~') {
                    Some(rest) if !rest.is_empty() => (rest, true),
                    _ => (phrase, false),
                };
                let case = match (phrase.starts_with(char::is_uppercase), phrase.contains(char::is_lowercase)) {
                    (false, _) if role == Role::Unit && phrase.len() == 1 => Case::Lower,
                    (false, _) => Case::Any,
                    (true, true) => Case::Capitalised,
                    (true, false) => Case::Capitals,
                };
                self.phrases.insert(phrase, Meaning { role, number, text, case, touches_digits });
            }
        }
        Some(())
    }

    /// The longest phrase that starts at `start` and ends where a word does.
    pub fn term(&'static self, text: &str, start: usize, after_digits: bool) -> Option<Term> {
        self.longest(text, start, after_digits, |hit| hit.at_boundary)
    }

    /// The longest number word that starts at `start`, though the word it is in may go on.
    pub fn number_part(&'static self, text: &str, start: usize) -> Option<Term> {
        self.longest(text, start, false, |hit| {
            hit.items.iter().any(|meaning| matches!(meaning.role, Role::Cardinal | Role::Scale | Role::And))
        })
    }

    /// What the whole of `text` means in a role.
    pub fn meaning(&'static self, text: &str, role: Role) -> Option<&'static Meaning> {
        self.term(text, 0, true).filter(|term| term.end == text.len())?.meaning(role)
    }

    fn longest(
        &'static self,
        text: &str,
        start: usize,
        after_digits: bool,
        accept: fn(&Hit<'_, Meaning>) -> bool,
    ) -> Option<Term> {
        let mut longest: Option<Term> = None;
        self.phrases.walk(text, start, |hit| {
            if accept(&hit) && longest.is_none_or(|term| term.end <= hit.end) {
                longest = fitting(&hit, &text[start..hit.end], after_digits).or(longest);
            }
        });
        longest
    }

    /// Visits every phrase that starts at `start`, whether or not a word ends with it.
    pub fn prefixes(&'static self, text: &str, start: usize, mut visit: impl FnMut(Term)) {
        self.phrases
            .walk(text, start, |hit| fitting(&hit, &text[start..hit.end], false).into_iter().for_each(&mut visit));
    }
}

/// The term for a phrase, if the way it is written leaves it any role.
fn fitting(hit: &Hit<'static, Meaning>, written: &str, after_digits: bool) -> Option<Term> {
    let meanings = hit.items.iter().filter(|meaning| meaning.fits(written, after_digits));
    let roles = Roles(meanings.fold(0, |roles, meaning| roles | 1 << meaning.role as u8));
    (!roles.is_empty()).then_some(Term { end: hit.end, roles, meanings: hit.items })
}
