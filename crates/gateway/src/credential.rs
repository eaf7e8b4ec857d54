//! A session's key, token or credential command. Never a sign-in of Claude Code's.

use std::path::Path;

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Resolved;
use reqwest::header::HeaderMap;
use tokio::time::Instant;

use super::headers::header;
use super::secret_helper::SecretHelper;

const SIGN_IN_TOKEN: &str = "sk-ant-oat";

pub(super) struct Credential {
    key: Option<String>,
    token: Option<String>,
    /// The command's output stands in for the key or the token, whichever is missing.
    command: Option<SecretHelper>,
}

impl Credential {
    pub fn of(settings: &Resolved) -> Result<Self> {
        // The session ignores any other credential then, which is meant for another host.
        if settings.gateway_sign_in {
            return Err(own_gateway(&settings.host().unwrap_or_default()));
        }
        let env = &settings.effective;
        let is_foundry = settings.provider == Provider::Foundry;
        let value = |name: &str| {
            let variable = format!("ANTHROPIC_{}{name}", if is_foundry { "FOUNDRY_" } else { "" });
            env.filled(&variable).map(|value| value.trim().to_owned())
        };
        let (key, token) = (value("API_KEY"), value("AUTH_TOKEN"));
        let command = settings.api_key_helper.clone().filter(|_| key.is_none() || token.is_none());
        let given: Vec<_> = [&key, &token, &command].into_iter().flatten().collect();
        if given.is_empty() || given.iter().any(|value| value.starts_with(SIGN_IN_TOKEN)) {
            return Err(sign_in());
        }
        let command =
            command.map(|command| SecretHelper::new(&command, env, "CLAUDE_CODE_API_KEY_HELPER_TTL_MS"));
        Ok(Self { key, token, command })
    }

    /// Each header that it sends, how its value starts, and a variable that can stand for the rest.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        let sent = |value: &Option<String>| value.is_some() || self.command.is_some();
        let key = sent(&self.key).then_some(("x-api-key", "", "ANTHROPIC_API_KEY"));
        let variable = if self.token.is_some() { "ANTHROPIC_AUTH_TOKEN" } else { "ANTHROPIC_API_KEY" };
        key.into_iter().chain(sent(&self.token).then_some(("authorization", "Bearer ", variable)))
    }

    pub async fn headers(&self, folder: &Path, deadline: Instant) -> Result<HeaderMap> {
        let printed = match &self.command {
            Some(command) => Some(command.output(folder, deadline).await.map_err(command_failed)?),
            None => None,
        };
        if printed.as_ref().is_some_and(|printed| printed.starts_with(SIGN_IN_TOKEN)) {
            self.forget();
            return Err(sign_in());
        }
        let key = self.key.as_ref().or(printed.as_ref()).map(|key| header("x-api-key", key));
        let token = self.token.as_ref().or(printed.as_ref());
        let token = token.map(|token| header("authorization", &format!("Bearer {token}")));
        key.into_iter().chain(token).collect()
    }

    /// Drops what the command printed. Tells whether another try could differ.
    pub fn forget(&self) -> bool {
        self.command.as_ref().inspect(|command| command.forget()).is_some()
    }

    pub fn secrets(&self) -> Vec<String> {
        let printed = self.command.iter().flat_map(SecretHelper::printed);
        self.key.iter().chain(&self.token).cloned().chain(printed).collect()
    }
}

fn own_gateway(gateway: &str) -> Problem {
    problem!(GatewaySignIn, "gateway-sign-in", gateway)
}

fn sign_in() -> Problem {
    problem!(GatewaySignIn, "gateway-sign-in-no-api-key")
}

fn command_failed(cause: std::io::Error) -> Problem {
    problem!(GatewayCredentialCommand, "gateway-credential-command", cause)
}
