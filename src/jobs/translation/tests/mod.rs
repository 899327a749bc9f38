use super::glossary::inflection::{Inflection, Latitude};
use super::markup::{self, Message};
use super::{Findings, Pair, Side, preserve};
use crate::base::cases::assert_cases;
use crate::text::fold;

/// Runs cases that each either bear out their heading or do not.
#[track_caller]
fn assert_all(table: &str, holds: impl Fn(&str, &[&str]) -> bool) {
    assert_cases(table, |heading, case| if holds(heading, case) { heading } else { "it does not hold" }.to_owned());
}

/// Checks the values and names of two texts that each start with their tag.
fn kept(source: &str, target: &str) -> Findings {
    let [source, target] =
        [source, target].map(|text| Side::new(text.split_once(' ').unwrap().1, text.split(' ').next().unwrap()));
    let mut findings = Findings::default();
    preserve::check(&Pair { source, target }, &mut findings);
    findings
}

fn markup_faults(tag: &str, source: &str, target: &str) -> String {
    let ([source, target], mut findings) = (Message::read_pair(source, target, "en", None), Findings::default());
    markup::check(&source, &target, tag, &mut findings);
    findings.found.into_iter().map(|finding| finding.message + "; ").collect()
}

#[test]
fn values_and_names_may_change_their_form_and_nothing_else() {
    assert_all(include_str!("kept.txt"), |heading, texts| {
        let Findings { found, limited, .. } = kept(texts[0], texts[1]);
        match heading {
            "passes" => found.is_empty(),
            "limited" => found.is_empty() && !limited.is_empty(),
            code => !found.is_empty() && found.iter().all(|finding| format!("{:?}", finding.code) == code),
        }
    });
}

#[test]
fn a_failure_points_at_both_texts() {
    let found = kept("en It costs $40.", "de Es kostet 45 $.").found;
    assert_eq!(found[0].message, "\"$40\" became \"45 $\"");
    assert_eq!((found[0].source.unwrap().start, found[0].target.unwrap().start), (9, 10));
}

#[test]
fn a_term_is_found_in_its_forms_and_in_no_other_word() {
    assert_all(include_str!("terms.txt"), |heading, case| {
        let latitude = if heading == "no form of a source term" { Latitude::Strict } else { Latitude::Wide };
        let is_found = Inflection::new(case[0], latitude).matches(&fold(case[1]), &fold(case[2]));
        is_found == (heading == "a form of a required term")
    });
}

#[test]
fn sound_markup_passes_and_each_kind_of_damage_is_named() {
    assert_all(include_str!("markup.txt"), |heading, case| {
        let faults = markup_faults(case[0], case[1], case[2]);
        if heading == "sound" { faults.is_empty() } else { faults.contains(case[3]) }
    });
}

#[test]
fn blanking_leaves_the_prose_of_one_branch_in_place() {
    let text = "<b>%d</b> {n, plural, =0 {none} other {# für {who}}}!";
    let prose = Message::read_pair(text, "", "en", None)[0].prose("other");
    assert_eq!(prose.split_whitespace().collect::<Vec<_>>(), ["für", "!"]);
    assert_eq!(prose.find("für"), text.find("für"));
}

#[test]
fn endless_nesting_is_reported_without_overflow() {
    let faults = markup_faults("de", "{n, plural, other {# files}}", &"{n, plural, other {".repeat(50_000));
    assert!(faults.contains("never closed"));
}
