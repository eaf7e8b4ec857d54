//! Runs the git commands that change a repository, so that no stop or crash leaves one half done.
//!
//! Each step runs in `step.sh`, which outlives Holdpoint if it has to. Its input and output are files,
//! so git never meets a closed pipe, and nobody waits for what a hook has left in the background.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use tokio::time::sleep;

use super::git::{ERROR_BYTES, Git, WITHOUT_HOOKS, not_saved, temporary_folder};
use super::undo::Undo;

const SCRIPT: &str = include_str!("step.sh");
const TIMEOUT: Duration = Duration::from_secs(600);

/// A call of one of the functions in `step.sh`.
pub(super) struct Step<'a> {
    git: Git<'a>,
    call: Vec<OsString>,
    inputs: Vec<(&'static str, &'a [u8])>,
    runs_hooks: bool,
    /// How long it may go on once Holdpoint has stopped.
    grace_seconds: u32,
}

impl<'a> Git<'a> {
    pub(super) fn step(self, function: &str) -> Step<'a> {
        Step {
            git: self,
            call: vec![function.into()],
            inputs: Vec::new(),
            runs_hooks: false,
            grace_seconds: 30,
        }
    }

    /// A step that is one git command.
    pub(super) fn change(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Step<'a> {
        self.step("git").args(arguments)
    }

    pub(super) fn change_with_input(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        input: &'a [u8],
    ) -> Step<'a> {
        self.step("git_with_input").args(arguments).input("stdin", input)
    }
}

impl<'a> Step<'a> {
    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.call.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    pub fn input(mut self, name: &'static str, content: &'a [u8]) -> Self {
        self.inputs.push((name, content));
        self
    }

    /// Lets `undo` tell when the step has ended, also if Holdpoint has not seen that.
    pub fn marking_end(mut self, undo: &Undo) -> Self {
        let [running, ended] = undo.marks();
        self.call.splice(..0, ["marking_end".into(), running.into(), ended.into()]);
        self
    }

    /// A hook can take any time, so a stop interrupts such a step soon.
    pub fn with_hooks(self) -> Self {
        Self { runs_hooks: true, grace_seconds: 2, ..self }
    }

    /// Makes the step end as soon as Holdpoint stops, because its result is of no use then.
    pub fn without_grace(self) -> Self {
        Self { grace_seconds: 0, ..self }
    }

    /// A failure carries the end of what git and its hooks printed.
    pub async fn run(self) -> Result<()> {
        let mut is_stopping = self.git.runner.steps.is_stopping.subscribe();
        let folder = temporary_folder()?;
        let (mut log, stdout, stderr) =
            self.write_files(folder.path()).map_err(|error| not_saved(folder.path(), error))?;

        let mut command = self.git.command()?;
        if !self.runs_hooks {
            command.args(WITHOUT_HOOKS);
        }
        command.args(["-c", "alias.holdpoint-step=!sh", "holdpoint-step"]);
        command.arg(folder.path().join("step.sh")).arg(folder.path());
        command.arg(self.grace_seconds.to_string()).args(&self.call);
        // No editor can be shown, so git takes the message that it has prepared.
        command.env("GIT_EDITOR", "true").stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
        let not_started = |error: io::Error| problem!(GitMissing, "git-missing", error);
        let mut process = holdpoint_platform::spawn_apart(command).map_err(not_started)?;
        // From here on the script needs the folder, even if this future is dropped.
        let folder = folder.keep();

        let keep_going = process.stdin().take();
        let is_too_slow = tokio::select! {
            _ = process.inner_mut().wait() => false,
            _ = is_stopping.wait_for(|is_stopping| *is_stopping) => false,
            () = sleep(TIMEOUT) => true,
        };
        drop(keep_going);
        let status = process.inner_mut().wait().await.map_err(not_started)?;
        let _ = fs::remove_dir_all(folder);
        if status.success() {
            Ok(())
        } else if is_too_slow {
            Err(self.git.timed_out(TIMEOUT))
        } else {
            let output = read_end(&mut log).unwrap_or_else(|error| error.to_string());
            Err(problem!(GitRefused, "git-refused", output))
        }
    }

    /// Returns the file for the step's output: once to read it, and once each for stdout and stderr.
    fn write_files(&self, folder: &Path) -> io::Result<(fs::File, fs::File, fs::File)> {
        fs::write(folder.join("step.sh"), SCRIPT)?;
        for (name, content) in &self.inputs {
            fs::write(folder.join(name), content)?;
        }
        let log = folder.join("output");
        // Git's shell for Windows cannot write to a file that was opened only to append.
        let stdout = fs::File::create(&log)?;
        Ok((fs::File::open(log)?, stdout.try_clone()?, stdout))
    }
}

fn read_end(log: &mut fs::File) -> io::Result<String> {
    let limit = ERROR_BYTES as u64;
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(limit)))?;
    let mut bytes = Vec::new();
    log.take(limit).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}
