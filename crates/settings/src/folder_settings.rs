//! The settings in one of a folder's files that need the user's yes.
//!
//! They are those that choose where requests go, whether checks are free, and which programs run unchecked.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use holdpoint_protocol::settings::is_sensitive;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::claude_files::{MAX_BYTES, parse};
use crate::confirm::without_credentials;
use crate::file::read_limited;
use crate::resolved::{BETAS_SWITCH, Resolved, SERVER_SWITCH};
use crate::route::{TRANSPORT, route_variables};

/// Each entry of these objects is a setting of its own. Any variable counts, since many make a program load code.
const OBJECTS: [&str; 4] = ["enabledPlugins", "env", "hooks", "mcpServers"];
const KEYS: [&str; 10] = [
    "agent",
    "disableAllHooks",
    "enableAllProjectMcpServers",
    "enabledMcpjsonServers",
    "fileSuggestion",
    "managedMcpServers",
    "processWrapper",
    "remoteControlAtStartup",
    "statusLine",
    "subagentStatusLine",
];
/// Claude Code names its commands, plugins and sign-ins alike, so these also cover the keys of later versions.
const KEY_PARTS: [&str; 8] =
    ["authrefresh", "credential", "forcelogin", "gateway", "helper", "marketplace", "plugin", "proxy"];
/// Stands for the whole of a file that Holdpoint cannot read, and Claude Code perhaps can.
pub(crate) const UNREADABLE: &str = "";
const MOST_CHARACTERS_SHOWN: usize = 4000;

/// Reads a file's settings, under names such as `env.ANTHROPIC_BASE_URL` or `apiKeyHelper`.
pub(crate) fn read(path: &Path) -> BTreeMap<String, Value> {
    let unreadable = |content: Value| BTreeMap::from([(UNREADABLE.to_owned(), content)]);
    match read_limited(path, MAX_BYTES) {
        Ok(Some(bytes)) => match parse(&bytes) {
            Ok(settings) => needing_trust(settings),
            // No reader takes a file that is empty or cut short.
            Err(error) if error.is_eof() => BTreeMap::new(),
            Err(_) => unreadable(json!(sha256(&bytes))),
        },
        Ok(None) => unreadable(json!(format!("{:?}", path.metadata().and_then(|file| file.modified())))),
        Err(_) if path.exists() => unreadable(Value::Null),
        Err(_) => BTreeMap::new(),
    }
}

fn needing_trust(mut settings: Value) -> BTreeMap<String, Value> {
    settings.sort_all_objects();
    let mut found = BTreeMap::new();
    for (key, value) in settings.as_object().into_iter().flatten() {
        let lower_case = key.to_lowercase();
        if let Some(entries) = value.as_object().filter(|_| OBJECTS.contains(&key.as_str())) {
            found.extend(entries.iter().map(|(name, value)| (format!("{key}.{name}"), value.clone())));
        } else if OBJECTS.iter().chain(&KEYS).any(|known| known == key)
            || KEY_PARTS.iter().any(|part| lower_case.contains(part))
        {
            found.insert(key.clone(), value.clone());
        }
    }
    let mode = &settings["permissions"]["defaultMode"];
    if mode == "bypassPermissions" {
        found.insert("permissions.defaultMode".to_owned(), mode.clone());
    }
    found
}

/// Whether taking this setting away sends requests elsewhere, or can turn the free checks off.
pub(crate) fn removal_matters(name: &str) -> bool {
    let mut variables =
        route_variables().chain(TRANSPORT.iter().copied()).chain([SERVER_SWITCH, BETAS_SWITCH]);
    // Without its own credential, a folder's gateway would get the user's.
    name == "apiKeyHelper"
        || name.strip_prefix("env.").is_some_and(|name| variables.any(|known| known == name))
}

/// A value as the user sees it in the question, with no secret in it.
pub(crate) fn shown(name: &str, value: &Value) -> String {
    let text = match value {
        _ if name == UNREADABLE => String::new(),
        Value::String(text) => without_secret(name.trim_start_matches("env."), text),
        _ => without_secrets(value).to_string(),
    };
    let text = Resolved::default().hide_secrets(&text);
    match text.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Hides the secret variables and headers inside an MCP server or a hook.
fn without_secrets(value: &Value) -> Value {
    let field = |(name, value): (&String, &Value)| match value {
        Value::String(text) => (name.clone(), json!(without_secret(name, text))),
        _ => (name.clone(), without_secrets(value)),
    };
    match value {
        Value::Object(fields) => Value::Object(fields.iter().map(field).collect()),
        Value::Array(items) => items.iter().map(without_secrets).collect(),
        _ => value.clone(),
    }
}

/// A command or a host is never hidden as a whole, because it is what the user has to judge.
pub(crate) fn without_secret(name: &str, text: &str) -> String {
    let lower_case = name.to_lowercase();
    let is_address = ["url", "proxy"].iter().any(|end| lower_case.ends_with(end));
    let is_command = ["command", "helper", "refresh", "export"].iter().any(|end| lower_case.ends_with(end));
    if is_address && text.contains('@') {
        without_credentials(text)
    } else if !is_address && !is_command && is_sensitive(name, text) {
        "[hidden]".to_owned()
    } else {
        text.to_owned()
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}
