//! Where a conversation stands, by Claude Code's transcript of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use holdpoint_settings::Env;
use serde::Deserialize;

use crate::transcript::{files_under, projects_folder};

/// `env` holds the variables that Claude Code runs with.
pub fn transcript_path(env: &Env, conversation: &str) -> Option<PathBuf> {
    let config_dir = env
        .filled("CLAUDE_CONFIG_DIR")
        .map(PathBuf::from)
        .or_else(|| Some(env.home_dir()?.join(".claude")))?;
    // A project's folder is named after its path in a way that loses characters, so all are tried.
    let projects = std::fs::read_dir(projects_folder(&config_dir)).ok()?.flatten();
    projects.map(|project| project.path().join(format!("{conversation}.jsonl"))).find(|path| path.is_file())
}

/// The one that `--continue` takes up in this folder.
pub fn latest_conversation(projects: &Path, folder: &Path) -> Option<String> {
    /// Claude Code cuts a longer name, and adds a hash.
    const LONGEST: usize = 200;
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    let name: String = folder.to_string_lossy().encode_utf16().map(plain).collect();
    let is_its = |found: &str| found == name || (name.len() > LONGEST && found.starts_with(&name[..LONGEST]));
    let project = std::fs::read_dir(projects)
        .ok()?
        .flatten()
        .find(|found| is_its(&found.file_name().to_string_lossy()))?;
    let mut files = files_under(projects, &project.path());
    files.sort();
    files.into_iter().find(|file| !file.is_subagent && !is_blank(&file.path)).map(|file| file.conversation)
}

/// With the transcripts of its subagents.
pub fn remove_transcript(transcript: &Path) -> io::Result<()> {
    let beside = transcript.with_extension("");
    if beside.is_dir() {
        std::fs::remove_dir_all(beside)?;
    }
    std::fs::remove_file(transcript)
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
