use super::layout::{Cell, read};
use super::names::locate;
use super::*;
use crate::base::cases::{assert_cases, jumbler, listed};

fn show(record: &Record) -> String {
    let cell = |cell: &Cell| format!("{}{}={}", if cell.is_asserted() { "" } else { "!" }, cell.label, cell.text);
    let context = if record.context.is_empty() { String::new() } else { format!("{}> ", record.context) };
    context + &listed(record.cells.iter().map(cell), "; ")
}

fn found<'a>(text: &'a str, phrase: &str) -> Vec<&'a str> {
    let index = WordIndex::new(text);
    index.runs(&terms(phrase)).into_iter().map(|run| index.span_of(run).of(text)).collect()
}

fn chosen(texts: &[&str], claim: &str, limit: usize) -> String {
    let documents: Vec<_> = texts.iter().map(|text| Document::plain(text)).collect();
    listed(select(&documents, claim, limit).iter().map(|hit| documents[hit.document].wording(hit.passage)), " / ")
}

#[test]
fn each_function_gives_what_its_lines_say() {
    assert_cases(include_str!("cases.txt"), |function, case| {
        let (text, document) = (case[0], &Document::plain(case[0]));
        let structure @ Structure { records, headings, .. } = document.structure();
        let number = |digits: &str| digits.parse::<usize>().unwrap();
        let place = |words: &str| Span::new(0, words.len()).shift(text.find(words).unwrap());
        let evidence = |Evidence { start, end, text, .. }| format!("{start}-{end} {text}");
        let likeness = |found: NameMatch| {
            format!("{} {}", format!("{:?}", found.likeness).split('(').next().unwrap(), found.closest.of(text))
        };
        match (function, &case[1..]) {
            ("records", []) => listed(records.iter().map(show), " / "),
            ("count of records", []) => records.len().to_string(),
            ("count of stretches that are not prose", []) => structure.layout.len().to_string(),
            ("place of a cell", [record, cell]) => records[number(record)].cells[number(cell)].span.of(text).to_owned(),
            ("is struck", [words]) => structure.is_struck(place(words)).to_string(),
            ("headings over", [words]) => {
                listed(structure.headings_at(place(words).start).map(|over| &over.text), " / ")
            }
            ("in sections of", [words]) => {
                listed(headings.iter().filter(|over| over.section.contains(place(words))).map(|over| &over.text), " / ")
            }
            ("wording of records", []) => listed(records.iter().map(Record::wording), " "),
            ("passages", []) => listed((0..document.passages().len()).map(|at| document.wording(at)), " / "),
            ("runs", [phrase]) => found(text, phrase).join(" / "),
            ("find", [phrase]) => {
                listed(document.find(phrase).iter().map(|&at| evidence(document.evidence(at))), " / ")
            }
            ("select", [claim, sources @ ..]) => chosen(sources, claim, number(text)),
            ("name", [name]) => listed(locate(document, name).map(likeness), ""),
            ("name is accepted", [name, threshold]) => {
                locate(document, name).is_some_and(|found| found.is_accepted(threshold.parse().unwrap())).to_string()
            }
            ("places of a name", [name]) => {
                listed(locate(document, name).unwrap().spans.iter().map(|at| at.start), " ")
            }
            _ => panic!("no function for {function}: {case:?}"),
        }
    });
}

#[test]
fn any_jumble_of_marks_gives_spans_that_slice() {
    const PIECES: &str = "\n¦\n¦\n¦\r\n¦ ¦ ¦   ¦\t¦:¦: ¦：¦,¦|¦---¦\"¦“¦(¦)¦{¦}¦[¦]¦[x]¦☐¦~~¦\u{336}¦**¦# ¦\
        é¦東¦🙂¦Total¦Bill to¦Item¦Qty¦12¦<table>¦</table>¦<tr>¦<td rowspan=2>¦</p>¦&euro;¦\\¦(\"Term\")¦ means ¦. ¦....¦?";
    let mut jumble = jumbler(PIECES);
    for text in (0..4000).map(|round| jumble(round % 40)) {
        let Structure { records, headings, layout, struck, .. } = read(&text);
        let of_records =
            records.iter().flat_map(|record| record.cells.iter().map(|cell| cell.span).chain([record.span]));
        let of_headings = headings.iter().flat_map(|heading| [heading.span, heading.section]);
        for span in of_records.chain(of_headings).chain(layout).chain(struck) {
            assert!(text.get(span.start..span.end).is_some(), "{text:?}");
        }
    }
}

#[test]
fn a_long_phrase_that_overlaps_itself_is_found_but_not_at_every_place() {
    let places = found(&"la ".repeat(4000), &"la ".repeat(2000)).len();
    assert!((1..100).contains(&places), "{places}");
    let verse: String = (0..100).map(|number| format!("w{number} ")).collect();
    assert_eq!(found(&verse.repeat(100), &verse).len(), 100);
}

#[test]
fn a_common_opening_changes_nothing_that_is_found() {
    let text = "A C Césena, AC CESENA 1 5, a cesena, a 1 5 or a 15";
    let crowded = format!("{}{text}", "a ".repeat(1000));
    for phrase in ["A.C. Cesena", "ac cesena 1-5", "a 1 5", "a 15", "a ces", "a Parma"] {
        assert_eq!(found(&crowded, phrase), found(text, phrase), "{phrase}");
    }
    assert_eq!(found(&crowded, "A.C. Cesena"), ["A C Césena", "AC CESENA"]);
}

#[test]
fn evidence_is_found_however_far_in_it_is() {
    let text = format!("{}The ferries leave at noon.", "The garden is watered each morning. ".repeat(5000));
    assert_eq!(chosen(&[&text], "The ferry leaves the garden at noon", 1), "The ferries leave at noon.");
}

#[test]
fn an_endless_line_is_cut_into_passages_that_lose_nothing() {
    let text = "word 東".repeat(2000);
    let document = Document::plain(&text);
    assert!(document.passages().iter().all(|passage| passage.span.len() < 1000));
    assert!((0..document.words().len()).all(|word| document.passage_at(document.words().span(word).start).is_some()));
}
