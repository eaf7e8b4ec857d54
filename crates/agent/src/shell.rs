//! A command line of the user's, run as a session's own processes are.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use holdpoint_protocol::ToolCard;
use holdpoint_settings::Env;
use process_wrap::tokio::ChildWrapper;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

use super::platform;

/// What it left in the background may keep its pipes open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

pub struct ShellLine<'a> {
    pub line: &'a str,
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

    /// Of its last bytes.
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
        let (shell, flag) =
            if cfg!(windows) { ("cmd", "/C") } else { (self.env.filled("SHELL").unwrap_or("/bin/sh"), "-c") };
        let mut command = Command::new(shell);
        command.args([flag, self.line]).current_dir(self.folder).env_clear().envs(self.env.iter());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = EndsOnDrop(platform::spawn(command).await?);
        let child = &mut running.0;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // It need not read its input.
        let _ = stdin.write_all(self.input.as_bytes()).await;
        drop(stdin);

        let stderr = ReaderStream::new(stderr).filter(|_| std::future::ready(self.with_stderr));
        let reading = stream::select(ReaderStream::new(stdout), stderr).for_each(async |chunk| {
            chunk.iter().for_each(|chunk| output.push(chunk));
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
}

struct EndsOnDrop(Box<dyn ChildWrapper>);

impl Drop for EndsOnDrop {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.0.start_kill();
        }
    }
}
