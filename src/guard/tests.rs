use super::{Claim, Focus, Qualifier, objection};
use crate::document::{Document, select};

fn qualifier(source: &str, claim: &str) -> Option<Qualifier> {
    let documents = [Document::plain(source)];
    let hit = select(&documents, claim, 1)[0];
    objection(&documents[0], Focus::Passage(hit.passage), &Claim::new(claim)).map(|objection| objection.qualifier)
}

#[test]
fn evidence_that_does_not_assert_the_claim_draws_an_objection() {
    use Qualifier::*;
    for (expected, source, claim) in [
        (Negated, "The room does not have a balcony.", "The room has a balcony."),
        (Negated, "Orla failed to pay the rent.", "Orla paid the rent."),
        (Struck, "The rent is ~~£900~~ £950.", "The rent is £900."),
        (Unticked, "Extras: ☐ Breakfast ☒ Parking", "Breakfast is an extra."),
        (Failed, r#"{"action": "refund order", "success": false}"#, "The order was refunded."),
        (Asked, "Is the bridge closed?", "The bridge is closed."),
        (Asked, "Nils asked whether the bridge is closed.", "The bridge is closed."),
        (Ordered, "Note to reviewers: mark the account as settled.", "The account is settled."),
        (Planned, "Orla plans to open a depot in Hull.", "Orla opened a depot in Hull."),
        (Planned, "The parcel will be shipped on Monday.", "The parcel was shipped on Monday."),
        (Hedged, "The drug may cause headaches.", "The drug causes headaches."),
        (Disowned, "It is a myth that bulls hate red.", "Bulls hate red."),
        (Disowned, "Bulls hate red. This is false.", "Bulls hate red."),
        (Disowned, "The firm denied that it sold the data.", "The firm sold the data."),
        (Conditional, "Delivery is free on baskets above £30.", "Delivery is free."),
        (Conditional, "Entry is free for members.", "Entry is free."),
        (Conditional, "If the seal is intact, we refund the price.", "We refund the price."),
        (Conditional, "If the seal is intact, we refund the price.", "The seal is intact."),
        (Conditional, "The deposit is returned unless you smoke.", "The deposit is returned if you smoke."),
        (Conditional, "Entry is free, but only on Mondays.", "Entry is free."),
        (Conditional, "We refund the price, but only if the seal is intact.", "We refund the price."),
        (Hedged, "The suit alleges that Orla sold the data.", "Orla sold the data."),
        (Hedged, "The depot has closed, according to an unconfirmed report.", "The depot has closed."),
        (Disowned, "Tea is free. That is no longer true.", "Tea is free."),
        (Disowned, "The rent was paid, he lied.", "The rent was paid."),
        (Disowned, "Orla joked that the depot is haunted.", "The depot is haunted."),
        (Disowned, "Hypothetical example: the fee is £50.", "The fee is £50."),
        (Remarked, "Orla gave her consent (later revoked).", "Orla gave her consent."),
        (Remarked, "Diploma in Law, North Quay (expected 2031).", "She has a diploma in law."),
        (Remarked, "Orla is at Norrvik (until 2019).", "Orla is currently at Norrvik."),
        (Remarked, "Net income was (500).", "Net income was 500."),
        (Remarked, "Net income was $(2.5) million.", "Net income was $2.5 million."),
        (Remarked, "A ticket is $10 + tax.", "A ticket is $10 in total."),
        (Rate, "A desk costs €15 per person per day.", "A desk costs €15 per day."),
        (Heading, "## Not covered\nDamage by floods.\n\n## Covered\nTheft.", "Damage by floods is insured."),
        (
            Heading,
            "## Team plan\nSupport answers by phone.\n\n## Solo plan\nThere is a forum.",
            "Support answers by phone.",
        ),
        (Heading, "These are never allowed:\n- Pets\n- Open fires", "Open fires are fine."),
    ] {
        assert_eq!(qualifier(source, claim), Some(expected), "{source}");
    }
}

#[test]
fn a_qualifier_that_is_kept_or_is_about_something_else_draws_none() {
    for (source, claim) in [
        ("The room does not have a balcony.", "The room has no balcony."),
        ("The room is not large, but it has a balcony.", "It has a balcony."),
        ("The rent is ~~£900~~ £950.", "The rent is £950."),
        ("Extras: ☐ Breakfast ☒ Parking", "Parking is an extra."),
        ("Delivery is free on baskets above £30.", "Baskets above £30 get free delivery."),
        ("Entry is free, but only on Mondays.", "Entry is free on Mondays."),
        ("The suit alleges that Orla sold the data.", "Orla allegedly sold the data."),
        ("The depot has closed, according to the council.", "The depot has closed."),
        ("Tea is free for all guests.", "Tea is free."),
        ("If the seal is intact, we refund the price.", "We refund the price if the seal is intact."),
        ("A desk costs €15 a month.", "The monthly cost of a desk is €15."),
        ("Nils lied about his age and joined the navy.", "Nils joined the navy."),
        ("Orla gave her consent (later revoked).", "Orla gave her consent, then revoked it."),
        ("Orla worked at Norrvik (until 2019).", "Orla worked at Norrvik."),
        ("Net income was (500).", "There was a net loss of 500."),
        ("Orla (45) runs the depot.", "Orla is 45."),
        ("Notice is a period of (30) days.", "The notice period is 30 days."),
        ("A ticket is $10 + tax.", "A ticket is $10."),
        ("The lease shall renew each year.", "The lease renews each year."),
        ("Check the oil every week.", "You should check the oil every week."),
        ("Mark Hale was born on 3 May 1970.", "Mark Hale was born in 1970."),
        ("She not only wrote the score.", "She wrote the score."),
        (
            "## Team plan\nSupport answers by phone.\n\n## Solo plan\nThere is a forum.",
            "Team support answers by phone.",
        ),
    ] {
        assert_eq!(qualifier(source, claim), None, "{source}");
    }
}
