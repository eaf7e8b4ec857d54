//! Secrets in the system keyring, or in memory for one run.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::layers::Source;
use super::{Keep, Stored};
use crate::{Problem, Result, Text, problem, text};

const SERVICE: &str = "holdpoint";
/// Time enough to answer the keyring's unlock prompt.
const PATIENCE: Duration = Duration::from_secs(90);

/// The secrets that this run has read or been given, by id.
#[derive(Default)]
pub(super) struct Secrets(Mutex<HashMap<String, Secret>>);

struct Secret {
    text: String,
    keep: Keep,
}

impl Secrets {
    fn memory(&self) -> MutexGuard<'_, HashMap<String, Secret>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The parts as one text, without asking the keyring.
    pub fn known(&self, parts: &[Stored]) -> Option<String> {
        let memory = self.memory();
        let texts = parts.iter().map(|part| match part {
            Stored::Plain(text) => Some(text.as_str()),
            Stored::Secret(id) => memory.get(id).map(|secret| secret.text.as_str()),
        });
        texts.collect()
    }

    /// Makes the value of the variable `name` known.
    pub async fn fetch(&self, value: &Stored, name: &str, source: &Source) -> Result<()> {
        let Stored::Secret(id) = value else { return Ok(()) };
        if self.memory().contains_key(id) {
            return Ok(());
        }
        let secret = with_entry(id, |entry| entry.get_password()).await.map_err(|Problem { code, message }| {
            let (Text { en, de }, why_en, why_de) = (source.describe(), message.en, message.de);
            let message = text!(
                "The secret for {name} in {en} is not available. {why_en} You can also enter it again in the settings.",
                "Das Geheimnis für {name} in {de} ist nicht verfügbar. {why_de} Du kannst es auch in den Einstellungen neu eingeben."
            );
            Problem { code, message }
        })?;
        self.memory().insert(id.clone(), Secret { text: secret, keep: Keep::Keyring });
        Ok(())
    }

    /// Returns the new secret's id. A secret never changes under its id, so no process holds a stale one.
    pub async fn add(&self, text: String, keep: Keep) -> Result<String> {
        let id = uuid::Uuid::new_v4().to_string();
        if keep == Keep::Keyring {
            let text = text.clone();
            with_entry(&id, move |entry| entry.set_password(&text)).await?;
        }
        self.memory().insert(id.clone(), Secret { text, keep });
        Ok(id)
    }

    pub fn is_for_this_run(&self, id: &str) -> bool {
        self.memory().get(id).is_some_and(|secret| secret.keep == Keep::ThisRun)
    }

    /// In the background and as far as it can be done: nothing refers to the secret any more.
    pub fn remove(&self, id: String) {
        if self.memory().remove(&id).is_none_or(|secret| secret.keep == Keep::Keyring) {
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
            "The system keyring does not have it; it may have been kept for one run only.",
            "Der Schlüsselbund des Systems enthält es nicht; vielleicht galt es nur bis zum Beenden."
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
