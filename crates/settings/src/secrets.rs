//! Secrets in the system keyring, or in memory for one run.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use holdpoint_protocol::settings::{Keep, SecretPlace};
use holdpoint_protocol::{Problem, Result, problem, text};

use super::Stored;
use super::source::Source;
use super::vault::Vault;

/// Starts the id of a secret that was never in the keyring, so that a later run knows it is gone.
const ONE_RUN: &str = "run-";
/// The user has this long to answer the keyring's unlock prompt.
const UNLOCK_TIMEOUT: Duration = Duration::from_secs(90);

/// The secrets that this run has read or been given, by id.
#[derive(Default)]
pub(super) struct Secrets(Mutex<HashMap<String, String>>);

impl Secrets {
    fn memory(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Joins the parts into one text. Returns `None` if a secret among them has not been fetched yet.
    pub fn known(&self, parts: &[Stored]) -> Option<String> {
        let memory = self.memory();
        let texts = parts.iter().map(|part| match part {
            Stored::Plain(text) => Some(text.as_str()),
            Stored::Secret(id) => memory.get(id).map(String::as_str),
        });
        texts.collect()
    }

    /// Reads the secret of the variable `name` from the keyring, unless it is in memory already.
    pub async fn fetch(&self, value: &Stored, name: &str, source: &Source) -> Result<()> {
        let Stored::Secret(id) = value else { return Ok(()) };
        if self.memory().contains_key(id) {
            return Ok(());
        }
        let source = source.describe();
        if self.place(id) == SecretPlace::Gone {
            return Err(problem!(SecretMissing, "secret-missing", name, source));
        }
        let secret = with_vault(id, Vault::read).await.map_err(|Problem { code, message: cause }| {
            let message = text!("settings-secret-not-available-enter", name, source, cause);
            Problem { code, message }
        })?;
        self.memory().insert(id.clone(), secret);
        Ok(())
    }

    /// Returns the new secret's id. A secret never changes under its id, so no process holds a stale one.
    pub async fn add(&self, text: String, keep: Keep) -> Result<String> {
        let id = format!("{}{}", if keep == Keep::ThisRun { ONE_RUN } else { "" }, uuid::Uuid::new_v4());
        if keep == Keep::Keyring {
            let text = text.clone();
            with_vault(&id, move |vault, id| vault.write(id, &text)).await?;
        }
        self.memory().insert(id.clone(), text);
        Ok(id)
    }

    pub fn place(&self, id: &str) -> SecretPlace {
        match (id.starts_with(ONE_RUN), self.memory().contains_key(id)) {
            (false, _) => SecretPlace::Keyring,
            (true, true) => SecretPlace::ThisRun,
            (true, false) => SecretPlace::Gone,
        }
    }

    /// Removes a secret that nothing refers to any more. This happens in the background, and a failure is ignored.
    pub fn remove(&self, id: String) {
        self.memory().remove(&id);
        if !id.starts_with(ONE_RUN) {
            tokio::spawn(async move { with_vault(&id, Vault::delete).await });
        }
    }
}

/// The keyring blocks while its prompt is open. A thread of its own holds up neither a task nor the exit.
async fn with_vault<T: Send + 'static>(
    id: &str,
    job: impl FnOnce(&Vault, &str) -> keyring_core::Result<T> + Send + 'static,
) -> Result<T> {
    let (id, (done, outcome)) = (id.to_owned(), tokio::sync::oneshot::channel());
    std::thread::spawn(move || done.send(Vault::open().and_then(|vault| job(&vault, &id))).is_ok());
    match tokio::time::timeout(UNLOCK_TIMEOUT, outcome).await {
        Ok(Ok(Ok(value))) => Ok(value),
        Ok(Ok(Err(keyring_core::Error::NoEntry))) => {
            Err(problem!(SecretMissing, "secret-missing-system-keyring-not"))
        }
        Ok(Ok(Err(keyring_core::Error::NoStorageAccess(_)))) | Err(_) => {
            Err(problem!(KeyringLocked, "keyring-locked"))
        }
        Ok(Ok(Err(keyring_core::Error::NoDefaultStore)) | Err(_)) => {
            Err(problem!(KeyringAbsent, "keyring-absent"))
        }
        Ok(Ok(Err(cause))) => Err(problem!(KeyringFailed, "keyring-failed", cause)),
    }
}
