use super::{Operand, derive, intended};
use crate::value::{Locale, Mention, parse};

fn value(text: &str) -> Mention {
    parse(text, &Locale::default()).unwrap_or_else(|| panic!("{text} is no value"))
}

fn operands(list: &str, series: Option<usize>) -> Vec<Operand> {
    list.split("; ").map(|text| Operand { value: value(text), written: text.to_owned(), series }).collect()
}

fn working(claimed: &str, list: &str) -> Option<String> {
    derive(&value(claimed), &operands(list, None)).map(|derivation| derivation.working)
}

#[test]
fn each_kind_of_working_is_found_and_shown() {
    for (claimed, list, expected) in [
        ("$180", "12; $15", "12 × $15"),
        ("£41.50", "£48; £6.50", "£48 − £6.50"),
        ("€68", "€80; 15%", "€80 less 15%"),
        ("$7.50", "$250; 3%", "3% of $250"),
        ("25%", "$50 million; $40 million", "the change from $40 million to $50 million"),
        ("33%", "14; 42", "14 ÷ 42"),
        ("$310", "$120; 2; $95", "2 × $95 + $120"),
        ("1.5 kg", "2 kg; 500 g", "2 kg − 500 g"),
        ("4 June 2026", "5 May 2026; 30 days", "5 May 2026 + 30 days"),
        ("12 May 2026", "8 May 2026; 2 business days", "8 May 2026 + 2 business days"),
        ("two weeks", "1 May; 15 May", "15 May − 1 May"),
        ("1:15 pm", "2 pm; 45 minutes", "2 pm − 45 minutes"),
    ] {
        assert_eq!(working(claimed, list).as_deref(), Some(expected), "{claimed}");
    }
}

#[test]
fn a_series_has_a_total_and_a_mean() {
    let column = operands("61; 40; 33; 78", Some(0));
    assert_eq!(derive(&value("212"), &column).unwrap().working, "61 + 40 + 33 + 78");
    assert_eq!(derive(&value("53"), &column).unwrap().working, "(61 + 40 + 33 + 78) ÷ 4");
}

#[test]
fn units_must_fit() {
    for (claimed, list) in [("$27", "12 kg; $15"), ("€180", "12; $15"), ("180 kg", "12; $15"), ("$181", "12; $15")] {
        assert_eq!(working(claimed, list), None, "{claimed}");
    }
}

#[test]
fn a_single_digit_is_not_reached_by_rounding() {
    assert_eq!(working("7 days", "25 days; 12; 5 days"), None);
}

#[test]
fn few_wrong_values_are_derived_however_many_operands_there_are() {
    let list = operands("$12; 19; $140; $65; 21 days; $4; 48 hours; 30 days; $15; 24 months; 20%; $49; 3; $299", None);
    for count in [4, 8, 14] {
        let derived = (20..1000).filter(|amount| derive(&value(&format!("${amount}")), &list[..count]).is_some());
        let share = derived.count() as f64 / 980.0;
        println!("{count} operands: {share:.3}");
        assert!(share < 0.1);
    }
}

#[test]
fn a_slip_is_corrected_only_where_one_working_comes_near() {
    let right = |claimed, list| intended(&value(claimed), &operands(list, None)).map(|(value, _)| value.to_string());
    assert_eq!(right("£170", "12; £15").as_deref(), Some("GBP 180"));
    assert_eq!(right("14 June 2026", "5 May 2026; 30 days").as_deref(), Some("4 June 2026"));
    assert_eq!(right("£121", "£120; £7"), None);
}
