//! The data laid flat: its leaves, and the arrays and items that they belong to.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::schema::Schema;
use crate::base::limits::require_at_most;
use crate::base::{Error, Result};
use crate::field::Key;
use crate::field::{Cues, Labels, is_blank};

const MOST_LEAVES: usize = 100_000;
const MOST_SKIPS: usize = 1_000;
const MOST_POINTER_BYTES: usize = 2_000;

/// What a field is called. The same field of every item of an array shares one.
pub(super) struct Naming<'a> {
    /// Its keys, without array indices.
    pub path: Vec<&'a str>,
    /// How many of those lead to the item that it is in.
    pub item_depth: usize,
    /// What the schema calls it, if that says more than its key.
    pub title: Option<&'a str>,
    /// Its key in the whole document.
    pub key: Key,
    /// Its key within its item's row.
    pub in_item: Key,
    /// What prose about it would say.
    pub cues: OnceCell<Cues>,
}

/// A scalar of the data, or a place where one is missing.
pub(super) struct Leaf<'a> {
    pub pointer: String,
    pub naming: Rc<Naming<'a>>,
    /// Null also where the data lacks a member that the schema has.
    pub value: &'a Value,
    /// The nearest array item, if any, that is an object holding it.
    pub item: Option<usize>,
    /// The array of scalars that it is directly in.
    pub list: Option<usize>,
}

/// An object, or an inner array, in an array.
pub(super) struct Item {
    pub pointer: String,
    pub list: usize,
    /// Its leaves, without those of items further in.
    pub leaves: Vec<usize>,
}

/// An array.
pub(super) struct List<'a> {
    pub pointer: String,
    pub naming: Rc<Naming<'a>>,
    /// The item that it is in.
    pub parent: Option<usize>,
    pub items: Vec<usize>,
    pub scalars: Vec<usize>,
    /// The members that the schema gives its items.
    pub columns: Vec<&'a str>,
    /// `skip` left some of it out, so it cannot be said to lack anything.
    pub is_partial: bool,
}

/// Everything in the data that is not skipped. An outer list comes before those inside it.
#[derive(Default)]
pub(super) struct Outline<'a> {
    pub leaves: Vec<Leaf<'a>>,
    pub items: Vec<Item>,
    pub lists: Vec<List<'a>>,
}

/// Where the walk is.
#[derive(Clone, Default)]
struct Position<'a> {
    pointer: String,
    path: Vec<&'a str>,
    /// The schema's names for the objects on the way.
    outer_names: Vec<&'a str>,
    item: Option<usize>,
    item_depth: usize,
    list: Option<usize>,
}

struct Walk<'a> {
    outline: Outline<'a>,
    skip: &'a [String],
    labels: &'a Labels,
    namings: FxHashMap<(Vec<&'a str>, usize), Rc<Naming<'a>>>,
}

impl<'a> Outline<'a> {
    /// Lays out `data`.
    ///
    /// # Errors
    /// If a pointer in `skip` is malformed, or the data is past a limit.
    pub fn new(data: &'a Value, schema: &Schema<'a>, skip: &'a [String], labels: &'a Labels) -> Result<Self> {
        require_at_most("skip", skip.len(), MOST_SKIPS, "pointers")?;
        if let Some(index) = skip.iter().position(|pointer| !pointer.starts_with('/')) {
            return Err(Error::input(format!(
                "skip[{index}]: \"{}\" is not a JSON Pointer such as \"/lines/0/total\"",
                skip[index]
            )));
        }
        let mut walk = Walk { outline: Self::default(), skip, labels, namings: FxHashMap::default() };
        walk.visit(data, schema, Position::default())?;
        Ok(walk.outline)
    }
}

impl<'a> Walk<'a> {
    fn visit(&mut self, value: &'a Value, schema: &Schema<'a>, at: Position<'a>) -> Result<()> {
        require_at_most("data", at.pointer.len(), MOST_POINTER_BYTES, "bytes in one path")?;
        require_at_most("data", self.outline.leaves.len() + self.outline.lists.len(), MOST_LEAVES, "values")?;
        match value {
            _ if self.is_skipped(&at.pointer) => Ok(()),
            Value::Array(items) => self.visit_array(items, schema, at),
            Value::Null if schema.is_array() => self.visit_array(&[], schema, at),
            Value::Object(members) => {
                let missing = schema
                    .members()
                    .into_iter()
                    .filter(|key| !members.contains_key(*key))
                    .map(|key| (key, &Value::Null));
                let outer_names =
                    if at.path.is_empty() { Vec::new() } else { [at.outer_names, schema.names()].concat() };
                let inner = Position { outer_names, list: None, ..at };
                for (key, member) in members.iter().map(|(key, member)| (key.as_str(), member)).chain(missing) {
                    let pointer = crate::base::pointer::member(&inner.pointer, key);
                    let path = [&inner.path[..], &[key]].concat();
                    self.visit(member, &schema.member(key), Position { pointer, path, ..inner.clone() })?;
                }
                Ok(())
            }
            _ => {
                self.add_leaf(value, schema, at);
                Ok(())
            }
        }
    }

    fn visit_array(&mut self, items: &'a [Value], schema: &Schema<'a>, at: Position<'a>) -> Result<()> {
        let (list, naming, columns) = (self.outline.lists.len(), self.naming(schema, &at), schema.item(0).members());
        let (pointer, parent) = (at.pointer.clone(), at.item);
        self.outline.lists.push(List {
            pointer,
            naming,
            parent,
            items: Vec::new(),
            scalars: Vec::new(),
            columns,
            is_partial: false,
        });
        for (index, item) in items.iter().enumerate() {
            let mut inner = Position { pointer: format!("{}/{index}", at.pointer), list: Some(list), ..at.clone() };
            if self.is_skipped(&inner.pointer) {
                self.outline.lists[list].is_partial = true;
                continue;
            }
            if item.is_object() || item.is_array() {
                (inner.item, inner.item_depth) = (Some(self.outline.items.len()), at.path.len());
                self.outline.lists[list].items.extend(inner.item);
                self.outline.items.push(Item { pointer: inner.pointer.clone(), list, leaves: Vec::new() });
            }
            self.visit(item, &schema.item(index), inner)?;
        }
        Ok(())
    }

    fn add_leaf(&mut self, value: &'a Value, schema: &Schema<'a>, at: Position<'a>) {
        let index = self.outline.leaves.len();
        if let Some(item) = at.item {
            self.outline.items[item].leaves.push(index);
        }
        if let Some(list) = at.list {
            self.outline.lists[list].scalars.push(index);
        }
        let naming = self.naming(schema, &at);
        self.outline.leaves.push(Leaf { pointer: at.pointer, naming, value, item: at.item, list: at.list });
    }

    fn naming(&mut self, schema: &Schema<'a>, at: &Position<'a>) -> Rc<Naming<'a>> {
        let naming = self.namings.entry((at.path.clone(), at.item_depth)).or_insert_with(|| {
            let names = schema.names();
            let all_names = [names.clone(), self.labels.of(&at.path)].concat();
            let key = Key::new(&at.path, &all_names).under(&at.outer_names);
            let title = names
                .iter()
                .copied()
                .find(|name| Key::is_title(name) && !Key::is_same_name(name, at.path.last().unwrap_or(&"")));
            let in_item = Key::new(&at.path[at.item_depth..], &all_names);
            Rc::new(Naming {
                path: at.path.clone(),
                item_depth: at.item_depth,
                title,
                key,
                in_item,
                cues: OnceCell::new(),
            })
        });
        Rc::clone(naming)
    }

    fn is_skipped(&self, pointer: &str) -> bool {
        self.skip.iter().any(|pattern| {
            let mut steps = pointer.split('/');
            pattern.split('/').all(|wanted| steps.next().is_some_and(|step| wanted == step || wanted == "*"))
                && steps.next().is_none()
        })
    }
}

impl Leaf<'_> {
    /// Whether it has no value to check.
    pub fn is_empty(&self) -> bool {
        is_blank(self.value)
    }
}
