//! The servers of Claude Desktop's `.claude/launch.json`.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use url::Url;

use super::{Checkout, DeclaredCommand};
use crate::folder_settings::without_secret;
use crate::lenient::{count, or_default};

const LAUNCH_FILE: &str = ".claude/launch.json";
const MOST_SERVERS: usize = 100;
/// Claude Desktop takes this port for an entry that names none.
const DEFAULT_PORT: u16 = 3000;

#[derive(Clone, Debug)]
pub struct ServerConfig {
    /// No other server of the file has this name.
    pub name: String,
    /// This is `None` for an entry that only gives an address.
    pub command: Option<(Program, DeclaredCommand)>,
    /// What `${workspaceFolder}` stands for. It lies in the checkout, wherever the file was found.
    pub workspace: PathBuf,
    pub cwd: Option<String>,
    pub env: BTreeMap<String, String>,
    pub port: Option<u16>,
    /// The file says `"autoPort": false`.
    pub keeps_port: bool,
    pub url: Option<Url>,
}

impl ServerConfig {
    pub fn usual_port(&self) -> u16 {
        self.port.unwrap_or(DEFAULT_PORT)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    /// The program comes first. No shell reads them.
    Words(Vec<String>),
    ShellLine(String),
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"configurations\"")]
struct LaunchFile {
    #[serde(deserialize_with = "or_default")]
    configurations: Vec<Configuration>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object with a server's name and command")]
struct Configuration {
    name: Option<String>,
    runtime_executable: Option<String>,
    #[serde(deserialize_with = "or_default")]
    runtime_args: Vec<Word>,
    program: Option<String>,
    #[serde(deserialize_with = "or_default")]
    args: Vec<Word>,
    #[serde(deserialize_with = "port")]
    port: Option<u16>,
    auto_port: Option<bool>,
    cwd: Option<String>,
    #[serde(deserialize_with = "or_default")]
    env: BTreeMap<String, Word>,
    #[serde(deserialize_with = "web_address")]
    url: Option<Url>,
}

/// An argument or a variable's value. People write numbers and `true` without quotes.
struct Word(String);

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Value::deserialize(from)? {
            Value::String(text) => Ok(Self(text)),
            plain @ (Value::Number(_) | Value::Bool(_)) => Ok(Self(plain.to_string())),
            _ => Err(D::Error::custom("an argument or a variable must be a text in quotes")),
        }
    }
}

fn port<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
    let Some(number) = count(from)? else { return Ok(None) };
    let port =
        u16::try_from(number).map_err(|_| D::Error::custom(format!("{number} is too high for a port")))?;
    Ok(NonZeroU16::new(port).map(NonZeroU16::get))
}

fn web_address<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Url>, D::Error> {
    let Some(text) = filled(Option::deserialize(from)?) else { return Ok(None) };
    let url = Url::parse(&text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(Some).ok_or_else(|| D::Error::custom("a url must start with http:// or https://"))
}

fn filled(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl Checkout {
    /// The file may lie in the session's folder, as in a monorepo, or at the top.
    pub fn servers(&self) -> Result<Vec<ServerConfig>> {
        for place in [self.folder.strip_prefix(&self.top).unwrap_or(Path::new("")), Path::new("")] {
            if let Some((file, LaunchFile { configurations })) = self.read(&place.join(LAUNCH_FILE))? {
                return self.servers_of(&file, place, configurations);
            }
        }
        Ok(Vec::from_iter(self.conductor_run_script()?.map(|script| ServerConfig {
            name: script.declared.name.clone(),
            command: Some((Program::ShellLine(script.line), script.declared)),
            workspace: self.top.clone(),
            cwd: None,
            env: BTreeMap::new(),
            port: None,
            keeps_port: false,
            url: None,
        })))
    }

    fn servers_of(
        &self,
        file: &Path,
        place: &Path,
        entries: Vec<Configuration>,
    ) -> Result<Vec<ServerConfig>> {
        let path = file.display();
        if entries.len() > MOST_SERVERS {
            return Err(problem!(ConfigTooLarge, "launch-too-many", path, most = MOST_SERVERS));
        }
        let (mut servers, mut names) = (Vec::new(), HashSet::new());
        for (number, entry) in (1..).zip(entries) {
            let program = filled(entry.program);
            let executable = filled(entry.runtime_executable).or(program.as_ref().map(|_| "node".to_owned()));
            if executable.is_none() && entry.url.is_none() {
                return Err(problem!(ConfigBroken, "launch-no-command", path, number = number.to_string()));
            }
            let mut name = filled(entry.name).or(executable.clone()).unwrap_or_else(|| number.to_string());
            while !names.insert(name.clone()) {
                name = format!("{name} ({number})");
            }
            let env = BTreeMap::from_iter(entry.env.into_iter().map(|(name, Word(value))| (name, value)));
            let cwd = filled(entry.cwd);
            let command = executable.map(|executable| {
                let mut words = vec![executable];
                words.extend(entry.runtime_args.into_iter().map(|word| word.0));
                words.extend(program.into_iter().chain(entry.args.into_iter().map(|word| word.0)));
                let definition = json!([place.to_string_lossy(), cwd, env, words]);
                let declared =
                    DeclaredCommand::new(file, &name, shown(cwd.as_deref(), &env, &words), &definition);
                (Program::Words(words), declared)
            });
            servers.push(ServerConfig {
                name,
                command,
                workspace: self.top.join(place).components().collect(),
                cwd,
                env,
                port: entry.port,
                keeps_port: entry.auto_port == Some(false),
                url: entry.url,
            });
        }
        Ok(servers)
    }
}

/// The command as one would type it in a shell.
fn shown(cwd: Option<&str>, env: &BTreeMap<String, String>, words: &[String]) -> String {
    let quoted = |word: &str| shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), String::from);
    let folder = cwd.map(|cwd| format!("cd {} &&", quoted(cwd)));
    let variables =
        env.iter().map(|(name, value)| format!("{}={}", quoted(name), quoted(&without_secret(name, value))));
    Vec::from_iter(folder.into_iter().chain(variables).chain(words.iter().map(|word| quoted(word)))).join(" ")
}
