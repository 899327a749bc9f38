use super::{Likeness, locate};
use crate::document::Document;

fn found<'a>(source: &'a str, name: &str) -> Option<(Likeness, &'a str)> {
    locate(&Document::plain(source), name).map(|found| (found.likeness, found.closest.of(source)))
}

#[test]
fn a_verbatim_occurrence_is_preferred_and_keeps_its_punctuation() {
    assert_eq!(found("ORLA INC owns Orla Inc. today", "Orla Inc."), Some((Likeness::Exact, "Orla Inc.")));
    assert_eq!(found("Built on .NET", ".NET"), Some((Likeness::Exact, ".NET")));
}

#[test]
fn case_accents_and_spacing_are_no_difference() {
    assert_eq!(found("He joined PENAROL  F.C. then", "Peñarol FC"), Some((Likeness::Normalised, "PENAROL  F.C")));
}

#[test]
fn common_variants_are_found() {
    for (source, name, words) in [
        ("She moved to the USA.", "United States", "USA"),
        ("Orla Docks shipped it.", "Orla Docks Ltd", "Orla Docks"),
        ("Orla Limited shipped it.", "Orla Ltd.", "Orla"),
        ("By Marta Ilves.", "M. Ilves", "Marta Ilves"),
        ("By M. Ilves.", "Marta Ilves", "M. Ilves"),
        ("By Marta K. Ilves.", "Marta Ilves", "Marta K. Ilves"),
        ("By Marta Ilves.", "Dr Marta Ilves", "Marta Ilves"),
        ("Author: Ilves, Marta", "Marta Ilves", "Ilves, Marta"),
        ("They flew to St. Louis.", "Saint Louis", "St. Louis"),
        ("Salem is a city in Oregon.", "Salem, Oregon", "Salem is a city in Oregon"),
        ("It costs €12.", "EUR", "€"),
        ("Add two tomatoes.", "Tomato", "tomatoes"),
        ("She chairs the Bank of North Wales.", "BNW", "Bank of North Wales"),
    ] {
        assert!(
            matches!(found(source, name), Some((Likeness::Variant(_), written)) if written == words),
            "{name}: {:?}",
            found(source, name)
        );
    }
}

#[test]
fn other_things_are_not_variants() {
    for (source, name) in [
        ("Orla GmbH shipped it.", "Orla Ltd"),
        ("Orla Foods shipped it.", "Orla Ltd"),
        ("Mrs Ilves signed.", "Mr Ilves"),
        ("By Marta K. Ilves.", "Marta J. Ilves"),
        ("M. Ilves, or Mikk Ilves, signed.", "Marta Ilves"),
        ("From Salem, Ohio to Oregon.", "Salem, Oregon"),
        ("Ask Williams.", "William"),
        ("It is a gift for us.", "US"),
        ("It is a gift.", "Isa"),
        ("We use C.", "C++"),
        ("We use C#.", "C"),
        ("It is rated AA-.", "AA"),
    ] {
        let found = locate(&Document::plain(source), name);
        assert!(!found.as_ref().is_some_and(|found| found.is_accepted(0.95)), "{name}: {found:?}");
    }
}

#[test]
fn a_slip_is_a_near_miss_however_long_the_name() {
    assert_eq!(found("Born in Michigan.", "Michigon"), Some((Likeness::NearMiss, "Michigan")));
    assert_eq!(found("Christine runs it.", "Chris"), Some((Likeness::NearMiss, "Christine")));
    let source = "The Northern Lighthouse Keepers Benevolent Association met.";
    let miss = locate(&Document::plain(source), "Northern Lighthouse Keepers Benevolant Association").unwrap();
    assert!(miss.likeness == Likeness::NearMiss && !miss.is_accepted(0.95) && miss.is_accepted(0.9));
}

#[test]
fn other_digits_are_accepted_under_no_threshold() {
    let miss = locate(&Document::plain("The Lunar Orbiter Mission 11 flew."), "Lunar Orbiter Mission 12").unwrap();
    assert!(miss.likeness == Likeness::OtherDigits && !miss.is_accepted(0.0));
}

#[test]
fn a_near_miss_has_all_of_its_places() {
    let miss = locate(&Document::plain("Ada Rook came. Ada Roe left. Ada Rook stayed."), "Ada Rooke").unwrap();
    assert_eq!(miss.spans.iter().map(|span| span.start).collect::<Vec<_>>(), [0, 29]);
}
