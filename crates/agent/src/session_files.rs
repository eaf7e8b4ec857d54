//! The files that Claude Code keeps about one conversation, and how to remove them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use holdpoint_settings::Env;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::transcript::projects_folder;

/// The folders in Claude Code's own whose entries are named after a conversation.
const BY_CONVERSATION: [&str; 7] =
    ["debug", "file-history", "image-cache", "session-env", "tasks", "todos", "uploads"];

/// Where a Claude Code with certain variables keeps its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClaudeFolders {
    pub config: PathBuf,
    /// The output of commands lies below it.
    pub temporary: PathBuf,
}

/// A file that could not be removed.
#[derive(Debug)]
pub struct NotRemoved {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl ClaudeFolders {
    pub fn of(env: &Env) -> Option<Self> {
        let config = env
            .filled("CLAUDE_CONFIG_DIR")
            .map(PathBuf::from)
            .or_else(|| Some(env.home_dir()?.join(".claude")))?;
        let temporary =
            ["CLAUDE_CODE_TMPDIR", "TMPDIR", "TMP", "TEMP"].into_iter().find_map(|name| env.filled(name));
        Some(Self { config, temporary: temporary.unwrap_or("/tmp").into() })
    }

    pub fn projects(&self) -> PathBuf {
        projects_folder(&self.config)
    }

    pub fn transcript(&self, conversation: &str) -> Option<PathBuf> {
        // A project's folder is named after its path in a way that loses characters, so all are tried.
        children(&self.projects())
            .map(|project| project.join(format!("{conversation}.jsonl")))
            .find(|path| path.is_file())
    }

    /// Removes all that it can, and returns what it could not.
    pub fn remove_conversation(&self, conversation: &str) -> Vec<NotRemoved> {
        let transcript = self.transcript(conversation);
        let mut paths = transcript.as_deref().map(|transcript| self.plans_of(transcript)).unwrap_or_default();
        let mut failures = Vec::new();
        // Claude Code's ids are UUIDs. Another name, such as `memory`, can also be that of an unrelated folder.
        if uuid::Uuid::try_parse(conversation).is_ok() {
            let history = self.config.join("history.jsonl");
            match erase_prompts(&history, conversation) {
                Ok(pastes) => paths.extend(children(&self.config.join("paste-cache")).filter(|paste| {
                    paste.file_stem().and_then(|hash| hash.to_str()).is_some_and(|hash| pastes.contains(hash))
                })),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                Err(cause) => failures.push(NotRemoved { path: history, cause }),
            }
            let temporary = children(&self.temporary)
                .filter(|folder| has_prefix(folder, "claude-") || folder.ends_with("claude"));
            let folders = children(&self.projects())
                .chain(BY_CONVERSATION.map(|name| self.config.join(name)))
                .chain(temporary.flat_map(|folder| children(&folder)));
            paths.extend(
                folders.flat_map(|folder| children(&folder)).filter(|path| has_prefix(path, conversation)),
            );
        }
        failures.extend(paths.into_iter().chain(transcript).filter_map(|path| remove_path(path).err()));
        failures
    }

    /// A plan is named after the conversation's slug. A fork's transcript begins with its original's.
    fn plans_of(&self, transcript: &Path) -> Vec<PathBuf> {
        #[derive(Deserialize)]
        struct Line {
            slug: String,
        }
        let plans = Vec::from_iter(children(&self.config.join("plans")));
        let Some(file) = File::open(transcript).ok().filter(|_| !plans.is_empty()) else { return Vec::new() };
        let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
        let Some(Line { slug }) = lines.filter_map(|line| serde_json::from_slice(&line).ok()).last() else {
            return Vec::new();
        };
        let is_its = |plan: &PathBuf| {
            has_prefix(plan, &format!("{slug}.")) || has_prefix(plan, &format!("{slug}-agent-"))
        };
        plans.into_iter().filter(is_its).collect()
    }
}

/// Removes a file or a folder. It does not follow a link, and succeeds if nothing is there.
pub fn remove_path(path: PathBuf) -> Result<(), NotRemoved> {
    let removed = path
        .symlink_metadata()
        .and_then(|found| if found.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) });
    match removed {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(NotRemoved { path, cause }),
        _ => Ok(()),
    }
}

/// Blanks the conversation's lines in the terminal's prompt history, and returns the pastes that only they name.
/// It writes in place, because a running Claude Code may append to the file at any moment.
fn erase_prompts(history: &Path, conversation: &str) -> io::Result<BTreeSet<String>> {
    let (mut own_pastes, mut other_pastes) = (BTreeSet::new(), BTreeSet::new());
    let (mut own_lines, mut offset) = (Vec::new(), 0);
    for line in BufReader::new(File::open(history)?).split(b'\n') {
        let line = line?;
        let prompt: Value = serde_json::from_slice(&line).unwrap_or_default();
        let pastes = prompt["pastedContents"].as_object().into_iter().flat_map(|pastes| pastes.values());
        let hashes = pastes.filter_map(|paste| paste["contentHash"].as_str().map(str::to_owned));
        if prompt["sessionId"] == conversation {
            own_lines.push((offset, line.len()));
            own_pastes.extend(hashes);
        } else {
            other_pastes.extend(hashes);
        }
        offset += line.len() as u64 + 1;
    }
    for (offset, length) in own_lines {
        let mut file = File::options().write(true).open(history)?;
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(&vec![b' '; length])?;
    }
    Ok(&own_pastes - &other_pastes)
}

fn has_prefix(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const OURS: &str = "11111111-1111-4111-8111-111111111111";
    const OTHER: &str = "22222222-2222-4222-8222-222222222222";

    fn write(root: &Path, path: &str, content: &str) -> PathBuf {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Returns the conversation's files, and its line of the prompt history.
    fn conversation(root: &Path, id: &str, slug: &str) -> (Vec<PathBuf>, String) {
        let lines = format!("{}\n{}\n", json!({"slug": "first"}), json!({"slug": slug}));
        let paths = [
            format!("config/projects/shop/{id}.jsonl"),
            format!("config/projects/shop/{id}/subagents/agent-1.jsonl"),
            format!("config/projects/moved/{id}/tool-results/1.txt"),
            format!("config/file-history/{id}/a@v1"),
            format!("config/todos/{id}-agent-{id}.json"),
            format!("config/debug/{id}.txt"),
            format!("config/plans/{slug}.md"),
            format!("config/paste-cache/{slug}.txt"),
            format!("tmp/claude-1000/shop/{id}/tasks/1.output"),
        ];
        let pastes = json!({"1": {"contentHash": slug}, "2": {"contentHash": "shared"}});
        let prompt = json!({"display": slug, "sessionId": id, "pastedContents": pastes});
        (paths.map(|path| write(root, &path, &lines)).into(), prompt.to_string())
    }

    #[test]
    fn a_conversation_is_removed_from_every_place_and_nothing_else_is() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        let (ours, our_prompt) = conversation(root, OURS, "second");
        let (mut others, other_prompt) = conversation(root, OTHER, "first");
        others.push(write(root, "config/paste-cache/shared.txt", ""));
        others.push(write(root, "config/projects/shop/memory/MEMORY.md", ""));
        let odd = write(root, "config/projects/shop/memory.jsonl", "");
        let history =
            write(root, "config/history.jsonl", &format!("{other_prompt}\n{our_prompt}\n{other_prompt}\n"));

        let folders = ClaudeFolders { config: root.join("config"), temporary: root.join("tmp") };
        for id in [OURS, OURS, "memory"] {
            assert!(folders.remove_conversation(id).is_empty());
        }
        assert_eq!(Vec::from_iter(ours.iter().chain([&odd]).filter(|path| path.exists())), [] as [&Path; 0]);
        assert_eq!(Vec::from_iter(others.iter().filter(|path| !path.exists())), [] as [&Path; 0]);
        let history = fs::read_to_string(history).unwrap();
        assert_eq!(Vec::from_iter(history.lines().map(str::trim)), [&other_prompt, "", &other_prompt]);
    }
}
