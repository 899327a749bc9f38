//! What a JSON Schema says about the names of fields. Nothing is validated against it.

use serde_json::Value;

use crate::base::{Error, Result};

/// References and unions are followed this far, which also ends a cycle.
const MAX_BRANCHES: usize = 32;

/// The parts of a schema that describe one place in the data.
pub(super) struct Schema<'a> {
    root: &'a Value,
    /// The schema itself first, then what it refers to and its alternatives.
    branches: Vec<&'a Value>,
}

impl<'a> Schema<'a> {
    /// The schema of the whole data. It may be wrapped as providers' APIs take it.
    pub fn new(schema: Option<&'a Value>) -> Result<Self> {
        if schema.is_some_and(|schema| !schema.is_object() && !schema.is_boolean()) {
            return Err(Error::input("schema: expected a JSON Schema object"));
        }
        let mut root = schema.unwrap_or(&Value::Null);
        for wrapper in ["json_schema", "function", "schema", "parameters", "input_schema"] {
            root = root.get(wrapper).filter(|inner| inner.is_object()).unwrap_or(root);
        }
        Ok(Self { root, branches: Vec::new() }.at(vec![root]))
    }

    /// The schema of an object's member.
    pub fn member(&self, key: &str) -> Self {
        self.at(self.branches.iter().filter_map(|branch| branch.get("properties")?.get(key)).collect())
    }

    /// The schema of an array's item.
    pub fn item(&self, index: usize) -> Self {
        let item =
            |branch: &&'a Value| branch.get("prefixItems").and_then(|items| items.get(index)).or(branch.get("items"));
        self.at(self.branches.iter().filter_map(item).collect())
    }

    /// The members that an object is declared to have, unless it is one of several shapes.
    pub fn members(&self) -> Vec<&'a str> {
        let shapes: Vec<_> = self.branches.iter().filter_map(|branch| branch.get("properties")?.as_object()).collect();
        if let [shape] = shapes[..] { shape.keys().map(String::as_str).collect() } else { Vec::new() }
    }

    /// Whether it describes an array.
    pub fn is_array(&self) -> bool {
        self.branches.iter().any(|branch| branch.get("items").is_some())
    }

    /// The title, then the first clause of the description. A shared definition's title names a type, so is left out.
    pub fn names(&self) -> Vec<&'a str> {
        let text = |keyword: &str| self.branches.first()?.get(keyword)?.as_str();
        let clause = text("description").and_then(|text| text.split(['.', ',', ';', ':', '(', '\n']).next());
        text("title").into_iter().chain(clause).map(str::trim).filter(|name| !name.is_empty()).collect()
    }

    fn at(&self, mut branches: Vec<&'a Value>) -> Self {
        let mut next = 0;
        while let Some(&branch) = branches.get(next) {
            let target =
                branch.get("$ref").and_then(|reference| self.root.pointer(reference.as_str()?.strip_prefix('#')?));
            let unions = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|keyword| branch.get(keyword)?.as_array());
            let room = MAX_BRANCHES.saturating_sub(branches.len());
            branches.extend(target.into_iter().chain(unions.flatten()).take(room));
            next += 1;
        }
        Self { root: self.root, branches }
    }
}
