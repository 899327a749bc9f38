use serde_json::{Value as Json, json};

use super::*;
use crate::base::Status;
use crate::base::Status::{Contradicted, Supported, Unsupported};
use crate::field::{Claimed, Key};
use crate::jobs::Options;

fn bind(source: &str, subject: Option<&str>, path: &str, value: &Json) -> Option<Status> {
    let document = Document::plain(source);
    let path: Vec<&str> = path.split('.').collect();
    let (options, key) = (Options::default(), Key::new(&path, &[]));
    let cx = Context::tier_one(&options);
    let binder = Binder::new(&document, &cx);
    let fits = subject.map_or_else(|| binder.fields.fits(&key), |name| binder.fields.fits_about(&key, name));
    binder.by_label(&Claimed::new(&key, value, *document.locale()), &fits).map(|decision| decision.status)
}

#[track_caller]
fn assert_all(source: &str, subject: Option<&str>, expected: Option<Status>, values: Json) {
    let wrong = values.as_object().unwrap().iter().map(|(path, value)| (path, bind(source, subject, path, value)));
    assert_eq!(wrong.filter(|(_, status)| *status != expected).collect::<Vec<_>>(), []);
}

const INVOICE: &str = "Norrvik Labs\nTel: 0113 496 0000\n\nInv. #: A-2041   Date: 3 March 2026   Due: 04/02/26\n\n\
    Bill to:\nFenwick Marine, Inc.\n12 Quay St\nSalem, OR 97301\nPhone: (503) 555-0142\n\nShip to: Orla Docks, Grimsby\n\n\
    Sub-total: $3,450.00\nDiscount: -$50.00\nVAT (20%): $680.00\nTotal: $4,080.00\nTerms: Net 30\nPO number: ____";

#[test]
fn values_are_found_under_other_words_for_their_keys() {
    let values = json!({
        "invoiceNumber": "A-2041", "invoice_date": "2026-03-03", "due_date": "2026-04-02", "subtotal": 3450, "discount": 50,
        "tax.amount": 680, "tax.rate": 0.2, "vat_percent": 20, "total_amount": "4080", "payment_terms": "net_30",
    });
    assert_all(INVOICE, None, Some(Supported), values);
}

#[test]
fn a_block_gives_its_parts() {
    let values = json!({
        "customer.name": "Fenwick Marine Inc", "buyer_address": "12 Quay St, Salem, OR 97301", "billing.address.city": "Salem",
        "bill_to.state": "OR", "bill_to.zip": "97301", "bill_to.phone": "+1 503 555 0142", "shipping.city": "Grimsby",
        "vendor.phone": "+44 113 496 0000",
    });
    assert_all(INVOICE, None, Some(Supported), values);
}

#[test]
fn a_value_in_another_role_is_contradicted() {
    let values = json!({
        "bill_to.name": "Orla Docks", "ship_to.name": "Grimsby", "bill_to.city": "Grimsby", "date": "2026-04-02",
        "due_date": "2026-03-03", "total": 3450, "tax": 20, "bill_to.phone": "0113 496 0000", "vendor.phone": "(503) 555-0142",
    });
    assert_all(INVOICE, None, Some(Contradicted), values);
}

#[test]
fn a_label_that_is_only_like_the_key_settles_nothing() {
    assert_all(
        INVOICE,
        None,
        None,
        json!({"ship_date": "2026-03-03", "customer.id": "A-2041", "ship_to.phone": "0113 496 0000"}),
    );
    assert_all(
        "Previous employer: Acme\nUnit price: 4\nRent review: 12",
        None,
        None,
        json!({"employer": "Acme", "total": 4, "rent": 12}),
    );
    assert_all("Fee: $50 if paid late\nStatus: not paid", None, None, json!({"fee": 50, "status": "paid"}));
}

#[test]
fn a_blank_or_null_supports_nothing() {
    assert_all(INVOICE, None, Some(Unsupported), json!({"po_number": "77"}));
    assert_all(r#"{"wifi": null, "parking": false}"#, None, Some(Unsupported), json!({"wifi": false}));
}

#[test]
fn values_match_by_meaning() {
    let form = "Sex: F\nCountry: Germany\nCurrency: €\nTerm: 2 years\nDo you smoke? No\nPlan: ☐ Basic ☑ Full cover\n[x] Send me the newsletter";
    let true_values = json!({"gender": "female", "country": "DE", "currency": "EUR", "term_months": 24, "smoker": false, "plan": "FULL_COVER", "newsletter": true});
    assert_all(form, None, Some(Supported), true_values);
    let false_values = json!({"country": "DK", "currency": "GBP", "term_months": 2, "smoker": true, "plan": "basic", "newsletter": false});
    assert_all(form, None, Some(Contradicted), false_values);
}

#[test]
fn a_subject_has_only_its_own_values() {
    for source in [
        "| Name | Age | Manager |\n|-|-|-|\n| Ada Rook | 31 | Tom Vale |\n| Tom Vale | 45 | Ada Rook |",
        "| | Ada Rook | Tom Vale |\n|-|-|-|\n| Age | 31 | 45 |\n| Height | 170 | 180 |",
        "Name: Ada Rook\nAge: 31\nManager: Tom Vale\n\nName: Tom Vale\nAge: 45",
        "Ada Rook\nAge: 31\n\nTom Vale\nAge: 45",
        "## Ada Rook\n\n- Age: 31\n\n## Tom Vale\n\n- Age: 45",
        r#"[{"name": "Ada Rook", "age": 31, "manager": "Tom Vale"}, {"name": "Tom Vale", "age": 45}]"#,
    ] {
        assert_eq!(bind(source, Some("Tom Vale"), "age", &json!(45)), Some(Supported), "{source}");
        assert_eq!(bind(source, Some("Tom Vale"), "age", &json!(31)), Some(Contradicted), "{source}");
        assert_eq!(bind(source, Some("Ada Rook"), "age", &json!(45)), Some(Contradicted), "{source}");
    }
}

#[test]
fn a_title_line_is_the_subject_of_its_form() {
    let values = json!({"total": 3450, "due_date": "2025-11-28", "slot 1": "v1"});
    assert_all(
        "Invoice 88\nTotal: $3,450.00\nDue date: 11/28/25\nslot 0: v0\nslot 1: v1",
        Some("Invoice 88"),
        Some(Supported),
        values,
    );
    assert_all("Unit 7\nslot 0: v0\nslot 1: v1", Some("Unit 7"), Some(Contradicted), json!({"slot 0": "v1"}));
}

#[test]
fn a_defined_term_is_a_label() {
    let lease = "This Lease is between Acme Ltd, of 4 Dock Rd, Hull (\"Landlord\") and Beta LLC (\"Tenant\").";
    assert_all(lease, None, Some(Supported), json!({"lessor": "Acme Ltd", "tenant.name": "Beta LLC"}));
    assert_all(lease, None, Some(Contradicted), json!({"tenant": "Acme Ltd"}));
}

#[test]
fn a_name_may_be_turned_round_and_a_period_cut_in_two() {
    let form = "Patient: Rook, Ada\nCover period: 1 May 2026 to 3 June 2026";
    let values = json!({"patient.first_name": "Ada", "patient.last_name": "Rook", "cover_period.from": "2026-05-01", "cover_end": "2026-06-03"});
    assert_all(form, None, Some(Supported), values);
    assert_all(form, None, Some(Contradicted), json!({"patient.last_name": "Ada", "cover_period.to": "2026-05-01"}));
}

#[test]
fn a_value_that_only_looks_the_same_is_not_supported() {
    let form = "Rating: AA-\nPower: 5 mW\nDose: 5 mg/kg\nVersion: v2.10\nZIP: 01234\nWebsite: https://example.com/a-b";
    let stated = json!({"rating": "AA-", "power": "5 mW", "dose": 5, "zip": "01234", "website": "example.com/a-b"});
    assert_all(form, None, Some(Supported), stated);
    assert_all(form, None, None, json!({"rating": "AA", "power": "5 MW", "dose": "5 mg"}));
    assert_all(form, None, Some(Contradicted), json!({"version": "2.1", "zip": "1234", "website": "example.com/a/b"}));
}

#[test]
fn a_label_may_scale_its_figure() {
    let form = "Revenue (in millions): $42.5\nProfit ($000): 420";
    assert_all(form, None, Some(Supported), json!({"revenue": 42_500_000, "profit": 420_000}));
    assert_all(form, None, Some(Supported), json!({"revenue": 42.5, "profit": 420}));
    assert_all(
        form,
        None,
        Some(Contradicted),
        json!({"revenue": 42_500, "profit": 420_000_000, "revenue_millions": 42_500_000}),
    );
}

#[test]
fn a_code_is_kept_whole_and_a_name_loses_its_suffix() {
    let form = "Invoice no: 2041-A\nPostcode: 123 45\nName: Ada Rook Jr.";
    assert_all(
        form,
        None,
        Some(Supported),
        json!({"invoice_number": "2041-A", "postcode": "12345", "last_name": "Rook"}),
    );
    assert_all(form, None, Some(Contradicted), json!({"invoice_number": "2041"}));
    assert_all(form, None, None, json!({"last_name": "Jr."}));
}
