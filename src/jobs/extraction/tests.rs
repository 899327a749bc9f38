use serde_json::json;

use super::*;
use crate::base::Status;
use crate::base::json::from_json;
use crate::cascade::Idle;
use crate::cascade::fakes::FixedNli;
use crate::jobs::Options;

const INVOICE: &str = "Invoice no: 2041\nBill to: Fenwick Marine, Hull\nShip to: Orla Docks, Grimsby\n\n\
    | Item | Qty | Unit price | Total |\n|---|---|---|---|\n| Widget | 2 | €40.00 | €80.00 |\n| Gasket | 5 | €3.00 | €15.00 |\n\n\
    Amount due: €95.00\nDue date: 14 March 2026\nPO number: n/a";
const RECEIPT: &str =
    "CORNER MARKET\n03/14/2026 14:22\n\n2 x Oat milk   4.80\nRye bread   3.10\nApples\n  3 @ 0.50   1.50\nTOTAL   9.40";
const CV: &str = "Ada Rook\nada@example.com\n\nEXPERIENCE\nSenior Engineer, Norrvik, Leeds\nMar 2021 – Present\n- Led a team of 6 in 2022\n\
    Analyst, Fenwick Marine, Hull\n2017 – 2021\n\nSKILLS\nRust, SQL";

fn run(request: Value, cx: &Context) -> Result<ExtractionResult> {
    pollster::block_on(verify(&from_json(request, crate::base::ErrorCode::InvalidInput)?, cx))
}

fn tier_one(request: Value) -> ExtractionResult {
    run(request, &Context::tier_one(&Options::default())).unwrap()
}

/// The paths of the fields that are not supported, then those of the omissions after a minus.
fn faults_in(result: &ExtractionResult) -> Vec<String> {
    let fields = result.fields.iter().filter(|field| !field.decision.is_supported()).map(|field| field.path.clone());
    fields.chain(result.omissions.iter().map(|omission| format!("-{}", omission.path))).collect()
}

fn faults(source: &str, data: Value) -> Vec<String> {
    faults_in(&tier_one(json!({"source": source, "data": data})))
}

fn line(item: &str, qty: u32, price: f64) -> Value {
    json!({"description": item, "quantity": qty, "price": price})
}

#[test]
fn a_true_extraction_passes_at_tier_one() {
    let data = json!({"number": "2041", "customer": {"name": "Fenwick Marine", "city": "Hull"}, "currency": "EUR", "po_number": null,
        "lines": [line("Gasket", 5, 3.0), line("Widget", 2, 40.0)], "total": 95, "due": "2026-03-14"});
    let result = tier_one(json!({"source": INVOICE, "data": data}));
    assert_eq!(faults_in(&result), [""; 0]);
    assert!(result.passed);
    assert_eq!(result.fields.len(), 12);
}

#[test]
fn a_value_from_the_next_row_is_contradicted() {
    let result = tier_one(json!({"source": INVOICE, "data": [line("Widget", 5, 40.0), line("Gasket", 5, 3.0)]}));
    assert_eq!(faults_in(&result), ["/0/quantity"]);
    assert_eq!(result.fields[1].decision.status, Status::Contradicted);
    assert_eq!(faults(INVOICE, json!([line("Gasket", 2, 40.0), line("Gasket", 5, 3.0)])), ["/0/description"]);
}

#[test]
fn a_row_counts_as_often_as_the_source_has_it() {
    let twice = json!([{"item": "Widget"}, {"item": "Gasket"}, {"item": "Widget"}]);
    assert_eq!(faults(INVOICE, twice), ["/2/item"]);
    let teas = |count| json!(vec![json!({"item": "Tea", "qty": 1}); count]);
    let source = format!("Item,Qty\n{}", "Tea,1\n".repeat(60));
    assert_eq!(faults(&source, teas(60)), [""; 0]);
    assert_eq!(faults(&source, teas(59)), ["-"]);
    assert_eq!(faults(&source, teas(61)), ["/60/item", "/60/qty"]);
}

#[test]
fn dropped_rows_and_filled_nulls_are_omissions() {
    let result = tier_one(json!({"source": INVOICE, "data": {"lines": [line("Widget", 2, 40.0)], "due_date": null}}));
    assert_eq!(faults_in(&result), ["-/due_date", "-/lines"]);
    assert!(!result.passed && result.omissions[1].evidence[0].text.contains("Gasket"));
    assert_eq!(faults(INVOICE, json!({"line_items": []})), ["-/line_items", "-/line_items"]);
}

#[test]
fn a_receipt_is_read_by_the_shape_of_its_lines() {
    let items = |milk: u32, bread: f64| {
        json!([{"name": "Oat milk", "qty": milk, "total": 4.8}, {"name": "Rye bread", "qty": 1, "total": bread},
            {"name": "Apples", "qty": 3, "unit_price": 0.5, "total": 1.5}])
    };
    assert_eq!(
        faults(RECEIPT, json!({"store": "Corner Market", "date": "2026-03-14", "items": items(2, 3.1)})),
        [""; 0]
    );
    assert_eq!(faults(RECEIPT, items(3, 4.8)), ["/0/qty", "/1/total"]);
    assert_eq!(faults(RECEIPT, json!([{"name": "Oat milk"}, {"name": "Apples"}])), ["-"]);
}

#[test]
fn a_cv_is_read_by_the_shape_of_its_entries() {
    let first = json!({"title": "Senior Engineer", "company": "Norrvik", "location": "Leeds", "start": "2021-03", "current": true});
    let second = json!({"title": "Analyst", "company": "Fenwick Marine", "start": 2017, "end": 2021});
    let data =
        json!({"name": "Ada Rook", "email": "ada@example.com", "jobs": [first, second], "skills": ["SQL", "Rust"]});
    assert_eq!(faults(CV, data), [""; 0]);
    let swapped = json!([{"title": "Analyst", "company": "Hull", "start": 2021, "end": 2021}]);
    assert_eq!(
        faults(CV, json!({"jobs": swapped, "skills": ["Rust"]})),
        ["/jobs/0/company", "/jobs/0/start", "-/jobs", "-/skills"]
    );
}

#[test]
fn a_model_that_accepts_anything_cannot_move_a_value_to_another_role() {
    let data = json!({"bill_to": {"name": "Orla Docks"}, "vendor": "Fenwick Marine", "issued": "2026-03-14", "due_date": "2026-03-14",
        "lines": [{"item": "Widget", "total": 80, "discount": 80, "weight": 5}, {"item": "Gasket"}]});
    let (options, nli) = (Options::default(), FixedNli::entailing(1.0));
    let result =
        run(json!({"source": INVOICE, "data": data}), &Context::new(&options, Some(&nli), None, &Idle)).unwrap();
    assert_eq!(faults_in(&result), ["/bill_to/name", "/vendor", "/issued", "/lines/0/discount", "/lines/0/weight"]);
}

#[test]
fn a_schema_names_what_the_keys_do_not() {
    let schema = json!({
        "properties": {"f1": {"title": "Amount due"}, "p": {"description": "The buyer", "anyOf": [{"$ref": "#/$defs/P"}, {"type": "null"}]}, "due_date": {}},
        "$defs": {"P": {"properties": {"name": {}}, "allOf": [{"$ref": "#/$defs/P"}]}},
    });
    let with = |name| {
        faults_in(&tier_one(json!({"source": INVOICE, "schema": schema, "data": {"f1": 95, "p": {"name": name}}})))
    };
    assert_eq!(with("Fenwick Marine"), ["-/due_date"]);
    assert_eq!(with("Orla Docks"), ["/p/name", "-/due_date"]);
}

#[test]
fn skipped_fields_are_left_out_and_pointers_are_escaped() {
    let data = json!({"a/b~": 1, "id": {"x": 1}, "lines": [{"item": "Widget", "n": 0}, {"item": "Gasket", "n": 1}]});
    let result = tier_one(json!({"source": INVOICE, "data": data, "skip": ["/id", "/lines/*/n"]}));
    assert_eq!(
        result.fields.iter().map(|field| field.path.as_str()).collect::<Vec<_>>(),
        ["/a~1b~0", "/lines/0/item", "/lines/1/item"]
    );
}

#[test]
fn nothing_to_check_is_no_pass() {
    for (source, data) in [(INVOICE, json!({})), (INVOICE, json!({"note": ""})), ("", json!({"total": 95}))] {
        let result = tier_one(json!({"source": source, "data": data}));
        assert!(!result.passed && result.fields.iter().all(|field| field.decision.status == Status::Unchecked));
    }
}

#[test]
fn a_reply_in_a_code_fence_is_read_and_bad_input_is_named() {
    assert!(tier_one(json!({"source": INVOICE, "data": "Here it is:\n```json\n{\"total\": 95}\n```"})).passed);
    for (field, value) in [("data", json!("{\"total\": 9")), ("skip", json!(["total"])), ("schema", json!("Invoice"))] {
        let mut request = json!({"source": INVOICE, "data": {}});
        request[field] = value;
        assert!(run(request, &Context::tier_one(&Options::default())).unwrap_err().message.starts_with(field));
    }
}

#[test]
fn backticks_in_a_value_are_no_fence() {
    let data = r#"{"total": 96, "note": "run ```make``` first"}"#;
    for reply in [data.to_owned(), format!("```json\n{data}\n```\nUse ```it```."), format!("```{data}```")] {
        assert_eq!(tier_one(json!({"source": INVOICE, "data": reply})).fields.len(), 2, "{reply}");
    }
}

#[test]
fn an_object_may_be_one_row_of_a_table_and_an_item_one_column() {
    let people = "name,age\nAda,31\nTom,45";
    assert_eq!(faults(people, json!({"name": "Tom", "age": 45})), [""; 0]);
    assert_eq!(faults(people, json!({"name": "Tom", "age": 31})), ["/age"]);
    let accounts = "| | 2024 | 2025 |\n|-|-|-|\n| Revenue | 120 | 150 |\n| Profit | (4) | 9 |";
    let years = json!([{"year": 2024, "revenue": 120, "profit": -4}, {"year": 2025, "revenue": 120}]);
    assert_eq!(faults(accounts, years), ["/1/revenue"]);
}

#[test]
fn an_inner_array_keeps_to_its_own_item() {
    let source = "Order 1001\n- 2 x Tea $4.00\n- 1 x Cake $3.00\n\nOrder 1002\n- 3 x Tea $6.00";
    let orders = |teas: u32| json!([{"id": "1001", "items": [{"name": "Tea", "qty": teas}, {"name": "Cake", "qty": 1}]}, {"id": "1002", "items": [{"name": "Tea", "qty": 3}]}]);
    assert_eq!(faults(source, json!({"orders": orders(2)})), [""; 0]);
    assert_eq!(faults(source, json!({"orders": orders(3)})), ["/orders/0/items/0/qty"]);
}

#[test]
fn the_model_cannot_support_a_value_that_shares_only_its_digits() {
    let (options, nli) = (Options::default(), FixedNli::entailing(0.999));
    let passes = |source: &str, data: Value| {
        run(json!({"source": source, "data": data}), &Context::new(&options, Some(&nli), None, &Idle)).unwrap().fields
            [0]
        .decision
        .is_supported()
    };
    for (source, wrong, right) in [
        ("The salary is $80k-$100k.", json!({"salary": 80_000}), json!({"salary_min": 80_000})),
        ("The salary is up to $100k.", json!({"salary": 100_000}), json!({"salary_max": 100_000})),
        ("Salary: up to $100k\nTeam: Sales", json!({"salary": 100_000}), json!({"salary": "up to $100k"})),
        ("Price: up to $90\nCover: up to $500", json!({"price": 90}), json!({"cover": 500})),
        ("Consent: yes (later revoked)\nSmoker: yes (daily)", json!({"consent": true}), json!({"smoker": true})),
        ("Status: Paid?\nMethod: Cash", json!({"status": "paid"}), json!({"method": "cash"})),
        ("Employer: Acme (until 2019)\nAge: 40", json!({"current_employer": "Acme"}), json!({"employer": "Acme"})),
        ("Date: 3 May 2026 (TBC)\nDue: 9 May 2026 (noon)", json!({"date": "2026-05-03"}), json!({"due": "2026-05-09"})),
        ("The temperature is 98.6 F.", json!({"temp_c": 98.6}), json!({"temp_f": 98.6})),
        ("Temp: 98.6 F\nPulse: 70", json!({"temp_c": 98.6}), json!({"temp_f": 98.6})),
        ("Temp: 37 C\nPulse: 70", json!({"temp_f": 37}), json!({"temp_c": 37})),
        ("The price is €40.", json!({"price_usd": 40}), json!({"price_eur": 40})),
        ("The temperature is 98.6 °F.", json!({"temperature_c": 98.6}), json!({"temperature_f": 98.6})),
        ("The current version is 2.10.", json!({"version": "2.1"}), json!({"version": "2.10"})),
        ("Her blood type is AB-.", json!({"blood_type": "AB"}), json!({"blood_type": "AB-"})),
        ("The status is partially paid.", json!({"status": "paid"}), json!({"status": "partially paid"})),
    ] {
        assert_eq!((passes(source, wrong), passes(source, right)), (false, true), "{source}");
    }
}
