//! A commit's or a branch's changes as text, from which a model drafts their description.

use std::ffi::OsStr;

use holdpoint_protocol::Result;

use super::git::Output;
use super::{Repository, diff};

const DIFF_BYTES: usize = 40_000;
const LIST_BYTES: usize = 6_000;
const TEMPLATES: [&str; 6] = [
    ".github/pull_request_template.md",
    ".github/PULL_REQUEST_TEMPLATE.md",
    "pull_request_template.md",
    "PULL_REQUEST_TEMPLATE.md",
    "docs/pull_request_template.md",
    ".gitlab/merge_request_templates/Default.md",
];

impl Repository {
    /// Covers what is staged, or all changes if nothing is. An untracked file is only named.
    pub async fn text_of_next_commit(&self) -> Result<String> {
        let recent =
            self.list_text(&["log", "--no-show-signature", "--no-merges", "-10", "--format=%s"]).await?;
        let mut text = section("Recent commits, for their style", &recent);
        let staged = self.diff_text(&["--cached"]).await?;
        if !staged.is_empty() {
            return Ok(text + &section("The changes", &staged));
        }
        text +=
            &section("New files", &self.list_text(&["ls-files", "--others", "--exclude-standard"]).await?);
        Ok(text + &section("The changes", &self.diff_text(&[]).await?))
    }

    /// Covers the commits that no copy of the branch `base` has, here or on a remote.
    pub async fn text_of_branch(&self, base: &str) -> Result<String> {
        let git = self.git();
        let (local, remote) = (format!("refs/heads/{base}"), format!("refs/remotes/*/{base}"));
        let tips = git
            .run(["for-each-ref", "--format=%(objectname)", "--no-contains=HEAD", &local, &remote])
            .await?
            .text();
        let merge_base = Vec::from_iter(["merge-base", "HEAD"].into_iter().chain(tips.lines()));
        let start = self.list_text(&merge_base).await?;
        let start = if start.is_empty() { "HEAD~" } else { &start };

        let mut text = String::new();
        for path in TEMPLATES {
            text = section(
                "The template",
                &self.list_text(&["cat-file", "blob", &format!("HEAD:{path}")]).await?,
            );
            if !text.is_empty() {
                break;
            }
        }
        let range = format!("{start}..HEAD");
        let commits = self
            .list_text(&["log", "--no-show-signature", "--no-merges", "--format=%B", &range, "--"])
            .await?;
        let changes = self.diff_text(&[start, "HEAD"]).await.unwrap_or_default();
        Ok(text + &section("The commits", &commits) + &section("The changes", &changes))
    }

    /// It is empty if the command fails, as `git log` does before the first commit.
    async fn list_text(&self, arguments: &[&str]) -> Result<String> {
        Ok(marked_if_cut(self.git().attempt(arguments, LIST_BYTES).await?))
    }

    async fn diff_text(&self, sides: &[&str]) -> Result<String> {
        let arguments = [&["--stat=160", "--stat-count=100", "--patch"], sides, &["--"]].concat();
        let arguments = Vec::from_iter(arguments.into_iter().map(OsStr::new));
        Ok(marked_if_cut(diff::compare(self.git(), DIFF_BYTES, &arguments).await?))
    }
}

fn marked_if_cut(output: Output) -> String {
    output.text() + if output.is_truncated { "\n[…]" } else { "" }
}

fn section(title: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("# {title}\n\n{text}\n\n") }
}
