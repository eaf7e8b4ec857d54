//! The user's choice of language.

use serde::{Deserialize, Deserializer, Serialize, de};
use ts_rs::TS;

use crate::languages;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "LanguageChoice")]
pub enum Language {
    #[default]
    System,
    En,
    De,
    /// The name of another folder in `locales/`.
    #[serde(untagged)]
    Other(&'static str),
}

impl Language {
    /// The folder in `locales/` that serves this choice, on a system with this locale.
    pub fn folder(self, locale: &str) -> &'static str {
        let named = |tag: &str| languages().find(|language| language.eq_ignore_ascii_case(tag));
        match self {
            Self::System => named(locale).or_else(|| named(locale.split('-').next()?)).unwrap_or("en"),
            Self::En => "en",
            Self::De => "de",
            Self::Other(folder) => folder,
        }
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let choices = || ["system"].into_iter().chain(languages());
        match choices().find(|choice| choice.eq_ignore_ascii_case(&name)) {
            Some("system") => Ok(Self::System),
            Some("en") => Ok(Self::En),
            Some("de") => Ok(Self::De),
            Some(folder) => Ok(Self::Other(folder)),
            None => Err(de::Error::custom(format!(
                "`{name}` is not one of `{}`",
                Vec::from_iter(choices()).join("`, `")
            ))),
        }
    }
}
