//! A command line of the user's, run as a session's own processes are.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use holdpoint_platform::{Group, OnCrash, shell_command, spawn_supervised_for};
use holdpoint_protocol::ToolCard;
use holdpoint_settings::Env;
use tokio::io::AsyncWriteExt;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

/// The command's output is read for this long after its end, because what it left in the background may keep its pipes
/// open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

pub struct ShellLine<'a> {
    pub line: &'a str,
    /// The program that runs the line. The default is `/bin/sh`.
    pub shell: Option<&'a str>,
    /// What the command leaves running ends with this session.
    pub session: &'a str,
    pub folder: &'a Path,
    pub env: &'a Env,
    pub input: &'a str,
    pub with_stderr: bool,
}

/// The end of a command's output, which can be read while it runs.
#[derive(Clone, Default)]
pub struct Tail(watch::Sender<Vec<u8>>);

impl Tail {
    fn push(&self, more: &[u8]) {
        self.0.send_modify(|kept| {
            kept.extend(more);
            if kept.len() > 2 * ToolCard::OUTPUT_LIMIT {
                kept.drain(..kept.len() - ToolCard::OUTPUT_LIMIT);
            }
        });
    }

    /// Collects what a program prints until it has ended. Its stdout and stderr must be pipes.
    pub async fn follow(&self, child: &mut Group, with_stderr: bool) -> io::Result<ExitStatus> {
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = ReaderStream::new(stderr).filter(|_| std::future::ready(with_stderr));
        let reading = stream::select(ReaderStream::new(stdout), stderr).for_each(async |chunk| {
            chunk.iter().for_each(|chunk| self.push(chunk));
        });
        tokio::pin!(reading);
        tokio::select! {
            () = &mut reading => child.wait().await,
            status = child.wait() => {
                let _ = timeout(LAST_OUTPUT, reading).await;
                status
            }
        }
    }

    /// Returns at most this many bytes of the output's end, as text.
    pub fn text(&self, most: usize) -> String {
        let kept = self.0.borrow();
        plain(&kept[kept.len().saturating_sub(most)..])
    }
}

pub(super) fn plain(output: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(output)).to_string()
}

impl ShellLine<'_> {
    /// Dropping the future ends the command, with all that it started.
    pub async fn run(self, output: &Tail) -> io::Result<ExitStatus> {
        let mut command = shell_command(self.line, self.shell);
        command.current_dir(self.folder).env_clear().envs(self.env.iter());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = spawn_supervised_for(self.session, command, OnCrash::Terminate).await?;
        let mut stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        // The command does not have to read its input.
        let _ = stdin.write_all(self.input.as_bytes()).await;
        drop(stdin);
        output.follow(&mut child, self.with_stderr).await
    }
}
