//! The terminal panes. A session has at most one for each kind of program.

use std::collections::HashMap;
use std::io;
use std::mem::discriminant;
use std::sync::{Arc, Mutex};

use base64::prelude::*;
use holdpoint_protocol::calls::bad_call;
use holdpoint_protocol::terminal::{TerminalOutput, TerminalProgram, TerminalSize};
use holdpoint_protocol::{Problem, Result, Session, SessionId, new_id, problem};
use holdpoint_store::Store;
use holdpoint_terminal::Terminal;

use crate::running::RunningSessions;
use crate::session::{Command, texts};
use crate::settings::SessionSettings;
use crate::threads::lock;

const MOST_TERMINALS: usize = 64;
const MOST_INPUT_MIB: usize = 1;

/// The open panes, by their ids.
#[derive(Clone, Default)]
pub(crate) struct Panes(Arc<Mutex<HashMap<String, Pane>>>);

struct Pane {
    session: SessionId,
    program: TerminalProgram,
    terminal: Terminal,
}

impl Pane {
    fn is_at_work(&self) -> bool {
        match self.program {
            TerminalProgram::Shell => self.terminal.is_busy(),
            // An open editor may hold text that is not saved.
            TerminalProgram::Editor { .. } => !self.terminal.has_ended(),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Terminals {
    pub(crate) store: Store,
    pub(crate) running: RunningSessions,
    pub(crate) session_settings: SessionSettings,
    pub(crate) panes: Panes,
}

impl Terminals {
    pub fn busy(&self) -> Vec<SessionId> {
        let panes = lock(&self.panes.0);
        panes.values().filter(|pane| pane.is_at_work()).map(|pane| pane.session.clone()).collect()
    }

    pub fn close_all(&self) {
        lock(&self.panes.0).clear();
    }

    pub fn close_all_of(&self, session: &SessionId) {
        lock(&self.panes.0).retain(|_, pane| pane.session != *session);
    }

    fn with<T>(&self, id: &str, work: impl FnOnce(&Terminal) -> io::Result<T>) -> Result<T> {
        let panes = lock(&self.panes.0);
        work(&panes.get(id).ok_or_else(gone)?.terminal).map_err(failed)
    }

    pub async fn open(
        &self,
        session: &SessionId,
        program: TerminalProgram,
        size: TerminalSize,
    ) -> Result<String> {
        let session = self.store.session(session)?;
        if !session.folder.is_dir() {
            return Err(texts::folder_missing(&session.folder));
        }
        let is_kept = matches!(program, TerminalProgram::Shell | TerminalProgram::Editor { .. });
        let is_its =
            |pane: &Pane| pane.session == session.id && discriminant(&pane.program) == discriminant(&program);
        if let Some((id, pane)) = lock(&self.panes.0).iter().find(|(_, pane)| is_its(pane))
            && is_kept
            && !pane.terminal.has_ended()
        {
            return pane.terminal.resize(size).map(|()| id.clone()).map_err(failed);
        }
        let terminal = self.start_terminal(&session, &program, size).await?;
        let mut panes = lock(&self.panes.0);
        panes.retain(|_, pane| !is_its(pane));
        if panes.len() >= MOST_TERMINALS {
            return Err(problem!(TerminalFailed, "terminals-full", most = MOST_TERMINALS));
        }
        let id: String = new_id();
        panes.insert(id.clone(), Pane { session: session.id, program, terminal });
        Ok(id)
    }

    async fn start_terminal(
        &self,
        session: &Session,
        program: &TerminalProgram,
        size: TerminalSize,
    ) -> Result<Terminal> {
        let settings = self.session_settings.of(session).await?;
        // The terminal gets the user's own variables, and none of a profile's or of the config's.
        let mut shell = settings.complete_shell().await;
        shell.extend(session.worktree_variables());
        let arguments = match program {
            TerminalProgram::Shell => {
                return Terminal::start(None, &session.folder, &shell, size).map_err(failed);
            }
            TerminalProgram::Editor { path, line } => {
                let words = settings.editor_in_terminal(path, *line).await?;
                let arguments = Vec::from_iter(words[1..].iter().map(String::as_str));
                return Terminal::start(Some((words[0].as_ref(), &arguments)), &session.folder, &shell, size)
                    .map_err(failed);
            }
            TerminalProgram::SignIn => vec!["auth", "login"],
            // No gate stands before that screen, so it does not start in a mode whose checks can be billed.
            TerminalProgram::Command { text } if text.starts_with('/') => {
                vec!["--permission-mode=default", "--", text]
            }
            TerminalProgram::Command { text } => return Err(bad_call(text)),
        };
        let (launcher, _) = settings.session_launcher(session).await?;
        Terminal::start_claude(launcher.args(arguments), size).map_err(failed)
    }

    pub async fn read(&self, terminal: &str, from: u64) -> Result<TerminalOutput> {
        self.with(terminal, |terminal| Ok(terminal.read(from)))?.await.ok_or_else(gone)
    }

    pub fn write(&self, terminal: &str, data: String) -> Result<()> {
        let keys = BASE64_STANDARD.decode(data).map_err(bad_call)?;
        if keys.len() > MOST_INPUT_MIB << 20 {
            return Err(problem!(CallTooLarge, "terminal-input-too-large", limit_mib = MOST_INPUT_MIB));
        }
        self.with(terminal, |terminal| terminal.write(keys))
    }

    pub fn resize(&self, terminal: &str, size: TerminalSize) -> Result<()> {
        self.with(terminal, |terminal| terminal.resize(size))
    }

    pub fn close(&self, terminal: &str) -> Result<()> {
        let closed = lock(&self.panes.0).remove(terminal);
        // Claude Code's screens change its sign-in, hooks, plugins and memory.
        if closed.is_some_and(|pane| {
            matches!(pane.program, TerminalProgram::SignIn | TerminalProgram::Command { .. })
        }) {
            self.running.tell_all(|| Command::RenewProcess);
        }
        Ok(())
    }
}

fn gone() -> Problem {
    problem!(TerminalGone, "terminal-gone")
}

fn failed(cause: io::Error) -> Problem {
    problem!(TerminalFailed, "terminal-failed", cause)
}
