//! Words for the user, and errors made of them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// One message in every language, so that a missing translation does not compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Text {
    pub en: String,
    pub de: String,
}

impl Text {
    /// Words from outside, such as Claude Code's own, which are shown as they came.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { de: en.clone(), en }
    }
}

/// `text!("English {name}", "Deutsch {name}")`
#[macro_export]
macro_rules! text {
    ($en:literal, $de:literal $(,)?) => {
        $crate::Text { en: format!($en), de: format!($de) }
    };
}

/// An error whose message names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{}", message.en)]
pub struct Problem {
    /// Stable and in snake case. Logs hold the code alone, because a message may quote the user.
    pub code: String,
    pub message: Text,
}

/// `problem!("some_code", "English {name}", "Deutsch {name}")`
#[macro_export]
macro_rules! problem {
    ($code:literal, $en:literal, $de:literal $(,)?) => {
        $crate::Problem { code: $code.to_owned(), message: $crate::text!($en, $de) }
    };
}
