//! The settings page's calls.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::Hub;
use crate::Result;
use crate::settings::{Language, Theme};

super::calls::calls! {
    appearance() -> Appearance;
    folder_profile(folder: PathBuf) -> Option<String>;
}

#[derive(Serialize, TS)]
pub struct Appearance {
    language: Language,
    theme: Theme,
}

impl Hub {
    /// The defaults if the config is broken, because the window has to open to say so.
    pub async fn appearance(&self) -> Result<Appearance> {
        let config = self.settings.config().unwrap_or_default();
        Ok(Appearance { language: config.language, theme: config.theme })
    }

    pub async fn folder_profile(&self, folder: PathBuf) -> Result<Option<String>> {
        Ok(self.settings.folder_profile(&folder))
    }
}
