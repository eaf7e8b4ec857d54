//! Runs the git commands that only read. They start no hook or file monitor, and take no lock.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

pub(super) use holdpoint_platform::files::path_from as path;
use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Env;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use super::RunningSteps;

pub(super) const OUTPUT_LIMIT: usize = 16 << 20;
/// This much of the end of an error's output is kept.
pub(super) const ERROR_BYTES: usize = 16 << 10;
const TIMEOUT: Duration = Duration::from_secs(30);

/// These would point git at another repository than the folder's, or change what it prints.
const IGNORED_VARIABLES: [&str; 13] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_NAMESPACE",
    "GIT_CONFIG",
    "GIT_DIFF_OPTS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_LITERAL_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "LANGUAGE",
];

/// With these options git starts no hook or file monitor, and takes each path as it is written.
pub(super) const WITHOUT_HOOKS: [&str; 5] =
    ["--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];

/// What is needed to run git: the user's variables, and the steps that a shutdown has to wait for.
#[derive(Clone)]
pub struct GitRunner {
    pub shell: Env,
    pub steps: RunningSteps,
}

impl GitRunner {
    pub(super) fn at<'a>(&'a self, folder: &'a Path) -> Git<'a> {
        Git { runner: self, folder, input: &[], scratch: None, index: None }
    }
}

/// Git in one folder.
#[derive(Clone, Copy)]
pub(super) struct Git<'a> {
    pub runner: &'a GitRunner,
    pub folder: &'a Path,
    input: &'a [u8],
    scratch: Option<&'a Path>,
    index: Option<&'a Path>,
}

pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// Git printed more than the limit.
    pub is_truncated: bool,
    /// What git wrote to stderr, if it failed.
    pub failure: Option<String>,
}

impl<'a> Git<'a> {
    pub fn at(self, folder: &'a Path) -> Self {
        Self { folder, ..self }
    }

    pub fn with_input(self, input: &'a [u8]) -> Self {
        Self { input, ..self }
    }

    /// New objects then go into this folder, and not into the repository.
    pub fn in_scratch(self, scratch: Option<&'a Path>) -> Self {
        Self { scratch, ..self }
    }

    pub fn with_index(self, index: &'a Path) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Returns the top folder of the checkout, or none outside a checkout.
    pub async fn top(self) -> Result<Option<PathBuf>> {
        let Some(prefix) = self.prefix().await? else { return Ok(None) };
        let real = dunce::canonicalize(self.folder).unwrap_or_else(|_| self.folder.to_owned());
        Ok(real.ancestors().nth(path(&prefix).iter().count()).map(Path::to_owned))
    }

    /// Returns the folder's place in its checkout, such as `web/src/`, or none outside a checkout.
    pub async fn prefix(self) -> Result<Option<Vec<u8>>> {
        let output =
            self.attempt(["rev-parse", "--is-inside-work-tree", "--show-prefix"], OUTPUT_LIMIT).await?;
        match output.failure {
            Some(error) if error.contains("not a git repository") => Ok(None),
            Some(error) if error.contains("cannot use bare repository") => Ok(None),
            Some(error) => Err(self.failed(&error)),
            None => Ok(output.bytes.strip_prefix(b"true\n").map(|rest| without_newline(rest).to_vec())),
        }
    }

    /// Returns where this checkout keeps one of git's own files, such as `index`.
    pub async fn git_path(self, name: &str) -> Result<PathBuf> {
        Ok(self.folder.join(self.run(["rev-parse", "--git-path", name]).await?.path()))
    }

    /// Returns the output without its last newline, or none if the command fails.
    pub async fn ask<const N: usize>(self, arguments: [&str; N]) -> Result<Option<String>> {
        let output = self.attempt(arguments, OUTPUT_LIMIT).await?;
        Ok(output.failure.is_none().then(|| output.text()))
    }

    pub async fn head(self) -> Result<Option<String>> {
        self.ask(["rev-parse", "--quiet", "--verify", "HEAD^{commit}"]).await
    }

    pub async fn setting(self, key: &str) -> Result<Option<String>> {
        self.ask(["config", "--get", key]).await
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
            Some(error) => Err(self.failed(error)),
            None => Ok(output),
        }
    }

    /// This is like `run_up_to`, but a command that fails is no error.
    pub async fn attempt(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        limit: usize,
    ) -> Result<Output> {
        let mut command = self.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command.envs(self.scratch.map(|scratch| ("GIT_OBJECT_DIRECTORY", scratch.join("objects"))));
        command.envs(self.index.map(|index| ("GIT_INDEX_FILE", index)));
        // Its messages are matched in English.
        command.env("LC_MESSAGES", "C").env_remove("LC_ALL");
        command.arg("--no-optional-locks").args(WITHOUT_HOOKS);
        command.args(["-c", "diff.autoRefreshIndex=false", "-c", "diff.suppressBlankEmpty=false"]);
        // Git LFS stores a copy of each file that git compares, by default in the repository.
        // On a full disk there is no folder for that, and looking still has to work.
        let lfs_storage = temporary_folder();
        if let Ok(folder) = &lfs_storage {
            command.arg("-c").arg(format!("lfs.storage={}", folder.path().display()));
        }
        command.args(arguments);
        match tokio::time::timeout(TIMEOUT, collect(command, self.input, limit)).await {
            Ok(Ok(output)) => Ok(output),
            Ok(Err(error)) => Err(problem!(GitMissing, "git-missing", error)),
            Err(_) => Err(self.timed_out(TIMEOUT)),
        }
    }

    /// Git in this folder, with the user's variables and no arguments yet.
    pub fn command(self) -> Result<Command> {
        if !self.folder.is_dir() {
            return Err(problem!(FolderMissing, "folder-missing", folder = self.folder.display()));
        }
        let mut command = Command::new("git");
        command.current_dir(self.folder).env_clear().envs(self.runner.shell.iter());
        for name in IGNORED_VARIABLES {
            command.env_remove(name);
        }
        command.env("GIT_TERMINAL_PROMPT", "0");
        Ok(command)
    }

    pub fn timed_out(self, after: Duration) -> Problem {
        problem!(GitSlow, "git-slow", seconds = after.as_secs(), folder = self.folder.display())
    }

    fn failed(self, error: &str) -> Problem {
        let (folder, words) = (self.folder.display(), &error[..error.floor_char_boundary(1000)]);
        problem!(GitFailed, "git-failed", folder, words)
    }
}

pub(super) fn temporary_folder() -> Result<tempfile::TempDir> {
    holdpoint_platform::files::private_temp_dir().map_err(|error| not_saved(&std::env::temp_dir(), error))
}

pub(super) fn not_saved(path: &Path, error: std::io::Error) -> Problem {
    problem!(NotSaved, "not-saved", path = path.display(), error)
}

async fn collect(mut command: Command, input: &[u8], limit: usize) -> std::io::Result<Output> {
    let mut child = command.spawn()?;
    let stdout = child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    let mut stdin = child.stdin.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    // A git that fails early reads none of its input.
    let write = async move { stdin.write_all(input).await.or(Ok(())) };
    // Dropping the pipe at the limit ends git.
    let read = async move {
        let mut bytes = Vec::new();
        stdout.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).await.map(|_| bytes)
    };
    let (bytes, end, ()) = tokio::try_join!(read, child.wait_with_output(), write)?;
    let is_truncated = bytes.len() > limit;
    let failure = (!is_truncated && !end.status.success()).then(|| {
        let tail = &end.stderr[end.stderr.len().saturating_sub(ERROR_BYTES)..];
        String::from_utf8_lossy(tail).trim().to_owned()
    });
    Ok(Output { bytes, is_truncated, failure })
}

/// Joins paths as `--pathspec-from-file` and `--stdin` take them with `-z`.
pub(super) fn nul_separated(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<u8> {
    paths
        .into_iter()
        .flat_map(|path| [path.as_ref().as_os_str().as_encoded_bytes(), b"\0"].concat())
        .collect()
}

impl Output {
    /// Returns the complete fields of `-z` output.
    pub fn fields(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split_inclusive(|byte| *byte == 0).filter_map(|field| field.strip_suffix(b"\0"))
    }

    pub fn text_fields(&self) -> Vec<String> {
        self.fields().map(|field| String::from_utf8_lossy(field).into_owned()).collect()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(without_newline(&self.bytes)).into_owned()
    }

    pub fn path(&self) -> PathBuf {
        path(without_newline(&self.bytes))
    }
}

fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}
