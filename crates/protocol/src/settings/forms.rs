//! Variables and profiles, as they are edited.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::choices::Provider;
use super::sensitive::is_sensitive;

/// A variable or a header.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Variable {
    pub name: String,
    pub value: SettingValue,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SettingValue {
    /// The value is in the file. `sensitive` says that it looks like a secret, which should not be there.
    Plain {
        text: String,
        sensitive: bool,
    },
    /// The secret is stored already. A client never sees its text.
    Secret {
        id: String,
        place: SecretPlace,
    },
    NewSecret {
        text: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SecretPlace {
    Keyring,
    ThisRun,
    /// The secret was kept only for an earlier run.
    Gone,
}

/// Where new secrets go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Keyring,
    ThisRun,
}

impl Variable {
    pub fn plain(name: &str, text: &str) -> Self {
        let sensitive = !text.is_empty() && is_sensitive(name, text);
        Self { name: name.to_owned(), value: SettingValue::Plain { text: text.to_owned(), sensitive } }
    }
}

impl SettingValue {
    /// Returns the typed text without the spaces and line breaks that come along with copied text.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Plain { text, .. } | Self::NewSecret { text } => Some(text.trim()),
            Self::Secret { .. } => None,
        }
    }
}

/// Empty text stands for "not set".
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProfileForm {
    pub name: String,
    pub provider: Provider,
    pub base_url: String,
    pub credential: ProfileCredential,
    pub headers: Vec<Variable>,
    pub model: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ProfileCredential {
    /// Claude Code's own sign-in, or the cloud's.
    #[default]
    None,
    Key {
        value: SettingValue,
    },
    Token {
        value: SettingValue,
    },
    Command {
        command: String,
    },
}

impl ProfileForm {
    pub fn secret(&self) -> Option<&SettingValue> {
        match &self.credential {
            ProfileCredential::Key { value } | ProfileCredential::Token { value } => Some(value),
            _ => None,
        }
    }

    pub fn command(&self) -> Option<&str> {
        if let ProfileCredential::Command { command } = &self.credential {
            Some(command.trim())
        } else {
            None
        }
    }

    /// What may be a secret: the headers' values, then the credential's.
    pub fn values(&self) -> Vec<&SettingValue> {
        self.headers.iter().map(|header| &header.value).chain(self.secret()).collect()
    }
}
