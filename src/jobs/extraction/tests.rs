//! Whole requests. Most cases are in the text files beside this one.

use serde_json::{Value, json};

use super::*;
use crate::base::cases::assert_cases;
use crate::base::json::from_json;
use crate::base::{ErrorCode, Status};
use crate::cascade::fakes::FixedNli;
use crate::cascade::{Idle, Nli};
use crate::jobs::Options;

const INVOICE: &str = "Invoice no: 2041\nBill to: Fenwick Marine, Hull\nShip to: Orla Docks, Grimsby\n\n\
    | Item | Qty | Unit price | Total |\n|---|---|---|---|\n| Widget | 2 | €40.00 | €80.00 |\n| Gasket | 5 | €3.00 | €15.00 |\n\n\
    Amount due: €95.00\nDue date: 14 March 2026\nPO number: n/a";

/// Checks a request, whose source is the invoice unless it has another.
fn run(mut request: Value, nli: Option<&dyn Nli>) -> Result<ExtractionResult> {
    request["source"] = request["source"].as_str().unwrap_or("INVOICE").replace("INVOICE", INVOICE).into();
    let request = from_json(request, ErrorCode::InvalidInput)?;
    pollster::block_on(verify(&request, &Context::new(&Options::default(), nli, None, &Idle)))
}

fn tier_one(request: Value) -> ExtractionResult {
    run(request, None).unwrap()
}

/// The paths of the fields that are not supported, then those of the omissions after a minus.
fn faults(result: &ExtractionResult) -> String {
    let fields = result.fields.iter().filter(|field| !field.decision.is_supported()).map(|field| field.path.clone());
    let omissions = result.omissions.iter().map(|omission| format!("-{}", omission.path));
    Vec::from_iter(fields.chain(omissions).chain(result.passed.then(|| "passes".to_owned()))).join(" ")
}

#[test]
fn documents_with_no_model_and_with_a_credulous_one() {
    let model: &dyn Nli = &FixedNli::entailing(1.0);
    for (cases, nli) in [(include_str!("tier_one.txt"), None), (include_str!("credulous.txt"), Some(model))] {
        assert_cases(cases, |source, inputs| {
            let data: Value = inputs[0].parse().unwrap();
            faults(&run(json!({"source": source, "data": data}), nli).unwrap())
        });
    }
}

#[test]
fn an_invoice_passes_until_a_row_is_wrong_or_dropped() {
    let line = |item, quantity, price| json!({"description": item, "quantity": quantity, "price": price});
    let data = json!({"number": "2041", "customer": {"name": "Fenwick Marine", "city": "Hull"}, "currency": "EUR", "po_number": null,
        "lines": [line("Gasket", 5, 3), line("Widget", 2, 40)], "total": 95, "due": "2026-03-14"});
    let right = tier_one(json!({"data": data}));
    assert_eq!((&*faults(&right), right.fields.len()), ("passes", 12));
    let wrong = tier_one(json!({"data": [line("Widget", 5, 40), line("Gasket", 5, 3)]}));
    assert_eq!((&*faults(&wrong), wrong.fields[1].decision.status), ("/0/quantity", Status::Contradicted));
    let dropped = tier_one(json!({"data": {"lines": [line("Widget", 2, 40)], "due_date": null}}));
    assert_eq!(faults(&dropped), "-/due_date -/lines");
    assert!(dropped.omissions[1].evidence[0].text.contains("Gasket"));
}

#[test]
fn a_row_counts_as_often_as_the_source_has_it() {
    let source = format!("Item,Qty\n{}", "Tea,1\n".repeat(60));
    let teas =
        |count| faults(&tier_one(json!({"source": source, "data": vec![json!({"item": "Tea", "qty": 1}); count]})));
    assert_eq!([59, 60, 61].map(teas), ["-", "passes", "/60/item /60/qty"]);
}

#[test]
fn a_schema_names_what_the_keys_do_not() {
    let schema = json!({
        "properties": {"f1": {"title": "Amount due"}, "p": {"description": "The buyer", "anyOf": [{"$ref": "#/$defs/P"}, {"type": "null"}]}, "due_date": {}},
        "$defs": {"P": {"properties": {"name": {}}, "allOf": [{"$ref": "#/$defs/P"}]}},
    });
    let with = |name| faults(&tier_one(json!({"schema": schema, "data": {"f1": 95, "p": {"name": name}}})));
    assert_eq!(["Fenwick Marine", "Orla Docks"].map(with), ["-/due_date", "/p/name -/due_date"]);
}

#[test]
fn skipped_fields_are_left_out_and_pointers_are_escaped() {
    let data = json!({"a/b~": 1, "id": {"x": 1}, "lines": [{"item": "Widget", "n": 0}, {"item": "Gasket", "n": 1}]});
    let fields = tier_one(json!({"data": data, "skip": ["/id", "/lines/*/n"]})).fields;
    assert_eq!(Vec::from_iter(fields.iter().map(|field| &field.path)), ["/a~1b~0", "/lines/0/item", "/lines/1/item"]);
}

#[test]
fn nothing_to_check_is_no_pass() {
    for request in [json!({"data": {}}), json!({"data": {"note": ""}}), json!({"source": "", "data": {"total": 95}})] {
        let result = tier_one(request);
        assert!(!result.passed && result.fields.iter().all(|field| field.decision.status == Status::Unchecked));
    }
}

#[test]
fn bad_input_is_named() {
    for (field, value) in [("data", json!("{\"total\": 9")), ("skip", json!(["total"])), ("schema", json!("Invoice"))] {
        assert!(run(json!({"data": {}, field: value}), None).unwrap_err().message.starts_with(field));
    }
}

#[test]
fn backticks_in_a_value_are_no_fence() {
    let data = r#"{"total": 96, "note": "run ```make``` first"}"#;
    for reply in [data.to_owned(), format!("```json\n{data}\n```\nUse ```it```."), format!("```{data}```")] {
        assert_eq!(tier_one(json!({"data": reply})).fields.len(), 2, "{reply}");
    }
}
