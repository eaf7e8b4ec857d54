//! Commits that only a worktree's own copies of its submodules hold.

use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, Worktree};
use holdpoint_settings::Env;

use super::git::{self, Git};

/// As `NAME: HASH SUBJECT`. Git deletes these repositories with the worktree, even if a merged commit points into them.
pub(super) async fn lone_commits(shell: &Env, worktree: &Worktree) -> Result<Vec<String>> {
    let mut commits = Vec::new();
    for Submodule { name, own, twin } in submodules(shell, worktree).await? {
        let mut arguments =
            ["log", "-z", "--no-show-signature", "--format=%h %s", "--ignore-missing"].to_vec();
        arguments.extend(["HEAD", "--branches", "refs/stash", "--not", "--remotes"]);
        let kept = if is_repository(&twin) { tips(shell, &twin).await? } else { String::new() };
        arguments.extend(kept.lines().chain(["--"]));
        let log = Git::new(shell, &own).run(IN_PLACE.into_iter().chain(arguments)).await?;
        commits.extend(log.lines().iter().map(|line| format!("{}: {line}", name.display())));
    }
    Ok(commits)
}

/// For running in a git directory whose checkout may be gone.
const IN_PLACE: [&str; 2] = ["--git-dir=.", "--work-tree=."];

struct Submodule {
    name: PathBuf,
    /// Its git directory.
    own: PathBuf,
    /// Where the repository's own checkout would have it.
    twin: PathBuf,
}

async fn submodules(shell: &Env, worktree: &Worktree) -> Result<Vec<Submodule>> {
    let common = Git::new(shell, &worktree.repository).run(["rev-parse", "--git-common-dir"]).await?.path();
    let common = worktree.repository.join(common);
    let mut found = Vec::new();
    let mut own = common.join("worktrees").join(worktree.path.file_name().unwrap_or_default());
    if worktree.path.exists() {
        let git = Git::new(shell, &worktree.path);
        own = git.run(["rev-parse", "--absolute-git-dir"]).await?.path();
        // A repository that was made in place and then added keeps its git directory there.
        let entries = git.run(["ls-files", "-z", "--stage"]).await?;
        let links = entries.fields().filter(|entry| entry.starts_with(b"160000"));
        for name in links.filter_map(|entry| entry.splitn(2, |byte| *byte == b'\t').nth(1)).map(git::path) {
            let [own, twin] =
                [&worktree.path, &worktree.repository].map(|root| root.join(&name).join(".git"));
            collect(Submodule { name, own, twin }, &mut found);
        }
    }
    collect_below(Path::new(""), &own.join("modules"), &common.join("modules"), &mut found);
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}

/// A submodule's name may hold slashes, and it may have submodules of its own.
fn collect(place: Submodule, found: &mut Vec<Submodule>) {
    if is_repository(&place.own) {
        collect_below(&place.name, &place.own.join("modules"), &place.twin.join("modules"), found);
        found.push(place);
    } else {
        collect_below(&place.name, &place.own, &place.twin, found);
    }
}

fn collect_below(name: &Path, own: &Path, twin: &Path, found: &mut Vec<Submodule>) {
    for child in fs::read_dir(own).into_iter().flatten().flatten().map(|entry| entry.file_name()) {
        collect(Submodule { name: name.join(&child), own: own.join(&child), twin: twin.join(&child) }, found);
    }
}

fn is_repository(folder: &Path) -> bool {
    folder.join("HEAD").is_file()
}

async fn tips(shell: &Env, git_dir: &Path) -> Result<String> {
    let list = ["rev-list", "--no-walk", "--ignore-missing", "HEAD", "--branches", "--"];
    let tips = Git::new(shell, git_dir).run(IN_PLACE.into_iter().chain(list)).await?;
    Ok(String::from_utf8_lossy(&tips.bytes).into_owned())
}
