//! What a line of text cannot say of a result.

use serde_json::{Value, json};

use super::{request, run};
use crate::base::work;
use crate::jobs::facts::{FactCode, FactsResult};

fn with(example: &str, changes: Value) -> FactsResult {
    run(request(example, changes)).unwrap()
}

fn check(example: &str, text: &str) -> FactsResult {
    with(example, json!({ "text": text }))
}

#[test]
fn a_finding_gives_its_words_in_utf16_and_both_values() {
    let finding = &check("pick", "🏀 Lakers +3.5").findings[0];
    assert_eq!((finding.place.start, finding.place.end), (Some(10), Some(14)));
    assert_eq!((&finding.claimed, &finding.actual, finding.path.as_str()), (&json!(3.5), &json!(7.5), "/spread"));
}

#[test]
fn a_stale_line_says_when_it_held() {
    let held = check("pick", "Celtics -5.5").findings.remove(0).held.unwrap();
    assert_eq!((held.from.as_str(), held.until.as_deref()), ("2025-01-01T15:00:00Z", Some("2025-01-02T12:00:00Z")));
}

#[test]
fn only_statements_about_the_teams_count_as_about_the_record() {
    let about = |text| check("pick", text).unchecked.iter().map(|item| item.about_record).collect::<Vec<_>>();
    assert_eq!(about("Celtics -7.5. We went 5-2 last week."), [false]);
    assert_eq!(about("Celtics -7.5. Their centre has a sore ankle."), [true]);
    assert_eq!(about("The undefeated Celtics are -7.5."), [true]);
}

#[test]
fn each_text_of_a_signal_is_checked_and_corrected() {
    let signal = json!({ "pick": "Celtics -3", "reasoning": "Boston is at home.", "tweet_text": "BOS -3 on Thursday" });
    let result = with("pick", json!({ "text": null, "signal": signal }));
    let fields: Vec<&str> = result.findings.iter().map(|finding| finding.place.field.as_str()).collect();
    assert_eq!(fields, ["pick", "tweet_text"]);
    assert_eq!(result.corrected_text.as_deref(), Some("BOS -7.5 on Thursday"));
    assert_eq!(result.corrected_signal.unwrap().pick.as_deref(), Some("Celtics -7.5"));
}

#[test]
fn claimed_values_are_compared_by_field() {
    let claim = |example, claimed| with(example, json!({ "text": null, "claimed": claimed }));
    for (example, claimed) in [
        ("pick", json!({ "spread": -7, "home_team": "Celtics", "awayML": "+240", "time": "2025-01-03T00:30:00Z" })),
        ("recap", json!({ "home": { "points": 104 }, "/away/players/0/points": 34, "Tomas Varga.rebounds": 14 })),
        ("product", json!({ "price": "$79.99", "weight_g": 254, "in_stock": true })),
    ] {
        assert!(claim(example, claimed).passed, "{example}");
    }
    let wrong = claim("pick", json!({ "spread": -3.5, "homeTeam": "Los Angeles Lakers", "total": "high" }));
    let codes: Vec<FactCode> = wrong.findings.iter().map(|finding| finding.code).collect();
    assert_eq!(codes, [FactCode::SpreadMismatch, FactCode::WrongVenue, FactCode::TotalMismatch]);
    assert!(!claim("pick", json!({ "referee": "Smith" })).passed);
}

#[test]
fn bad_input_is_refused_by_field() {
    for (changes, field) in [
        (json!({ "record": null }), "record"),
        (json!({ "record": {} }), "record"),
        (json!({ "text": null }), "text"),
        (json!({ "now": "soon" }), "now"),
        (json!({ "snapshots": [{ "spread": -7 }] }), "snapshots[0]"),
        (json!({ "rules": { "tolerances": { "spread": -1 } } }), "rules.tolerances.spread"),
        (json!({ "rules": { "limits": { "x": { "min": 2, "max": 1 } } } }), "rules.limits.x"),
    ] {
        let message = run(request("pick", changes)).unwrap_err().message;
        assert!(message.starts_with(field), "{message}");
    }
}

#[test]
fn a_long_field_costs_work_in_step_with_its_values_and_gives_the_last_of_them() {
    const WORK_PER_VALUE: u64 = 2000;
    for count in [500, 2000] {
        let note: String = (1..=count).map(|part| format!("| Part {part} ")).collect();
        let request = json!({ "record": { "note": note }, "text": format!("{note}| Part 7777 |") });
        let spending = work::within(Some(WORK_PER_VALUE * count), async { (run(request).unwrap(), work::is_spent()) });
        let (result, is_spent) = pollster::block_on(spending);
        assert!(!is_spent, "{count} values");
        assert_eq!(result.findings.iter().map(|finding| &finding.place.text).collect::<Vec<_>>(), ["7777"]);
    }
}

#[test]
fn shuffled_fragments_never_panic_and_spans_slice_back() {
    let odd = "é 東 🙂 ٣ ½ \u{200b} 1e999";
    let sources = [include_str!("posts.txt"), include_str!("recaps.txt"), include_str!("earnings.txt"), odd];
    let words: Vec<&str> = sources.iter().flat_map(|source| source.split_inclusive([' ', '-', '(', '\n'])).collect();
    let mut seed = 1_usize;
    for round in 0..300 {
        let mut text = String::new();
        for _ in 0..=round % 40 {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            text.extend(words[(seed >> 8) % words.len()..].iter().take(1 + seed % 4).copied());
        }
        let units: Vec<u16> = text.encode_utf16().collect();
        let FactsResult { checked, unchecked, .. } = check(["pick", "recap", "product", "earnings"][round % 4], &text);
        for place in checked.iter().map(|item| &item.place).chain(unchecked.iter().map(|item| &item.place)) {
            assert_eq!(String::from_utf16_lossy(&units[place.start.unwrap()..place.end.unwrap()]), place.text);
        }
    }
}
