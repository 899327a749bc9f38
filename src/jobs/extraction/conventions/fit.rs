//! Fits the weights of a bill's total on bills that are made up here, with the damage that OCR does.
//!
//! `VERACADE_REFIT=1 cargo test --lib conventions::fit` rewrites them.

use super::total::{Bill, SIGNALS};
use crate::base::logistic::{Example, fit};
use crate::document::Document;
use crate::field::bill::figures;
use crate::value::Decimal;

const BILLS: usize = 1500;
const RIDGE: f64 = 3.0;

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as i64 % limit
    }

    fn chance(&mut self, percent: i64) -> bool {
        self.below(100) < percent
    }

    fn pick(&mut self, options: &'static str) -> &'static str {
        options.split('|').nth(self.below(options.split('|').count() as i64) as usize).unwrap()
    }
}

/// The rows of a bill, each a label and its figures in cents, and its total.
fn rows(dice: &mut Dice) -> (Vec<(&'static str, Vec<i64>)>, i64) {
    let (mut rows, mut sum) = (Vec::new(), 0);
    for _ in 0..=dice.below(4) {
        let (count, price) = (1 + dice.below(2) * dice.below(4), 10 * (5 + dice.below(300)));
        sum += count * price;
        rows.push((
            dice.pick("Tea|Wood glue|Total care shampoo|Gift card|Lunch set"),
            if dice.chance(50) { vec![price, count * price] } else { vec![count * price] },
        ));
    }
    let (is_added, rate) = (dice.chance(50), [0, 6, 6, 10, 20][dice.below(5) as usize]);
    if is_added || dice.chance(30) {
        rows.push((dice.pick("Subtotal|Sub total|Total|Total excl. tax|Net amount|Total amount"), vec![sum]));
    }
    for (label, percent, odds) in [("Discount", -10, 20), ("Service charge", 10, 15)] {
        if dice.chance(odds) {
            rows.push((label, vec![sum * percent / 100]));
            sum += sum * percent / 100;
        }
    }
    let tax = sum * rate / if is_added { 100 } else { 100 + rate };
    if is_added {
        rows.push((dice.pick("Tax|VAT|Total GST"), vec![tax]));
        sum += tax;
    }
    let rounding = if dice.chance(50) { (sum + 2) / 5 * 5 - sum } else { 0 };
    if rounding != 0 || dice.chance(20) {
        if dice.chance(60) {
            rows.push((dice.pick("Total|Total incl. tax|Subtotal|Net total"), vec![sum]));
        }
        rows.push(("Rounding", vec![rounding]));
    }
    let total = sum + rounding;
    if dice.chance(93) {
        rows.push((
            dice.pick("Total|Total|Total|Grand total|Total incl. tax|Net total|Amount due|Total payable"),
            vec![total],
        ));
    }
    if !is_added && dice.chance(30) {
        rows.push(("Tax included", vec![tax]));
    }
    let note = [100, 1000, 5000][dice.below(3) as usize];
    match dice.below(10) {
        0..=4 => rows.extend([("Cash", vec![(total / note + 1) * note]), ("Change", vec![note - total % note])]),
        5 | 6 => rows.extend([(dice.pick("Cash|Visa"), vec![total]), ("Change", vec![0])]),
        7 => rows.push((dice.pick("Card|Total paid"), vec![total])),
        8 if dice.chance(40) => {
            rows.extend([("Deposit paid", vec![total / 3]), ("Balance due", vec![total - total / 3])])
        }
        _ => {}
    }
    if dice.chance(50) {
        rows.extend([
            ("Tax summary", vec![]),
            ("Standard", vec![sum - tax, tax]),
            (dice.pick("Total|Zero"), vec![sum - tax, tax]),
        ]);
    }
    (rows, total)
}

/// A bill as OCR gives it: perhaps one box to a line, with words garbled, rows lost and figures out of place.
fn scanned(rows: &[(&str, Vec<i64>)], dice: &mut Dice) -> String {
    let (gap, damage) = (dice.pick("  |\n"), [0, 0, 0, 5, 5, 15, 15, 100][dice.below(8) as usize]);
    let (mut text, mut strays) = (String::new(), String::new());
    for (label, cents) in rows {
        let figures: Vec<String> = cents.iter().map(|&cents| format!("{:.2}", cents as f64 / 100.0)).collect();
        text += if dice.chance(damage) { "Xqz" } else { label };
        let place = if dice.chance(damage.min(10) / 2) { &mut strays } else { &mut text };
        *place += &format!("{gap}{}\n", figures.join(gap));
    }
    text + &strays
}

#[test]
fn the_weights_of_a_total_are_those_that_the_fit_gives() {
    let (mut dice, mut examples) = (Dice(1), Vec::new());
    for _ in 0..BILLS {
        let (rows, total) = rows(&mut dice);
        let figures = figures(&Document::plain(&scanned(&rows, &mut dice)));
        let is_total = |value: Decimal| value.times(100.into()) == total.into();
        let bill = Bill::new(&figures);
        examples.extend(bill.amounts().iter().map(|amount| Example {
            inputs: amount.signals(),
            label: is_total(amount.value),
            weight: 1.0,
        }));
    }
    let weights = fit(&examples, &vec![0.0; SIGNALS.len()], RIDGE);
    let fitted: String =
        SIGNALS.iter().zip(weights).map(|((name, _), weight)| format!("{name} {weight:.2}\n")).collect();
    if std::env::var_os("VERACADE_REFIT").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/jobs/extraction/conventions/total_weights.txt");
        return std::fs::write(path, fitted).unwrap();
    }
    assert_eq!(include_str!("total_weights.txt"), fitted);
}
