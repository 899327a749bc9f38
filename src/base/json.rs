//! Reads typed requests and options from JSON, and names the field that does not fit.

use std::fmt::{self, Display};

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;

use super::{Error, ErrorCode};

/// Reads a typed value from JSON.
///
/// # Errors
/// With `code`, naming the path of the field that does not fit.
pub fn from_json<T: DeserializeOwned>(json: Value, code: ErrorCode) -> super::Result<T> {
    serde_path_to_error::deserialize(Strict(json)).map_err(|misfit| Error::new(code, misfit.to_string()))
}

/// What does not fit, in the words of JSON rather than of Rust.
#[derive(Debug)]
struct Misfit(String);

impl Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(format!("invalid type: {}, expected {}", describe(found), in_plain_words(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(format!("invalid value: {}, expected {}", describe(found), in_plain_words(expected)))
    }
}

/// A string is not quoted, as it may be a whole document or a key.
fn describe(found: Unexpected<'_>) -> String {
    match found {
        Unexpected::Unit => "null".into(),
        Unexpected::Str(_) => "string".into(),
        Unexpected::Unsigned(_) | Unexpected::Signed(_) => "number".into(),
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

/// A value that fails with a [`Misfit`], and that does not take a list for an object as `serde_json` would.
struct Strict(Value);

impl IntoDeserializer<'_, Misfit> for Strict {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Strict {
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
            Value::Array(items) => SeqDeserializer::new(items.into_iter().map(Self)).deserialize_any(visitor),
            Value::Object(fields) => {
                visitor.visit_map(MapDeserializer::new(fields.into_iter().map(|(key, value)| (key, Self(value)))))
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.0.as_array() {
            Some(items) if items.len() != length => Err(de::Error::invalid_length(items.len(), &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_array() {
            Err(de::Error::invalid_type(Unexpected::Seq, &visitor))
        } else {
            self.deserialize_any(visitor)
        }
    }

    /// Only variants without data: the others are `untagged`, and never come here.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_enum(<String as de::Deserialize>::deserialize(self)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct seq map
        identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::base::cases::assert_cases;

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
        let expected: Order = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(from_json(json, ErrorCode::InvalidInput), Ok(expected));
    }

    #[test]
    fn a_misfit_is_named_by_its_path() {
        assert_cases(include_str!("misfits.txt"), |_, case| {
            from_json::<Order>(case[0].parse().unwrap(), ErrorCode::InvalidInput).unwrap_err().message
        });
    }
}
