//! Reads typed requests and options from JSON, and names the field that does not fit.
//!
//! `serde_json`'s own reader, wrapped to track paths, compiles to twice the code for every type, which the module's
//! size budget cannot spare. It would also take a list for an object.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde_json::Value;

use crate::error::{Error, ErrorCode};

/// Reads a typed value from JSON.
///
/// # Errors
/// With `code`, naming the path of the field that does not fit.
pub fn from_json<T: DeserializeOwned>(json: Value, code: ErrorCode) -> crate::Result<T> {
    T::deserialize(Reader(json)).map_err(|misfit| Error::new(code, misfit.to_string()))
}

/// What does not fit, and where. It is boxed so that every `Result` stays small.
#[derive(Debug)]
struct Misfit(Box<Fault>);

#[derive(Debug)]
struct Fault {
    path: String,
    message: String,
}

impl Misfit {
    fn new(message: String) -> Self {
        Self(Box::new(Fault { path: String::new(), message }))
    }

    fn of_type(found: &Value, expected: &dyn Expected) -> Self {
        let found = match found {
            Value::Null => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(_) => Unexpected::Other("number"),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, expected)
    }

    /// The path is built on the way out, so reading what fits costs nothing.
    fn inside(mut self, step: fmt::Arguments<'_>) -> Self {
        self.0.path = format!("{step}{}", self.0.path);
        self
    }
}

impl Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { path, message } = &*self.0;
        match path.strip_prefix('.').unwrap_or(path) {
            "" => f.write_str(message),
            path => write!(f, "{path}: {message}"),
        }
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format!("invalid type: {}, expected {}", describe(found), in_plain_words(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format!("invalid value: {}, expected {}", describe(found), in_plain_words(expected)))
    }
}

/// A string is not quoted, as it may be a whole document or a key.
fn describe(found: Unexpected<'_>) -> String {
    match found {
        Unexpected::Unit => "null".into(),
        Unexpected::Str(_) => "string".into(),
        Unexpected::Seq => "list".into(),
        Unexpected::Map => "object".into(),
        other => other.to_string(),
    }
}

fn in_plain_words(expected: &dyn Expected) -> String {
    let rust = expected.to_string();
    match rust.as_str() {
        "u8" => "a whole number from 0 to 255".into(),
        "u16" => "a whole number from 0 to 65535".into(),
        "u32" | "usize" | "u64" => "a whole number, not negative and not huge".into(),
        "i32" | "i64" => "a whole number".into(),
        "f32" | "f64" => "a number".into(),
        "a sequence" => "a list".into(),
        name if name == "a map" || name.starts_with("struct ") => "an object".into(),
        _ => rust,
    }
}

/// Calls only the visitor's method that suits the type asked for, so that the others are not compiled.
struct Reader(Value);

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_string(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let Value::Array(items) = self.0 else { return Err(Misfit::of_type(&self.0, &visitor)) };
        visitor.visit_seq(Items { rest: items.into_iter(), index: 0 })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.0.as_array() {
            Some(items) if items.len() != length => Err(de::Error::invalid_length(items.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let Value::Object(fields) = self.0 else { return Err(Misfit::of_type(&self.0, &visitor)) };
        visitor.visit_map(&mut Fields { rest: fields.into_iter(), key: String::new(), value: Value::Null })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_map(visitor)
    }

    /// Only variants without data: the others are `untagged`, and never come here.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        let Value::String(name) = &self.0 else { return Err(Misfit::of_type(&self.0, &"a string")) };
        visitor.visit_enum(de::value::StrDeserializer::new(name))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Items {
    rest: std::vec::IntoIter<Value>,
    index: usize,
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        let Some(item) = self.rest.next() else { return Ok(None) };
        let read = seed.deserialize(Reader(item)).map_err(|misfit| misfit.inside(format_args!("[{}]", self.index)))?;
        self.index += 1;
        Ok(Some(read))
    }
}

struct Fields {
    rest: serde_json::map::IntoIter,
    key: String,
    value: Value,
}

impl Fields {
    #[inline(never)]
    fn advance(&mut self) -> bool {
        self.rest.next().map(|field| (self.key, self.value) = field).is_some()
    }

    #[inline(never)]
    fn blame(&self, misfit: Misfit) -> Misfit {
        misfit.inside(format_args!(".{}", self.key))
    }
}

impl<'de> de::MapAccess<'de> for Fields {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        if !self.advance() {
            return Ok(None);
        }
        seed.deserialize(de::value::StrDeserializer::new(&self.key)).map(Some).map_err(|misfit| self.blame(misfit))
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Misfit> {
        seed.deserialize(Reader(self.value.take())).map_err(|misfit| self.blame(misfit))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Order {
        lines: Vec<Line>,
        range: Option<[f64; 2]>,
        extra: Value,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Line {
        count: u32,
        size: Option<Size>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Size {
        Small,
    }

    #[test]
    fn it_reads_what_serde_json_reads() {
        let json = json!({
            "lines": [{"count": 2, "size": "small", "note": [1]}, {"count": 0, "size": null}],
            "range": [0, 0.5],
            "extra": {"b": [-1, 1.5, u64::MAX, true, null], "a": "text"},
        });
        assert_eq!(
            from_json::<Order>(json.clone(), ErrorCode::InvalidInput),
            Ok(serde_json::from_value(json).unwrap())
        );
    }

    #[test]
    fn a_misfit_is_named_by_its_path() {
        for (json, message) in [
            (json!([]), "invalid type: list, expected an object"),
            (json!({"lines": "secret"}), "lines: invalid type: string, expected a list"),
            (json!({"lines": [{"count": 1}, {}]}), "lines[1]: missing field `count`"),
            (json!({"lines": [[1, null]]}), "lines[0]: invalid type: list, expected an object"),
            (json!({"lines": [{"size": "huge"}]}), "lines[0].size: unknown variant `huge`, expected `small`"),
            (json!({"range": [0, null]}), "range[1]: invalid type: null, expected a number"),
            (json!({"range": [0, 1, 2]}), "range: invalid length 3, expected an array of length 2"),
            (json!({"line": 1}), "line: unknown field `line`, expected one of `lines`, `range`, `extra`"),
        ] {
            assert_eq!(from_json::<Order>(json, ErrorCode::InvalidInput).unwrap_err().message, message);
        }
    }
}
