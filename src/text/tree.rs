//! Turns parsed JSON into the campaign's types, naming the field when that fails.
//!
//! `serde_json`'s own deserializers compile every kind of input into every type. This one offers a
//! type only the kind that it asks for, which keeps each saved type's share of the download small.

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde_json::{Error, Value};

pub fn read<T: DeserializeOwned>(json: &Value) -> Result<T, Error> {
    T::deserialize(Tree::Value(json))
}

pub fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("what is saved has only text keys and whole numbers")
}

/// By way of text, which keeps a second serializer out of the download.
pub fn of(value: &impl serde::Serialize) -> Value {
    serde_json::from_str(&write(value)).unwrap_or_default()
}

pub fn cause(error: &Error) -> String {
    error.to_string().chars().take(200).chain(['.']).collect()
}

#[derive(Clone, Copy)]
enum Tree<'a> {
    Value(&'a Value),
    Key(&'a str),
}

impl<'a> Tree<'a> {
    fn value(self) -> &'a Value {
        match self {
            Self::Value(value) => value,
            Self::Key(_) => &Value::Null,
        }
    }

    fn text(self) -> Result<&'a str, Error> {
        match self {
            Self::Key(key) => Ok(key),
            Self::Value(value) => value.as_str().ok_or_else(|| expected("text")),
        }
    }

    fn number(self) -> Result<i64, Error> {
        self.value().as_i64().ok_or_else(|| expected("a whole number"))
    }

    fn items(self) -> Result<Items<'a>, Error> {
        self.value().as_array().map(|items| Items(items.iter())).ok_or_else(|| expected("a list"))
    }

    fn fields(self) -> Result<Fields<'a>, Error> {
        let fields = self.value().as_object().ok_or_else(|| expected("an object"))?;
        Ok(Fields { rest: fields.iter(), key: "", value: &Value::Null })
    }
}

fn expected(what: &str) -> Error {
    Error::custom(format!("expected {what}"))
}

impl<'de> Deserializer<'de> for Tree<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.value().deserialize_any(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.number()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.value().as_bool().ok_or_else(|| expected("true or false"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value().is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let items = self.items()?;
        if items.0.len() > length {
            Err(expected("a shorter list"))
        } else {
            visitor.visit_seq(items)
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.text() {
            Ok(variant) => visitor.visit_enum(de::value::StrDeserializer::new(variant)),
            Err(_) => visitor.visit_enum(de::value::MapAccessDeserializer::new(self.fields()?)),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u8 u16 u32 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple_struct ignored_any
    }
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(Tree::Value(item))).transpose()
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    key: &'a str,
    value: &'a Value,
}

impl Fields<'_> {
    fn locate(&self, error: Error) -> Error {
        Error::custom(format!("{}: {error}", self.key))
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        (self.key, self.value) = (key, value);
        seed.deserialize(Tree::Key(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Tree::Value(self.value)).map_err(|error| self.locate(error))
    }
}
