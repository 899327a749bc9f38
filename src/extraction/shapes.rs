//! The roles of unlabelled values in an entry, from how entries are written: "2 x Tea @ 1.50", "Engineer, Acme, 2019–21".

use super::stretch::Stretch;
use crate::binding::fields::Key;
use crate::binding::fields::agree::{Claimed, Reading};
use crate::binding::fields::parts::{self, Part};
use crate::text::{Span, WordSet, line_mark_length, terms};
use crate::value::{Decimal, Kind, Mention};

static JOBS: WordSet = WordSet::new(
    "accountant administrator adviser advisor agent analyst apprentice architect assistant associate attorney auditor ceo \
     cfo chef clerk consultant controller coordinator counsel cto designer developer director driver editor electrician \
     engineer executive fellow founder head instructor intern lead lecturer manager nurse officer operator owner partner \
     pharmacist physician planner president producer professor programmer recruiter representative researcher scientist \
     secretary solicitor specialist strategist supervisor teacher technician therapist trainee vp writer",
);
static INSTITUTIONS: WordSet = WordSet::new(
    "academy agency bank clinic college company council group hospital institute labs polytechnic school university",
);
static DEGREES: WordSet = WordSet::new(
    "ba bachelor bachelors beng bs bsc bsn certificate diploma doctorate hnd jd llb llm ma master masters mba meng mph ms msc phd",
);
static ONGOING: WordSet = WordSet::new("present current now today ongoing");

/// What a piece of a job's or a course's heading names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    Job,
    Organisation,
    Degree,
    Subject,
    Location,
}

/// What an entry says of a field, and where; none if its shape does not show.
pub(super) fn read(entry: &Stretch, name: Option<Span>, claimed: &Claimed) -> Option<(Reading, Span)> {
    let figures = figures(entry, name);
    let own = &claimed.key.own;
    if own.has_any("start end date year graduat current")
        && let Some(reading) = read_dates(entry, &figures, claimed)
    {
        return Some(reading);
    }
    if claimed.mention.is_none() || claimed.mention.as_ref().is_some_and(|mention| mention.kind() == Kind::Code) {
        return read_words(entry, &figures, claimed);
    }
    if own.has("quantiti") {
        return Priced::new(entry, &figures).read_count(entry, claimed);
    }
    let priced = Priced::new(entry, &figures);
    // A bare `price` may be for one or for all.
    let either =
        priced.total.filter(|total| own.iter().eq(["price"]) && claimed.against_mention(total) == Reading::Same);
    let stated = either.map(|total| total.span).or_else(|| figure_for(entry, name, claimed.key))?;
    figures.iter().find(|figure| figure.span == stated).map(|figure| (claimed.against_mention(figure), figure.extent))
}

/// The figure that an entry gives for a key, if its shape shows which.
pub(super) fn figure_for(entry: &Stretch, name: Option<Span>, key: &Key) -> Option<Span> {
    let (own, figures) = (&key.own, figures(entry, name));
    let priced = Priced::new(entry, &figures);
    let is_single = priced.count.is_none_or(|count| number(entry, count) == Some(1.into()));
    let figure = if own.has_any("rang min max") {
        figures.iter().skip(1).find(|mention| mention.parts().len() == 2 || mention.extent != mention.span).copied()
    } else if own.has_any("result valu") {
        figures.iter().find(|mention| name.is_some_and(|name| name.end <= mention.span.start)).copied()
    } else if own.has_any("dose dosag strength") {
        figures.iter().find(|mention| mention.kind() == Kind::Measure).copied()
    } else if own.has_any("tax discount") {
        None
    } else if own.has("quantiti") {
        priced.count
    } else if own.has("rate") || (own.has("unit") && own.has("price")) {
        priced.each.or(priced.total.filter(|_| is_single))
    } else if own.has_any("total amount subtot") {
        priced.total.or(priced.each.filter(|_| is_single))
    } else {
        priced.each.or(priced.total).filter(|_| own.has("price"))
    };
    figure.map(|figure| figure.span)
}

/// The values of an entry that are no part of its name.
fn figures<'m>(entry: &'m Stretch, name: Option<Span>) -> Vec<&'m Mention> {
    entry.mentions.iter().filter(|mention| name.is_none_or(|name| !name.overlaps(mention.span))).collect()
}

/// The figures of a line of a bill.
#[derive(Default)]
struct Priced<'m> {
    count: Option<&'m Mention>,
    each: Option<&'m Mention>,
    total: Option<&'m Mention>,
}

impl<'m> Priced<'m> {
    fn new(entry: &Stretch, figures: &[&'m Mention]) -> Self {
        let mut priced = Self::default();
        let mut sums = Vec::new();
        for &figure in figures.iter().filter(|figure| number(entry, figure).is_some() && figure.kind() != Kind::Percent)
        {
            let (before, after) = (entry.before(figure.span), entry.after(figure.span));
            let is_sum = figure.kind() == Kind::Money || figure.span.of(entry.document.text()).contains(['.', ',']);
            let is_times = |text: &str| ["@", "x ", "X ", "×"].iter().any(|sign| text.starts_with(sign));
            if priced.count.is_none() && sums.is_empty() && (!is_sum || is_times(after)) {
                priced.count = Some(figure);
            } else if is_sum
                && (before.ends_with('@')
                    || ["each", "ea", "EA", "per ", "apiece", "/", "a "].iter().any(|word| after.starts_with(word)))
            {
                priced.each = Some(figure);
            } else if is_sum {
                sums.push(figure);
            }
        }
        let amount = |figure: Option<&Mention>| number(entry, figure?);
        match sums[..] {
            // "2 chairs at $45" does not say whether that is for one or both.
            [only]
                if entry.before(only.span).ends_with(" at")
                    && amount(priced.count).is_some_and(|count| count != 1.into()) => {}
            [only] => priced.total = Some(only),
            [each, total]
                if amount(priced.count).zip(each.number()).map(|(count, each)| count.times(each).round_to(-2))
                    == total.number() =>
            {
                (priced.each, priced.total) = (Some(each), Some(total));
            }
            _ => {}
        }
        priced
    }

    /// A line with a price and no count is for one.
    fn read_count(&self, entry: &Stretch, claimed: &Claimed) -> Option<(Reading, Span)> {
        let (stated, span) = match self.count {
            Some(count) => (number(entry, count)?, count.span),
            None => (1.into(), self.total.filter(|_| self.each.is_none()).map(|_| entry.span)?),
        };
        Some((if claimed.mention.as_ref()?.number()? == stated { Reading::Same } else { Reading::Different }, span))
    }
}

/// The number in a figure. "2x" and "x2" are read as codes, and are counts here.
fn number(entry: &Stretch, figure: &Mention) -> Option<Decimal> {
    figure.number().or_else(|| Decimal::parse(figure.span.of(entry.document.text()).trim_matches(['x', 'X', '×'])))
}

/// The first dates of an entry are its own: a span, a start with no end, or the one date on which it ended.
fn read_dates(entry: &Stretch, figures: &[&Mention], claimed: &Claimed) -> Option<(Reading, Span)> {
    let mut dates = figures.iter().flat_map(|mention| mention.parts()).filter(|mention| mention.date().is_some());
    let first = dates.next()?;
    let after = entry.after(first.span);
    let rest = ["-", "–", "—", "to ", "until "].iter().find_map(|dash| after.strip_prefix(dash)).map(str::trim_start);
    let end = rest.and_then(|rest| dates.next().filter(|end| rest.starts_with(end.span.of(entry.document.text()))));
    let next_word = rest.and_then(|rest| terms(rest.split_whitespace().next()?).into_iter().next());
    let is_ongoing = next_word.is_some_and(|word| ONGOING.contains(&word))
        || entry.before(first.span).to_lowercase().ends_with("since");
    let verdict = |is_same: bool| {
        Some((
            if is_same { Reading::Same } else { Reading::Different },
            end.map_or(first.span, |end| first.span.join(end.span)),
        ))
    };
    let own = &claimed.key.own;
    let stated = match (claimed.value.as_bool(), end) {
        (Some(is_current), _) if own.has("current") && rest.is_some() => return verdict(is_current == is_ongoing),
        (Some(_), _) => return None,
        _ if own.has("start") => (is_ongoing || end.is_some()).then_some(first)?,
        _ if own.has("end") && (is_ongoing || ONGOING.contains(&claimed.text.to_lowercase())) => {
            return verdict(is_ongoing && ONGOING.contains(&claimed.text.to_lowercase()));
        }
        (_, Some(end)) if own.has_any("end graduat year") => end,
        (_, None)
            if !is_ongoing
                && dates.next().is_none()
                && own.iter().all(|concept| matches!(concept, "end" | "date" | "year" | "graduat")) =>
        {
            first
        }
        _ => return None,
    };
    Some((claimed.against_mention(stated), stated.span))
}

fn read_words(entry: &Stretch, figures: &[&Mention], claimed: &Claimed) -> Option<(Reading, Span)> {
    let found = entry.find(claimed.value.as_str()?)?;
    let own = &claimed.key.own;
    if let Some(part) = claimed.key.part.filter(|part| matches!(part, Part::Email | Part::Phone | Part::Website)) {
        return (parts::contact_kind(&claimed.text) == Some(part)).then_some((Reading::Same, found));
    }
    if own.has("unit") {
        let follows_figure = |figure: &&Mention| {
            figure.span.overlaps(found) || entry.before(found).len() + entry.span.start == figure.span.end
        };
        return figures.iter().any(follows_figure).then_some((Reading::Same, found));
    }
    if own.has_any("respons highlight achiev bullet duti accomplish")
        || (own.has_any("descript summari") && is_whole_line(entry, found))
    {
        return is_whole_line(entry, found).then_some((Reading::Same, found));
    }
    let is_dated = figures.iter().any(|mention| mention.parts().iter().all(|part| part.date().is_some()));
    match wanted(claimed) {
        Some(wanted) if is_dated || wanted != Named::Job => {
            let named = name_of(entry, found)
                .filter(|_| entry.is_piece(found) || matches!(wanted, Named::Degree | Named::Subject))?;
            let is_subject_of_degree = wanted == Named::Subject
                && named == Named::Degree
                && kind_of(found.of(entry.document.text())).is_none();
            Some((if named == wanted || is_subject_of_degree { Reading::Same } else { Reading::Different }, found))
        }
        _ if own.iter().all(|concept| {
            matches!(
                concept,
                "name" | "descript" | "item" | "product" | "servic" | "test" | "analyt" | "titl" | "medic" | "drug"
            )
        }) =>
        {
            let first =
                entry.pieces().into_iter().find(|piece| piece.end > found.start || !is_lead_in(entry, *piece))?;
            (entry.is_piece(found) && first.overlaps(found)).then_some((Reading::Same, found))
        }
        _ => None,
    }
}

/// Words before the count or a colon introduce the list: "Please send 20 chairs".
fn is_lead_in(entry: &Stretch, piece: Span) -> bool {
    let after = entry.after(piece);
    after.starts_with([':', '.', ',']) || after.starts_with(char::is_numeric) || piece.len() <= "and".len()
}

fn is_whole_line(entry: &Stretch, found: Span) -> bool {
    let text = entry.document.text();
    let before = text[entry.span.start..found.start].rsplit('\n').next().unwrap_or_default().trim_start();
    let after = text[found.end..entry.span.end.max(found.end)].split('\n').next().unwrap_or_default();
    let is_marker = |words: &str| {
        !words.contains(char::is_alphanumeric) || line_mark_length(&format!("{words}x")) == Some(words.len())
    };
    is_marker(before) && !after.contains(char::is_alphanumeric)
}

fn wanted(claimed: &Claimed) -> Option<Named> {
    let kinds = [
        (Named::Location, "locat citi"),
        (Named::Subject, "major studi subject disciplin"),
        (Named::Degree, "degre qualif"),
        (Named::Organisation, "compani employer institut school univers colleg"),
        (Named::Job, "titl role job"),
    ];
    let is_field = claimed.key.own.is_empty();
    kinds
        .into_iter()
        .find(|(_, concepts)| claimed.key.own.has_any(concepts))
        .map(|(named, _)| named)
        .or(is_field.then_some(Named::Subject))
}

fn kind_of(piece: &str) -> Option<Named> {
    let words = terms(&piece.replace('.', ""));
    if words.first().is_some_and(|word| DEGREES.contains(word)) {
        Some(Named::Degree)
    } else if words.last().is_some_and(|word| parts::is_legal_form(word)) {
        Some(Named::Organisation)
    } else if words.iter().any(|word| JOBS.contains(word)) {
        Some(Named::Job)
    } else {
        words.iter().any(|word| INSTITUTIONS.contains(word)).then_some(Named::Organisation)
    }
}

/// What the piece that holds `found` names. Pieces with no telling word come in the order organisation, location.
fn name_of(entry: &Stretch, found: Span) -> Option<Named> {
    const HEADING_LINES: usize = 4;
    let text = entry.document.text();
    let lines = entry.span.of(text).split_inclusive('\n').enumerate().take(HEADING_LINES);
    let heading: usize = lines
        .take_while(|(number, line)| *number == 0 || line_mark_length(line.trim_start()).is_none())
        .map(|(_, line)| line.len())
        .sum();
    let is_name = |piece: &Span| {
        piece.start < entry.span.start + heading
            && !ONGOING.contains(&piece.of(text).to_lowercase())
            && !piece.of(text).starts_with(char::is_lowercase)
    };
    let pieces: Vec<Span> = entry.pieces().into_iter().filter(is_name).collect();
    let mut kinds: Vec<Option<Named>> = pieces.iter().map(|piece| kind_of(piece.of(text))).collect();
    for index in 0..kinds.len() {
        let follows = |named: Named| index > 0 && kinds[index - 1] == Some(named);
        let has = |named: Named| kinds.contains(&Some(named));
        let is_after_organisation = kinds[..index].contains(&Some(Named::Organisation));
        kinds[index] = kinds[index].or(
            if follows(Named::Degree)
                && (entry.before(pieces[index]).ends_with(" in") || has(Named::Organisation) && !is_after_organisation)
            {
                Some(Named::Subject)
            } else if is_after_organisation && (has(Named::Job) || has(Named::Degree)) {
                Some(Named::Location)
            } else if !has(Named::Organisation) && (has(Named::Job) || has(Named::Degree)) {
                Some(Named::Organisation)
            } else {
                (has(Named::Organisation) && !has(Named::Job) && !has(Named::Degree) && index == 0)
                    .then_some(Named::Job)
            },
        );
    }
    kinds[pieces.iter().position(|piece| piece.overlaps(found))?]
}
