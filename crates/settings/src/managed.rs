//! The admin's config, which wins over the user's.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use holdpoint_platform::System;
use holdpoint_protocol::settings::{BilledChecks, Managed};
use holdpoint_protocol::{Problem, Result, problem};

use super::file::{ConfigFile, Role};
use super::home::expand_tilde;
use super::route::ROUTE_AND_CREDENTIAL;
use super::{Config, Env, Profile};

/// Names a file to try on a machine that has none yet.
const TRIAL: &str = "HOLDPOINT_MANAGED_CONFIG";

pub(super) struct ManagedFile {
    system: ConfigFile,
    trial: Option<ConfigFile>,
    /// The user's config, the admin's config and their combination, as they were last read.
    latest: Mutex<Option<[Arc<Config>; 3]>>,
}

impl ManagedFile {
    pub fn new(shell: &Env) -> Self {
        let file = |path: PathBuf| ConfigFile::new(path, shell.home_dir(), Role::Managed);
        let trial =
            shell.filled(TRIAL).map(|path| file(expand_tilde(Path::new(path), shell.home_dir().as_deref())));
        Self {
            system: file(System::THIS.admin_folder("Holdpoint", "holdpoint").join("managed.json")),
            trial,
            latest: Mutex::default(),
        }
    }

    pub fn read(&self) -> Result<Arc<Config>> {
        let config = self.system.read().and_then(|system| match &self.trial {
            Some(trial) if system.managed.is_none() => read_trial(trial),
            _ => Ok(system),
        });
        config.map_err(|Problem { message: cause, .. }| {
            problem!(ManagedConfigBroken, "managed-config-broken", cause)
        })
    }

    pub fn over(&self, user: Result<Arc<Config>>, is_confined: bool) -> Result<Arc<Config>> {
        Ok(self.sum(self.read()?, user?, is_confined))
    }

    pub fn last_readable_over(&self, user: Arc<Config>, is_confined: bool) -> Arc<Config> {
        let earlier = || self.system.last_readable().or_else(|| self.trial.as_ref()?.last_readable());
        self.sum(self.read().ok().or_else(earlier).unwrap_or_default(), user, is_confined)
    }

    /// A scratch home takes only the rules, so that no managed route leads it to a real gateway.
    fn sum(&self, admin: Arc<Config>, user: Arc<Config>, is_confined: bool) -> Arc<Config> {
        let Some(managed) = &admin.managed else { return user };
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some([of_user, of_admin, sum]) = &*latest
            && Arc::ptr_eq(of_user, &user)
            && Arc::ptr_eq(of_admin, &admin)
        {
            return sum.clone();
        }
        let rules = Managed { locked: Vec::new(), default_profile: None, ..managed.clone() };
        let rules = Config { managed: Some(rules), ..Config::default() };
        let sum = Arc::new(Config::clone(&user).under(if is_confined { &rules } else { &admin }));
        *latest = Some([user, admin, sum.clone()]);
        sum
    }
}

/// Whoever names a file expects its rules, so a name that leads to no file is a mistake.
fn read_trial(trial: &ConfigFile) -> Result<Arc<Config>> {
    let config = trial.read()?;
    if config.managed.is_none() {
        let path = trial.path().display();
        return Err(problem!(ConfigUnreadable, "managed-config-missing", variable = TRIAL, path));
    }
    Ok(config)
}

impl Config {
    pub fn forbids_billing(&self) -> bool {
        self.managed.as_ref().is_some_and(|managed| managed.billed_checks == BilledChecks::Never)
    }

    pub fn gateway_contact(&self) -> Option<String> {
        self.managed.as_ref()?.gateway_contact.clone()
    }

    /// The model that the admin has set, for all sessions or in this profile.
    pub fn locked_model(&self, profile: Option<&str>) -> Option<&str> {
        const MODEL: &str = "ANTHROPIC_MODEL";
        let of_profile = || {
            let name = profile.or(self.managed.as_ref()?.default_profile.as_deref())?;
            let profile = self.profiles.get(name).filter(|_| self.is_locked(&["profiles", name]))?;
            profile.model.as_deref().or_else(|| profile.env.get(MODEL)?.plain())
        };
        let model = if self.is_locked(&["env", MODEL]) { self.env.get(MODEL)?.plain() } else { of_profile() };
        model.map(str::trim).filter(|model| !model.is_empty())
    }

    pub fn is_locked(&self, key: &[&str]) -> bool {
        let is_named = |name: &String| (1..=key.len()).any(|depth| *name == key[..depth].join("."));
        self.managed.as_ref().is_some_and(|managed| managed.locked.iter().any(is_named))
    }

    fn under(mut self, admin: &Self) -> Self {
        for profile in self.profiles.values_mut() {
            profile.env.retain(|name, _| {
                ROUTE_AND_CREDENTIAL.contains(&name.as_str()) || !admin.env.contains_key(name)
            });
        }
        for (name, managed) in &admin.profiles {
            let own = self.profiles.remove(name);
            self.profiles.insert(name.clone(), with_credential_of(managed.clone(), own));
        }
        self.env.extend(admin.env.clone());
        self.acknowledgements.extend(admin.acknowledgements.clone());
        self.folder_profiles.extend(admin.folder_profiles.clone());
        self.daily_check_limits.extend(admin.daily_check_limits.clone());
        add_missing(&mut self.trusted_folders, &admin.trusted_folders);
        add_missing(&mut self.gateways_not_to_ask, &admin.gateways_not_to_ask);
        if admin.forbids_billing() {
            self.acknowledgements.clear();
            self.gateways_not_to_ask.clear();
        }
        let pick = |key| if admin.is_locked(&[key]) { admin } else { &self };
        Self {
            built_in_classifier: pick("builtInClassifier").built_in_classifier.clone(),
            claude_path: pick("claudePath").claude_path.clone(),
            editor: pick("editor").editor.clone(),
            fallback_classifier: pick("fallbackClassifier").fallback_classifier,
            keep_running: pick("keepRunning").keep_running,
            language: pick("language").language,
            notifications: pick("notifications").notifications,
            steps: pick("steps").steps,
            titles: pick("titles").titles,
            theme: pick("theme").theme,
            telemetry: admin.telemetry.clone().or(self.telemetry),
            managed: admin.managed.clone(),
            ..self
        }
    }
}

/// A managed profile with no credential takes the user's, if that was meant for the same place.
fn with_credential_of(managed: Profile, own: Option<Profile>) -> Profile {
    let fits = |own: &Profile| (own.provider, &own.base_url) == (managed.provider, &managed.base_url);
    match own.filter(|own| !managed.has_credential() && fits(own)) {
        Some(Profile { api_key, auth_token, api_key_helper, .. }) => {
            Profile { api_key, auth_token, api_key_helper, ..managed }
        }
        None => managed,
    }
}

fn add_missing<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    list.retain(|item| !more.contains(item));
    list.extend_from_slice(more);
}
