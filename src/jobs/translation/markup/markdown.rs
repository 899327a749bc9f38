//! Code and links in Markdown, which a translation must leave as they are.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::pair::primary_language;
use crate::text::quote;

/// Among more pieces than this, a lost one is not looked for in the text, which keeps the work linear.
const MAX_SEARCHED: usize = 1000;
const QUOTES: [char; 12] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»', '「', '」'];

/// Something that must survive.
#[derive(Debug)]
struct Piece {
    span: Span,
    /// What it must keep: the code, or the link's destination.
    content: String,
}

/// What a text has of them.
#[derive(Debug, Default)]
pub(super) struct Markdown {
    code: Vec<Piece>,
    blocks: Vec<Piece>,
    links: Vec<Piece>,
}

impl Markdown {
    pub fn read(text: &str) -> Self {
        let mut found = Self::default();
        if !["`", "~~~", "](", "]:"].iter().any(|mark| text.contains(mark)) {
            return found;
        }
        for (event, range) in Parser::new(text).into_offset_iter() {
            let span = Span::new(range.start, range.end);
            match event {
                // Two old-style `quotations' are not code.
                Event::Code(code)
                    if code.contains('\'')
                        && text[span.end..].starts_with(|c: char| !c.is_whitespace())
                        && !text[..span.end - 1].ends_with(|c: char| c.is_ascii_graphic()) => {}
                Event::Code(code) => found.code.push(Piece { span, content: code.into_string() }),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let is_prose = matches!(&*language, "text" | "txt" | "md" | "markdown" | "mermaid");
                    found.blocks.push(Piece {
                        span,
                        content: if is_prose { String::new() } else { instructions(span.of(text)) },
                    });
                }
                Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. })
                    if !matches!(link_type, LinkType::Autolink | LinkType::Email) =>
                {
                    found.links.push(Piece { span, content: dest_url.into_string() });
                }
                _ => {}
            }
        }
        found
    }

    /// The code that `source` has too, and every link's destination: what is not prose.
    pub fn syntax(&self, text: &str, source: &Self) -> Vec<Span> {
        let known: FxHashSet<&str> = source.code.iter().map(|code| code.content.as_str()).collect();
        let code = self.code.iter().filter(|code| known.contains(code.content.as_str()));
        let destinations = self
            .links
            .iter()
            .filter_map(|link| Some(Span::new(link.span.start + link.span.of(text).rfind("](")?, link.span.end)));
        let blocks = self.blocks.iter().take(source.blocks.len());
        code.chain(blocks).map(|piece| piece.span).chain(destinations).collect()
    }
}

/// A fenced block's lines without what may be translated: comments, and strings of several words.
fn instructions(block: &str) -> String {
    let lines = block.lines().skip(1).map(|line| {
        let pieces = line.split(['"', '\'']).enumerate();
        let line: String = pieces
            .filter(|(at, piece)| at % 2 == 0 || piece.is_ascii() && !piece.contains(' '))
            .map(|(_, piece)| piece)
            .collect();
        let line = format!(" {} ", line.trim_start_matches(['>', ' ', '\t']));
        let comment = [" #", " //", " /*", " <!--", " -- "].iter().filter_map(|mark| line.find(mark)).min();
        let code = if line.starts_with(" * ") { "" } else { &line[..comment.unwrap_or(line.len())] };
        code.trim_end_matches(['`', '~', ' ']).split_whitespace().collect::<Vec<_>>().join(" ")
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Checks that the translation has the source's code and links.
pub(super) fn check(source: &Markdown, (target, text): (&Markdown, &str), tag: &str, findings: &mut Findings) {
    let kept: FxHashSet<&str> = target.code.iter().map(|code| code.content.as_str()).collect();
    let wanted: FxHashSet<&str> = source.code.iter().map(|code| code.content.as_str()).collect();
    let mut others = target.code.iter().filter(|code| !wanted.contains(code.content.as_str()));
    let mut seen = kept.clone();
    for code in source.code.iter().filter(|code| seen.insert(&code.content)) {
        // Quotation marks in place of the backticks leave the code as it was.
        let is_quoted = |(at, _): (usize, &str)| {
            let (before, after) = (text[..at].trim_end(), text[at + code.content.len()..].trim_start());
            before.ends_with(QUOTES) && after.starts_with(QUOTES)
        };
        if source.code.len() <= MAX_SEARCHED && text.match_indices(&code.content).any(is_quoted) {
            findings
                .fail(FailureCode::SoftStyleMismatch, format!("{} is no longer marked as code", quote(&code.content)))
                .in_source(code.span);
        } else {
            report(FailureCode::HardCodeChanged, "the code", code, others.next(), findings);
        }
    }
    if let [whole] = &target.code[..]
        && source.code.is_empty()
        && whole.span.of(text) == text.trim()
    {
        findings.fail(FailureCode::HardCodeChanged, "the translation is in backticks that the source lacks");
    }
    check_blocks(&source.blocks, &target.blocks, findings);

    let mut spare: FxHashMap<&str, usize> = FxHashMap::default();
    target.links.iter().for_each(|link| *spare.entry(page(link)).or_default() += 1);
    let pages: FxHashSet<&str> = source.links.iter().map(page).collect();
    let mut others = target.links.iter().filter(|link| !pages.contains(page(link)));
    for link in &source.links {
        if let Some(count) = spare.get_mut(page(link)).filter(|count| **count > 0) {
            *count -= 1;
            continue;
        }
        match others.next() {
            Some(other) if is_localised(&link.content, &other.content, tag) => {}
            None if !spare.contains_key(page(link))
                && source.links.len() <= MAX_SEARCHED
                && let Some(at) = text.find(&link.content) =>
            {
                let message = format!("the link to {} is no longer written as [text](address)", quote(&link.content));
                let span = Span::new(at, at + link.content.len());
                findings.fail(FailureCode::HardLinkChanged, message).in_source(link.span).in_target(span);
            }
            other => report(FailureCode::HardLinkChanged, "the link to", link, other, findings),
        }
    }
}

fn report(code: FailureCode, what: &str, before: &Piece, after: Option<&Piece>, findings: &mut Findings) {
    let change =
        after.map_or("is missing from the translation".into(), |after| format!("became {}", quote(&after.content)));
    findings.fail(code, format!("{what} {} {change}", quote(&before.content))).in_source(before.span).target =
        after.map(|after| after.span);
}

fn check_blocks(source: &[Piece], target: &[Piece], findings: &mut Findings) {
    if source.len() != target.len() {
        let message = match source.len() {
            0 => "the translation is in a code fence that the source lacks".to_owned(),
            count => format!("the number of code blocks is {}, and {count} in the source", target.len()),
        };
        findings.fail(FailureCode::HardCodeChanged, message).target = target.first().map(|block| block.span);
        return;
    }
    for (before, after) in source.iter().zip(target).filter(|(before, after)| before.content != after.content) {
        let same = before.content.lines().zip(after.content.lines()).take_while(|(from, to)| from == to).count();
        let [before, after] = [before, after].map(|block| Piece {
            span: block.span,
            content: block.content.lines().nth(same).unwrap_or_default().to_owned(),
        });
        report(FailureCode::HardCodeChanged, "the line of code", &before, Some(&after), findings);
    }
}

/// A link without its fragment, which follows a heading when that is translated.
fn page(link: &Piece) -> &str {
    link.content.split('#').next().unwrap_or_default()
}

/// Whether a link has gained the target language as a part of its own, as in `/de/` or `de.wikipedia.org`.
fn is_localised(before: &str, after: &str, tag: &str) -> bool {
    let names = |link: &str| {
        link.to_ascii_lowercase().split(['/', '.', '=', '-', '_']).any(|part| part == primary_language(tag))
    };
    !tag.is_empty() && names(after) && !names(before)
}
