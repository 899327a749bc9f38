use super::derive::{Operand, derive, intended};
use super::*;
use crate::base::cases::{assert_cases, jumbler, listed};

/// A value in text, or after `json ` a number from data.
fn value(text: &str) -> Mention {
    let from_data = |number: &str| Mention::from_json(&number.parse().unwrap());
    text.strip_prefix("json ").map_or_else(|| parse(text, &Locale::default()), from_data).expect(text)
}

fn show(mention: &Mention) -> String {
    listed([mention.to_string()].into_iter().chain(mention.alternative.as_ref().map(|other| other.to_string())), " or ")
}

fn operands(list: &str, series: Option<usize>) -> Vec<Operand> {
    list.split("; ").map(|text| Operand { value: value(text), written: text.to_owned(), series }).collect()
}

fn decimal(left: &str, step: &str, right: &str) -> String {
    let [own, other] = [left, right].map(|text| Decimal::parse(text).unwrap());
    match step {
        "+" => own.plus(other).to_string(),
        "×" => own.times(other).to_string(),
        "to the place" => own.round_to(right.parse().unwrap()).to_string(),
        "× itself against" => format!("{:?}", own.times(own).cmp(&other)),
        _ => format!("{:?}", own.cmp(&other)),
    }
}

#[test]
fn texts_are_read_in_their_locale() {
    assert_cases(include_str!("read.txt"), |tag, case| {
        listed(read(case[0], &Locale::parse(tag).unwrap_or_default()).iter().map(show), "; ")
    });
}

#[test]
fn values_are_compared() {
    assert_cases(include_str!("compare.txt"), |_, case| format!("{:?}", compare(&value(case[0]), &value(case[1]))));
}

#[test]
fn each_function_gives_what_its_lines_say() {
    let locale = &Locale::default();
    let working =
        |claimed: &str, list: &str, series| derive(&value(claimed), &operands(list, series)).map(|found| found.working);
    let conventions = |own: Locale| format!("{} {:?} {:?}", own.language(), own.decimal_mark(), own.date_order);
    assert_cases(include_str!("parts.txt"), |function, case| match (function, case) {
        ("country", [name]) => listed(country(name), ""),
        ("countries", [text]) => listed(countries(text).iter().map(|found| found.1), " "),
        ("currency", [name]) => listed(currency(name), ""),
        ("currency matches", [a, b]) => currency(a).unwrap().matches(currency(b).unwrap()).to_string(),
        ("currencies", [text]) => listed(currencies(text, locale).iter().map(|found| found.1), " "),
        ("locale", [tag]) => listed(Locale::parse(tag).map(conventions), ""),
        ("span and extent", [text]) => {
            listed(read(text, locale).iter().flat_map(|found| [found.span.of(text), found.extent.of(text)]), "; ")
        }
        ("parse", [text]) => listed(parse(text, locale), ""),
        ("number at", [text, at]) => {
            listed(number_at(text, at.parse().unwrap(), locale).map(|(number, end)| format!("{number} to {end}")), "")
        }
        ("decimal", [left, step, right]) => decimal(left, step, right),
        ("decimal", [text]) => listed(Decimal::parse(text).map(|number| format!("{number} or {number:#}")), ""),
        ("through a float", [text]) => listed(Decimal::from_f64(Decimal::parse(text).unwrap().to_f64()), ""),
        ("count", [text]) => read(text, locale).len().to_string(),
        ("best match", [claimed, text]) => format!("{:?}", best_match(&value(claimed), &read(text, locale))),
        ("derive", [claimed, list]) => listed(working(claimed, list, None), ""),
        ("derive from a series", [claimed, list]) => listed(working(claimed, list, Some(0)), ""),
        ("intended", [wrong, list]) => listed(intended(&value(wrong), &operands(list, None)).map(|right| right.0), ""),
        _ => panic!("no function for {function}: {case:?}"),
    });
}

#[test]
fn no_mix_of_pieces_panics_or_overlaps() {
    let pieces = "0¦1¦12¦007¦2024¦99999999999999999999¦-¦–¦+¦.¦,¦:¦/¦'¦(¦)¦ ¦ ¦ ¦\n¦$¦%¦m¦e¦T¦Q¦May¦to¦and¦a¦half¦million¦\
        hundred¦one¦third¦am¦s¦between¦over¦万¦年¦点¦分之¦٣¦و¦é¦\u{301}¦½¦ft¦h¦of¦GMT¦mille";
    let mut jumble = jumbler(pieces);
    for tag in ["", "zh", "ar", "fr", "de"].repeat(6000) {
        let text = jumble(10);
        let mentions = read(&text, &Locale::parse(tag).unwrap_or_default());
        assert!(mentions.windows(2).all(|two| two[0].extent.end <= two[1].extent.start), "{text:?}");
        for mention in &mentions {
            assert!(!mention.extent.of(&text).is_empty() && !show(mention).is_empty());
            assert!(compare(mention, mention).supports(), "{text:?}");
            best_match(mention, &mentions);
        }
    }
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
