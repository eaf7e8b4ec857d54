//! Runs `git` so that it starts no hook or monitor and takes no lock that a session could run into.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Env;
use tokio::io::AsyncReadExt;
use tokio::process::Command;

const OUTPUT_LIMIT: usize = 16 << 20;

/// These would point git at another repository than the folder's, or change what it prints.
const IGNORED_VARIABLES: [&str; 8] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_DIFF_OPTS",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "LANGUAGE",
];

#[derive(Clone, Copy)]
pub(super) struct Git<'a> {
    shell: &'a Env,
    pub folder: &'a Path,
    patience: Duration,
}

pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// There was more than the limit.
    pub cut: bool,
    /// Git's own words, if it failed.
    failure: Option<String>,
}

impl<'a> Git<'a> {
    pub fn new(shell: &'a Env, folder: &'a Path) -> Self {
        Self { shell, folder, patience: Duration::from_secs(30) }
    }

    /// For writing or deleting a whole checkout.
    pub fn patient(self) -> Self {
        Self { patience: Duration::from_secs(600), ..self }
    }

    /// The folder's place in its repository, such as `web/src/`, or none outside a repository.
    pub async fn prefix(self) -> Result<Option<Vec<u8>>> {
        let output =
            self.attempt(["rev-parse", "--is-inside-work-tree", "--show-prefix"], OUTPUT_LIMIT).await?;
        match output.failure {
            Some(words) if words.contains("not a git repository") => Ok(None),
            Some(words) => Err(self.failed(&words)),
            None => Ok(output.bytes.strip_prefix(b"true\n").map(|rest| without_newline(rest).to_vec())),
        }
    }

    /// The output's one line, or none if git says no.
    pub async fn ask<const N: usize>(self, arguments: [&str; N]) -> Result<Option<String>> {
        let output = self.attempt(arguments, OUTPUT_LIMIT).await?;
        Ok(output
            .failure
            .is_none()
            .then(|| String::from_utf8_lossy(without_newline(&output.bytes)).into_owned()))
    }

    pub async fn head(self) -> Result<Option<String>> {
        self.ask(["rev-parse", "--quiet", "--verify", "HEAD^{commit}"]).await
    }

    pub async fn run(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Output> {
        self.run_up_to(OUTPUT_LIMIT, arguments).await
    }

    pub async fn run_up_to(
        self,
        limit: usize,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Output> {
        let output = self.attempt(arguments, limit).await?;
        match &output.failure {
            Some(words) => Err(self.failed(words)),
            None => Ok(output),
        }
    }

    async fn attempt(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>, limit: usize) -> Result<Output> {
        let folder = self.folder.display();
        if !self.folder.is_dir() {
            return Err(problem!(FolderMissing, "folder-missing", folder));
        }
        let mut command = self.command();
        command.args(arguments);
        match tokio::time::timeout(self.patience, collect(command, limit)).await {
            Ok(Ok(output)) => Ok(output),
            Ok(Err(error)) => Err(problem!(GitMissing, "git-missing", error)),
            Err(_) => {
                let seconds = self.patience.as_secs();
                Err(problem!(GitSlow, "git-slow", seconds, folder))
            }
        }
    }

    fn command(self) -> Command {
        let mut command = Command::new("git");
        command.current_dir(self.folder).env_clear().envs(self.shell.iter());
        for name in IGNORED_VARIABLES {
            command.env_remove(name);
        }
        // Its messages are matched in English.
        command.env("LC_MESSAGES", "C").env_remove("LC_ALL").env("GIT_TERMINAL_PROMPT", "0");
        command.args(["--no-optional-locks", "--literal-pathspecs"]);
        for setting in [
            "core.fsmonitor=",
            "core.hooksPath=/dev/null",
            "diff.autoRefreshIndex=false",
            "diff.suppressBlankEmpty=false",
        ] {
            command.args(["-c", setting]);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        #[cfg(windows)]
        command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW
        command
    }

    fn failed(self, words: &str) -> Problem {
        let folder = self.folder.display();
        problem!(GitFailed, "git-failed", folder, words)
    }
}

async fn collect(mut command: Command, limit: usize) -> std::io::Result<Output> {
    let mut child = command.spawn()?;
    let stdout = child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    // Dropping the pipe at the limit ends git.
    let read = async move {
        let mut bytes = Vec::new();
        stdout.take(limit as u64 + 1).read_to_end(&mut bytes).await.map(|_| bytes)
    };
    let (bytes, end) = tokio::try_join!(read, child.wait_with_output())?;
    let cut = bytes.len() > limit;
    let words = || String::from_utf8_lossy(&end.stderr).trim().chars().take(1000).collect();
    Ok(Output { bytes, cut, failure: (!cut && !end.status.success()).then(words) })
}

impl Output {
    /// The whole fields of `-z` output.
    pub fn fields(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split_inclusive(|byte| *byte == 0).filter_map(|field| field.strip_suffix(b"\0"))
    }

    /// The same, as text.
    pub fn lines(&self) -> Vec<String> {
        self.fields().map(|field| String::from_utf8_lossy(field).into_owned()).collect()
    }

    pub fn path(&self) -> PathBuf {
        path(without_newline(&self.bytes))
    }
}

fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

#[cfg(unix)]
pub(super) fn path(bytes: &[u8]) -> PathBuf {
    <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
pub(super) fn path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
