//! Texts for the user, in every language.

use std::collections::BTreeMap;
use std::fmt::Display;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::catalogue;

/// One message in every language.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Text {
    pub en: String,
    pub de: String,
    #[serde(flatten)]
    others: BTreeMap<String, String>,
    #[serde(skip)]
    phrase: Option<Box<Phrase>>,
}

/// A message of the catalogues, and its arguments. The store keeps this, so that it shows in later languages too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Phrase {
    id: String,
    arguments: BTreeMap<String, Argument>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Words(String),
    Phrase(Phrase),
    Text(Text),
}

/// `text!("message-id", name, other = value)`. Two strings are the words themselves, in English and German.
#[macro_export]
macro_rules! text {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Text::of($id, [$((stringify!($name), $crate::text!(@ $name $($value)?))),*])
    };
    ($en:literal, $de:literal $(,)?) => {
        $crate::Text::compose(|language| if language == "de" { format!($de) } else { format!($en) })
    };
    (@ $name:ident) => { $crate::text!(@ $name $name) };
    (@ $name:ident $value:expr) => {{
        use $crate::ToArgument;
        $value.to_argument()
    }};
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: Display + ?Sized> ToArgument for T {
    fn to_argument(&self) -> Argument {
        Argument::Words(self.to_string())
    }
}

impl ToArgument for Text {
    fn to_argument(&self) -> Argument {
        self.phrase().cloned().map_or_else(|| Argument::Text(self.clone()), Argument::Phrase)
    }
}

impl Text {
    /// Words from outside, such as Claude Code's own, which are shown as they came.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { de: en.clone(), en, ..Self::default() }
    }

    pub fn of<const N: usize>(id: &str, arguments: [(&str, Argument); N]) -> Self {
        let arguments = arguments.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Phrase { id: id.to_owned(), arguments }.text().unwrap_or_else(|| Self::verbatim(id))
    }

    /// Builds a text by writing it once for each language.
    pub fn compose(write: impl Fn(&str) -> String) -> Self {
        let others = catalogue::languages().filter(|language| !["en", "de"].contains(language));
        let others = others.map(|language| (language.to_owned(), write(language))).collect();
        Self { en: write("en"), de: write("de"), others, phrase: None }
    }

    pub fn in_language(&self, language: &str) -> &str {
        if language == "de" { &self.de } else { self.others.get(language).unwrap_or(&self.en) }
    }

    pub fn phrase(&self) -> Option<&Phrase> {
        self.phrase.as_deref()
    }
}

/// A text that was read back from JSON is the same text, although it has lost its phrase.
impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.en, &self.de) == (&other.en, &other.de)
    }
}

impl Eq for Text {}

impl Phrase {
    /// Returns `None` if this Holdpoint has no such message, or one that needs other arguments.
    pub fn text(self) -> Option<Text> {
        let english = self.format("en")?;
        let text = Text::compose(|language| self.format(language).unwrap_or_else(|| english.clone()));
        Some(Text { phrase: Some(Box::new(self)), ..text })
    }

    fn format(&self, language: &str) -> Option<String> {
        let value = |argument: &Argument| match argument {
            // Only a number chooses a plural form, and only a plain one is written back the same.
            Argument::Words(words) => Some(match words.parse::<u32>() {
                Ok(number) if number.to_string() == *words => FluentValue::from(number),
                _ => words.clone().into(),
            }),
            Argument::Phrase(phrase) => phrase.format(language).map(Into::into),
            Argument::Text(text) => Some(text.in_language(language).to_owned().into()),
        };
        let arguments = self.arguments.iter().map(|(name, argument)| Some((name.as_str(), value(argument)?)));
        catalogue::format(language, &self.id, &arguments.collect::<Option<_>>()?)
    }
}
