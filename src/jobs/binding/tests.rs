//! What labels settle, and how keys are worded. The cases are in `labels.txt`.

use serde_json::{Map, Value, json};

use super::hypothesis::Role;
use super::*;
use crate::base::cases::assert_cases;
use crate::field::Claimed;
use crate::jobs::Options;

#[test]
fn labels_settle_only_what_they_surely_give() {
    assert_cases(include_str!("labels.txt"), |source, inputs| {
        let (document, options) = (Document::plain(source), Options::default());
        let cx = Context::tier_one(&options);
        let binder = Binder::new(&document, &cx);
        let mut values: Map<String, Value> = serde_json::from_str(inputs[0]).unwrap();
        let subject = values.shift_remove("@");
        let status = |(path, value): (&String, &Value)| {
            let key = Key::new(&Vec::from_iter(path.split('.')), &[]);
            let about = subject.as_ref().map(|name| binder.fields.fits_about(&key, name.as_str().unwrap()));
            let fits = about.unwrap_or_else(|| binder.fields.fits(&key));
            let decision = binder.by_label(&Claimed::new(&key, value, *document.locale()), &fits);
            decision.map_or("Open".to_owned(), |decision| format!("{:?}", decision.status))
        };
        let mut statuses: Vec<String> = values.iter().map(status).collect();
        statuses.dedup();
        statuses.join(" ")
    });
}

#[test]
fn keys_become_natural_sentences() {
    for (path, value, sentence) in [
        (&["birthPlace"][..], json!("Cork"), "Orla was born in Cork."),
        (&["hull_colour"], json!("Sea Violet"), "The hull colour of Orla is Sea Violet."),
        (&["designer"], json!("Nils"), "Orla was designed by Nils."),
        (&["launchDate"], json!("3 May"), "Orla was launched on 3 May."),
        (&["acquiredBy"], json!("Fenwick"), "Orla was acquired by Fenwick."),
        (&["engine", "serial"], json!("X1"), "The serial of the engine of Orla is X1."),
        (&["is_insured"], json!(false), "Orla is not insured."),
    ] {
        let property = Property::new(Sort::Attribute, Key::new(path, &[]), path, None);
        let claimed = Claimed::new(&property.key, &value, Default::default());
        assert_eq!(Role::of(&property, Some("Orla"), &claimed).statement(&claimed.text), sentence);
    }
}
