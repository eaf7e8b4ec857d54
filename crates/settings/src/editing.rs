//! Changes to variables, with their secrets kept out of the file.

use std::collections::BTreeSet;

use holdpoint_protocol::settings::{Keep, SecretPlace, SettingValue, Variable};
use holdpoint_protocol::{Result, problem};

use super::document::Document;
use super::layers::unknown_profile;
use super::profile::check_sendable;
use super::route::is_web_address;
use super::{Config, Profile, Settings, Stored};

/// Linux starts no program with a variable of more than 128 KiB.
const MAX_VALUE_BYTES: usize = 64 << 10;

impl Settings {
    /// Changes `env`, or a profile's, in one write.
    pub async fn save_variables(
        &self,
        profile: Option<&str>,
        set: &[Variable],
        remove: &[String],
        keep: Keep,
    ) -> Result<()> {
        set.iter().try_for_each(check_variable)?;
        let key = profile.map_or_else(|| vec!["env"], |name| vec!["profiles", name, "env"]);
        for name in set.iter().map(|variable| variable.name.trim()).chain(remove.iter().map(String::as_str)) {
            self.check_unlocked(&[&key[..], &[name]].concat())?;
        }
        let values: Vec<_> = set.iter().map(|variable| &variable.value).collect();
        self.edit_with_secrets(&values, keep, |document, config, stored| {
            if let Some(name) = profile.filter(|name| !config.profiles.contains_key(*name)) {
                return Err(unknown_profile(name, &config.profiles));
            }
            document.remove_where(&key, |name| remove.iter().any(|removed| removed == name));
            for (variable, value) in set.iter().zip(stored) {
                document.set(&[&key[..], &[variable.name.trim()]].concat(), Some(value.to_json()));
            }
            Ok(())
        })
        .await
    }

    /// Keeps the new secrets among `values`, edits the file, and drops the secrets that it no longer names.
    pub(super) async fn edit_with_secrets(
        &self,
        values: &[&SettingValue],
        keep: Keep,
        change: impl FnOnce(&Document, &Config, &[Stored]) -> Result<()>,
    ) -> Result<()> {
        let mut unused = secret_ids(&*self.config()?);
        let edit = async {
            let mut stored = Vec::new();
            for value in values {
                let text = value.typed().unwrap_or_default().to_owned();
                stored.push(match value {
                    SettingValue::Plain { .. } => Stored::Plain(text),
                    SettingValue::Secret { id, .. } => Stored::Secret(id.clone()),
                    SettingValue::NewSecret { .. } => {
                        let id = self.0.secrets.add(text, keep).await?;
                        unused.insert(id.clone());
                        Stored::Secret(id)
                    }
                });
            }
            self.0.file.edit(|document, config| change(document, config, &stored))
        };
        let outcome = edit.await;
        if let Ok(config) = self.config() {
            // Whoever chose "this run only" could not reach the keyring, and is not asked for it again.
            let reachable =
                |id: &&String| keep == Keep::Keyring || self.0.secrets.place(id) != SecretPlace::Keyring;
            unused
                .difference(&secret_ids(&config))
                .filter(reachable)
                .for_each(|id| self.0.secrets.remove(id.clone()));
        }
        outcome
    }

    pub(super) fn variable(&self, name: &str, value: &Stored) -> Variable {
        match value {
            Stored::Plain(text) => Variable::plain(name, text),
            Stored::Secret(id) => Variable {
                name: name.to_owned(),
                value: SettingValue::Secret { id: id.clone(), place: self.0.secrets.place(id) },
            },
        }
    }
}

fn secret_ids(config: &Config) -> BTreeSet<String> {
    let values = config.env.values().chain(config.profiles.values().flat_map(Profile::stored_values));
    values.filter_map(|value| if let Stored::Secret(id) = value { Some(id.clone()) } else { None }).collect()
}

pub(super) fn check_name(name: &str) -> Result<()> {
    let starts_well = name.starts_with(|c: char| !c.is_ascii_digit());
    if starts_well && name.len() <= 256 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Ok(());
    }
    // What follows an equals sign may be a secret.
    let name: String = name.chars().take_while(|c| *c != '=').take(60).collect();
    Err(problem!(BadVariable, "bad-variable", name))
}

pub(super) fn check_value(name: &str, text: &str) -> Result<()> {
    if text.len() <= MAX_VALUE_BYTES && !text.contains('\0') {
        return Ok(());
    }
    Err(problem!(BadVariable, "bad-variable-value-longer-than", name))
}

pub(super) fn check_variable(variable: &Variable) -> Result<()> {
    let (name, text) = (variable.name.trim(), variable.value.typed().unwrap_or_default());
    check_name(name)?;
    check_value(name, text)?;
    if name.starts_with("ANTHROPIC_")
        && ["_HEADERS", "_API_KEY", "_AUTH_TOKEN"].iter().any(|end| name.ends_with(end))
    {
        check_sendable(name, text)?;
    }
    if name.starts_with("ANTHROPIC_")
        && name.ends_with("_BASE_URL")
        && !text.is_empty()
        && !is_web_address(text)
    {
        return Err(problem!(BadUrl, "bad-url", name));
    }
    Ok(())
}
