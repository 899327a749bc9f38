//! The data laid flat: its leaves, and the arrays and items that they belong to.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::ExtractionRequest;
use super::schema::Schema;
use crate::base::limits::require_at_most;
use crate::base::{Error, Result};
use crate::document::Document;
use crate::field::{Claimed, Key, Labels, Node, is_blank};
use crate::jobs::binding::{Property, Sort};

const MOST_LEAVES: usize = 100_000;
const MOST_SKIPS: usize = 1_000;
const MOST_POINTER_BYTES: usize = 2_000;

/// What a field is called. The same field of every item of an array shares one.
pub(super) struct Naming<'a> {
    /// In the whole document.
    pub whole: Property<'a>,
    /// Within its item's row.
    pub in_item: Property<'a>,
}

/// A scalar of the data, or a place where one is missing.
pub(super) struct Leaf<'a> {
    pub index: usize,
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

/// What the walk is inside.
#[derive(Clone, Copy, Default)]
struct Position<'p, 'a> {
    /// The schema's names for the objects on the way.
    outer_names: &'p [&'a str],
    item: Option<usize>,
    /// How many keys lead to that item.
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
    /// Lays out the `data` of a request, unless its schema or a pointer is malformed, or it is past a limit.
    pub fn new(data: &'a Value, request: &'a ExtractionRequest, labels: &'a Labels) -> Result<Self> {
        let skip = request.skip.as_deref().unwrap_or_default();
        require_at_most("skip", skip.len(), MOST_SKIPS, "pointers")?;
        if let Some((index, pointer)) = skip.iter().enumerate().find(|(_, pointer)| !pointer.starts_with('/')) {
            let fault = format!("skip[{index}]: \"{pointer}\" is not a JSON Pointer such as \"/lines/0/total\"");
            return Err(Error::input(fault));
        }
        let mut walk = Walk { outline: Self::default(), skip, labels, namings: FxHashMap::default() };
        walk.visit(Node::root(data), &Schema::new(request.schema.as_ref())?, Position::default())?;
        Ok(walk.outline)
    }

    /// The leaves at these indices that have a value.
    pub fn stated<'o>(&'o self, leaves: &'o [usize]) -> impl Iterator<Item = &'o Leaf<'a>> {
        leaves.iter().map(|&leaf| &self.leaves[leaf]).filter(|leaf| !leaf.is_empty())
    }

    /// The array that an item is in.
    pub fn list_of(&self, item: usize) -> &List<'a> {
        &self.lists[self.items[item].list]
    }
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a>, schema: &Schema<'a>, at: Position<'_, 'a>) -> Result<()> {
        require_at_most("data", node.pointer.len(), MOST_POINTER_BYTES, "bytes in one path")?;
        let index = self.outline.leaves.len();
        require_at_most("data", index + self.outline.lists.len(), MOST_LEAVES, "values")?;
        if node.value.is_array() || node.value.is_null() && schema.is_array() {
            return self.visit_array(&node, schema, at);
        }
        if let Value::Object(members) = node.value {
            let missing = schema.members().into_iter().filter(|key| !members.contains_key(*key));
            let outer_names =
                if node.keys.is_empty() { Vec::new() } else { [at.outer_names, &schema.names()].concat() };
            for member in node.children().chain(missing.map(|key| node.member(key, &Value::Null))) {
                if !self.is_skipped(&member.pointer) {
                    let schema = schema.member(member.keys[node.keys.len()]);
                    self.visit(member, &schema, Position { outer_names: &outer_names, list: None, ..at })?;
                }
            }
            return Ok(());
        }
        let (naming, Position { item, list, .. }) = (self.naming(node.keys, schema, at), at);
        item.inspect(|&item| self.outline.items[item].leaves.push(index));
        list.inspect(|&list| self.outline.lists[list].scalars.push(index));
        self.outline.leaves.push(Leaf { index, pointer: node.pointer, naming, value: node.value, item, list });
        Ok(())
    }

    fn visit_array(&mut self, node: &Node<'a>, schema: &Schema<'a>, at: Position<'_, 'a>) -> Result<()> {
        let (list, naming) = (self.outline.lists.len(), self.naming(node.keys.clone(), schema, at));
        let (pointer, columns) = (node.pointer.clone(), schema.item(0).members());
        let (items, scalars) = Default::default();
        self.outline.lists.push(List { pointer, naming, parent: at.item, items, scalars, columns, is_partial: false });
        for (index, item) in node.children().enumerate() {
            let mut inner = Position { list: Some(list), ..at };
            if self.is_skipped(&item.pointer) {
                self.outline.lists[list].is_partial = true;
                continue;
            }
            if item.value.is_object() || item.value.is_array() {
                (inner.item, inner.item_depth) = (Some(self.outline.items.len()), node.keys.len());
                self.outline.lists[list].items.extend(inner.item);
                self.outline.items.push(Item { pointer: item.pointer.clone(), list, leaves: Vec::new() });
            }
            self.visit(item, &schema.item(index), inner)?;
        }
        Ok(())
    }

    fn naming(&mut self, path: Vec<&'a str>, schema: &Schema<'a>, at: Position<'_, 'a>) -> Rc<Naming<'a>> {
        let naming = self.namings.entry((path, at.item_depth)).or_insert_with_key(|(path, _)| {
            let names = [schema.names(), self.labels.of(path)].concat();
            let says_more = |name: &&str| Key::is_title(name) && !Key::is_same_name(name, path.last().unwrap_or(&""));
            let (title, inner) = (schema.names().into_iter().find(says_more), &path[at.item_depth..]);
            let property =
                |key, own: &[&'a str]| Property::new(Sort::Slot, key, if own.is_empty() { path } else { own }, title);
            let whole = property(Key::new(path, &names).under(at.outer_names), path);
            Rc::new(Naming { whole, in_item: property(Key::new(inner, &names), inner) })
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

impl<'a> Naming<'a> {
    pub fn of(&self, is_in_item: bool) -> &Property<'a> {
        if is_in_item { &self.in_item } else { &self.whole }
    }
}

impl Leaf<'_> {
    /// Its value, under its key within its item or else in the whole document.
    pub fn claimed(&self, is_in_item: bool, document: &Document<'_>) -> Claimed<'_> {
        Claimed::new(&self.naming.of(is_in_item).key, self.value, *document.locale())
    }

    /// Whether it has no value to check.
    pub fn is_empty(&self) -> bool {
        is_blank(self.value)
    }
}
