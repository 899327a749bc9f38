use super::*;
use crate::base::Span;
use crate::base::cases::{assert_cases, listed};

fn denies_parking(text: &str) -> bool {
    let sentence = Sentence::whole(text);
    let at = sentence.all().find(|&at| sentence.term(at) == "parking").unwrap();
    sentence.denial(at..at + 1).is_some()
}

#[test]
fn each_function_gives_what_its_lines_say() {
    let reference = |found: Reference| format!("{} {}", found.length, found.character.unwrap_or('?'));
    let json = |found: Result<serde_json::Value, _>| found.map_or("unreadable".to_owned(), |json| json.to_string());
    let origin = |text: &str| if language::is_english(text) { "English" } else { "foreign" };
    assert_cases(include_str!("cases.txt"), |function, case| match (function, case) {
        ("fold", [text]) => fold(text),
        ("fold alike", [a, b]) => (fold(a) == fold(b)).to_string(),
        ("key words", [key]) => key_words(key).join("|"),
        ("stem alike", [a, b]) => (english::stem(a) == english::stem(b)).to_string(),
        ("negates and is no stop word", [word]) => {
            (english::is_negation(word) && !english::is_stop_word(word)).to_string()
        }
        ("terms", [text]) => terms(text).join("|"),
        ("tokens", [text]) => listed(scan(text).map(|token| token.span.of(text)), "|"),
        ("sentences", [text]) => listed(sentences(text).iter().map(|span| span.of(text)), "¦"),
        ("after the line mark", [line]) => line[line_mark_length(line).unwrap_or(0)..].to_owned(),
        ("cells", [row]) => listed(markdown::cells(row, Span::new(0, row.len())).iter().map(|cell| cell.of(row)), ";"),
        ("reference", [text]) => listed(Reference::opening(text).map(reference), ""),
        ("json in reply", [reply]) => listed(json_in_reply(reply).into_iter().map(json), " "),
        ("lookalike", [evidence, claim]) => listed(lookalike(evidence, claim), ""),
        ("denies parking", [text]) => denies_parking(text).to_string(),
        ("speech act", [text]) => listed(SpeechAct::of(text).map(|act| format!("{act:?}")), ""),
        ("language", [text]) => format!("{} {}", language::detect(text).unwrap_or("none"), origin(text)),
        ("is English", [text]) => language::is_english(text).to_string(),
        ("rival", [text, expected]) => listed(language::rival(text, expected), ""),
        ("scripts of a language", [code]) => format!("{:?}", language::scripts_of(code)),
        ("scripts of letters", [text]) => listed(text.chars().map(|c| format!("{:?}", Script::of(c))), " "),
        _ => panic!("no function for {function}: {case:?}"),
    });
}

#[test]
fn the_table_follows_the_order_of_the_scripts() {
    assert!(Script::all().enumerate().all(|(index, script)| script as usize == index));
}
