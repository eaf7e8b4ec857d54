//! The language of what the window says outside its page.

use holdpoint_core::{Text, settings};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    En,
    De,
}

impl Language {
    pub fn of_system() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        if locale.split('-').next() == Some("de") { Self::De } else { Self::En }
    }

    pub fn chosen(setting: settings::Language) -> Self {
        match setting {
            settings::Language::System => Self::of_system(),
            settings::Language::En => Self::En,
            settings::Language::De => Self::De,
        }
    }

    pub fn pick(self, text: &Text) -> &str {
        match self {
            Self::En => &text.en,
            Self::De => &text.de,
        }
    }
}
