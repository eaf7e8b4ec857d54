mod against_git;
mod commits;
mod listing;
mod merges;
mod pull_requests;
mod pushes;
mod removal;
mod staging;
mod stops;
mod worktrees;

use std::fs;
use std::path::PathBuf;

use holdpoint_protocol::changes::*;
use holdpoint_protocol::review::FileAction::*;
use holdpoint_protocol::review::*;
use holdpoint_protocol::{Result, Worktree};

use super::*;

const COMMIT: &str = "git add -A; git commit -qm first";
const STATUS: &str = "git status --porcelain -uall";

/// A repository in a home folder of its own. Its worktree, if it gets one, is `../trees/one`.
struct Scratch {
    _folder: tempfile::TempDir,
    home: PathBuf,
    root: PathBuf,
    runner: GitRunner,
}

impl Scratch {
    /// Runs `script` in a new repository.
    fn new(script: &str) -> Self {
        let repository = Self::empty(&std::env::var("PATH").unwrap());
        repository.sh(&format!("git init -qb main; {script}"));
        repository
    }

    fn empty(search_path: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().canonicalize().unwrap();
        let root = home.join("my shöp");
        fs::create_dir(&root).unwrap();
        let config = "[user]\nname=Test\nemail=test@example.com\n[protocol \"file\"]\nallow=always\n";
        fs::write(home.join(".gitconfig"), config).unwrap();
        let variables =
            [("PATH", search_path), ("HOME", home.to_str().unwrap()), ("GIT_CONFIG_NOSYSTEM", "1")];
        let shell = variables.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self { _folder: folder, home, root, runner: GitRunner { shell, steps: RunningSteps::default() } }
    }

    fn sh(&self, script: &str) -> String {
        let mut command = std::process::Command::new("sh");
        command.args(["-ec", script]).current_dir(&self.root).env_clear().envs(self.runner.shell.iter());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        output
            .stdout
            .utf8_chunks()
            .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
            .collect()
    }

    /// Writes an executable shell script, at a path from the repository's top.
    fn script(&self, path: &str, body: &str) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        // A file that this process had open for writing could be "busy" when another test's child runs it.
        self.sh(&format!("cat >'{path}' <<'END'\n#!/bin/sh\n{body}\nEND\nchmod +x '{path}'"));
    }

    async fn open(&self, folder: &str) -> Repository {
        Repository::around(self.runner.clone(), &self.root.join(folder)).await.unwrap().unwrap()
    }

    async fn listing(&self) -> Listing {
        self.open("").await.list(&Sides::Uncommitted).await.unwrap()
    }

    async fn shown(&self, part: Part) -> Vec<ReviewFile> {
        self.listing().await.files.into_iter().filter(|file| file.part == part).collect()
    }

    async fn review(&self, file: &ReviewFile) -> FileReview {
        self.open("").await.review_file(&Sides::Uncommitted, file).await.unwrap()
    }

    async fn act(&self, action: FileAction, files: &[ReviewFile], hunk: Option<usize>) -> Result<()> {
        let undo = self.home.join("undo");
        let _ = fs::remove_dir_all(&undo);
        self.open("").await.apply(action, files, hunk, &undo, || Ok(())).await
    }

    fn undo(&self) -> Vec<PathBuf> {
        Undo::open(self.home.join("undo")).unwrap().apply().unwrap()
    }

    async fn commit(&self, folder: &str) -> Result<()> {
        let opened = self.open(folder).await;
        let version = opened.list(&Sides::Uncommitted).await?.staged_version;
        opened.commit("Work", staged(&version)).await
    }

    async fn push(&self) -> Result<()> {
        self.open("").await.push(self.sh("git rev-parse HEAD").trim()).await
    }

    async fn worktree(&self, folder: &str) -> Result<NewWorktree> {
        let (folder, trees) = (self.root.join(folder), self.home.join("trees"));
        add_worktree(&self.runner, &folder, &trees, "one", &WorktreeOptions::default()).await
    }

    async fn named_worktree(&self, branch: &str, base: Option<&str>) -> Result<Worktree> {
        let options = WorktreeOptions { branch: Some(branch.into()), base: base.map(Into::into) };
        let new = add_worktree(&self.runner, &self.root, &self.home.join("trees"), "one", &options).await?;
        assert_eq!(new.warnings, []);
        Ok(new.worktree)
    }

    /// Merges the worktree's branch.
    async fn merge(&self, base: &str) -> Result<MergeOutcome> {
        let commit = self.sh("git -C ../trees/one rev-parse HEAD");
        self.open("../trees/one").await.merge_into(base, commit.trim()).await
    }
}

fn staged(version: &str) -> Staged<'_> {
    Staged { version, allow_conflict_markers: false }
}

fn text(old_start: u32, new_start: u32, lines: &[&str]) -> FileDiff {
    let lines = lines.iter().map(|line| line.to_string()).collect();
    FileDiff::Text { hunks: vec![Hunk { old_start, new_start, lines }] }
}

fn every_kind() -> Scratch {
    let names = r#"'"q"' '*' --help ':(top)x' 'a b.ü' "$(printf 'line\nbreak')" "$(printf 'latin\351')""#;
    Scratch::new(&format!(
        r#"mkdir web build; for name in {names} gone build/kept; do echo old >"./$name"; done; seq 30 >web/old; printf '\0a' >a.png
           printf 'a\r\nb\r\n' >crlf; echo x >run; {COMMIT}; echo build >.git/info/exclude
           for name in {names} build/kept; do echo new >"./$name"; done; rm gone; mv web/old web/moved; printf '\0b' >a.png
           printf 'a\r\nc\r\n' >crlf; chmod +x run; echo u >web/untracked"#
    ))
}

/// Makes a repository with the submodule `libs/a`, which has the submodule `inner`. Both are checked out in the
/// worktree.
async fn with_submodules() -> (Scratch, Worktree) {
    let repository = Scratch::new(&format!(
        "git init -q ../inner; (cd ../inner; echo 1 >i; {COMMIT})
         git init -q ../a; (cd ../a; git submodule -q add ../inner; {COMMIT})
         git submodule -q add ../a libs/a; {COMMIT}"
    ));
    let worktree = repository.worktree("").await.unwrap().worktree;
    repository.sh("cd ../trees/one; git submodule -q update --init --recursive");
    (repository, worktree)
}
