//! A session's key, token or credential command. Never a sign-in of Claude Code's.

use std::path::Path;

use reqwest::header::HeaderMap;
use tokio::time::Instant;

use super::headers::header;
use super::helper::Helper;
use crate::settings::{Provider, Resolved};
use crate::{Problem, Result, problem};

const SIGN_IN_TOKEN: &str = "sk-ant-oat";

pub(super) struct Credential {
    key: Option<String>,
    token: Option<String>,
    /// Its output stands in for whichever of the two is missing.
    command: Option<Helper>,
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
        Ok(Self { key, token, command: command.map(|command| Helper::new(&command, env)) })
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
        let printed = self.command.iter().flat_map(Helper::printed);
        self.key.iter().chain(&self.token).cloned().chain(printed).collect()
    }
}

fn own_gateway(gateway: &str) -> Problem {
    problem!(
        "gateway_sign_in",
        "Claude Code is signed in to the gateway {gateway}. Holdpoint never reads that token, so it can send no request of its own there. A session in auto mode shows whether server checks arrive.",
        "Claude Code ist beim Gateway {gateway} angemeldet. Holdpoint liest dieses Token nie und kann daher keine eigene Anfrage dorthin senden. Eine Sitzung im Auto-Modus zeigt, ob Serverprüfungen ankommen."
    )
}

fn sign_in() -> Problem {
    problem!(
        "gateway_sign_in",
        "No API key, token or credential command is set, and Holdpoint never uses a Claude.ai sign-in. Set ANTHROPIC_API_KEY, or use a profile with a credential.",
        "Es ist weder ein API-Schlüssel noch ein Token oder ein Befehl für Zugangsdaten gesetzt, und eine Claude.ai-Anmeldung verwendet Holdpoint nie. Setze ANTHROPIC_API_KEY oder nutze ein Profil mit Zugangsdaten."
    )
}

fn command_failed(cause: std::io::Error) -> Problem {
    problem!(
        "gateway_credential_command",
        "The credential command (apiKeyHelper) failed ({cause}). Run it in a terminal to see why.",
        "Der Befehl für die Zugangsdaten (apiKeyHelper) ist fehlgeschlagen ({cause}). Führe ihn in einem Terminal aus, um den Grund zu sehen."
    )
}
