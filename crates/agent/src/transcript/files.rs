//! Where transcripts are: `projects/<folder>/<id>.jsonl`, and `<id>/subagents/agent-*.jsonl` beside it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TranscriptFile {
    pub is_subagent: bool,
    recency: Reverse<Timestamp>,
    pub path: PathBuf,
    pub conversation: String,
    size: u64,
}

/// A stamp differs once a file has changed. It is only ever compared for equality, so the clock may jump.
pub type Stamp = String;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubagentRecord {
    tool_use_id: String,
}

impl TranscriptFile {
    fn at(path: PathBuf, conversation: &str, is_subagent: bool) -> Option<Self> {
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok().and_then(|time| time.try_into().ok()).unwrap_or_default();
        let conversation = conversation.to_owned();
        Some(Self { is_subagent, recency: Reverse(modified), path, conversation, size: metadata.len() })
    }

    pub fn modified(&self) -> Timestamp {
        self.recency.0
    }

    pub fn stamp(&self) -> Stamp {
        format!("{} {}", self.size, self.modified().as_nanosecond())
    }

    /// The id of the tool call that started this subagent.
    pub fn started_by(&self) -> Option<String> {
        let file = File::open(self.path.with_extension("meta.json")).ok()?;
        let record: SubagentRecord = serde_json::from_reader(BufReader::new(file.take(1 << 20))).ok()?;
        Some(record.tool_use_id)
    }
}

pub fn projects_folder(claude_config_dir: &Path) -> PathBuf {
    claude_config_dir.join("projects")
}

/// The transcripts that a change at `path` can concern. For a path above `projects`, that is all.
pub fn files_under(projects: &Path, path: &Path) -> Vec<TranscriptFile> {
    let mut below = path.strip_prefix(projects).unwrap_or(Path::new("")).iter();
    match (below.next(), below.next()) {
        (None, _) => children(projects).flat_map(|project| files_under(projects, &project)).collect(),
        (Some(_), None) => children(path).flat_map(|item| files_at(&item)).collect(),
        (Some(project), Some(item)) => conversation_at(&projects.join(project).join(item)),
    }
}

pub fn files_of(projects: &Path, conversation: &str) -> Vec<TranscriptFile> {
    let projects = children(projects).filter(|_| is_id(conversation));
    projects.flat_map(|project| conversation_at(&project.join(conversation))).collect()
}

fn conversation_at(item: &Path) -> Vec<TranscriptFile> {
    [item.with_extension("jsonl"), item.with_extension("")].iter().flat_map(|item| files_at(item)).collect()
}

/// `item` is a conversation's file or its folder.
fn files_at(item: &Path) -> Vec<TranscriptFile> {
    let Some(id) = item.file_stem().and_then(|stem| stem.to_str()).filter(|id| is_id(id)) else {
        return Vec::new();
    };
    if is_transcript(item) {
        return Vec::from_iter(TranscriptFile::at(item.to_owned(), id, false));
    }
    let subagents = children(&item.join("subagents")).filter(|path| is_transcript(path));
    subagents.filter_map(|path| TranscriptFile::at(path, id, true)).collect()
}

fn is_transcript(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jsonl")
}

/// An id becomes an argument and part of a file name. This also passes over copies like `<id> (1).jsonl`.
fn is_id(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.len() <= 100
        && name.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character))
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
