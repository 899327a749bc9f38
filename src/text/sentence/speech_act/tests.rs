use super::SpeechAct;

#[test]
fn what_asserts_nothing_is_known_by_what_it_does() {
    for (sentence, act) in [
        ("Hello, and thanks for reaching out!", SpeechAct::Courtesy),
        ("Sorry to see you go!", SpeechAct::Courtesy),
        ("Would you like the timetable?", SpeechAct::Question),
        ("If you want the winter fares, just let me know.", SpeechAct::Offer),
        ("Please contact the harbour office for details.", SpeechAct::Advice),
        ("I'd recommend printing the ticket, just in case.", SpeechAct::Advice),
        ("To reset it, follow these steps:", SpeechAct::LeadIn),
        ("I couldn't find anything about pets.", SpeechAct::Refusal),
        ("The provided context does not mention a warranty.", SpeechAct::Refusal),
        ("Pets are not mentioned in the documents.", SpeechAct::Refusal),
        ("There is no information about pets.", SpeechAct::Refusal),
        ("None of the passages discuss pets.", SpeechAct::Refusal),
        ("Unable to answer from what I was given.", SpeechAct::Refusal),
    ] {
        assert_eq!(SpeechAct::of(sentence), Some(act), "{sentence}");
    }
}

#[test]
fn statements_that_resemble_them_are_claims() {
    for sentence in [
        "The crossing is free.",
        "Please contact help@ferry.example.",
        "Thanks for your patience, the ferry has left the harbour.",
        "I have not refunded your ticket.",
        "Did you know that the ferry is free?",
        "The following cost $40 each:",
        "Just let me know and I'll upgrade your cabin for free.",
        "Would you like the £5 voucher?",
        "Die Fähre ist kostenlos.",
    ] {
        assert_eq!(SpeechAct::of(sentence), None, "{sentence}");
    }
}
