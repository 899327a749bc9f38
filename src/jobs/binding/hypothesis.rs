//! A key and a value as natural sentences. The model accepts far more of these than of "X has key = value".

use serde_json::Value;

use super::Property;
use crate::document::content_stems;
use crate::field::{Claimed, lexicon};
use crate::text::{english, key_words};

crate::word_sets!("words.txt": AGENTS);

/// Wordings tried for each premise.
const MOST_WORDINGS: usize = 3;
const DATE_WORDS: [&str; 2] = ["date", "year"];

/// A property without its value, ready to be worded. In a template, `S` is the subject and `V` the value.
pub(super) struct Role {
    subject: Option<String>,
    key: String,
    templates: Vec<String>,
}

impl Role {
    pub fn of(property: &Property<'_>, claimed: &Claimed<'_>) -> Self {
        let (last, parents) = property.path.split_last().unwrap_or((&"value", &[]));
        // A value comes with its own unit: "The notice is 60 days".
        let has_unit = claimed.mention.is_some() && !claimed.key.unit_words.is_empty();
        let own = match property.title {
            None if has_unit => claimed.key.words.clone(),
            title => key_words(title.unwrap_or(last)),
        };
        let parents: Vec<String> = parents.iter().flat_map(|key| key_words(key)).collect();
        let parent = (!parents.is_empty()).then(|| parents.join(" "));
        let subject = match (property.subject, parent) {
            (Some(subject), Some(parent)) => Some(format!("the {parent} of {}", subject.name)),
            (Some(subject), None) => Some(subject.name.to_owned()),
            (None, parent) => parent.map(|parent| format!("the {parent}")),
        };
        let key = own.join(" ");
        let templates = match (claimed.value, &subject) {
            (Value::Bool(holds), _) => truth_templates(&own, *holds),
            (_, Some(_)) => {
                // With a name for its value, `acquired` is what the subject did, and not when.
                let is_verb =
                    matches!(&own[..], [verb] if verb.ends_with("ed") || property.is_relation && verb.ends_with('s'));
                let active = (is_verb && claimed.mention.is_none()).then(|| format!("S {key} V"));
                active.into_iter().chain(relation_templates(&own, &key)).collect()
            }
            (_, None) => vec![format!("the {key} is V"), format!("V is the {key}")],
        };
        Self { subject, key, templates }
    }

    /// The key and its subject, for a reason.
    pub fn name(&self) -> String {
        match &self.subject {
            Some(subject) => format!("\"{}\" for {subject}", self.key),
            None => format!("\"{}\"", self.key),
        }
    }

    /// Stems that a sentence about this key is likely to hold.
    pub fn cues(&self) -> Vec<String> {
        let mut cues = content_stems(&self.templates.join(" ").replace(['S', 'V'], ""));
        cues.retain(|cue| !DATE_WORDS.contains(&cue.as_str()));
        cues
    }

    /// The property in its plainest wording.
    pub fn statement(&self, value: &str) -> String {
        self.fill(&self.templates[0], value)
    }

    /// The property in each wording worth trying.
    pub fn hypotheses(&self, value: &str) -> Vec<String> {
        self.templates.iter().take(MOST_WORDINGS).map(|template| self.fill(template, value)).collect()
    }

    fn fill(&self, template: &str, value: &str) -> String {
        // Keys are folded to lower case, so a capital in a template is always a slot.
        let is_year = value.bytes().all(|byte| byte.is_ascii_digit());
        let template = if is_year { template.replace(" on V", " in V") } else { template.to_owned() };
        let mut sentence = String::new();
        for c in template.chars() {
            match c {
                'S' => sentence.push_str(self.subject.as_deref().unwrap_or("it")),
                'V' => sentence.push_str(value.trim_end_matches('.')),
                _ => sentence.push(c),
            }
        }
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        sentence + "."
    }
}

fn relation_templates(words: &[String], key: &str) -> Vec<String> {
    let mut templates: Vec<String> = lexicon::wordings(key).iter().map(|&wording| wording.to_owned()).collect();
    let (first, last) = (words.first().map_or("", String::as_str), words.last().map_or("", String::as_str));
    if english::is_auxiliary(first) || first.ends_with('s') && english::is_preposition(last) {
        templates.push(format!("S {key} V"));
    } else if english::is_preposition(last) {
        templates.push(format!("S {} {key} V", if first.ends_with("ed") { "was" } else { "is" }));
    } else if let [participle] = words
        && participle.ends_with("ed")
    {
        templates.push(format!("S was {participle} in V"));
    } else {
        if templates.is_empty() {
            templates.extend(derived_template(words));
        }
        templates.push(format!("the {key} of S is V"));
        let article = if key.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        // These two are looser, and only make up for a key that has no wording of its own.
        if templates.len() == 1 {
            templates.push(format!("V is {article} {key} of S"));
            templates.push(format!("S has {article} {key} of V"));
        }
    }
    templates
}

/// The verb behind a noun: "director" gives "was directed by", and "release date" gives "was released on".
fn derived_template(words: &[String]) -> Option<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [event, when] | [when, "of", event] if DATE_WORDS.contains(&when) => {
            let root = ["ing", "ion", "ement", "ment", "ed", "e"]
                .iter()
                .find_map(|ending| event.strip_suffix(ending))
                .unwrap_or(event);
            Some(format!("S was {root}ed {} V", if when == "date" { "on" } else { "in" }))
        }
        [agent] if AGENTS.contains(agent) => Some(format!("S was {}ed by V", &agent[..agent.len() - "er".len()])),
        _ => None,
    }
}

fn truth_templates(words: &[String], holds: bool) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (is, has, does) = if holds { ("is", "has", "does") } else { ("is not", "has no", "does not") };
    match words[..] {
        ["is", ref rest @ ..] => vec![format!("S {is} {}", rest.join(" "))],
        ["has", ref rest @ ..] => vec![format!("S {has} {}", rest.join(" "))],
        ["auto", verb] if holds => {
            vec![format!("S will {} automatically", verb.trim_end_matches("al").trim_end_matches('s'))]
        }
        ["auto", verb] => vec![format!("S {does} {} automatically", verb.trim_end_matches("al").trim_end_matches('s'))],
        [ref thing @ .., state] if !thing.is_empty() && state.ends_with("ed") => {
            vec![format!("{} {is} {state}", thing.join(" "))]
        }
        _ => vec![format!("S {is} {}", words.join(" ")), format!("S {has} {}", words.join(" "))],
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::field::Key;
    use crate::jobs::binding::Subject;

    fn statement(path: &[&str], value: &Value) -> String {
        let subject = Subject { name: "Orla", mentions: Vec::new() };
        Role::of(
            &Property { subject: Some(&subject), path, title: None, is_tenseless: false, is_relation: false },
            &Claimed::new(&Key::new(path, &[]), value, Default::default()),
        )
        .statement(value.as_str().unwrap_or_default())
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
            assert_eq!(statement(path, &value), sentence);
        }
    }
}
