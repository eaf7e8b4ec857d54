//! Merging a worktree's branch into its base. A merge that conflicts or fails changes nothing.

use std::ffi::OsStr;

use holdpoint_protocol::review::MergeOutcome;
use holdpoint_protocol::{Result, new_id, problem};

use super::Repository;
use super::git::{Git, temporary_folder};

enum Trial {
    Merges { tree: String },
    Conflicts { files: Vec<String> },
}

impl Repository {
    /// `commit` is the branch's commit as the user saw it.
    pub async fn merge_into(&self, base: &str, commit: &str) -> Result<MergeOutcome> {
        let (git, branch) = (self.git(), self.branch_as_shown(commit).await?);
        let no_base = || problem!(NoBase, "no-base-named", base);
        let Some(before) = git.branch_tip(base).await? else {
            let is_remote = git.base_tip(base).await?.is_some();
            return Err(if is_remote { problem!(NoBase, "merge-base-remote", base) } else { no_base() });
        };
        if git.is_ancestor(commit, &before).await? {
            return Ok(MergeOutcome::UpToDate { base: base.to_owned() });
        }
        let expected_tree = match self.try_merge(&before, commit).await? {
            Trial::Merges { tree } => tree,
            Trial::Conflicts { files } => return Ok(MergeOutcome::Conflict { base: base.to_owned(), files }),
        };
        let outcome = self.run_merge(&branch, commit, base).await;

        // The base decides what is reported, because git can fail after its commit, or succeed with none.
        let after = git.branch_tip(base).await?.ok_or_else(no_base)?;
        let left_out = || problem!(GitRefused, "merge-left-out", base);
        if !git.is_ancestor(commit, &after).await? {
            return Err(outcome.err().unwrap_or_else(left_out));
        }
        // The strategy `ours` records a merge, and takes none of its files.
        let old_tree = tree_of(git, &before).await?;
        if expected_tree != old_tree && tree_of(git, &after).await? == old_tree {
            return Err(left_out());
        }
        Ok(MergeOutcome::Merged { base: base.to_owned() })
    }

    /// Merges in memory, and writes nothing into the repository.
    async fn try_merge(&self, base: &str, commit: &str) -> Result<Trial> {
        let scratch = temporary_folder()?;
        // New objects go into the scratch folder, from which git also reaches those of the repository.
        let (objects, info) = (self.git().git_path("objects").await?, scratch.path().join("objects/info"));
        std::fs::create_dir_all(&info)
            .and_then(|()| std::fs::write(info.join("alternates"), objects.as_os_str().as_encoded_bytes()))
            .map_err(|error| super::git::not_saved(&info, error))?;
        let merge = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", base, commit];
        let output = self.git().in_scratch(Some(scratch.path())).attempt(merge, usize::MAX).await?;
        let mut fields = output.text_fields().into_iter();
        match (fields.next(), output.failure) {
            (Some(tree), None) => Ok(Trial::Merges { tree }),
            (Some(_), Some(_)) => Ok(Trial::Conflicts { files: fields.collect() }),
            (None, output) => Err(problem!(GitRefused, "git-refused", output = output.unwrap_or_default())),
        }
    }

    /// Merges where the base is checked out, or else in a checkout that exists only for this.
    async fn run_merge(&self, branch: &str, commit: &str, base: &str) -> Result<()> {
        let git = self.git();
        // Git merges the commit and not the name, so it is asked for the message that the name would give.
        let merged = format!("{commit}\t\tbranch '{branch}' of .\n");
        let format = ["fmt-merge-msg", "--no-log", "--into-name", base];
        let message = git.with_input(merged.as_bytes()).run(format).await?.bytes;

        let checkouts = git.checkouts().await?;
        let step = match checkouts.iter().find(|checkout| checkout.branch.as_deref() == Some(base)) {
            Some(checkout) => {
                let there = git.at(&checkout.path);
                if there.operation_under_way().await?.is_some() {
                    return Err(problem!(GitRefused, "git-under-way", folder = checkout.path.display()));
                }
                there.step("merge").args([commit])
            }
            None => {
                self.share_hooks().await?;
                let id: String = new_id();
                let path = self.top.with_file_name(format!("merge-{id}"));
                git.step("merge_in_new_checkout").args([OsStr::new(commit), path.as_ref(), base.as_ref()])
            }
        };
        step.input("message", &message).with_hooks().run().await
    }
}

async fn tree_of(git: Git<'_>, commit: &str) -> Result<String> {
    Ok(git.run(["rev-parse", "--verify", &format!("{commit}^{{tree}}")]).await?.text())
}
