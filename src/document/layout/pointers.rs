//! Where in a source's JSON a stretch of its text stands.

use std::rc::Rc;

use super::Structure;
use crate::base::{Span, pointer};

/// One value of a JSON document, at any depth.
#[derive(Debug, Clone)]
pub struct Member {
    pub(super) span: Span,
    pub(super) within: Within,
}

/// The index of the value that holds another, and its key or position there.
pub(super) type Within = Option<(usize, Step)>;

#[derive(Debug, Clone)]
pub(super) enum Step {
    Key(Rc<str>),
    Index(usize),
}

impl Structure {
    /// The JSON Pointer of the smallest value that holds `span`, if that is in JSON.
    pub fn pointer_to(&self, span: Span) -> Option<String> {
        let last = self.members.partition_point(|member| member.span.start <= span.start).checked_sub(1)?;
        let holder = |member: &&Member| member.within.as_ref().map(|(parent, _)| &self.members[*parent]);
        let outwards = std::iter::successors(Some(&self.members[last]), holder);
        let holders: Vec<&Member> = outwards.skip_while(|member| !member.span.contains(span)).collect();
        let steps = holders.iter().rev().filter_map(|member| member.within.as_ref());
        let path = steps.fold(String::new(), |path, (_, step)| match step {
            Step::Key(key) => pointer::member(&path, key),
            Step::Index(index) => format!("{path}/{index}"),
        });
        (!holders.is_empty()).then_some(path)
    }
}
