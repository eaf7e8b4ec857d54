//! Where a conversation stands, by Claude Code's transcript of it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::settings::Env;

/// `env` holds the variables that Claude Code runs with.
pub fn transcript_path(env: &Env, conversation: &str) -> Option<PathBuf> {
    let config_dir = env
        .filled("CLAUDE_CONFIG_DIR")
        .map(PathBuf::from)
        .or_else(|| Some(env.home_dir()?.join(".claude")))?;
    // A project's folder is named after its path in a way that loses characters, so all are tried.
    let projects = std::fs::read_dir(config_dir.join("projects")).ok()?.flatten();
    projects.map(|project| project.path().join(format!("{conversation}.jsonl"))).find(|path| path.is_file())
}

pub fn last_message(transcript: &Path) -> Option<String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Line {
        r#type: String,
        uuid: String,
        #[serde(default)]
        is_sidechain: bool,
    }

    let lines = BufReader::new(File::open(transcript).ok()?).split(b'\n').map_while(Result::ok);
    let messages = lines.filter_map(|line| serde_json::from_slice::<Line>(&line).ok());
    messages
        .filter(|line| !line.is_sidechain && matches!(&*line.r#type, "user" | "assistant"))
        .last()
        .map(|line| line.uuid)
}
