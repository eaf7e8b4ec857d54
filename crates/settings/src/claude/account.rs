//! What a running Claude Code says of its route, its settings and its policy.
//!
//! `get_status` shows the process as it is. `get_settings` shows the files as they are: it is ahead of the
//! process for a moment after an edit, and lacks a removed variable, which the process keeps.

use holdpoint_protocol::Mode;
use serde::Deserialize;
use serde_json::Value;

/// It holds secrets, so it has no `Debug`.
#[derive(Clone, Default, PartialEq)]
pub struct Account {
    /// The effective `permissions.defaultMode`.
    pub default_mode: Option<Mode>,
    pub model: Option<String>,
    pub effort: Option<String>,
    /// Its provider is Claude Code's own gateway.
    pub uses_own_gateway: bool,
    /// This is `None` if Claude Code did not report it.
    pub connection: Option<Connection>,
    /// All sources as one object. It is null if Claude Code did not report them.
    pub settings: Value,
    /// Single sources, each null if there is none.
    pub user: Value,
    pub policy: Value,
    /// The `--settings` of Holdpoint.
    pub overlay: Value,
    /// The allow rules in the folder's own files.
    pub folder_rules: Vec<String>,
    /// What kept a settings file from loading, one fault each.
    pub faults: Vec<String>,
}

/// The credentials in its URLs are masked.
#[derive(Clone, Default, PartialEq)]
pub struct Connection {
    /// The variables that stand for its cloud providers. Empty for Anthropic's API.
    pub switches: Vec<&'static str>,
    pub base_url: Option<String>,
    /// Whether or not `NO_PROXY` lets it apply.
    pub proxy: Option<String>,
}

const OWN_GATEWAY: &str = "Cloud gateway";
const PROVIDERS: [(&str, &str); 6] = [
    ("Amazon Bedrock", "CLAUDE_CODE_USE_BEDROCK"),
    ("Amazon Bedrock (Mantle)", "CLAUDE_CODE_USE_MANTLE"),
    ("Claude Platform on AWS", "CLAUDE_CODE_USE_ANTHROPIC_AWS"),
    ("Claude Platform on Google Cloud", "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"),
    ("Google Vertex AI", "CLAUDE_CODE_USE_VERTEX"),
    ("Microsoft Foundry", "CLAUDE_CODE_USE_FOUNDRY"),
];

impl Account {
    /// Reads the answers to `initialize`, `get_status` and `get_settings`. Each is null if its request was refused.
    pub fn read(greeting: &Value, status: &Value, settings: &Value) -> Self {
        let rows: Vec<_> = list(&status["sections"])
            .flat_map(|section| list(&section["rows"]))
            .filter_map(|row| row["label"].as_str().zip(row["value"].as_str()))
            .collect();
        let source = |name: &str| {
            let found = list(&settings["sources"]).find(|source| source["source"] == name);
            found.map_or(&Value::Null, |source| &source["settings"])
        };
        let applied = |name: &str| settings["applied"][name].as_str().map(str::to_owned);
        let allowed = ["projectSettings", "localSettings"].map(|name| &source(name)["permissions"]["allow"]);
        let reported = Self::of_status(&rows);
        Self {
            default_mode: Mode::deserialize(&settings["effective"]["permissions"]["defaultMode"]).ok(),
            model: applied("model"),
            effort: applied("effort"),
            uses_own_gateway: match reported.connection {
                Some(_) => reported.uses_own_gateway,
                None => greeting["account"]["apiProvider"] == "gateway",
            },
            connection: reported.connection,
            settings: settings["effective"].clone(),
            user: source("userSettings").clone(),
            policy: source("policySettings").clone(),
            overlay: source("flagSettings").clone(),
            folder_rules: allowed
                .into_iter()
                .flat_map(list)
                .filter_map(Value::as_str)
                .map(str::to_owned)
                .collect(),
            faults: list(&settings["errors"]).map(fault).collect(),
        }
    }

    /// Reads the labels and values of Claude Code's status.
    pub(super) fn of_status(rows: &[(&str, &str)]) -> Self {
        let row =
            |fits: fn(&str) -> bool| rows.iter().find(|(label, _)| fits(label)).map(|(_, value)| *value);
        let provider = row(|label| label == "API provider");
        let uses_own_gateway = provider == Some(OWN_GATEWAY);
        let base_url = if uses_own_gateway {
            row(|label| label == "Gateway URL")
        } else {
            row(|label| label.ends_with(" base URL"))
        };
        let is_used = |title: &str| provider.is_some_and(|used| used.split(" + ").any(|used| used == title));
        // A remark may follow the address.
        let address = |value: &str| value.split_whitespace().next().map(str::to_owned);
        let connection = (!rows.is_empty()).then(|| Connection {
            switches: PROVIDERS.iter().filter(|(title, _)| is_used(title)).map(|(_, name)| *name).collect(),
            base_url: base_url.and_then(address),
            proxy: row(|label| label == "Proxy")
                .filter(|proxy| !proxy.contains("(ignored"))
                .and_then(address),
        });
        Self { uses_own_gateway, connection, ..Self::default() }
    }
}

fn fault(error: &Value) -> String {
    let [file, key, message] =
        ["file", "path", "message"].map(|part| error[part].as_str().unwrap_or_default());
    if key.is_empty() { format!("{file}: {message}") } else { format!("{file} ({key}): {message}") }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
