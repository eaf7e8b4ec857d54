//! The layers that give a session its variables.

use std::collections::BTreeMap;
use std::path::Path;

use holdpoint_protocol::{GatewayKey, Result, problem};
use serde_json::Value;

use super::claude_files::{self, ClaudeFile};
use super::repository::real;
use super::route::{PROXIES, ROUTE_AND_CREDENTIAL, Route, TRANSPORT};
use super::source::Source;
use super::value::{Parts, Variables};
use super::{Profile, Settings, Stored};

pub(super) struct Layer {
    pub source: Source,
    pub variables: BTreeMap<String, Parts>,
}

pub(super) struct Layers {
    /// The weakest layer comes first.
    pub list: Vec<Layer>,
    pub files: Vec<ClaudeFile>,
    pub policy: Vec<ClaudeFile>,
    pub profile: Option<Profile>,
    pub gateways_not_to_ask: Vec<GatewayKey>,
}

/// A Claude Code session sets these for its commands. If they were passed on, the new process would join that session.
const ENCLOSING_SESSION: &[&str] = &[
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_EXECPATH",
    "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_SSE_PORT",
    "CLAUDE_ENV_FILE",
    "CLAUDE_PROJECT_DIR",
];

/// These are dropped too, unless they come from the Agent SDK that started this run.
const SDK: [&str; 2] = ["CLAUDE_CODE_ENTRYPOINT", "CLAUDE_AGENT_SDK_VERSION"];

impl Settings {
    /// A folder's own files count only once the user has accepted them.
    pub(super) async fn layers(&self, folder: Option<&Path>, profile: Option<&str>) -> Result<Layers> {
        let mut shell = self.complete_shell().await;
        let run_flags = &*self.1;
        ENCLOSING_SESSION.iter().for_each(|name| shell.remove(name));
        if !(run_flags.is_of_sdk && shell.get(SDK[0]).is_some_and(|name| name.starts_with("sdk-"))) {
            SDK.iter().for_each(|name| shell.remove(name));
        }
        let config = self.config()?;
        let chosen = match profile {
            Some(name) => {
                Some(config.profiles.get(name).ok_or_else(|| unknown_profile(name, &config.profiles))?)
            }
            None => None,
        };
        let dirs = self.claude_dirs(&shell, &config, chosen);
        let folder = folder.filter(|folder| self.settings_apply_in(folder)).map(real);
        let files = claude_files::of_user_and_folder(&dirs, folder.as_deref(), run_flags);

        let of_shell = shell.iter().map(|(name, value)| (name.to_owned(), vec![value.into()])).collect();
        let mut list = vec![Layer { source: Source::Shell, variables: of_shell }];
        list.extend(files.iter().map(Layer::of_file));
        let (of_admin, own) =
            whole(&config.env).into_iter().partition(|(name, _)| config.is_locked(&["env", name]));
        list.push(Layer { source: Source::Env, variables: own });
        list.push(Layer::of_settings(Source::Flag, &run_flags.settings));
        if let Some(managed) = &config.managed {
            list.push(Layer { source: Source::Managed(managed.path.clone()), variables: of_admin });
        }
        if let Some((name, profile)) = profile.zip(chosen) {
            profile.check(name)?;
            let mut variables = profile.variables();
            // The admin's variables win, but a profile's URL and credential stay together.
            variables.retain(|name, _| {
                ROUTE_AND_CREDENTIAL.contains(&name.as_str()) || !config.is_locked(&["env", name])
            });
            let mut variables = with_transport_pinned(variables, &list);
            // Claude Code 2.1.303 sends a Console sign-in's key beside a bearer token unless it is given another.
            if let Some(token) = &profile.auth_token
                && files.iter().any(|file| file.settings[claude_files::HAS_CONSOLE_KEY] == true)
            {
                variables.insert("ANTHROPIC_API_KEY".to_owned(), vec![token.clone()]);
            }
            list.push(Layer { source: Source::Profile(name.to_owned()), variables });
        }
        let gateways_not_to_ask = config.gateways_not_to_ask.clone();
        let mut layers =
            Layers { list, files, policy: Vec::new(), profile: chosen.cloned(), gateways_not_to_ask };
        // Claude Code asks the organisation only on a direct connection, and then prefers its answer.
        let fetched = claude_files::of_organisation(&dirs).filter(|_| {
            Route::of(&layers.effective(|parts: &Parts| self.0.secrets.known(parts))).is_direct()
        });
        layers.policy =
            fetched.map_or_else(|| claude_files::of_machine(&self.0.policy_dir), |file| vec![file]);
        layers.list.extend(layers.policy.iter().map(Layer::of_file));
        Ok(layers)
    }
}

impl Layer {
    fn of_file(file: &ClaudeFile) -> Self {
        Self::of_settings(file.source.clone(), &file.settings)
    }

    fn of_settings(source: Source, settings: &Value) -> Self {
        let variables =
            variables_of(settings).map(|(name, value)| (name.to_owned(), vec![Stored::Plain(value)]));
        Self { source, variables: variables.collect() }
    }
}

/// The `env` key of settings of Claude Code's.
pub(super) fn variables_of(settings: &Value) -> impl Iterator<Item = (&str, String)> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    settings["env"].as_object().into_iter().flatten().map(move |(name, value)| (name.as_str(), text(value)))
}

impl Layers {
    /// Each variable's value among the layers that `counts`, and where it comes from.
    pub fn winners(&self, counts: impl Fn(&Source) -> bool) -> BTreeMap<&str, (&Parts, &Source)> {
        let mut winners = BTreeMap::new();
        for Layer { source, variables } in self.list.iter().filter(|layer| counts(&layer.source)) {
            winners.extend(variables.iter().map(|(name, value)| (name.as_str(), (value, source))));
        }
        winners
    }

    /// Adds a layer that only policy beats.
    pub fn add_below_policy(&mut self, layer: Layer) {
        self.list.insert(self.list.len() - self.policy.len(), layer);
    }
}

fn whole(variables: &Variables) -> BTreeMap<String, Parts> {
    variables.iter().map(|(name, value)| (name.clone(), vec![value.clone()])).collect()
}

/// Keeps a folder from sending a profile's credential through a proxy of its choosing.
fn with_transport_pinned(mut own: BTreeMap<String, Parts>, weaker: &[Layer]) -> BTreeMap<String, Parts> {
    let (of_folder, of_user): (Vec<_>, Vec<_>) =
        weaker.iter().partition(|layer| matches!(layer.source, Source::Folder(_)));
    let touched = |name: &&&str| of_folder.iter().any(|layer| layer.variables.contains_key(**name));
    let without_folder = |name: &str| {
        own.get(name).or_else(|| of_user.iter().rev().find_map(|layer| layer.variables.get(name))).cloned()
    };
    // The proxies are always pinned, because Claude Code also applies files that change while it runs.
    let pinned = PROXIES.iter().chain(TRANSPORT.iter().filter(touched)).map(|name| {
        // Some tools take an empty spelling for "no proxy", whatever the other one says.
        let spellings = [(*name).to_owned(), name.to_uppercase(), name.to_lowercase()];
        ((*name).to_owned(), spellings.iter().find_map(|name| without_folder(name)).unwrap_or_default())
    });
    let pinned: Vec<_> = pinned.collect();
    own.extend(pinned);
    own
}

pub(super) fn unknown_profile(
    name: &str,
    profiles: &BTreeMap<String, Profile>,
) -> holdpoint_protocol::Problem {
    let known = profiles.keys().cloned().collect::<Vec<_>>().join(", ");
    if known.is_empty() {
        return problem!(UnknownProfile, "unknown-profile", name);
    }
    problem!(UnknownProfile, "unknown-profile-there-no-profile", name, known)
}
