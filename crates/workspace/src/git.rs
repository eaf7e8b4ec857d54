//! Runs `git`. Where it only looks, it starts no hook or monitor and takes no lock that a session could run into.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

pub(super) use holdpoint_platform::files::path_from as path;
use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Env;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

pub(super) const OUTPUT_LIMIT: usize = 16 << 20;
const WORDS_KEPT: usize = 16 << 10;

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
    /// With the user's hooks and language.
    is_users: bool,
    input: &'a [u8],
    /// A folder with objects of its own.
    scratch: Option<&'a Path>,
    index: Option<&'a Path>,
}

pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// There was more than the limit.
    pub cut: bool,
    /// Git's own words, if it failed.
    pub failure: Option<String>,
}

impl<'a> Git<'a> {
    pub fn new(shell: &'a Env, folder: &'a Path) -> Self {
        Self {
            shell,
            folder,
            patience: Duration::from_secs(30),
            is_users: false,
            input: &[],
            scratch: None,
            index: None,
        }
    }

    pub fn at(self, folder: &'a Path) -> Self {
        Self { folder, ..self }
    }

    pub fn fed(self, input: &'a [u8]) -> Self {
        Self { input, ..self }
    }

    /// It then writes no object into the repository.
    pub fn in_scratch(self, scratch: Option<&'a Path>) -> Self {
        Self { scratch, ..self }
    }

    pub fn with_index(self, index: &'a Path) -> Self {
        Self { index: Some(index), ..self }
    }

    /// As the user would run it. A failure carries all that it and its hooks printed.
    pub async fn act(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
        let output = Self { is_users: true, ..self.patient() }.attempt(arguments, usize::MAX).await?;
        let Some(errors) = output.failure else { return Ok(()) };
        let output = format!("{}\n{errors}", end_of(&output.bytes)).trim().to_owned();
        Err(problem!(GitRefused, "git-refused", output))
    }

    /// The top of the checkout, or none outside a repository.
    pub async fn top(self) -> Result<Option<PathBuf>> {
        let Some(prefix) = self.prefix().await? else { return Ok(None) };
        let real = dunce::canonicalize(self.folder).unwrap_or_else(|_| self.folder.to_owned());
        Ok(real.ancestors().nth(path(&prefix).iter().count()).map(Path::to_owned))
    }

    /// Such as the index, wherever this checkout has it.
    pub async fn own_files<const N: usize>(self, names: [&str; N]) -> Result<[PathBuf; N]> {
        let output = self
            .run(["rev-parse"].into_iter().chain(names.iter().flat_map(|name| ["--git-path", name])))
            .await?;
        let mut lines = output.bytes.split(|byte| *byte == b'\n');
        Ok(names.map(|_| self.folder.join(path(lines.next().unwrap_or_default()))))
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

    pub async fn attempt(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        limit: usize,
    ) -> Result<Output> {
        let folder = self.folder.display();
        if !self.folder.is_dir() {
            return Err(problem!(FolderMissing, "folder-missing", folder));
        }
        let mut command = self.command();
        command.args(arguments);
        match tokio::time::timeout(self.patience, collect(command, self.input, limit)).await {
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
        command.env("GIT_TERMINAL_PROMPT", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        if self.is_users {
            return command;
        }
        command.envs(self.scratch.map(|scratch| ("GIT_OBJECT_DIRECTORY", scratch.join("objects"))));
        command.envs(self.index.map(|index| ("GIT_INDEX_FILE", index)));
        // Its messages are matched in English.
        command.env("LC_MESSAGES", "C").env_remove("LC_ALL");
        command.args(["--no-optional-locks", "--literal-pathspecs"]);
        for setting in [
            "core.fsmonitor=",
            "core.hooksPath=/dev/null",
            "diff.autoRefreshIndex=false",
            "diff.suppressBlankEmpty=false",
        ] {
            command.args(["-c", setting]);
        }
        command
    }

    fn failed(self, words: &str) -> Problem {
        let (folder, words) = (self.folder.display(), &words[..words.floor_char_boundary(1000)]);
        problem!(GitFailed, "git-failed", folder, words)
    }
}

async fn collect(mut command: Command, input: &[u8], limit: usize) -> std::io::Result<Output> {
    let mut child = command.spawn()?;
    let stdout = child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    let mut stdin = child.stdin.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    // A git that fails early reads none of it.
    let write = async move { stdin.write_all(input).await.or(Ok(())) };
    // Dropping the pipe at the limit ends git.
    let read = async move {
        let mut bytes = Vec::new();
        stdout.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).await.map(|_| bytes)
    };
    let (bytes, end, ()) = tokio::try_join!(read, child.wait_with_output(), write)?;
    let cut = bytes.len() > limit;
    Ok(Output { bytes, cut, failure: (!cut && !end.status.success()).then(|| end_of(&end.stderr)) })
}

fn end_of(output: &[u8]) -> String {
    String::from_utf8_lossy(&output[output.len().saturating_sub(WORDS_KEPT)..]).trim().to_owned()
}

/// For `--pathspec-from-file` and `--stdin`, with `-z`.
pub(super) fn listed(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<u8> {
    paths
        .into_iter()
        .flat_map(|path| [path.as_ref().as_os_str().as_encoded_bytes(), b"\0"].concat())
        .collect()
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
