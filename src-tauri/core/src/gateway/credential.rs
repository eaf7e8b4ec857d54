//! A session's key, token or credential command. Never a Claude.ai sign-in.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use reqwest::header::HeaderMap;
use tokio::io::AsyncReadExt;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout_at};

use super::transport::header;
use crate::settings::{Env, Provider, Resolved};
use crate::{Problem, Result, problem};

const SIGN_IN_TOKEN: &str = "sk-ant-oat";
const MAX_PRINTED_BYTES: u64 = 64 << 10;

pub(super) struct Credential {
    key: Option<String>,
    token: Option<String>,
    /// Its output stands in for whichever of the two is missing.
    command: Option<String>,
    env: Env,
    pub folder: PathBuf,
    printed: watch::Sender<Printed>,
    /// Parallel requests share one run of the command.
    running: Mutex<()>,
}

#[derive(Default)]
struct Printed {
    /// Newest last. A gateway may still quote a refused one.
    values: Vec<String>,
    fresh: bool,
}

impl Credential {
    pub fn of(settings: &Resolved) -> Result<Self> {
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
        let folder = env.home_dir().filter(|home| home.is_dir()).unwrap_or_else(std::env::temp_dir);
        Ok(Self {
            key,
            token,
            command,
            env: env.clone(),
            folder,
            printed: Default::default(),
            running: Mutex::new(()),
        })
    }

    /// Each header that it sends, how its value starts, and a variable that can stand for the rest.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        let sent = |value: &Option<String>| value.is_some() || self.command.is_some();
        let key = sent(&self.key).then_some(("x-api-key", "", "ANTHROPIC_API_KEY"));
        let variable = if self.token.is_some() { "ANTHROPIC_AUTH_TOKEN" } else { "ANTHROPIC_API_KEY" };
        key.into_iter().chain(sent(&self.token).then_some(("authorization", "Bearer ", variable)))
    }

    pub async fn headers(&self, deadline: Instant) -> Result<HeaderMap> {
        let printed = match &self.command {
            Some(command) => {
                let printed = timeout_at(deadline, self.printed(command)).await;
                Some(printed.unwrap_or_else(|_| Err(command_failed("timeout")))?)
            }
            None => None,
        };
        let key = self.key.as_ref().or(printed.as_ref()).map(|key| header("x-api-key", key));
        let token = self.token.as_ref().or(printed.as_ref());
        let token = token.map(|token| header("authorization", &format!("Bearer {token}")));
        key.into_iter().chain(token).collect()
    }

    /// Drops what the command printed. Tells whether another try could differ.
    pub fn forget(&self) -> bool {
        self.printed.send_modify(|printed| printed.fresh = false);
        self.command.is_some()
    }

    pub fn secrets(&self) -> Vec<String> {
        self.key.iter().chain(&self.token).chain(&self.printed.borrow().values).cloned().collect()
    }

    async fn printed(&self, command: &str) -> Result<String> {
        let _alone = self.running.lock().await;
        if let Printed { values, fresh: true } = &*self.printed.borrow()
            && let Some(value) = values.last()
        {
            return Ok(value.clone());
        }
        let value = self.run(command).await.map_err(|cause| command_failed(&cause.to_string()))?;
        if value.starts_with(SIGN_IN_TOKEN) {
            return Err(sign_in());
        }
        self.printed.send_modify(|printed| {
            let values = printed.values.pop().into_iter().chain([value.clone()]).collect();
            *printed = Printed { values, fresh: true };
        });
        Ok(value)
    }

    async fn run(&self, command: &str) -> io::Result<String> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
        let mut process = CommandWrap::with_new(shell, |process| {
            process.args([flag, command]).current_dir(&self.folder).env_clear().envs(self.env.iter());
            // What it says on stderr may hold the secret too.
            process.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        });
        #[cfg(unix)]
        process.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        process.wrap(process_wrap::tokio::JobObject);
        let mut running = EndsOnDrop(process.spawn()?);
        let mut printed = String::new();
        let stdout = running.0.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
        stdout.take(MAX_PRINTED_BYTES).read_to_string(&mut printed).await?;
        let status = running.0.wait().await?;
        match printed.trim() {
            _ if !status.success() => Err(io::Error::other(status.to_string())),
            "" => Err(io::Error::other("no output")),
            value => Ok(value.to_owned()),
        }
    }
}

/// A command that runs out of time ends with all that it started.
struct EndsOnDrop(Box<dyn ChildWrapper>);

impl Drop for EndsOnDrop {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.0.start_kill();
        }
    }
}

fn sign_in() -> Problem {
    problem!(
        "gateway_sign_in",
        "No API key, token or credential command is set, and Holdpoint never uses a Claude.ai sign-in. Set ANTHROPIC_API_KEY, or use a profile with a credential.",
        "Es ist weder ein API-Schlüssel noch ein Token oder ein Befehl für Zugangsdaten gesetzt, und eine Claude.ai-Anmeldung verwendet Holdpoint nie. Setze ANTHROPIC_API_KEY oder nutze ein Profil mit Zugangsdaten."
    )
}

fn command_failed(cause: &str) -> Problem {
    problem!(
        "gateway_credential_command",
        "The credential command (apiKeyHelper) failed ({cause}). Run it in a terminal to see why.",
        "Der Befehl für die Zugangsdaten (apiKeyHelper) ist fehlgeschlagen ({cause}). Führe ihn in einem Terminal aus, um den Grund zu sehen."
    )
}
