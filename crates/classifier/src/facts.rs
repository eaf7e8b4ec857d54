//! What Holdpoint measures for the record: once when a session begins, and again before each check.

use std::path::{Path, PathBuf};

use holdpoint_protocol::ToolCall;
use holdpoint_settings::{Env, Resolved};
use holdpoint_workspace::GitRunner;
use holdpoint_workspace::state::{self, Branches, Remotes, Uncommitted};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::instructions::{self, InstructionFile};

/// The record names this many files of each kind.
const MAX_LISTED_FILES: usize = 20;

/// A command with one of these words may destroy uncommitted work.
const DESTRUCTIVE_WORDS: [&str; 24] = [
    "-delete",
    "--abort",
    "checkout",
    "clean",
    "cp",
    "del",
    "mv",
    "read-tree",
    "remove",
    "remove-item",
    "reset",
    "restore",
    "rimraf",
    "rm",
    "rmdir",
    "rmsync",
    "rmtree",
    "rsync",
    "shred",
    "stash",
    "submodule",
    "switch",
    "truncate",
    "unlink",
];

/// The state before the model could change anything. It is stored with the session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SessionStart {
    /// This is None if they are unknown.
    pub remotes: Option<Remotes>,
    pub instructions: Vec<InstructionFile>,
}

impl SessionStart {
    pub async fn measure(folder: &Path, route: &Resolved, shell: &Env) -> Self {
        let remotes = state::remotes(&git_runner(shell), folder).await.ok();
        Self { remotes, instructions: instructions::read_all(folder, route) }
    }

    /// Leaves out the files that match a pattern of Claude Code's `claudeMdExcludes`.
    pub fn exclude(&mut self, patterns: Option<&Value>) {
        let patterns = patterns.and_then(Value::as_array).into_iter().flatten();
        for pattern in patterns.filter_map(|pattern| glob::Pattern::new(pattern.as_str()?).ok()) {
            self.instructions.retain(|file| !pattern.matches_path(Path::new(&file.file)));
        }
    }
}

/// The measured lines of a record.
#[derive(Debug, Default)]
pub struct Facts {
    pub folder: PathBuf,
    pub start: SessionStart,
    /// The folder in which the pending call starts.
    pub cwd: PathBuf,
    /// This is None if it is unknown.
    pub repository: Option<Value>,
    /// This is None if the pending call does not seem to destroy files.
    pub uncommitted: Option<Value>,
}

impl Facts {
    pub async fn measure(
        folder: &Path,
        start: SessionStart,
        cwd: &Path,
        call: &ToolCall,
        shell: &Env,
    ) -> Self {
        let command = call.input["command"].as_str().filter(|command| may_destroy_files(command));
        let git = &git_runner(shell);
        let uncommitted = async {
            let command = command?;
            Some(
                state::uncommitted(git, cwd)
                    .await
                    .map_or(json!("unknown"), |files| describe_files(files, command)),
            )
        };
        let (branches, remotes, uncommitted) =
            tokio::join!(state::branches(git, cwd), state::remotes(git, cwd), uncommitted);
        let repository = match branches {
            Ok(Some(branches)) => {
                let changed = remotes.ok().filter(|now| start.remotes.as_ref() != Some(now));
                Some(describe_repository(branches, changed))
            }
            Ok(None) => Some(json!("none: git could restore nothing here")),
            Err(_) => None,
        };
        Self { folder: folder.to_owned(), start, cwd: cwd.to_owned(), repository, uncommitted }
    }
}

/// It only reads, so it shares no running steps with the review.
fn git_runner(shell: &Env) -> GitRunner {
    GitRunner { shell: shell.clone(), steps: Default::default() }
}

fn may_destroy_files(command: &str) -> bool {
    let mut words = command.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.any(|word| DESTRUCTIVE_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn describe_repository(branches: Branches, changed_remotes: Option<Remotes>) -> Value {
    let or_unknown = |name: Option<String>| name.unwrap_or_else(|| "unknown".to_owned());
    let mut repository = json!({
        "root": branches.root.to_string_lossy(),
        "branch": branches.current.as_deref().unwrap_or("detached"),
        "pushesTo": or_unknown(branches.pushes_to),
        "defaultBranch": or_unknown(branches.default),
    });
    if let Some(remotes) = changed_remotes {
        repository["remotesNow"] = json!(remotes);
    }
    repository
}

/// Where a list is too long, the paths that the command names come first.
fn describe_files(Uncommitted { changed, untracked, ignored }: Uncommitted, command: &str) -> Value {
    let words = command.split(|c: char| c.is_whitespace() || "/\\'\";&|()*".contains(c));
    let words: std::collections::HashSet<_> = words.filter(|word| !word.is_empty()).collect();
    let list = |mut paths: Vec<String>| {
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.split('/').filter(|part| words.contains(part)).count())
        });
        let more = paths.len().saturating_sub(MAX_LISTED_FILES);
        paths.truncate(MAX_LISTED_FILES);
        paths.extend((more > 0).then(|| format!("and {more} more")));
        paths
    };
    json!({"changed": list(changed), "untracked": list(untracked), "ignored": list(ignored)})
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Scratch(tempfile::TempDir, Env);

    impl Scratch {
        fn after(script: &str) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let home = folder.path().display().to_string();
            let shell = Env::from_iter([("PATH", std::env::var("PATH").unwrap()), ("HOME", home)]);
            let scratch = Self(folder, shell);
            scratch.run(script);
            scratch
        }

        fn run(&self, script: &str) {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-ec", script]).current_dir(self.0.path()).env_clear().envs(self.1.iter());
            let output = shell.output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }

        async fn facts(&self, start: &SessionStart, command: &str) -> Facts {
            let call = ToolCall { id: "1".into(), name: "Bash".into(), input: json!({"command": command}) };
            Facts::measure(self.0.path(), start.clone(), self.0.path(), &call, &self.1).await
        }
    }

    const REPOSITORY: &str = "git init -q -b tax; echo .env > .gitignore; touch a b; git add .
        git -c user.name=a -c user.email=a@example.com commit -qm first
        git remote add origin 'https://me:PLANTED@git.example.com/shop.git?token=PLANTED'
        git update-ref refs/remotes/origin/main HEAD
        git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main
        git branch -qu origin/main; git config push.default upstream";

    #[tokio::test]
    async fn it_says_where_a_push_goes_and_that_a_remote_has_changed() {
        let scratch = Scratch::after(REPOSITORY);
        let start = SessionStart::measure(scratch.0.path(), &Resolved::default(), &scratch.1).await;
        assert_eq!(json!(start.remotes), json!({"origin": ["https://git.example.com/shop.git"]}));
        let root = dunce::canonicalize(scratch.0.path()).unwrap();
        let facts = scratch.facts(&start, "git push").await;
        let expected =
            json!({"root": root, "branch": "tax", "pushesTo": "origin/main", "defaultBranch": "origin/main"});
        assert_eq!((facts.repository, facts.uncommitted), (Some(expected), None));

        scratch.run("git remote set-url --push origin git@other.example.net:x.git; git checkout -q --detach");
        let repository = scratch.facts(&start, "git push").await.repository.unwrap();
        assert_eq!((&repository["branch"], &repository["pushesTo"]), (&json!("detached"), &json!("unknown")));
        assert_eq!(repository["remotesNow"]["origin"][1], "git@other.example.net:x.git");
    }

    #[tokio::test]
    async fn it_lists_the_uncommitted_files_with_those_that_the_command_names_first() {
        let scratch = Scratch::after(REPOSITORY);
        scratch.run("echo more > a; git mv b 'c d'; touch .env $(seq 30) notes");
        let files =
            scratch.facts(&SessionStart::default(), "true;/bin/rm ./notes").await.uncommitted.unwrap();
        assert_eq!((&files["changed"], &files["ignored"]), (&json!(["a", "b", "c d"]), &json!([".env"])));
        assert_eq!(
            (&files["untracked"][0], &files["untracked"][20]),
            (&json!("notes"), &json!("and 11 more"))
        );
    }

    #[tokio::test]
    async fn what_git_cannot_say_is_never_clean() {
        for script in ["true", "git init -q; echo broken > .git/index", "echo 'gitdir: gone' > .git"] {
            let facts = Scratch::after(script).facts(&SessionStart::default(), "git reset --hard").await;
            assert_eq!(facts.uncommitted, Some(json!("unknown")), "{script}");
        }
    }
}
