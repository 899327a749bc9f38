use crate::jobs::claims::tests::assert_cases;

#[test]
fn every_answer_gets_its_verdict() {
    assert_cases("answer", include_str!("cases.txt"));
}

#[test]
fn every_answer_is_cut_into_its_statements() {
    assert_cases("answer", include_str!("split/cases.txt"));
}
