//! Where a conversation stands, by Claude Code's transcript of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use holdpoint_settings::Env;
use serde::Deserialize;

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

/// A kill can leave a transcript with no message. Claude Code neither resumes it nor takes its id again.
pub fn is_blank(transcript: &Path) -> bool {
    messages(transcript).is_ok_and(|mut messages| messages.next().is_none())
}

pub fn last_message(transcript: &Path) -> Option<String> {
    messages(transcript).ok()?.last()
}

/// The ids of the main conversation's messages.
fn messages(transcript: &Path) -> io::Result<impl Iterator<Item = String> + use<>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Line {
        r#type: String,
        uuid: String,
        #[serde(default)]
        is_sidechain: bool,
    }

    let lines = BufReader::new(File::open(transcript)?).split(b'\n').map_while(Result::ok);
    Ok(lines
        .filter_map(|line| serde_json::from_slice::<Line>(&line).ok())
        .filter(|line| !line.is_sidechain && matches!(&*line.r#type, "user" | "assistant"))
        .map(|line| line.uuid))
}
