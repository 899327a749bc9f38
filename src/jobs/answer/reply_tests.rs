//! Short replies, before a model that accepts everything, so that only the rules can hold a claim back.

use serde_json::{Value, json};

use super::verify;
use crate::base::Status::{self, Supported, Uncertain, Unsupported};
use crate::cascade::Idle;
use crate::cascade::fakes::FixedNli;
use crate::jobs::{Context, Options};

fn assert_statuses(mut request: Value, cases: &[(&str, Status)]) {
    let (options, nli) = (Options::from_json(json!({"require_citations": false})).unwrap(), FixedNli::entailing(0.998));
    for &(answer, expected) in cases {
        request["answer"] = answer.into();
        let request = serde_json::from_value(request.clone()).unwrap();
        let result = pollster::block_on(verify(&request, &Context::new(&options, Some(&nli), None, &Idle))).unwrap();
        assert_eq!(result.claims[0].status, expected, "{answer}: {}", result.claims[0].reason);
    }
}

fn asking(question: &str, passage: &str) -> Value {
    json!({"question": question, "passages": [passage]})
}

fn after_tool(name: &str, result: Value) -> Value {
    json!({"messages": [
        {"role": "user", "content": "Please see to it."},
        {"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": name, "arguments": "{}"}}]},
        {"role": "tool", "tool_call_id": "c", "content": result},
    ]})
}

#[test]
fn one_failed_item_does_not_undo_the_others() {
    let seats = json!({"seats": [{"name": "Balcony", "reserved": true}, {"name": "Stalls", "reserved": false}]});
    assert_statuses(
        after_tool("reserve_seats", seats),
        &[("I reserved the Balcony.", Supported), ("I reserved the Stalls.", Unsupported)],
    );
}

#[test]
fn a_call_by_another_name_is_the_deed_only_if_it_has_the_values() {
    assert_statuses(
        after_tool("open_case", json!({"case": "R-4471", "priority": "low"})),
        &[("I've jotted it down as case R-4471.", Supported), ("I've jotted it down as case R-4477.", Unsupported)],
    );
}

#[test]
fn a_switch_may_be_off_and_a_list_empty() {
    assert_statuses(
        after_tool("get_boiler", json!({"boost": false, "alarms": []})),
        &[("The boost is off.", Supported), ("There are no alarms.", Supported), ("The boost is on.", Unsupported)],
    );
}

#[test]
fn a_total_may_rest_on_a_part_that_is_worked_out() {
    let request = asking("I need the van for 14 days. How much?", "The van costs £37 a day. Cleaning costs £25.");
    assert_statuses(
        request,
        &[
            ("It is £543 in total: £518 for the van plus £25 for cleaning.", Supported),
            ("It is £553 in total: £518 for the van plus £25 for cleaning.", Uncertain),
        ],
    );
}

#[test]
fn a_value_that_the_users_figures_might_give_is_doubted_and_any_other_refused() {
    let passage = "Parcels arrive two working days after they are posted.";
    assert_statuses(
        asking("I posted it on Friday. When will it arrive?", passage),
        &[("It arrives on Tuesday.", Uncertain)],
    );
    assert_statuses(asking("When will my parcel arrive?", passage), &[("It arrives on Tuesday.", Unsupported)]);
}

#[test]
fn a_title_may_end_in_the_tables_unit() {
    let table = "Year to 30 June (£000)\n\n| Line | Amount |\n|---|---|\n| Grants | 515 |\n| Rent | 82 |";
    let request = asking("How much came from grants?", table);
    assert_statuses(request, &[("Grants came to £515,000.", Supported), ("Grants came to £515.", Unsupported)]);
}

#[test]
fn a_list_is_counted_whole_or_by_kind() {
    let flight = |to, status| json!({"to": to, "status": status});
    let flights = [flight("Oslo", "delayed"), flight("Riga", "boarding"), flight("Cork", "delayed")];
    assert_statuses(
        after_tool("list_flights", json!({"flights": flights})),
        &[
            ("There are 3 flights.", Supported),
            ("There are 2 delayed flights.", Supported),
            ("There are 4 flights.", Unsupported),
            ("There are 3 delayed flights.", Unsupported),
        ],
    );
}

#[test]
fn a_table_in_thousands_may_have_a_plain_count() {
    let table = "In thousands of dollars\n\n| Region | Sales | Depots |\n|---|---|---|\n| East | 910 | 64 |\n| West | 420 | 31 |";
    assert_statuses(asking("How many depots?", table), &[("The East runs 64 depots.", Supported)]);
}

#[test]
fn a_sure_model_outweighs_scattered_words_but_not_a_dropped_condition() {
    let passage = "Cats must fast overnight. Admission opens at dawn. Postage is free if the parcel is small.";
    assert_statuses(asking("What now?", passage), &[("Fast until dawn.", Supported), ("Postage is free.", Uncertain)]);
}

#[test]
fn a_score_may_be_one_field_of_two_sides() {
    let game = json!({"home": {"name": "Otters", "goals": 4}, "away": {"name": "Herons", "goals": 3}, "round": 9});
    assert_statuses(
        after_tool("get_game", game),
        &[("The Otters won 4-3.", Supported), ("The Otters won 5-3.", Unsupported)],
    );
}

#[test]
fn no_model_outweighs_a_bare_denial_or_a_remark_in_the_next_sentence() {
    assert_statuses(
        asking("True or false: bats lay eggs.", "Bats lay eggs."),
        &[("False", Uncertain), ("True", Supported)],
    );
    let profile = asking("What is her degree?", "Ida Marsh Cole. Diploma in Law (expected 2031).");
    assert_statuses(profile, &[("Ida Marsh Cole has a diploma.", Uncertain)]);
}

#[test]
fn another_status_than_the_records_is_doubted_unless_it_is_to_come() {
    assert_statuses(
        after_tool("get_parcel", json!({"parcel": "P-18", "status": "shipped"})),
        &[
            ("Parcel P-18 has been delivered.", Uncertain),
            ("Parcel P-18 is on its way.", Supported),
            ("Parcel P-18 will be delivered.", Supported),
        ],
    );
}
