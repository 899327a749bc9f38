use super::{Claim, Focus, objection};
use crate::base::cases::assert_cases;
use crate::document::{Document, select};

#[test]
fn evidence_draws_an_objection_unless_it_asserts_the_claim() {
    assert_cases(include_str!("cases.txt"), |_, case| {
        let (documents, claim) = ([Document::plain(case[0])], case[1]);
        let found =
            objection(&documents[0], Focus::Passage(select(&documents, claim, 1)[0].passage), &Claim::new(claim));
        found.map_or("none".to_owned(), |objection| format!("{:?}", objection.qualifier))
    });
}
