use super::{Piece, split};
use crate::jobs::answer::citations::CitationReader;

fn pieces(answer: &str, question: &str) -> Vec<Piece> {
    let all = split(answer, &CitationReader::new(["1", "2"].into_iter()).read(answer), question, &[]);
    all.into_iter().filter(|piece| piece.act.is_none()).collect()
}

#[track_caller]
fn assert_states(answer: &str, expected: &[&str]) {
    let statements: Vec<_> = pieces(answer, "").into_iter().map(|piece| piece.statement).collect();
    assert_eq!(statements, expected);
}

fn citations(answer: &str) -> Vec<String> {
    pieces(answer, "").iter().map(|piece| piece.citations.join("+")).collect()
}

#[test]
fn headings_code_courtesies_and_source_lists_are_left_out() {
    let answer = "Hi there!\n\n## Fares\nA ticket costs £4.\n```\nfare = 5\n```\n---\nSources:\n- [1] Fare guide\n\nHope this helps!";
    assert_states(answer, &["A ticket costs £4."]);
}

#[test]
fn a_compound_sentence_is_split_where_both_halves_stand_alone() {
    assert_states("The ferry is slow, but it takes cars.", &["The ferry is slow", "The ferry takes cars."]);
    assert_states("The documents do not cover pets, but dogs are free.", &["dogs are free."]);
    for whole in [
        "The kiosk sells tea, coffee, and fresh rolls daily.",
        "If you cancel, the fee is waived, and you keep the seat.",
    ] {
        assert_states(whole, &[whole]);
    }
}

#[test]
fn a_pronoun_takes_the_subject_before_it() {
    assert_states("Mira Holt wrote it. Her sister sang.", &["Mira Holt wrote it.", "Mira Holt's sister sang."]);
    assert_states("The mill closed. He left.", &["The mill closed.", "He left."]);
}

#[test]
fn list_fragments_complete_their_introduction() {
    assert_states("The fare includes:\n- Wi-Fi\n- one bag", &["The fare includes Wi-Fi", "The fare includes one bag"]);
    assert_states("Here are the steps:\n1. Open the lid.\n2. Press start.", &["Open the lid.", "Press start."]);
    assert_states("We do not cover:\n* Floods", &["We do not cover Floods"]);
}

#[test]
fn each_table_cell_is_a_claim_at_its_own_place() {
    let answer = "| Route | Fare | Wi-Fi |\n|---|---|---|\n| Hull | £4 | no |";
    assert_states(answer, &["The Fare of Hull is £4.", "Hull has no Wi-Fi."]);
    assert_eq!(pieces(answer, "")[0].span.of(answer), "£4");
}

#[test]
fn a_table_that_compares_things_has_one_in_each_column() {
    assert_states(
        "| | Day | Night |\n|---|---|---|\n| Fare | £4 | £6 |",
        &["The Fare of Day is £4.", "The Fare of Night is £6."],
    );
}

#[test]
fn a_nested_item_is_about_the_one_above_it() {
    assert_states("1. Sailing 12\n   - Fare: £4", &["Sailing 12", "Sailing 12, Fare: £4"]);
}

#[test]
fn a_courtesy_or_advice_is_cut_from_the_claim_beside_it() {
    assert_states("Good news: the ferry takes cars.", &["the ferry takes cars."]);
    assert_states("The ferry fills up, so it's a good idea to plan ahead.", &["The ferry fills up"]);
}

#[test]
fn citations_go_to_the_statement_that_they_follow() {
    assert_eq!(citations("Tea is free. [1] Cake is not [2]. Milk is. (Passage 1)"), ["1", "2", "1"]);
    assert_eq!(citations("Tea is free [1] and the cake is fresh [2]."), ["1", "2"]);
    assert_eq!(citations("Tea is free [1]. Cake is not."), ["1", ""]);
    assert_eq!(citations("Tea is free. Cake is not [2].\n\nMilk is cold."), ["2", "2", ""]);
}

#[test]
fn a_short_reply_is_read_against_the_question() {
    for (question, reply, expected) in [
        ("Can I bring my bike?", "Yes, you can.", "You can bring your bike."),
        ("Hello. Is the pool heated?", "No.", "The pool is not heated."),
        ("Do you ship to Malta?", "Yes, we do, within 5 days.", "We ship to Malta within 5 days."),
        ("Is it open?", "Yes, the pool opens at nine.", "the pool opens at nine."),
        ("True or false: the ferry is free.", "False", "It is not true that the ferry is free."),
        ("How much does a locker cost?", "£2.", "A locker costs £2."),
    ] {
        assert_eq!(pieces(reply, question)[0].statement, expected);
    }
}
