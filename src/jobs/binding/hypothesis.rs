//! A key and a value as natural sentences. The model accepts far more of these than of "X has key = value".

use std::cell::OnceCell;

use serde_json::Value;

use super::{Property, Sort};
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
    cues: OnceCell<Vec<String>>,
}

impl Role {
    pub fn of(property: &Property<'_>, subject: Option<&str>, claimed: &Claimed<'_>) -> Self {
        let last = property.path.last().unwrap_or(&"value");
        // A value comes with its own unit: "The notice is 60 days".
        let has_unit = claimed.mention.is_some() && !claimed.key.unit_words.is_empty();
        let own = match property.title {
            None if has_unit => claimed.key.words.clone(),
            title => key_words(title.unwrap_or(last)),
        };
        let parents = property.path.iter().rev().skip(1).rev().flat_map(|key| key_words(key)).collect::<Vec<_>>();
        let parent = (!parents.is_empty()).then(|| format!("the {}", parents.join(" ")));
        let subject = parent.into_iter().chain(subject.map(str::to_owned)).reduce(|own, whose| own + " of " + &whose);
        let key = own.join(" ");
        let templates = match (claimed.value, &subject) {
            (Value::Bool(holds), _) => truth_templates(&own, *holds),
            (_, Some(_)) => {
                // With a name for its value, `acquired` is what the subject did, and not when.
                let is_verb = key.ends_with("ed") || property.sort == Sort::Predicate && key.ends_with('s');
                let active = (own.len() == 1 && is_verb && claimed.mention.is_none()).then(|| format!("S {key} V"));
                active.into_iter().chain(relation_templates(&own, &key)).collect()
            }
            (_, None) => vec![format!("the {key} is V"), format!("V is the {key}")],
        };
        Self { subject, key, templates, cues: OnceCell::new() }
    }

    /// The key and its subject, for a reason.
    pub fn name(&self) -> String {
        let whose = self.subject.as_ref().map(|subject| format!(" for {subject}"));
        format!("\"{}\"{}", self.key, whose.unwrap_or_default())
    }

    /// Stems that a sentence about this key is likely to hold.
    pub fn cues(&self) -> &[String] {
        self.cues.get_or_init(|| {
            let stems = content_stems(&self.templates.join(" ").replace(['S', 'V'], ""));
            stems.into_iter().filter(|stem| !DATE_WORDS.contains(&stem.as_str())).collect()
        })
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
        let (subject, value) = (self.subject.as_deref().unwrap_or("it"), value.trim_end_matches('.'));
        let mut sentence = template.split('V').map(|part| part.replace('S', subject)).collect::<Vec<_>>().join(value);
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
    } else if words.len() == 1 && key.ends_with("ed") {
        templates.push(format!("S was {key} in V"));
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
            let endings = ["ing", "ion", "ement", "ment", "ed", "e"];
            let root = endings.iter().find_map(|ending| event.strip_suffix(ending)).unwrap_or(event);
            Some(format!("S was {root}ed {} V", if when == "date" { "on" } else { "in" }))
        }
        [agent] if AGENTS.contains(agent) => Some(format!("S was {}ed by V", &agent[..agent.len() - "er".len()])),
        _ => None,
    }
}

fn truth_templates(words: &[String], holds: bool) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (is, has, will) = if holds { ("is", "has", "will") } else { ("is not", "has no", "does not") };
    match words[..] {
        ["is", ref rest @ ..] => vec![format!("S {is} {}", rest.join(" "))],
        ["has", ref rest @ ..] => vec![format!("S {has} {}", rest.join(" "))],
        ["auto", verb] => vec![format!("S {will} {} automatically", verb.trim_end_matches("al").trim_end_matches('s'))],
        [ref thing @ .., state] if !thing.is_empty() && state.ends_with("ed") => {
            vec![format!("{} {is} {state}", thing.join(" "))]
        }
        _ => vec![format!("S {is} {}", words.join(" ")), format!("S {has} {}", words.join(" "))],
    }
}
