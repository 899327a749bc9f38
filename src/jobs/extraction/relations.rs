//! Items that state a relation, `{subject, predicate, object}`, and objects whose fields are all about one task.

use super::check::Checker;
use super::outline::Leaf;
use crate::base::{Decision, FaultCode, Status, Tier};
use crate::cascade::Step;
use crate::document::names;
use crate::field::{Claimed, Key};
use crate::jobs::binding::{Binding, Property, Subject};
use crate::text::plain_key;

crate::word_sets!("words.txt": OBJECT_KEYS, PREDICATE_KEYS, SUBJECT_KEYS, TASK_KEYS);

impl<'a> Checker<'a> {
    /// The subject, predicate and object of an item, if it has them.
    pub(super) fn triple(&self, item: usize) -> Option<[&'a Leaf<'a>; 3]> {
        let leaves = || self.outline.items[item].leaves.iter().map(|&leaf| &self.outline.leaves[leaf]);
        let [subject, predicate, object] = [&SUBJECT_KEYS, &PREDICATE_KEYS, &OBJECT_KEYS].map(|keys| {
            leaves().find(|leaf| {
                !leaf.is_empty() && leaf.naming.path.last().is_some_and(|key| keys.contains(&plain_key(key)))
            })
        });
        let is_text = |leaf: &&Leaf| leaf.value.is_string();
        Some([subject.filter(is_text)?, predicate.filter(is_text)?, object?])
    }

    /// A relation holds or fails as a whole, so each of its three leaves has the same step.
    pub(super) fn in_relation(&self, [subject, predicate, object]: [&Leaf; 3]) -> Step {
        let (name, path) = (subject.value.as_str().unwrap_or_default(), [predicate.value.as_str().unwrap_or_default()]);
        let found = names::locate(self.document, name)
            .filter(|found| found.is_accepted(self.binder.cx.options.exact_match_threshold));
        let subject = Subject { name, mentions: found.map_or(Vec::new(), |found| found.spans.to_vec()) };
        let key = Key::new(&path, &[]);
        let claimed = Claimed::new(&key, object.value, *self.document.locale());
        let property =
            Property { subject: Some(&subject), path: &path, title: None, is_tenseless: false, is_relation: true };
        let cues = Binding::cues(&property, &claimed);
        let binding = Binding::new(self.binder, &property, &claimed, &cues);
        if subject.mentions.is_empty() {
            let reason = format!("the source does not name \"{name}\"");
            return binding.appealable(
                Decision::new(Status::Unsupported, Tier::Match, 0.0, reason).blaming(FaultCode::NameAbsent, None),
            );
        }
        let labelled = self.binder.by_label(&claimed, &self.fields.fits_about(&key, name));
        labelled.map_or_else(|| binding.step(&binding.candidates(), |_| true), |decision| binding.appealable(decision))
    }

    /// The task that a leaf's object is about, where the source has its words: a `deadline` is that task's.
    pub(super) fn task_of(&self, leaf: &Leaf) -> Option<Subject<'a>> {
        const MOST_SIBLINGS: usize = 50;
        let parent = |leaf: &Leaf| leaf.pointer.rfind('/').map(|at| leaf.pointer[..at].to_owned());
        let is_task = |other: &&Leaf| other.naming.path.last().is_some_and(|key| TASK_KEYS.contains(&plain_key(key)));
        let mut tasks = self.outline.leaves.iter().take(MOST_SIBLINGS).filter(is_task);
        let name = tasks.find(|task| task.pointer != leaf.pointer && parent(task) == parent(leaf))?.value.as_str()?;
        Some(Subject { name, mentions: self.document.find(name) }).filter(|task| !task.mentions.is_empty())
    }
}
