//! The value of a variable, a header or a credential in the config file.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::{Value, json};

#[derive(Clone, PartialEq, Eq)]
pub enum Stored {
    Plain(String),
    /// `{"secret": id}`: the value is in the keyring, or in memory for this run.
    Secret(String),
}

impl Stored {
    pub fn plain(&self) -> Option<&str> {
        match self {
            Self::Plain(text) => Some(text),
            Self::Secret(_) => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Plain(text) => json!(text),
            Self::Secret(id) => json!({ "secret": id }),
        }
    }
}

impl From<&str> for Stored {
    fn from(text: &str) -> Self {
        Self::Plain(text.to_owned())
    }
}

impl fmt::Debug for Stored {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.plain().is_some() { "Plain(..)" } else { "Secret(..)" })
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StoredVisitor)
    }
}

struct StoredVisitor;

impl<'de> Visitor<'de> for StoredVisitor {
    type Value = Stored;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("text, a number, true or false")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Stored, E> {
        if text.contains('\0') {
            return Err(E::custom("a value cannot hold a NUL character"));
        }
        Ok(text.into())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Stored, E> {
        Ok(Stored::Plain(value.to_string()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Stored, E> {
        Ok(Stored::Plain(value.to_string()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Stored, E> {
        Ok(Stored::Plain(value.to_string()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Stored, E> {
        Ok(Stored::Plain(value.to_string()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Stored, A::Error> {
        #[derive(serde::Deserialize)]
        struct Reference {
            secret: String,
        }
        let reference = Reference::deserialize(de::value::MapAccessDeserializer::new(map))?;
        Ok(Stored::Secret(reference.secret))
    }
}

pub(super) type Variables = BTreeMap<String, Stored>;

/// A value in pieces, because some of a profile's headers may be secrets and some not.
pub(super) type Parts = Vec<Stored>;
