use serde_json::{Value, json};

use super::{ClaimResult, ClaimsRequest, verify};
use crate::base::{Status, Tier};
use crate::cascade::fakes::{FixedJudge, FixedNli};
use crate::cascade::{Idle, Verdict};
use crate::jobs::Context;
use crate::jobs::Options;

fn check_with(source: impl Into<Value>, claim: &str, nli: &FixedNli, judge: Option<&FixedJudge>) -> ClaimResult {
    let request = ClaimsRequest { source: source.into(), claims: vec![claim.to_owned()] };
    let options = Options::default();
    let cx = Context::new(&options, Some(nli), judge.map(|judge| judge as _), &Idle);
    pollster::block_on(verify(&request, &cx)).unwrap().claims.remove(0)
}

/// With a model that accepts everything, so that only the rules can refuse.
fn status(source: impl Into<Value>, claim: &str) -> Status {
    check_with(source, claim, &FixedNli::entailing(0.999), None).status
}

#[test]
fn a_quotation_needs_no_model() {
    let nli = FixedNli::entailing(0.0);
    let result =
        check_with("Doors open early. However, the BAR closes at 11 pm.", "The bar closes at 11 pm.", &nli, None);
    assert_eq!((result.status, result.tier), (Status::Supported, Some(Tier::Match)));
    assert_eq!(result.evidence[0].text, "the BAR closes at 11 pm");
    assert!(nli.pairs.borrow().is_empty());
}

#[test]
fn words_cut_out_of_a_longer_clause_are_no_quotation() {
    let result = check_with("A cousin of Nils lives in Hull.", "Nils lives in Hull.", &FixedNli::entailing(0.0), None);
    assert_eq!(result.tier, Some(Tier::Model));
}

#[test]
fn another_value_for_the_same_thing_contradicts_and_an_absent_one_does_not() {
    let source = "The barge carries 240 tonnes of grain. It was built in Goole.";
    assert_eq!(status(source, "The barge carries 260 tonnes of grain."), Status::Contradicted);
    assert_eq!(status(source, "The barge was built in Goole in 1958."), Status::Unsupported);
}

#[test]
fn the_model_reads_a_bound_as_the_value_that_implies_it() {
    let nli = FixedNli::entailing(0.99);
    check_with("The hall has 12 doors and 412 seats.", "The hall has more than 400 seats.", &nli, None);
    assert_eq!(nli.pairs.borrow()[0].1, "The hall has 412 seats.");
}

#[test]
fn a_value_from_another_column_is_not_supported() {
    let table = "| Part | Unit price | Total |\n|---|---|---|\n| Hinge | £3 | £12 |\n| Latch | £5 | £10 |";
    assert_eq!(status(table, "The unit price of Hinge is £12."), Status::Contradicted);
    assert_ne!(status(table, "A Latch costs £3."), Status::Supported);
    assert_eq!(status(table, "The total of Hinge is £12."), Status::Supported);
}

#[test]
fn null_is_neither_true_nor_false() {
    let hotel = json!({"name": "Quay House", "sauna": null, "hasLift": false, "garden": true});
    for claim in
        ["Quay House has a sauna.", "Quay House has no sauna.", "Quay House has a lift.", "Quay House lacks a garden."]
    {
        assert_eq!(status(hotel.clone(), claim), Status::Unsupported, "{claim}");
    }
    assert_eq!(status(hotel, "Quay House has a garden but no lift."), Status::Supported);
}

#[test]
fn opening_hours_are_held_to_the_timetable() {
    let shop = json!({"hours": {"Monday": "09:00-17:00", "Tuesday": "09:00-17:00", "Wednesday": "09:00-13:00"}});
    assert_eq!(status(shop.clone(), "It is open Monday to Tuesday from 9am to 5pm."), Status::Supported);
    assert_eq!(status(shop.clone(), "It is open Monday to Wednesday from 9am to 5pm."), Status::Unsupported);
    assert_eq!(status(shop, "It is open every day."), Status::Unsupported);
}

#[test]
fn the_same_hands_on_the_clock_are_not_the_same_hours() {
    let by_rule = |hours: &str, claim: &str| {
        let shop = json!({"hours": {"Monday": hours, "Tuesday": hours, "Friday": hours}});
        check_with(shop, claim, &FixedNli::entailing(0.0), None).status == Status::Supported
    };
    for hours in ["09:00-17:00", "9:0-17:0", "9am-5pm"] {
        assert!(by_rule(hours, "It is open on Monday from 9:00 to 5:00."), "{hours}");
        assert!(by_rule(hours, "It opens at 9am on Monday."), "{hours}");
        for times in ["from 5am to 9pm", "from 9am to 5am", "from 9pm to 5am", "at 9pm", "at 5pm"] {
            assert!(!by_rule(hours, &format!("It opens {times} on Monday.")), "{hours} {times}");
        }
    }
    assert!(by_rule("9:00-22:00", "It is open on Friday from 9am to 10pm."));
    assert!(by_rule("9-9 pm", "It is open on Friday from 9am to 9pm."));
    assert!(by_rule("17:00-01:00", "It is open on Friday from 5pm to 1am."));
    assert!(!by_rule("09:00-12:00, 14:00-17:00", "It is open on Friday from 9am to 5pm."));
}

#[test]
fn what_the_model_would_wrongly_accept_stays_in_doubt() {
    for (source, claim) in [
        ("Towels are free for members.", "Towels are free."),
        ("The tablets may cause nausea.", "The tablets cause nausea."),
        ("Soup is free. Lockers are upstairs.", "Lockers are free."),
        ("The Gold card has a fee. It covers travel. The Blue card is new.", "The Blue card covers travel."),
        ("Soup costs £4 at lunch. Stew costs £6 at lunch.", "Stew costs £4."),
        ("The bond is rated AA-.", "The bond is rated AA."),
        ("The rate rose 2 percentage points.", "The rate rose 2%."),
        ("No, refunds are given.", "No refunds are given."),
        ("Net income was (500).", "Net income was 500."),
        ("The pipe is 5' long.", "The pipe is 5\" long."),
        ("The rent was paid, he lied.", "The rent was paid."),
        ("A ticket is $10 + tax.", "A ticket is $10 in total."),
        ("The dose is 5 mg/kg.", "The dose is 5 mg."),
        ("Old policy (withdrawn): Guests may bring dogs.", "Guests may bring dogs."),
        ("Withdrawn: guests may bring dogs.", "Guests may bring dogs."),
        ("She won the prize twice.", "Mira Holt won the prize twice."),
        ("Die Bestellung wurde leider nicht storniert.", "Die Bestellung wurde storniert."),
    ] {
        assert_ne!(status(source, claim), Status::Supported, "{claim}");
    }
}

#[test]
fn no_evidence_and_no_model_leave_a_claim_unchecked() {
    assert_eq!(status(" ", "The bar is open."), Status::Unchecked);
    let result = check_with("The bar opens late.", "The bar is open at night.", &FixedNli::failing("no weights"), None);
    assert_eq!((result.status, result.tier), (Status::Unchecked, None));
    assert!(result.reason.contains("no weights"), "{}", result.reason);
}

#[test]
fn only_a_doubtful_claim_goes_to_the_judge() {
    let (source, nli) = ("Towels are free for members.", FixedNli::entailing(0.99));
    let judge = FixedJudge::ruling(Verdict::Unsupported, "");
    check_with(source, "Towels are free for members.", &nli, Some(&judge));
    assert!(judge.questions.borrow().is_empty());
    let result = check_with(source, "Towels are free.", &nli, Some(&judge));
    assert_eq!((result.status, result.tier), (Status::Unsupported, Some(Tier::Judge)));
    assert!(result.support < 0.5);
}

const SALES: &str = "Sales (in thousands of dollars)\n\n| Port | 2023 | 2024 |\n|---|---|---|\n| Hull | 410 | 520 |\n| Leith | 330 | 290 |";

#[test]
fn a_figure_is_what_its_scale_or_key_makes_of_it() {
    assert_eq!(status(SALES, "Hull sold $520,000 in 2024."), Status::Supported);
    assert_ne!(status(SALES, "Hull sold $520 in 2024."), Status::Supported);
    let charge = json!({"fare_cents": 1250, "currency": "GBP"});
    assert_eq!(status(charge.clone(), "The fare is £12.50."), Status::Supported);
    assert_ne!(status(charge, "The fare is £1,250."), Status::Supported);
}

#[test]
fn a_value_must_be_that_of_the_row_and_column_that_the_claim_names() {
    for wrong in ["Leith sold $520,000 in 2024.", "Hull sold $410,000 in 2024.", "Leith had the highest sales in 2024."]
    {
        assert_ne!(status(SALES, wrong), Status::Supported, "{wrong}");
    }
    let rules = "Bags on Irish routes may weigh 20 kg. Bags on Dutch routes may weigh 15 kg.";
    assert_eq!(status(rules, "A bag may weigh 20 kg on Irish routes."), Status::Supported);
    assert_ne!(status(rules, "A bag may weigh 20 kg on Dutch routes."), Status::Supported);
    assert_ne!(status(rules, "A bag may weigh 20 kg."), Status::Supported);
}

#[test]
fn a_derived_value_shows_its_working() {
    let source = "A car costs £85 and a driver costs £32.";
    let result = check_with(source, "A car and a driver cost £117 together.", &FixedNli::entailing(0.999), None);
    assert_eq!((result.status, result.derivation.as_deref()), (Status::Supported, Some("£85 + £32 = £117")));
    assert_ne!(status(source, "A car and a driver cost £127 together."), Status::Supported);
    assert_ne!(status(source, "A car costs £117."), Status::Supported);
}
