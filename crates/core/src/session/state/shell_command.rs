//! A command that the user typed with `!`. It is theirs, so it passes no gate.

use std::future::pending;
use std::io;
use std::process::ExitStatus;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use holdpoint_agent::{ShellLine, Tail};
use holdpoint_protocol::{Body, Decider, Entry, Result, ToolCall, ToolCard, ToolState, new_id, problem};
use holdpoint_settings::Settings;
use jiff::Timestamp;
use serde_json::json;

use super::record::Record;
use super::transcript::Transcript;
use crate::session::texts;

/// This stays under Linux's limit for the size of one argument.
const MOST_KIB: usize = 120;
/// This many bytes of a running command's output are shown.
const PREVIEW_BYTES: usize = 8 << 10;

#[derive(Default)]
pub struct ShellCommand(Option<RunningCommand>);

struct RunningCommand {
    call: String,
    entry: Entry,
    output: Tail,
    ending: BoxFuture<'static, io::Result<ExitStatus>>,
}

impl ShellCommand {
    pub fn call(&self) -> Option<&str> {
        self.0.as_ref().map(|running| &*running.call)
    }

    pub fn seq(&self) -> Option<u32> {
        self.0.as_ref().map(|running| running.entry.seq)
    }

    pub fn output_of(&self, call: &str) -> Option<String> {
        self.0
            .as_ref()
            .filter(|running| running.call == call)
            .map(|running| running.output.text(PREVIEW_BYTES))
    }

    pub fn start(
        &mut self,
        line: String,
        settings: &Settings,
        record: &Record,
        transcript: &mut Transcript,
    ) -> Result<()> {
        let (settings, folder) = (settings.clone(), record.session.folder.clone());
        if self.0.is_some() {
            return Err(problem!(CommandRunning, "command-running"));
        } else if line.trim().is_empty() || line.len() > MOST_KIB << 10 {
            return Err(problem!(BadInput, "command-size", most_kib = MOST_KIB));
        } else if !folder.is_dir() {
            return Err(texts::folder_missing(&folder));
        }
        let call =
            ToolCall { id: new_id(), name: ToolCard::OWN_COMMAND.into(), input: json!({"command": line}) };
        let (state, decided_by, since) = (ToolState::Running, Some(Decider::User), Some(Timestamp::now()));
        let entry = transcript
            .add(None, Body::Tool(ToolCard { state, decided_by, since, ..ToolCard::new(call.clone()) }))?;
        let output = Tail::default();
        let (tail, session) = (output.clone(), record.session.id.clone());
        let variables = record.session.worktree_variables();
        let ending = async move {
            let mut env = settings.complete_shell().await;
            env.extend(variables);
            ShellLine {
                line: &line,
                session: &session,
                shell: env.filled("SHELL"),
                folder: &folder,
                env: &env,
                input: "",
                with_stderr: true,
            }
            .run(&tail)
            .await
        };
        self.0 = Some(RunningCommand { call: call.id, entry, output, ending: ending.boxed() });
        Ok(())
    }

    /// Waits until the command has ended. Call [`Self::close`] afterwards.
    pub async fn ended(&mut self) -> io::Result<ExitStatus> {
        match &mut self.0 {
            Some(running) => running.ending.as_mut().await,
            None => pending().await,
        }
    }

    /// Closes the command's card. With no `ending`, the command is stopped.
    pub fn close(
        &mut self,
        ending: Option<io::Result<ExitStatus>>,
        record: &mut Record,
        transcript: &Transcript,
    ) -> Result<()> {
        let Some(RunningCommand { mut entry, output, .. }) = self.0.take() else { return Ok(()) };
        if let Body::Tool(card) = &mut entry.body {
            card.output = output.text(ToolCard::OUTPUT_LIMIT).trim_end().to_owned();
            card.since = None;
            (card.state, card.reason) = match ending {
                Some(Ok(status)) if status.success() => (ToolState::Done, None),
                Some(Ok(status)) => (ToolState::Failed, Some(status.to_string())),
                Some(Err(error)) => (ToolState::Failed, Some(error.to_string())),
                None => (ToolState::Interrupted, None),
            };
        }
        record.update(|session| session.unsent_commands.push(entry.seq))?;
        transcript.replace(entry)
    }
}
