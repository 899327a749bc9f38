//! Things that are right only to the letter: addresses, flags, parameters, package names and menu paths.

use std::cell::OnceCell;

use crate::document::Document;

/// Past this many, the exact things of one statement are not searched for.
const MOST_LITERALS: usize = 50;
const ENCLOSING: &[char] =
    &['"', '\'', '`', '(', ')', '[', ']', '<', '>', '*', ',', ';', ':', '.', '!', '?', '\\', '“', '”'];
const MENU_MARKS: [&str; 4] = [" > ", " → ", " › ", " -> "];

crate::word_sets!("words.txt": COMMON_CODE, INSTALLERS, SHELLS);

/// All that the evidence and the user wrote, in lower case.
pub struct Literals<'a> {
    documents: &'a [Document<'a>],
    question: &'a str,
    text: OnceCell<String>,
}

impl<'a> Literals<'a> {
    /// Nothing is read until an answer has an exact thing.
    pub fn new(documents: &'a [Document<'a>], question: &'a str) -> Self {
        Self { documents, question, text: OnceCell::new() }
    }

    /// The exact things in a sentence or a block of code that the evidence lacks, as they are written.
    pub fn unknown<'t>(&self, written: &'t str) -> Vec<&'t str> {
        let fence = ["```", "~~~"].iter().find_map(|fence| written.strip_prefix(fence)?.split_once('\n'));
        let mut unknown: Vec<&str> =
            addresses(written).take(MOST_LITERALS).filter(|address| !self.has_address(address)).collect();
        let mut code = Vec::new();
        if let Some((language, block)) = fence {
            code.extend(block.lines().flat_map(|line| self.in_code(line, SHELLS.contains(language.trim()))));
        } else {
            code.extend(
                written.split('`').skip(1).step_by(2).flat_map(str::split_whitespace).filter(|word| word.len() > 2),
            );
        }
        code.retain(|word| !word.contains("://"));
        let names = code.into_iter().flat_map(|word| word.split(['=', '(', '/', '"', '?', '&']));
        let names = names.filter(|name| !is_placeholder(name) && name.contains(char::is_alphabetic));
        unknown
            .extend(names.map(|name| name.trim_matches(ENCLOSING)).take(MOST_LITERALS).filter(|name| !self.has(name)));
        let steps = menu_steps(written).take(MOST_LITERALS).filter(|_| fence.is_none());
        unknown.extend(steps.filter(|(from, to)| !self.has_step(from, to)).map(|(_, to)| to));
        unknown.dedup();
        unknown
    }

    /// Of a line of code: long flags, variables of the environment, packages, and the subcommand of a tool that the evidence names.
    fn in_code<'t>(&self, line: &'t str, is_shell: bool) -> Vec<&'t str> {
        let words = line.split_whitespace().take_while(|word| !matches!(*word, "#" | "//"));
        let words: Vec<&str> = words.filter(|word| *word != "$").collect();
        let installs = matches!(words[..], [tool, "install" | "add" | "i", ..] if INSTALLERS.contains(tool));
        let exact = |at: usize| {
            let name = words[at].split('=').next()?.trim_start_matches('$');
            let is_variable = name.contains('_') && name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
            let is_package = installs && at >= 2 && !name.starts_with('-');
            let is_subcommand = is_shell && at == 1 && name.chars().all(char::is_alphabetic) && self.has(words[0]);
            (name.starts_with("--") || is_variable || is_package || is_subcommand).then_some(name)
        };
        (0..words.len()).filter_map(exact).collect()
    }

    fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let texts: Vec<&str> = self.documents.iter().map(Document::text).chain([self.question]).collect();
            let text = texts.join("\n").to_lowercase().replace("\\/", "/").replace("\\n", "\n").replace("**", "");
            MENU_MARKS.iter().fold(text, |text, mark| text.replace(mark, MENU_MARKS[0]))
        })
    }

    /// Whether the evidence has the text, and not only as a part of a longer name.
    fn has(&self, literal: &str) -> bool {
        let (text, literal) = (self.text(), literal.to_lowercase());
        let goes_on = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let stands_alone = |(at, _): (usize, &str)| {
            (literal.starts_with('/') || !text[..at].ends_with(goes_on))
                && !text[at + literal.len()..].starts_with(goes_on)
        };
        COMMON_CODE.contains(&literal) || text.match_indices(&literal).any(stands_alone)
    }

    /// An address may be put together from a base, a path that the evidence gives apart, and the user's ids.
    fn has_address(&self, address: &str) -> bool {
        let (_, rest) = address.split_once("://").unwrap_or(("", address));
        let bare = rest.trim_start_matches("www.").trim_end_matches('/');
        let is_known_step = |step: &str| {
            is_placeholder(step) || self.has(&format!("/{step}")) || step.contains(char::is_numeric) && self.has(step)
        };
        let is_composed = |(at, _): (usize, &str)| {
            let is_base = |(start, base): (usize, &str)| {
                !self.text()[start + base.len()..].starts_with(|c: char| c == '/' || c.is_alphanumeric())
            };
            let path = bare[at + 1..].split('?').next().unwrap_or_default();
            self.text().match_indices(&bare[..at].to_lowercase()).any(is_base) && path.split('/').all(is_known_step)
        };
        self.has(bare) || bare.match_indices('/').take(MOST_LITERALS).any(is_composed)
    }

    /// Evidence that gives menus as paths must have the step. Other evidence need only have its words.
    fn has_step(&self, from: &str, to: &str) -> bool {
        if self.text().contains(MENU_MARKS[0]) { self.has(&format!("{from} > {to}")) } else { self.has(to) }
    }
}

/// The web and email addresses of a text, link targets included.
fn addresses(text: &str) -> impl Iterator<Item = &str> {
    let words =
        text.split(|c: char| c.is_whitespace() || "\"'<>()[]`|".contains(c)).map(|word| word.trim_matches(ENCLOSING));
    let is_email = |word: &str| {
        word.split_once('@')
            .is_some_and(|(name, host)| !name.is_empty() && host.starts_with(char::is_alphabetic) && host.contains('.'))
    };
    words
        .filter(move |word| word.contains("://") || word.starts_with("www.") || is_email(word))
        .map(|word| word.trim_start_matches("mailto:"))
}

/// The words on either side of each mark in "Settings > Billing".
fn menu_steps(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let marks = MENU_MARKS.iter().flat_map(|mark| text.match_indices(mark));
    let steps = marks.filter_map(|(at, mark)| {
        let (from, to) = (text[..at].rsplit(' ').next()?, text[at + mark.len()..].split(' ').next()?);
        Some((from.trim_matches(ENCLOSING), to.trim_matches(ENCLOSING)))
    });
    // "JFK → LAX" is a route.
    steps.filter(|(from, to)| from.contains(char::is_lowercase) && to.starts_with(char::is_uppercase))
}

/// What the reader is to fill in: `<name>`, `{id}`, `YOUR_KEY`.
fn is_placeholder(name: &str) -> bool {
    name.contains(['<', '{', '…'])
        || ["your", "my_", "my-", "xxx", "..."].iter().any(|mark| name.to_lowercase().contains(mark))
}
