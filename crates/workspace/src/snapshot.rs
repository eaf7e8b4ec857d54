//! Turns the changes that checkpoints recorded into two git trees, so that git can compare them.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_checkpoints::{Change, Checkpoints, State};
use holdpoint_protocol::Result;
use holdpoint_protocol::review::ReviewFile;

use super::git::{Git, not_saved, temporary_folder};
use super::review::MOST_FILES;
use super::{Repository, Sides};

impl Repository {
    /// The trees hold the changed files alone, or with `only` that one file. Their objects lie in a temporary
    /// folder, from which git does not reach the repository's.
    pub async fn sides_of_changes(
        &self,
        store: &Checkpoints,
        changes: &[Change],
        only: Option<&ReviewFile>,
    ) -> Result<Sides> {
        let is_wanted = |path: &Path| {
            only.is_none_or(|file| {
                file.from.iter().chain([&file.path]).any(|name| as_listed(path) == Path::new(name))
            })
        };
        let files =
            changes.iter().filter_map(|change| Some((change.path.strip_prefix(&self.top).ok()?, change)));
        let files = Vec::from_iter(files.filter(|(path, _)| is_wanted(path)).take(MOST_FILES + 1));

        let scratch = temporary_folder()?;
        fs::create_dir(scratch.path().join("objects")).map_err(|error| not_saved(scratch.path(), error))?;
        let git = self.git().in_scratch(Some(scratch.path()));
        let before = Vec::from_iter(files.iter().map(|(path, change)| (*path, &change.before)));
        let after = Vec::from_iter(files.iter().map(|(path, change)| (*path, &change.after)));
        let (before, after) = tokio::try_join!(
            write_tree(git, store, before, scratch.path().join("before")),
            write_tree(git, store, after, scratch.path().join("after")),
        )?;
        Ok(Sides::Trees { scratch: Box::new(scratch), before, after })
    }
}

fn as_listed(path: &Path) -> PathBuf {
    path.to_string_lossy().into_owned().into()
}

/// Returns the tree's id. The files that it needs get names that begin like `index`.
async fn write_tree(
    git: Git<'_>,
    store: &Checkpoints,
    files: Vec<(&Path, &State)>,
    index: PathBuf,
) -> Result<String> {
    let (mut sources, mut entries) = (Vec::new(), Vec::new());
    for (path, state) in files {
        let stand_in = |bytes: &[u8]| {
            let source = index.with_extension(entries.len().to_string());
            fs::write(&source, bytes).map_err(|error| not_saved(&source, error)).map(|()| source)
        };
        let (mode, source) = match state {
            State::Missing | State::Folder { .. } => continue,
            State::File { content, mode } if mode & 0o100 == 0 => ("100644", store.object_path(content)),
            State::File { content, .. } => ("100755", store.object_path(content)),
            State::Link(target) => ("120000", stand_in(target.as_encoded_bytes())?),
            // It shows as a binary file, as any large file does in git.
            State::NotKept(_, stamp) => ("100644", stand_in(format!("\0{stamp:?}").as_bytes())?),
        };
        sources.extend([source.as_os_str().as_encoded_bytes(), b"\n"].concat());
        entries.push((mode, Vec::from_iter(path.iter().map(OsStr::as_encoded_bytes)).join(&b'/')));
    }

    let hash = ["-c", "core.looseCompression=0", "hash-object", "-w", "--no-filters", "--stdin-paths"];
    let ids = git.with_input(&sources).run(hash).await?.text();
    let lines = entries.iter().zip(ids.lines());
    let lines =
        lines.flat_map(|((mode, path), id)| [format!("{mode} {id}\t").as_bytes(), path, b"\0"].concat());
    let (lines, git) = (Vec::from_iter(lines), git.with_index(&index));
    // With any of these, git would put part of the index into the repository, or look for objects that are not here.
    let plain = ["core.splitIndex=false", "core.sparseCheckout=false", "index.sparse=false"];
    let plain = || plain.into_iter().flat_map(|setting| ["-c", setting]);
    git.with_input(&lines).run(plain().chain(["update-index", "--add", "-z", "--index-info"])).await?;
    Ok(git.run(plain().chain(["write-tree"])).await?.text())
}
