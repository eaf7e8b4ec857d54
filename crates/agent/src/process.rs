//! One running Claude Code: its pipes and its end.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use std::{io, mem};

use futures_util::{FutureExt, StreamExt};
use holdpoint_platform::files::SecretFile;
use holdpoint_platform::{Group, NO_SESSION, OnCrash, spawn_supervised_for};
use holdpoint_settings::Launcher;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};
use tokio_util::io::ReaderStream;

use super::Launch;
use super::line::{LINE_LIMIT, Line};

/// Each way of ending the process gets this long before the next is tried.
const GRACE: Duration = Duration::from_secs(5);
/// Claude Code writes its transcript a moment after its output. Meanwhile its hooks go unanswered, and hold all work.
const TIME_TO_SAVE: Duration = Duration::from_secs(1);
/// What comes on stderr is passed on after this pause, or at this size.
const STDERR_PAUSE: Duration = Duration::from_millis(200);
const STDERR_AT_ONCE: usize = 64 * 1024;

/// Dropping it ends the process.
pub struct Agent {
    input: mpsc::UnboundedSender<Value>,
    output: mpsc::Receiver<AgentOutput>,
    ending: oneshot::Sender<Ending>,
    supervisor: JoinHandle<()>,
}

#[derive(Debug)]
pub enum AgentOutput {
    Line(Line),
    Stderr(String),
    /// A line is over the limit, and nothing after it can be read.
    TooLong,
    Exited {
        status: String,
        /// This is `None` if a signal ended the process.
        code: Option<i32>,
        stderr: String,
    },
}

impl AgentOutput {
    /// Whether this is one piece of a streamed reply, of which many arrive.
    pub fn is_piece_of_reply(&self) -> bool {
        matches!(self, Self::Line(Line::Message(line)) if line["type"] == "stream_event")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The process has nothing to do, so closing its input ends it.
    Idle,
    /// With its input closed the process would deny what is held and carry on, so it gets a signal.
    Busy,
    /// Claude Code calls no hooks while it shuts down, so it would bill its review of a subagent that ends just
    /// then. The process is killed instead.
    WithSubagents,
}

impl Agent {
    pub async fn start(launch: &Launch<'_>) -> io::Result<Self> {
        Self::spawn_for(&launch.session.id, launch.launcher()).await
    }

    /// Starts any Claude Code that speaks `stream-json` in both directions.
    pub async fn spawn(launcher: Launcher) -> io::Result<Self> {
        Self::spawn_for(NO_SESSION, launcher).await
    }

    async fn spawn_for(owner: &str, launcher: Launcher) -> io::Result<Self> {
        let invocation = launcher.prepare()?;
        let mut command = invocation.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // With no Holdpoint left to hold it, an orderly shutdown could bill a subagent's review.
        let mut child = spawn_supervised_for(owner, command, OnCrash::Kill).await?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, to_write) = mpsc::unbounded_channel();
        let (sender, output) = mpsc::channel(256);
        let (ending, told_to_end) = oneshot::channel();
        let supervisor = Supervisor {
            child,
            writer: tokio::spawn(write(stdin, to_write)),
            reader: tokio::spawn(read(stdout, stderr, sender.clone())),
            sender,
            _settings: invocation.settings_file,
        };
        Ok(Self { input, output, ending, supervisor: tokio::spawn(supervisor.run(told_to_end)) })
    }

    /// Never waits. If the process is gone, [`AgentOutput::Exited`] says so.
    pub fn send(&self, message: Value) {
        let _ = self.input.send(message);
    }

    pub async fn receive(&mut self) -> AgentOutput {
        let gone = || AgentOutput::Exited { status: String::new(), code: None, stderr: String::new() };
        self.output.recv().await.unwrap_or_else(gone)
    }

    /// The handle completes once the process is gone.
    pub fn end(self, how: Ending) -> JoinHandle<()> {
        let _ = self.ending.send(how);
        self.supervisor
    }
}

struct Supervisor {
    child: Group,
    writer: JoinHandle<Option<ChildStdin>>,
    reader: JoinHandle<String>,
    sender: mpsc::Sender<AgentOutput>,
    _settings: Option<SecretFile>,
}

impl Supervisor {
    async fn run(mut self, told_to_end: oneshot::Receiver<Ending>) {
        let (status, ended_well) = tokio::select! {
            status = self.child.wait() => (status.ok(), false),
            how = told_to_end => self.end(how.unwrap_or(Ending::Busy)).await,
        };
        if !ended_well {
            self.child.kill_family().await;
        }
        // A process that Claude Code left behind could hold the pipes open for ever.
        let patience = if self.sender.is_closed() { Duration::ZERO } else { GRACE };
        let stderr = timeout(patience, &mut self.reader).await.ok().and_then(Result::ok).unwrap_or_default();
        self.reader.abort();
        self.writer.abort();
        let code = status.and_then(|status| status.code());
        let status = status.map(|status| status.to_string()).unwrap_or_default();
        let _ = self.sender.send(AgentOutput::Exited { status, code, stderr }).await;
    }

    async fn end(&mut self, how: Ending) -> (Option<ExitStatus>, bool) {
        if how == Ending::Idle {
            drop(timeout(GRACE, &mut self.writer).await);
            if let Ok(status) = timeout(GRACE, self.child.wait()).await {
                return (status.ok(), true);
            }
        }
        let patience = if how == Ending::WithSubagents {
            TIME_TO_SAVE
        } else {
            self.child.terminate();
            GRACE
        };
        if let Ok(status) = timeout(patience, self.child.wait()).await {
            return (status.ok(), how == Ending::Idle);
        }
        self.child.kill();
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

/// Forwards the process's output, and returns what it wrote to stderr just before it ended.
async fn read(stdout: ChildStdout, stderr: ChildStderr, sender: mpsc::Sender<AgentOutput>) -> String {
    let codec = AnyDelimiterCodec::new_with_max_length(vec![b'\n'], Vec::new(), LINE_LIMIT);
    let mut lines = FramedRead::new(stdout, codec).fuse();
    let mut chunks = ReaderStream::new(stderr).fuse();
    let mut unsent = Vec::new();
    // Reading goes on when nobody listens, or a process that is ending would block on a full pipe.
    while !(lines.is_done() && chunks.is_done()) {
        let line = tokio::select! {
            biased;
            line = lines.next(), if !lines.is_done() => match line {
                Some(line) => Some(line.map_or(AgentOutput::TooLong, |line| AgentOutput::Line(Line::parse(&line)))),
                None => continue,
            },
            chunk = chunks.next(), if !chunks.is_done() => {
                unsent.extend(chunk.into_iter().flatten().flatten());
                if unsent.len() < STDERR_AT_ONCE { continue } else { None }
            }
            () = sleep(STDERR_PAUSE), if !unsent.is_empty() => None,
        };
        // What was written ahead of the line explains it.
        unsent.extend(chunks.next().now_or_never().flatten().into_iter().flatten().flatten());
        let warning = (!unsent.is_empty()).then(|| AgentOutput::Stderr(text_of(&mem::take(&mut unsent))));
        for output in warning.into_iter().chain(line) {
            let _ = sender.send(output).await;
        }
    }
    text_of(&unsent)
}

fn text_of(stderr: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(stderr)).to_string().trim().to_owned()
}
