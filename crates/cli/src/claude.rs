//! Hands a command line that is not Holdpoint's to Claude Code.

use std::io::{self, IsTerminal};
use std::process::{ExitCode, Stdio};

use holdpoint_agent::Flags;
use holdpoint_platform::run_in_foreground;
use holdpoint_protocol::{Result, Session, problem};
use holdpoint_settings::{Env, Home, Launcher, Settings};

use crate::arguments::PROFILE_VARIABLE;

/// What a command line means that Holdpoint's own grammar does not accept.
pub enum Meaning {
    /// Claude Code answers it with no session, as it does `auth status`.
    Command,
    /// Claude Code answers it, if it knows the flags. It gets no input, so that it cannot begin a session.
    Question,
    /// Claude Code's own screen, which has its own notice for billed checks.
    Interactive,
    /// With no terminal, Claude Code would run it as if it had `-p`. So it has to pass the gate.
    Print,
    /// It is Holdpoint's after all, and wrong.
    Mistake,
}

pub struct ClaudeCommandLine {
    settings: Settings,
    words: Vec<String>,
}

impl ClaudeCommandLine {
    pub fn new(words: Vec<String>) -> Result<Self> {
        let shell = Env::current();
        Ok(Self { settings: Settings::open(Home::locate(&shell)?, shell), words })
    }

    pub async fn meaning(&self) -> Result<Meaning> {
        let flags = Flags::read(&self.words, "");
        if flags.has("--version") || (flags.prompt.is_empty() && flags.has_only_unknown()) {
            return Ok(Meaning::Question);
        }
        let help = async { self.settings.claude().await?.help(&self.settings.shell()).await };
        let help = match help.await {
            // A folder that does not exist is no reason to speak of Claude Code.
            Err(_) if flags.is_empty() => return Ok(Meaning::Mistake),
            help => help?,
        };
        Ok(if Flags::names_command(&self.words, &help) {
            Meaning::Command
        } else if flags.is_empty() {
            Meaning::Mistake
        } else if io::stdout().is_terminal() {
            Meaning::Interactive
        } else {
            Meaning::Print
        })
    }

    pub async fn run(self, meaning: Meaning) -> Result<ExitCode> {
        let folder = std::env::current_dir().and_then(dunce::canonicalize).map_err(not_started)?;
        let (settings, shell) = (&self.settings, self.settings.shell());
        let launcher = match (&meaning, settings.check_trust(&folder)) {
            (Meaning::Interactive, Err(untrusted)) => return Err(untrusted),
            // `auth status` must speak of the route that a session would take.
            (Meaning::Interactive | Meaning::Command, Ok(())) => {
                let profile = settings.profile_for(&folder, shell.filled(PROFILE_VARIABLE))?;
                settings.session_launcher(&Session { profile, ..Session::new(folder.clone()) }).await?.0
            }
            // A folder that is not trusted gets none of a profile's secrets.
            _ => Launcher::offline(&settings.claude().await?.path, shell),
        };
        let invocation = launcher.args(self.words).prepare().map_err(not_started)?;
        let mut command = invocation.command();
        command.current_dir(folder);
        if matches!(meaning, Meaning::Question) {
            command.stdin(Stdio::null());
        }
        run_in_foreground(command).await.map_err(not_started)
    }
}

pub fn not_started(error: io::Error) -> holdpoint_protocol::Problem {
    problem!(ClaudeNotStarted, "claude-not-started", program = "claude", error)
}
