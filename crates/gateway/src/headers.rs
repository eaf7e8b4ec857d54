//! A session's extra headers: `ANTHROPIC_CUSTOM_HEADERS`, and above them what `customHeadersHelper` prints.

use std::collections::BTreeMap;
use std::path::Path;

use holdpoint_protocol::{Result, Text, problem, text};
use holdpoint_settings::Resolved;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use tokio::sync::watch;
use tokio::time::Instant;

use super::secret_helper::SecretHelper;

pub(super) struct ExtraHeaders {
    fixed: HeaderMap,
    helper: Option<SecretHelper>,
    /// Why the helper's last run gave no headers.
    failure: watch::Sender<Option<String>>,
}

impl ExtraHeaders {
    /// As in Claude Code, a line with no colon is passed over, and the beta header cannot be replaced.
    pub fn of(settings: &Resolved) -> Result<Self> {
        let env = &settings.effective;
        let lines = env.get("ANTHROPIC_CUSTOM_HEADERS").unwrap_or_default().lines();
        let mut fixed = HeaderMap::new();
        for (name, value) in lines.filter_map(|line| line.split_once(':')) {
            let (name, value) = header(name, value)?;
            fixed.insert(name, value);
        }
        fixed.remove("anthropic-beta");
        let helper = settings
            .headers_helper
            .as_deref()
            .map(|command| SecretHelper::new(command, env, "CLAUDE_CODE_CUSTOM_HEADERS_HELPER_TTL_MS"));
        Ok(Self { fixed, helper, failure: Default::default() })
    }

    /// As in Claude Code, a request goes without the headers of a helper that fails.
    pub async fn current(&self, folder: &Path, deadline: Instant) -> HeaderMap {
        let mut all = self.fixed.clone();
        if let Some(helper) = &self.helper {
            let output = helper.output(folder, deadline).await.map_err(|cause| cause.to_string());
            let printed = output.and_then(|output| parse(&output).ok_or_else(|| "invalid output".to_owned()));
            self.failure.send_replace(printed.clone().err());
            all.extend(printed.unwrap_or_default());
        }
        all
    }

    /// Returns all headers that have been sent lately.
    pub fn sent(&self) -> Vec<(HeaderName, HeaderValue)> {
        let printed = self.helper.iter().flat_map(SecretHelper::printed).filter_map(|output| parse(&output));
        let pairs = |headers: HeaderMap| -> Vec<_> {
            headers.iter().map(|(name, value)| (name.clone(), value.clone())).collect()
        };
        printed.chain([self.fixed.clone()]).flat_map(pairs).collect()
    }

    pub fn secrets(&self) -> Vec<String> {
        let sent = self.sent();
        let values = sent.iter().filter_map(|(_, value)| value.to_str().ok());
        // A gateway may quote a token without the "Bearer" before it.
        values
            .flat_map(|value| [value, value.rsplit(' ').next().unwrap_or(value)])
            .map(str::to_owned)
            .collect()
    }

    /// Drops what the helper printed. Tells whether another try could differ.
    pub fn forget(&self) -> bool {
        self.helper.as_ref().inspect(|helper| helper.forget()).is_some()
    }

    pub fn failure(&self) -> Option<Text> {
        let cause = self.failure.borrow().clone()?;
        Some(text!("gateway-header-command-customheadershelper-failed", cause))
    }
}

/// Reads a JSON object of strings. Claude Code refuses all of it if one header is its own to set.
fn parse(output: &str) -> Option<HeaderMap> {
    let is_reserved = |name: &str| {
        ["authorization", "host", "x-api-key"].contains(&name)
            || name.starts_with("if-")
            || name.starts_with("anthropic-")
    };
    let printed: BTreeMap<String, String> = serde_json::from_str(output).ok()?;
    let headers = printed.iter().map(|(name, value)| header(name, value).ok());
    headers.map(|header| header.filter(|(name, _)| !is_reserved(name.as_str()))).collect()
}

/// The message names neither part, since a mistyped line may have its secret in either.
pub(super) fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue)> {
    let (Ok(name), Ok(mut value)) = (HeaderName::try_from(name.trim()), HeaderValue::try_from(value.trim()))
    else {
        return Err(problem!(BadHeader, "bad-header"));
    };
    value.set_sensitive(true);
    Ok((name, value))
}
