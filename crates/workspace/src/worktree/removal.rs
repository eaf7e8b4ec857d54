//! Finds what removing a worktree would lose, and removes it if the user has agreed to just that.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::Unsaved;
use holdpoint_protocol::pull_request::PullRequest;
use holdpoint_protocol::{Result, Worktree, problem};

use super::squash::is_squashed_into;
use super::submodules::{submodule_paths, unshared_commits};
use super::{base_of, hooks};
use crate::branches::Checkout;
use crate::git::{self, Git, GitRunner};
use crate::status::{Status, digest};

/// This many files and commits of each kind are named, and the others are counted.
const MOST_NAMED: usize = 200;

/// The checkouts of a worktree's repository.
struct Checkouts {
    /// The worktree itself, unless git has forgotten it.
    own: Option<Checkout>,
    others: Vec<Checkout>,
    /// The checkout in which the session goes on.
    home: PathBuf,
    base: Option<String>,
}

impl Checkouts {
    async fn read(runner: &GitRunner, worktree: &Worktree) -> Result<Self> {
        let git = runner.at(if worktree.path.exists() { &worktree.path } else { &worktree.repository });
        let (mut own, others): (Vec<_>, Vec<_>) =
            git.checkouts().await?.into_iter().partition(|checkout| checkout.path == worktree.path);
        let base = match base_of(runner, worktree).await {
            Some(base) => Some(base),
            None => git.main_branch().await?,
        };
        // The best one is where the worktree came from, then the base's, and the worst is another session's.
        let home = others.iter().filter(|checkout| checkout.has_files()).min_by_key(|checkout| {
            let is_of_a_session = checkout.path.parent() == worktree.path.parent();
            (checkout.path != worktree.repository, is_of_a_session, checkout.branch != base)
        });
        let home = home.ok_or_else(|| problem!(WorktreeInUse, "worktree-only-checkout"))?.path.clone();
        Ok(Self { own: own.pop(), others, home, base })
    }
}

/// The commits of the pull request `merged` are safe, however the forge has merged them.
pub async fn unsaved_work(
    runner: &GitRunner,
    worktree: &Worktree,
    merged: Option<&PullRequest>,
) -> Result<Unsaved> {
    find_unsaved(runner, worktree, merged, &Checkouts::read(runner, worktree).await?).await
}

/// Deletes the checkout and its branch, unless they hold other work than the user agreed to lose. Returns the
/// checkout in which the session can go on.
pub async fn remove_worktree(
    runner: &GitRunner,
    worktree: &Worktree,
    merged: Option<&PullRequest>,
    agreed: &Unsaved,
) -> Result<PathBuf> {
    let checkouts = Checkouts::read(runner, worktree).await?;
    let unsaved = find_unsaved(runner, worktree, merged, &checkouts).await?;
    unsaved.check_against(agreed)?;
    let section = hooks::include_section(worktree.path.file_name().unwrap_or_default());
    let step = runner.at(&checkouts.home).step("remove_worktree");
    step.args([worktree.path.as_os_str(), section.as_ref()]).args(unsaved.branch).run().await?;
    Ok(checkouts.home)
}

async fn find_unsaved(
    runner: &GitRunner,
    worktree: &Worktree,
    merged: Option<&PullRequest>,
    checkouts: &Checkouts,
) -> Result<Unsaved> {
    let home = runner.at(&checkouts.home);
    let (mut files, mut ignored) = (BTreeSet::new(), Vec::new());
    if worktree.path.exists() {
        collect_files(runner.at(&worktree.path), &mut files, &mut ignored).await?;
    }
    // A branch stays if another checkout is on it.
    let is_in_use = checkouts.others.iter().any(|other| other.branch.as_ref() == Some(&worktree.branch));
    let branch_tip = home.branch_tip(&worktree.branch).await?.filter(|_| !is_in_use);
    let branch = branch_tip.as_ref().map(|_| worktree.branch.clone());
    // The session may have left its branch. A branch with no commit yet is listed with zeros.
    let head = checkouts.own.as_ref().and_then(|own| own.commit.clone());
    let head = head.filter(|commit| commit.bytes().any(|digit| digit != b'0'));
    let tips = Vec::from_iter(branch_tip.into_iter().chain(head));

    let mut bases = Vec::new();
    if let Some(request) = merged {
        let commit = format!("{}^{{commit}}", request.commit);
        let commit = home.ask(["rev-parse", "--quiet", "--verify", "--end-of-options", &commit]).await?;
        bases.extend(commit.map(|commit| (request.base.clone(), commit)));
    }
    let safe = bases.first().map(|(_, commit)| commit.clone());
    if let Some(base) = checkouts.base.as_ref().filter(|base| Some(*base) != branch.as_ref()) {
        // The local base often lags behind the remote's, which has the merge.
        let upstream = home.upstream_tip(base).await?;
        bases.extend(home.base_tip(base).await?.into_iter().chain(upstream).map(|tip| (base.clone(), tip)));
    }
    let merged_into = base_with_all_work(home, &tips, bases).await?;

    let mut commits = unshared_commits(home, &worktree.path).await?;
    if merged_into.is_none() {
        commits.extend(commits_on_no_other_branch(home, &tips, branch.as_deref(), safe).await?);
    }

    let version = digest((&files, &commits, &ignored));
    let shown = |path: &PathBuf| path.to_string_lossy().into_owned();
    Ok(Unsaved {
        file_count: files.len(),
        files: files.iter().take(MOST_NAMED).map(shown).collect(),
        commit_count: commits.len(),
        commits: commits.into_iter().take(MOST_NAMED).collect(),
        ignored_count: ignored.len(),
        ignored: ignored.iter().take(MOST_NAMED).map(shown).collect(),
        version,
        branch,
        merged_into,
        working: false,
    })
}

/// Each base is a name and a commit. Returns the first that has the commits, or else the work, of every tip.
async fn base_with_all_work(
    git: Git<'_>,
    tips: &[String],
    bases: Vec<(String, String)>,
) -> Result<Option<String>> {
    'bases: for (name, base) in bases {
        for tip in tips {
            if !git.is_ancestor(tip, &base).await? && !is_squashed_into(git, tip, &base).await? {
                continue 'bases;
            }
        }
        return Ok(Some(name));
    }
    Ok(None)
}

async fn commits_on_no_other_branch(
    git: Git<'_>,
    tips: &[String],
    deleted: Option<&str>,
    merged: Option<String>,
) -> Result<Vec<String>> {
    if tips.is_empty() {
        return Ok(Vec::new());
    }
    let mut arguments =
        Vec::from_iter(["log", "-z", "--no-show-signature", "--format=%h %s"].map(String::from));
    arguments.extend(tips.iter().cloned().chain(["--not".to_owned()]).chain(merged));
    arguments.extend(deleted.map(|branch| format!("--exclude={branch}")));
    arguments.push("--branches".to_owned());
    // A pushed copy of the branch is not a merge.
    arguments.extend(deleted.map(|branch| format!("--exclude=*/{branch}")));
    arguments.extend(["--remotes", "--"].map(String::from));
    Ok(git.run(arguments).await?.text_fields())
}

/// Collects the uncommitted and the ignored files of a checkout and of all its submodules.
async fn collect_files(
    top: Git<'_>,
    files: &mut BTreeSet<PathBuf>,
    ignored: &mut Vec<PathBuf>,
) -> Result<()> {
    let mut checkouts = vec![PathBuf::new()];
    while let Some(place) = checkouts.pop() {
        let folder = top.folder.join(&place);
        let git = top.at(&folder);
        files.extend(Status::read(git).await?.files.iter().map(|it| place.join(&it.file.path)));
        files.extend(hidden_changes(git).await?.iter().map(|path| place.join(path)));
        let list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let listed = Vec::from_iter(git.run(list).await?.fields().map(git::path));
        let is_no_loss = |path: &PathBuf| holds_only_folders(&folder.join(path));
        ignored.extend(listed.into_iter().filter(|path| !is_no_loss(path)).map(|path| place.join(path)));
        for submodule in submodule_paths(git).await? {
            let inside = folder.join(&submodule);
            if inside.is_symlink() {
                continue;
            } else if inside.join(".git").exists() {
                checkouts.push(place.join(submodule));
            } else if has_entries(&inside) {
                // Git does not look into the folder of a submodule that is not checked out.
                files.insert(place.join(submodule));
            }
        }
    }
    Ok(())
}

/// Claude Code's sandbox leaves such folders behind.
fn holds_only_folders(path: &Path) -> bool {
    let is_folder = path.symlink_metadata().is_ok_and(|found| found.is_dir());
    is_folder
        && path.read_dir().is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| holds_only_folders(&entry.path())))
        })
}

fn has_entries(folder: &Path) -> bool {
    folder.read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

/// Returns the changed files that `git status` overlooks after `--assume-unchanged` or `--skip-worktree`.
async fn hidden_changes(git: Git<'_>) -> Result<Vec<PathBuf>> {
    let entries = git.run_up_to(usize::MAX, ["ls-files", "-z", "-v", "--stage"]).await?;
    let mut marked = Vec::new();
    for entry in entries.fields() {
        // An entry is `TAG MODE BLOB STAGE<tab>PATH`. A sparse checkout marks the files that it leaves out too.
        let columns = Vec::from_iter(entry.splitn(5, |byte| matches!(byte, b' ' | b'\t')));
        if let [b"h" | b"s" | b"S", _, blob, _, path] = columns[..]
            && git.folder.join(git::path(path)).symlink_metadata().is_ok_and(|found| found.is_file())
        {
            marked.push((git::path(path), blob));
        }
    }
    let mut changed = Vec::new();
    // A command line has a limited length.
    for chunk in marked.chunks(100) {
        let paths = chunk.iter().map(|(path, _)| path.as_os_str());
        let hashes = git.run(["hash-object", "--"].map(OsStr::new).into_iter().chain(paths)).await?.text();
        let differing = chunk.iter().zip(hashes.lines()).filter(|((_, blob), hash)| *blob != hash.as_bytes());
        changed.extend(differing.map(|((path, _), _)| path.clone()));
    }
    Ok(changed)
}
