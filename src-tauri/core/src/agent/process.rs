//! One running Claude Code: its pipes and its end.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures_util::StreamExt;
use process_wrap::tokio::ChildWrapper;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::Launch;
use super::line::{LINE_LIMIT, Line};
use super::platform::{self, FAMILY, Family, SettingsFile};

/// How long each way of ending it is given before the next is tried.
const GRACE: Duration = Duration::from_secs(5);
const STDERR_KEPT: usize = 2048;

/// Dropping it ends the process.
pub struct Agent {
    input: mpsc::UnboundedSender<Value>,
    output: mpsc::Receiver<Heard>,
    ending: oneshot::Sender<Ending>,
    supervisor: JoinHandle<()>,
}

#[derive(Debug)]
pub enum Heard {
    Line(Line),
    /// Nothing after it can be read.
    TooLong,
    Exited {
        status: String,
        stderr: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It has nothing to do, so the end of its input ends it.
    Idle,
    /// With its input closed it would deny what is held and carry on, so it gets a signal.
    Busy,
}

impl Agent {
    pub async fn start(launch: &Launch<'_>) -> io::Result<Self> {
        let settings = SettingsFile::new(&launch.settings().to_string())?;
        let mark = uuid::Uuid::new_v4().to_string();
        let mut command = launch.command(settings.path());
        command.env(FAMILY, &mark).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = platform::spawn(command).await?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, to_write) = mpsc::unbounded_channel();
        let (heard, output) = mpsc::channel(256);
        let (ending, told_to_end) = oneshot::channel();
        let (last_words, stderr_tail) = watch::channel(Vec::new());
        let supervisor = Supervisor {
            family: Family::new(&mark, child.id()),
            child,
            writer: tokio::spawn(write(stdin, to_write)),
            readers: [tokio::spawn(read(stdout, heard.clone())), tokio::spawn(keep_tail(stderr, last_words))],
            stderr_tail,
            heard,
            _settings: settings,
        };
        Ok(Self { input, output, ending, supervisor: tokio::spawn(supervisor.run(told_to_end)) })
    }

    /// Never waits. If the process is gone, [`Heard::Exited`] says so.
    pub fn send(&self, message: Value) {
        let _ = self.input.send(message);
    }

    pub async fn hear(&mut self) -> Heard {
        let gone = || Heard::Exited { status: String::new(), stderr: String::new() };
        self.output.recv().await.unwrap_or_else(gone)
    }

    /// The handle completes once the process is gone.
    pub fn end(self, how: Ending) -> JoinHandle<()> {
        let _ = self.ending.send(how);
        self.supervisor
    }
}

struct Supervisor {
    child: Box<dyn ChildWrapper>,
    family: Family,
    writer: JoinHandle<Option<ChildStdin>>,
    readers: [JoinHandle<()>; 2],
    stderr_tail: watch::Receiver<Vec<u8>>,
    heard: mpsc::Sender<Heard>,
    _settings: SettingsFile,
}

impl Supervisor {
    async fn run(mut self, told_to_end: oneshot::Receiver<Ending>) {
        let (status, ended_well) = tokio::select! {
            status = self.child.wait() => (status.ok(), false),
            how = told_to_end => self.end(how.unwrap_or(Ending::Busy)).await,
        };
        if !ended_well {
            let _ = self.child.start_kill();
            let family = self.family;
            let _ = tokio::task::spawn_blocking(move || family.kill()).await;
        }
        // A process that it left behind could hold the pipes open for ever.
        for mut reader in self.readers {
            if !self.heard.is_closed() {
                let _ = timeout(GRACE, &mut reader).await;
            }
            reader.abort();
        }
        self.writer.abort();
        let stderr = String::from_utf8_lossy(&self.stderr_tail.borrow()).trim().to_owned();
        let status = status.map(|status| status.to_string()).unwrap_or_default();
        let _ = self.heard.send(Heard::Exited { status, stderr }).await;
    }

    async fn end(&mut self, how: Ending) -> (Option<ExitStatus>, bool) {
        if how == Ending::Idle {
            drop(timeout(GRACE, &mut self.writer).await);
            if let Ok(status) = timeout(GRACE, self.child.wait()).await {
                return (status.ok(), true);
            }
        }
        let _ = platform::terminate(self.child.as_mut());
        if let Ok(status) = timeout(GRACE, self.child.wait()).await {
            return (status.ok(), how == Ending::Idle);
        }
        let _ = self.child.start_kill();
        (self.child.wait().await.ok(), false)
    }
}

/// Hands the pipe back, so that it stays open until the supervisor wants it closed.
async fn write(mut stdin: ChildStdin, mut messages: mpsc::UnboundedReceiver<Value>) -> Option<ChildStdin> {
    while let Some(message) = messages.recv().await {
        stdin.write_all(format!("{message}\n").as_bytes()).await.ok()?;
    }
    Some(stdin)
}

async fn read(stdout: ChildStdout, heard: mpsc::Sender<Heard>) {
    let codec = AnyDelimiterCodec::new_with_max_length(vec![b'\n'], Vec::new(), LINE_LIMIT);
    let mut lines = FramedRead::new(stdout, codec);
    // It reads on when nobody listens, or a process that is ending would block on a full pipe.
    while let Some(line) = lines.next().await {
        let _ = heard.send(line.map_or(Heard::TooLong, |line| Heard::Line(Line::parse(&line)))).await;
    }
}

async fn keep_tail(mut stderr: ChildStderr, tail: watch::Sender<Vec<u8>>) {
    let mut chunk = [0; 1024];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        tail.send_modify(|tail| {
            tail.extend_from_slice(&chunk[..length]);
            tail.drain(..tail.len().saturating_sub(STDERR_KEPT));
        });
    }
}
