//! Secrets in the system keyring, or in memory for one run.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::editing::SecretPlace;
use super::layers::Source;
use super::{Keep, Stored};
use crate::{Problem, Result, Text, problem, text};

const SERVICE: &str = "holdpoint";
/// Starts the id of a secret that was never in the keyring, so that a later run knows it is gone.
const ONE_RUN: &str = "run-";
/// Time enough to answer the keyring's unlock prompt.
const PATIENCE: Duration = Duration::from_secs(90);

/// The secrets that this run has read or been given, by id.
#[derive(Default)]
pub(super) struct Secrets(Mutex<HashMap<String, String>>);

impl Secrets {
    fn memory(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The parts as one text, without asking the keyring.
    pub fn known(&self, parts: &[Stored]) -> Option<String> {
        let memory = self.memory();
        let texts = parts.iter().map(|part| match part {
            Stored::Plain(text) => Some(text.as_str()),
            Stored::Secret(id) => memory.get(id).map(String::as_str),
        });
        texts.collect()
    }

    /// Makes the value of the variable `name` known.
    pub async fn fetch(&self, value: &Stored, name: &str, source: &Source) -> Result<()> {
        let Stored::Secret(id) = value else { return Ok(()) };
        if self.memory().contains_key(id) {
            return Ok(());
        }
        let Text { en, de } = source.describe();
        if self.place(id) == SecretPlace::Gone {
            return Err(problem!(
                "secret_missing",
                "The secret for {name} in {en} was kept only by the run of Holdpoint that you gave it to. Enter it again in the settings, or remove it.",
                "Das Geheimnis für {name} in {de} galt nur, bis Holdpoint beendet wurde. Gib es in den Einstellungen neu ein oder entferne es."
            ));
        }
        let secret = with_entry(id, |entry| entry.get_password()).await.map_err(|Problem { code, message }| {
        let Text { en: why_en, de: why_de } = message;
        let message = text!(
            "The secret for {name} in {en} is not available. {why_en} You can enter it again in the settings.",
            "Das Geheimnis für {name} in {de} ist nicht verfügbar. {why_de} Du kannst es in den Einstellungen neu eingeben."
        );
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
            with_entry(&id, move |entry| entry.set_password(&text)).await?;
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

    /// In the background and as far as it can be done: nothing refers to the secret any more.
    pub fn remove(&self, id: String) {
        self.memory().remove(&id);
        if !id.starts_with(ONE_RUN) {
            tokio::spawn(async move { with_entry(&id, |entry| entry.delete_credential()).await });
        }
    }
}

/// The keyring blocks while its prompt is open. A thread of its own holds up neither a task nor the exit.
async fn with_entry<T: Send + 'static>(
    id: &str,
    job: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<T> {
    let (id, (done, outcome)) = (id.to_owned(), tokio::sync::oneshot::channel());
    std::thread::spawn(move || done.send(keyring::Entry::new(SERVICE, &id).and_then(job)).is_ok());
    match tokio::time::timeout(PATIENCE, outcome).await {
        Ok(Ok(Ok(value))) => Ok(value),
        Ok(Ok(Err(keyring::Error::NoEntry))) => Err(problem!(
            "secret_missing",
            "The system keyring does not have it.",
            "Der Schlüsselbund des Systems enthält es nicht."
        )),
        Ok(Ok(Err(keyring::Error::NoStorageAccess(_)))) | Err(_) => Err(problem!(
            "keyring_locked",
            "The system keyring is locked. Unlock it and try again.",
            "Der Schlüsselbund des Systems ist gesperrt. Entsperre ihn und versuch es noch einmal."
        )),
        Ok(Ok(Err(keyring::Error::NoDefaultStore)) | Err(_)) => Err(problem!(
            "keyring_absent",
            "No system keyring is running. Start one, such as GNOME Keyring or KWallet, and then restart Holdpoint.",
            "Es läuft kein Schlüsselbund. Starte einen, etwa GNOME Keyring oder KWallet, und danach Holdpoint neu."
        )),
        Ok(Ok(Err(cause))) => Err(problem!(
            "keyring_failed",
            "The system keyring failed ({cause}). Check that it is running and unlocked.",
            "Der Schlüsselbund des Systems meldet einen Fehler ({cause}). Prüfe, ob er läuft und entsperrt ist."
        )),
    }
}
