//! Finds the commits that only a worktree's own copies of its submodules hold.

use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;

use crate::git::{self, Git};

/// Returns lines of the form `NAME: HASH SUBJECT`. Git deletes these repositories with the worktree, even if
/// a merged commit points into them. `home` runs in a checkout that stays.
pub(super) async fn unshared_commits(home: Git<'_>, worktree: &Path) -> Result<Vec<String>> {
    let mut commits = Vec::new();
    for Submodule { name, own, counterpart } in submodules(home, worktree).await? {
        let mut arguments =
            ["log", "-z", "--no-show-signature", "--format=%h %s", "--ignore-missing"].to_vec();
        arguments.extend(["HEAD", "--branches", "refs/stash", "--not", "--remotes"]);
        let kept =
            if is_repository(&counterpart) { tips(home.at(&counterpart)).await? } else { String::new() };
        arguments.extend(kept.lines().chain(["--"]));
        let log = home.at(&own).run(IN_PLACE.into_iter().chain(arguments)).await?;
        commits.extend(log.text_fields().iter().map(|line| format!("{}: {line}", name.display())));
    }
    Ok(commits)
}

/// With these options git runs in a git directory whose checkout may be gone.
const IN_PLACE: [&str; 2] = ["--git-dir=.", "--work-tree=."];

struct Submodule {
    name: PathBuf,
    /// The git directory of the worktree's copy.
    own: PathBuf,
    /// The git directory that the repository's own checkout would have for it.
    counterpart: PathBuf,
}

async fn submodules(home: Git<'_>, worktree: &Path) -> Result<Vec<Submodule>> {
    let common = home.run(["rev-parse", "--git-common-dir"]).await?.path();
    let common = home.folder.join(common);
    let mut found = Vec::new();
    let mut own = common.join("worktrees").join(worktree.file_name().unwrap_or_default());
    if worktree.exists() {
        let git = home.at(worktree);
        own = git.run(["rev-parse", "--absolute-git-dir"]).await?.path();
        // A repository that was made in place and then added keeps its git directory there.
        for name in submodule_paths(git).await? {
            let [own, counterpart] = [worktree, home.folder].map(|root| root.join(&name).join(".git"));
            collect(Submodule { name, own, counterpart }, &mut found);
        }
    }
    collect_below(Path::new(""), &own.join("modules"), &common.join("modules"), &mut found);
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}

pub(super) async fn submodule_paths(git: Git<'_>) -> Result<Vec<PathBuf>> {
    let entries = git.run_up_to(usize::MAX, ["ls-files", "-z", "--stage"]).await?;
    let links = entries.fields().filter(|entry| entry.starts_with(b"160000"));
    Ok(links.filter_map(|entry| entry.splitn(2, |byte| *byte == b'\t').nth(1)).map(git::path).collect())
}

/// A submodule's name may hold slashes, and it may have submodules of its own.
fn collect(place: Submodule, found: &mut Vec<Submodule>) {
    if is_repository(&place.own) {
        collect_below(&place.name, &place.own.join("modules"), &place.counterpart.join("modules"), found);
        found.push(place);
    } else {
        collect_below(&place.name, &place.own, &place.counterpart, found);
    }
}

fn collect_below(name: &Path, own: &Path, counterpart: &Path, found: &mut Vec<Submodule>) {
    for child in fs::read_dir(own).into_iter().flatten().flatten().map(|entry| entry.file_name()) {
        collect(
            Submodule {
                name: name.join(&child),
                own: own.join(&child),
                counterpart: counterpart.join(&child),
            },
            found,
        );
    }
}

fn is_repository(folder: &Path) -> bool {
    folder.join("HEAD").is_file()
}

async fn tips(git: Git<'_>) -> Result<String> {
    let list = ["rev-list", "--no-walk", "--ignore-missing", "HEAD", "--branches", "--"];
    Ok(git.run(IN_PLACE.into_iter().chain(list)).await?.text())
}
