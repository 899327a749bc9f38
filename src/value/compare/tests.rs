use crate::value::{Agreement, Locale, Mention, best_match, compare, parse, read};

/// A value in text, or after `json ` a number from data.
fn value(text: &str) -> Mention {
    match text.trim().strip_prefix("json ") {
        Some(number) => Mention::from_json(&number.parse().unwrap()),
        None => parse(text, &Locale::default()),
    }
    .unwrap_or_else(|| panic!("{text:?} is not one value"))
}

/// Checks lines of `claimed | stated`.
#[track_caller]
fn all(wanted: Agreement, table: &str) {
    let wrong: Vec<String> = table
        .lines()
        .filter_map(|line| {
            let (claimed, stated) = line.split_once('|').unwrap();
            let found = compare(&value(claimed), &value(stated));
            (found != wanted).then(|| format!("{}: {found:?}", line.trim()))
        })
        .collect();
    assert!(wrong.is_empty(), "not {wanted:?}:\n{}", wrong.join("\n"));
}

#[test]
fn other_ways_of_writing_a_value_are_the_same() {
    all(
        Agreement::Same,
        "json 3450 | $3,450.00
        3.2 million | 3,200,000
        json 0.3 | 30%
        json 30 | 30%
        2025-04-03 | 3/4/25
        2025-03-04 | 3/4/25
        json 1962 | 1962
        1.5 km | 1500 m
        100 °C | 212 °F
        two years | 24 months
        7:30 PM ET | 4:30 PM PT
        2025-01-03T00:30:00Z | 2025-01-02T19:30:00-05:00
        +44 20 7946 0958 | 020 7946 0958
        B52 | B-52
        5-10 km | 5 to 10 kilometres
        EUR 120 | €120.00",
    );
}

#[test]
fn bounds_rounding_and_parts_are_implied() {
    all(
        Agreement::Implied,
        "before 1967 | 1962
        about 4,300 | 4,310
        nearly 100 | 97
        more than $5 million | $5,200,000
        $3.2 million | $3,214,000
        6 miles | 10 km
        one third | 33%
        1962 | 14 March 1962
        the 1960s | 1962
        Q1 2026 | 14 March 2026
        14 March | 14 March 2026
        Thursday | 2025-01-02
        7:30 pm | 2025-01-02T19:30:00-05:00
        between 1960 and 1965 | 1962
        up to 10 days | 5-10 days",
    );
}

#[test]
fn what_goes_beyond_the_evidence_is_only_compatible() {
    all(
        Agreement::Compatible,
        "14 March 1962 | 1962
        14 March 2026 | 14 March
        10 days | within 30 days
        150 | more than 100
        over $30 | over $50
        json 40 | $40.25
        $3,214,000 | $3.2 million
        7 km | 5-10 km
        1960–1965 | 1962
        95-102 | 102-95
        30 | 30%",
    );
}

#[test]
fn any_change_is_a_conflict() {
    all(
        Agreement::Conflict,
        "4,810 | 4,310
        4,300 | 4,310
        73 | 730
        -7.5 | 7.5
        $3.2 billion | $3.2 million
        $120 | €120
        5 km | 5 miles
        5 mg | 5 g
        json 5 | 2
        json 1975 | 14 March 1962
        about 4,300 | 5,100
        after 1967 | 1962
        within 60 days | within 30 days
        15 March | 14 March 2026
        Friday | 2025-01-02
        7:30 am | 7:30 pm
        7:30 PM ET | 7:30 PM PT
        A18 | A17
        102-96 | 102-95
        9007199254740993 | 9007199254740992",
    );
}

#[test]
fn different_sorts_are_unrelated() {
    all(
        Agreement::Unrelated,
        "$30 million | 30%
        5 kg | 5 km
        17 | A17
        more than 5 | $40
        3 | before 1962
        March | 1962",
    );
}

#[test]
fn parts_stated_apart_are_found() {
    let best = |claimed, text| best_match(&value(claimed), &read(text, &Locale::default()));
    assert_eq!(best("1990–1995", "paid $4 from 1990 to 1995"), Some((1, Agreement::Implied)));
    assert_eq!(best("2026-03-14T19:30", "on 14 March 2026 at 7:30 pm"), Some((0, Agreement::Same)));
    assert_eq!(best("2026-03-14T18:30", "on 14 March 2026 at 7:30 pm"), Some((0, Agreement::Conflict)));
    assert_eq!(best("5 kg", "on Monday"), None);
}
