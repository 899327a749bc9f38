use serde_json::{Value, json};

use super::{EARNINGS, PICK, PRODUCT, RECAP, check, try_with};
use crate::jobs::facts::{FactCode, FactsResult};

fn with(example: &str, changes: Value) -> FactsResult {
    try_with(example, changes).unwrap()
}

fn codes(result: &FactsResult) -> Vec<FactCode> {
    result.findings.iter().map(|finding| finding.code).collect()
}

fn game(changes: Value) -> Value {
    let mut record = serde_json::from_str::<Value>(PICK).unwrap()["record"].take();
    changes.as_object().unwrap().iter().for_each(|(field, value)| record[field] = value.clone());
    record
}

#[test]
fn a_finding_gives_its_words_in_utf16_and_both_values() {
    let finding = &check(PICK, "🏀 Lakers +3.5").findings[0];
    assert_eq!((finding.place.start, finding.place.end), (Some(10), Some(14)));
    assert_eq!((&finding.claimed, &finding.actual, finding.path.as_str()), (&json!(3.5), &json!(7.5), "/spread"));
}

#[test]
fn corrections_keep_the_style_of_the_text() {
    for (example, text, corrected) in [
        (PICK, "Lakers +3.5, o220.5, Fri at 8:00 PM ET", "Lakers +7.5, o224.5, Thu at 7:30 PM ET"),
        (PICK, "Boston is favored by 3 on January 5.", "Boston is favored by 7.5 on January 2."),
        (RECAP, "Varga had six rebounds and a steal.", "Varga had 14 rebounds and two steals."),
        (RECAP, "Bell had three blocks.", "Bell had one block."),
        (PRODUCT, "Only $69.99, with 1,300 reviews.", "Only $79.99, with 1,284 reviews."),
        (EARNINGS, "Revenue rose 15% to $4.5 billion.", "Revenue rose 12% to $4.2 billion."),
    ] {
        assert_eq!(check(example, text).corrected_text.as_deref(), Some(corrected));
    }
}

#[test]
fn no_correction_is_offered_unless_every_fault_has_a_sure_one() {
    for text in ["Lakers -7.5", "Celtics +240", "Celtics -3 on the road", "Celtics -7.5", "Tip-off is at 9:00 AM ET"] {
        assert_eq!(check(PICK, text).corrected_text, None, "{text}");
    }
}

#[test]
fn a_stale_line_says_when_it_held() {
    let held = check(PICK, "Celtics -5.5").findings.remove(0).held.unwrap();
    assert_eq!((held.from.as_str(), held.until.as_deref()), ("2025-01-01T15:00:00Z", Some("2025-01-02T12:00:00Z")));
}

#[test]
fn snapshots_are_ordered_by_time_and_kept_to_their_game() {
    let snapshots = json!([
        { "timestamp": "2025-01-02T09:00:00-05:00", "spread": -9 },
        { "timestamp": "2025-01-02T12:00:00Z", "spread": -4 },
        { "timestamp": "2024-12-01T12:00:00Z", "spread": -1, "gameId": "another" },
    ]);
    assert!(with(PICK, json!({ "snapshots": snapshots, "text": "Boston opened at -4." })).passed);
}

#[test]
fn an_opening_line_is_unchecked_without_snapshots() {
    let result = with(PICK, json!({ "snapshots": null, "text": "Boston opened at -7.5." }));
    assert!(!result.passed && result.findings.is_empty() && result.unchecked.len() == 1);
}

#[test]
fn strict_fails_on_unchecked_statements_but_not_on_small_print() {
    let strictly = |text| with(PICK, json!({ "text": text, "strict": true })).passed;
    assert!(strictly("Celtics -7.5, 2 units. Bet responsibly. 21+ only."));
    assert!(!strictly("Celtics -7.5 with Tatum out."));
    assert!(check(PICK, "Celtics -7.5 with Tatum out.").passed);
}

#[test]
fn only_statements_about_the_teams_count_as_about_the_record() {
    let about = |text| check(PICK, text).unchecked.iter().map(|item| item.about_record).collect::<Vec<_>>();
    assert_eq!(about("Celtics -7.5. We went 5-2 last week."), [false]);
    assert_eq!(about("Celtics -7.5. Their centre has a sore ankle."), [true]);
    assert_eq!(about("The undefeated Celtics are -7.5."), [true]);
}

#[test]
fn each_text_of_a_signal_is_checked_and_corrected() {
    let signal = json!({ "pick": "Celtics -3", "reasoning": "Boston is at home.", "tweet_text": "BOS -3 on Thursday" });
    let result = with(PICK, json!({ "text": null, "signal": signal }));
    let fields: Vec<&str> = result.findings.iter().map(|finding| finding.place.field.as_str()).collect();
    assert_eq!(fields, ["pick", "tweet_text"]);
    assert_eq!(result.corrected_text.as_deref(), Some("BOS -7.5 on Thursday"));
    assert_eq!(result.corrected_signal.unwrap().pick.as_deref(), Some("Celtics -7.5"));
}

#[test]
fn claimed_values_are_compared_by_field() {
    let claim = |example, claimed| with(example, json!({ "text": null, "claimed": claimed }));
    assert!(
        claim(PICK, json!({ "spread": -7, "home_team": "Celtics", "awayML": "+240", "time": "2025-01-03T00:30:00Z" }))
            .passed
    );
    let wrong = claim(PICK, json!({ "spread": -3.5, "homeTeam": "Los Angeles Lakers", "total": "high" }));
    assert_eq!(codes(&wrong), [FactCode::SpreadMismatch, FactCode::WrongVenue, FactCode::TotalMismatch]);
    assert!(
        claim(RECAP, json!({ "home": { "points": 104 }, "/away/players/0/points": 34, "Tomas Varga.rebounds": 14 }))
            .passed
    );
    assert!(claim(PRODUCT, json!({ "price": "$79.99", "weight_g": 254, "in_stock": true })).passed);
    assert!(!claim(PICK, json!({ "referee": "Smith" })).passed);
}

#[test]
fn tonight_is_checked_against_now() {
    let at = |now, text| with(PICK, json!({ "now": now, "text": text })).passed;
    assert!(at("2025-01-03T00:00:00Z", "Celtics -7.5 tonight"));
    assert!(at("2025-01-01T20:00:00Z", "Celtics -7.5 tomorrow"));
    assert!(!at("2025-01-01T20:00:00Z", "Celtics -7.5 tonight"));
}

#[test]
fn a_league_game_stored_in_utc_keeps_its_own_day() {
    let record = game(json!({ "time": "2025-01-03T00:30:00Z" }));
    assert!(with(PICK, json!({ "record": record, "text": "Thursday at 7:30 PM" })).passed);
    assert!(!with(PICK, json!({ "record": record, "text": "Friday" })).passed);
}

#[test]
fn each_league_has_its_own_ceilings() {
    for (league, [home, away], believable, impossible) in [
        (
            "NFL",
            ["Chicago Bears", "Detroit Lions"],
            "He is averaging 290 passing yards.",
            "He is averaging 290 rushing yards.",
        ),
        ("MLB", ["Chicago Cubs", "Texas Rangers"], "He is batting .310.", "He is batting .510."),
        ("MLB", ["Chicago Cubs", "Texas Rangers"], "He has 48 homers this season.", "He has 98 homers this season."),
        (
            "NHL",
            ["Boston Bruins", "Dallas Stars"],
            "The Bruins score 3.5 goals a game.",
            "The Bruins score 9 goals a game.",
        ),
    ] {
        let record = json!({ "league": league, "home_team": home, "away_team": away });
        let found = |text| codes(&with(PICK, json!({ "record": record, "text": text })));
        assert_eq!((found(believable), found(impossible)), (vec![], vec![FactCode::ImplausibleStat]), "{impossible}");
    }
}

#[test]
fn a_shared_city_or_surname_binds_to_nobody() {
    let derby = game(json!({ "homeTeam": "Los Angeles Clippers", "homeAbbr": "LAC" }));
    assert!(with(PICK, json!({ "record": derby, "text": "Los Angeles -7.5" })).checked.is_empty());
    assert!(check(RECAP, "Stone had 23 points.").checked.is_empty());
    assert!(check(RECAP, "Cory Stone started. Stone had 12 points.").passed);
}

#[test]
fn rules_add_aliases_tolerances_and_limits() {
    let ruled = |example, rules, text| with(example, json!({ "rules": rules, "text": text }));
    assert!(ruled(PICK, json!({ "aliases": { "Boston Celtics": ["Green Machine"] } }), "Green Machine -7.5").passed);
    assert!(!ruled(PICK, json!({ "tolerances": { "spread": 0 } }), "Celtics -7").passed);
    assert!(ruled(PRODUCT, json!({ "tolerances": { "price": "1%" } }), "It costs $80.").passed);
    let limited = ruled(PRODUCT, json!({ "limits": { "range": { "max": 100 } } }), "It has a range of 900 metres.");
    assert_eq!(codes(&limited), [FactCode::ImplausibleStat]);
    assert!(
        ruled(PICK, json!({ "limits": { "points_per_game": { "max": 60 } } }), "He averages 50 PPG.")
            .findings
            .is_empty()
    );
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
        let message = try_with(PICK, changes).unwrap_err().message;
        assert!(message.starts_with(field), "{message}");
    }
}

#[test]
fn shuffled_fragments_never_panic_and_spans_slice_back() {
    let sources = [
        include_str!("posts.txt"),
        include_str!("recaps.txt"),
        include_str!("earnings.txt"),
        "é 東 🙂 ٣ ½ \u{200b} 1e999",
    ];
    let words: Vec<&str> = sources.iter().flat_map(|source| source.split_inclusive([' ', '-', '(', '\n'])).collect();
    let mut seed = 1_usize;
    for round in 0..300 {
        let mut text = String::new();
        for _ in 0..=round % 40 {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            text.extend(
                words
                    .iter()
                    .rev()
                    .cycle()
                    .skip((seed >> 8) % words.len())
                    .take(1 + seed % 4)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .copied(),
            );
        }
        let units: Vec<u16> = text.encode_utf16().collect();
        let result = check([PICK, RECAP, PRODUCT, EARNINGS][round % 4], &text);
        for place in
            result.checked.iter().map(|item| &item.place).chain(result.unchecked.iter().map(|item| &item.place))
        {
            assert_eq!(String::from_utf16_lossy(&units[place.start.unwrap()..place.end.unwrap()]), place.text);
        }
    }
}

#[test]
fn other_shapes_of_record_bind_too() {
    let house = json!({ "price": 450_000, "bedrooms": 3, "bathrooms": 2, "area_sqft": 1850 });
    let shop = json!([{ "name": "Trail Runner", "price": 120, "stock": 8 }, { "name": "Road Glide", "price": 95.5, "stock": 0 }]);
    let quarters = json!({ "q1": { "revenue": 100 }, "q2": { "revenue": 140 } });
    let player = json!({ "player": "Ana Ruiz", "points": 17, "rebounds": 5, "assists": 5, "minutes": 34 });
    let settled = game(json!({ "status": "final", "homeScore": 112, "awayScore": 106 }));
    for (record, right, wrong) in [
        (&house, "Three beds and two baths for $450k.", "Three beds and two baths for $540k."),
        (&house, "It offers 1,850 sq ft.", "It offers 2,100 square feet."),
        (&shop, "At $95.50, the Road Glide is cheaper.", "At $120, the Road Glide is dear."),
        (&shop, "The Road Glide is sold out.", "The Trail Runner is sold out."),
        (&quarters, "Q2 revenue was 140.", "Q2 revenue was 100."),
        (&player, "Ruiz had 17 points, five rebounds and five assists in 34 minutes.", "She grabbed nine boards."),
        (&settled, "Boston won 112-106 but failed to cover.", "The Celtics covered."),
        (&settled, "The under cashed.", "The game went over."),
    ] {
        let check = |text| with(PRODUCT, json!({ "record": record, "text": text }));
        assert!(check(right).passed, "{right}");
        assert_eq!(check(wrong).findings.len(), 1, "{wrong}");
    }
}
