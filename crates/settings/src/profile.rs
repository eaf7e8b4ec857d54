//! A gateway profile, and the variables that it stands for.

use std::collections::BTreeMap;

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{Result, problem};
use serde::Deserialize;

use super::Stored;
use super::lenient::{or_default, variables};
use super::providers::ANTHROPIC_URL;
use super::route::{ROUTE_AND_CREDENTIAL, is_web_address};
use super::value::{Parts, Variables};

pub(super) const HEADERS: &str = "ANTHROPIC_CUSTOM_HEADERS";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object with a profile's settings")]
pub struct Profile {
    #[serde(deserialize_with = "super::lenient::choice")]
    pub provider: Provider,
    pub base_url: Option<String>,
    pub api_key: Option<Stored>,
    pub auth_token: Option<Stored>,
    /// A command that prints a credential.
    pub api_key_helper: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub headers: BTreeMap<String, Stored>,
    pub model: Option<String>,
    #[serde(deserialize_with = "variables")]
    pub env: Variables,
}

impl Profile {
    pub(super) fn check(&self, name: &str) -> Result<()> {
        let credentials = [self.api_key.is_some(), self.auth_token.is_some(), self.api_key_helper.is_some()];
        if credentials.into_iter().filter(|given| *given).count() > 1 {
            return Err(problem!(ProfileCredentials, "profile-credentials", name));
        }
        if self.base_url.as_deref().is_some_and(|url| !is_web_address(url)) {
            return Err(problem!(ProfileUrl, "profile-url", name));
        }
        for credential in self.api_key.iter().chain(&self.auth_token).filter_map(Stored::plain) {
            check_sendable(name, credential)?;
        }
        self.headers
            .iter()
            .try_for_each(|(header, value)| check_header(header, value.plain().unwrap_or_default()))
    }

    /// An empty value clears a variable.
    pub(super) fn variables(&self) -> BTreeMap<String, Parts> {
        let mut all: BTreeMap<_, Parts> =
            ROUTE_AND_CREDENTIAL.iter().map(|name| ((*name).to_owned(), Vec::new())).collect();
        let mut set = |name: &str, value: Stored| all.insert(name.to_owned(), vec![value]);
        let platform = super::providers::Platform::of_provider(self.provider);
        if self.provider == Provider::Anthropic {
            set(platform.url_variable, ANTHROPIC_URL.into());
        }
        for (name, value) in &self.env {
            set(name, value.clone());
        }
        let (key, token, skip_sign_in) = match self.provider {
            Provider::Anthropic => ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", None),
            Provider::Bedrock => {
                ("AWS_BEARER_TOKEN_BEDROCK", "ANTHROPIC_AUTH_TOKEN", Some("CLAUDE_CODE_SKIP_BEDROCK_AUTH"))
            }
            Provider::Vertex => {
                ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", Some("CLAUDE_CODE_SKIP_VERTEX_AUTH"))
            }
            Provider::Foundry => (
                "ANTHROPIC_FOUNDRY_API_KEY",
                "ANTHROPIC_FOUNDRY_AUTH_TOKEN",
                Some("CLAUDE_CODE_SKIP_FOUNDRY_AUTH"),
            ),
        };
        let on = || Some(Stored::from("1"));
        let fields = [
            (platform.switch, on()),
            (skip_sign_in.filter(|_| self.has_credential()), on()),
            (Some(platform.url_variable), self.base_url.as_deref().map(Stored::from)),
            (Some(key), self.api_key.clone()),
            (Some(token), self.auth_token.clone()),
            (Some("ANTHROPIC_MODEL"), self.model.as_deref().map(Stored::from)),
        ];
        for (name, value) in fields.into_iter().filter_map(|(name, value)| name.zip(value)) {
            set(name, value);
        }
        let lines = all.entry(HEADERS.to_owned()).or_default();
        for (name, value) in &self.headers {
            let separator = if lines.is_empty() { "" } else { "\n" };
            lines.extend([Stored::Plain(format!("{separator}{name}: ")), value.clone()]);
        }
        all
    }

    pub(super) fn stored_values(&self) -> impl Iterator<Item = &Stored> {
        self.api_key.iter().chain(&self.auth_token).chain(self.headers.values()).chain(self.env.values())
    }

    pub(super) fn has_credential(&self) -> bool {
        self.api_key.is_some() || self.auth_token.is_some() || self.api_key_helper.is_some()
    }
}

/// Headers travel as lines of one variable, so a line break would start another header.
pub(super) fn check_header(name: &str, value: &str) -> Result<()> {
    if reqwest::header::HeaderName::try_from(name).is_ok() && !value.contains(char::is_control) {
        return check_sendable(name, value);
    }
    Err(problem!(BadHeader, "bad-header-cannot-sent-header", name))
}

/// Claude Code sends no character beyond Latin-1 in a header. Its own error names a variable that the user never set.
pub(super) fn check_sendable(name: &str, text: &str) -> Result<()> {
    let Some(place) = text.chars().position(|character| character > '\u{ff}').map(|index| index + 1) else {
        return Ok(());
    };
    Err(problem!(BadHeader, "bad-header-character-value-cannot", place, name))
}
