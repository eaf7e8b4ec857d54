//! Deserializes values of the config leniently, in the forms in which people type them.

use std::collections::BTreeMap;
use std::fmt;

use holdpoint_protocol::GatewayKey;
use serde::de::{DeserializeOwned, Error, Visitor};
use serde::{Deserialize, Deserializer};

use super::value::Variables;

/// Reads one of an enum's words, in upper or lower case.
pub(super) fn choice<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    from: D,
) -> Result<T, D::Error> {
    Ok(optional_choice(from)?.unwrap_or_default())
}

/// Reads a choice for a rule whose default allows something. A template that left it blank must not allow that.
pub(super) fn required_choice<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<T, D::Error> {
    optional_choice(from)?.ok_or_else(|| D::Error::custom("a rule has no value"))
}

fn optional_choice<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Option<T>, D::Error> {
    let read =
        |word: &str| serde_json::from_value(word.to_lowercase().into()).map_err(|error| error.to_string());
    from.deserialize_any(Typed { expected: "a word in quotes", read })
}

/// Whole numbers by gateway. One that is `null` or empty is left out.
pub(super) fn counts<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<GatewayKey, u32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Count(#[serde(deserialize_with = "count")] Option<u32>);

    let counts: BTreeMap<GatewayKey, Count> = or_default(from)?;
    Ok(counts.into_iter().filter_map(|(name, Count(count))| Some((name, count?))).collect())
}

pub(super) fn count<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    let read = |text: &str| {
        // "1.000" is refused, because it is one or a thousand.
        let whole = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
        whole
            .parse()
            .map_err(|_| format!("{text} is not a whole number from 0 up without separators, such as 200"))
    };
    from.deserialize_any(Typed { expected: "a whole number", read })
}

/// Reads a text or a number as text. It is a visitor because only their errors get a line and a column.
struct Typed<F> {
    expected: &'static str,
    read: F,
}

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Typed<F> {
    type Value = Option<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.expected)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Option<T>, E> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(self.read).transpose().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Option<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Option<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Option<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }
}

/// `null` stands for a key that is left out.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    from: D,
) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

pub(super) fn variables<'de, D: Deserializer<'de>>(from: D) -> Result<Variables, D::Error> {
    let variables: Variables = or_default(from)?;
    let is_bad = |name: &&String| {
        name.is_empty() || name.contains(|c: char| c == '=' || c.is_whitespace() || c.is_control())
    };
    match variables.keys().find(is_bad).and_then(|name| name.split('=').next()) {
        Some(name) => {
            Err(D::Error::custom(format!("the name {name:?} is empty or holds a space or an equals sign")))
        }
        None => Ok(variables),
    }
}
