//! Code and links in Markdown, which a translation must leave as they are.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};
use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, absent, primary_language, surplus};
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
                    let content = if is_prose { String::new() } else { instructions(span.of(text)) };
                    found.blocks.push(Piece { span, content });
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
        let destination =
            |Piece { span, .. }: &Piece| Some(Span::new(span.start + span.of(text).rfind("](")?, span.end));
        let blocks = self.blocks.iter().take(source.blocks.len());
        code.chain(blocks).map(|piece| piece.span).chain(self.links.iter().filter_map(destination)).collect()
    }
}

/// A fenced block's lines without what may be translated: comments, and strings of several words.
fn instructions(block: &str) -> String {
    let lines = block.lines().skip(1).map(|line| {
        let is_kept = |(at, piece): &(usize, &str)| at % 2 == 0 || piece.is_ascii() && !piece.contains(' ');
        let line: String = line.split(['"', '\'']).enumerate().filter(is_kept).map(|(_, piece)| piece).collect();
        let line = format!(" {} ", line.trim_start_matches(['>', ' ', '\t']));
        let comment = [" #", " //", " /*", " <!--", " -- "].iter().filter_map(|mark| line.find(mark)).min();
        let code = if line.starts_with(" * ") { "" } else { &line[..comment.unwrap_or(line.len())] };
        code.trim_end_matches(['`', '~', ' ']).split_whitespace().collect::<Vec<_>>().join(" ")
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Checks that the translation has the source's code and links.
pub(super) fn check(source: &Markdown, (target, text): (&Markdown, &str), tag: &str, findings: &mut Findings) {
    let wanted: FxHashSet<&str> = source.code.iter().map(|code| code.content.as_str()).collect();
    let mut others = target.code.iter().filter(|code| !wanted.contains(code.content.as_str()));
    for code in absent(&source.code, &target.code, |code| &code.content) {
        // Quotation marks in place of the backticks leave the code as it was.
        let is_quoted = |(at, _): (usize, &str)| {
            let (before, after) = (text[..at].trim_end(), text[at + code.content.len()..].trim_start());
            before.ends_with(QUOTES) && after.starts_with(QUOTES)
        };
        if source.code.len() <= MAX_SEARCHED && text.match_indices(&code.content).any(is_quoted) {
            let message = format!("{} is no longer marked as code", quote(&code.content));
            findings.fail(FailureCode::SoftStyleMismatch, message).in_source(code.span);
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

    let [wanted, given] = [source, target].map(|side| side.links.iter().map(page).collect::<FxHashSet<_>>());
    let mut others = target.links.iter().filter(|link| !wanted.contains(page(link)));
    for link in surplus(&source.links, &target.links, page) {
        match others.next() {
            Some(other) if is_localised(&link.content, &other.content, tag) => {}
            None if !given.contains(page(link))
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
