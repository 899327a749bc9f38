//! Items that state a relation, `{subject, predicate, object}`, and objects whose fields are all about one task.

use super::check::Checker;
use super::outline::{Leaf, Outline};
use crate::base::FaultCode;
use crate::cascade::Step;
use crate::field::{Claimed, Key};
use crate::jobs::binding::{Property, Sort, Subject, refused};
use crate::text::{WordSet, plain_key};

crate::word_sets!("words.txt": OBJECT_KEYS, PREDICATE_KEYS, SUBJECT_KEYS, TASK_KEYS);

fn is_under(leaf: &Leaf, keys: &WordSet) -> bool {
    leaf.naming.whole.path.last().is_some_and(|key| keys.contains(&plain_key(key)))
}

/// The subject, predicate and object of an item, if it has them.
pub(super) fn triple<'a>(outline: &'a Outline<'a>, item: usize) -> Option<[&'a Leaf<'a>; 3]> {
    let under = |keys| outline.stated(&outline.items[item].leaves).find(|leaf| is_under(leaf, keys));
    let text_under = |keys| under(keys).filter(|leaf| leaf.value.is_string());
    Some([text_under(&SUBJECT_KEYS)?, text_under(&PREDICATE_KEYS)?, under(&OBJECT_KEYS)?])
}

impl<'a> Checker<'a> {
    /// A relation holds or fails as a whole, so each of its three leaves has the same step.
    pub(super) fn in_relation(&self, [subject, predicate, object]: [&Leaf; 3]) -> Step {
        let (name, path) = (subject.value.as_str().unwrap_or_default(), [predicate.value.as_str().unwrap_or_default()]);
        let property = Property::new(Sort::Predicate, Key::new(&path, &[]), &path, None);
        let claimed = Claimed::new(&property.key, object.value, *self.document.locale());
        let subject = Subject { name, mentions: self.binder.named(name).map(|found| found.spans).unwrap_or_default() };
        if !subject.mentions.is_empty() {
            return self.binder.about(&subject, &property, &claimed);
        }
        let absence = refused(FaultCode::NameAbsent, format!("the source does not name \"{name}\""));
        self.binder.bind(Some(&subject), &property, &claimed).appealable(absence)
    }

    /// The task that a leaf's object is about, where the source has its words: a `deadline` is that task's.
    pub(super) fn task_of(&self, leaf: &Leaf) -> Option<Subject<'a>> {
        const MOST_SIBLINGS: usize = 50;
        let parent = leaf.pointer.rsplit_once('/')?.0;
        let is_sibling = |other: &&Leaf| other.pointer.rsplit_once('/').is_some_and(|(own, _)| own == parent);
        let mut siblings = self.outline.leaves.iter().take(MOST_SIBLINGS).filter(is_sibling);
        let name = siblings.find(|task| task.index != leaf.index && is_under(task, &TASK_KEYS))?.value.as_str()?;
        Some(Subject { name, mentions: self.document.find(name).into() }).filter(|task| !task.mentions.is_empty())
    }
}
