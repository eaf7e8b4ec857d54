//! Everything that telemetry can report. No type here has room for a prompt, a title, a command, a path or a secret.

use holdpoint_protocol::{Answer, DisabledReason, GatewayKey, NoVerdict, NoticeCause, ServerState};

/// The gateway, model and Claude Code that the facts are about.
pub struct Origin {
    pub gateway: Option<GatewayKey>,
    pub model: Option<String>,
    pub claude_version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CheckKind {
    Server,
    ClaudeCode,
    BuiltIn,
}

#[derive(Debug, PartialEq)]
pub enum Fact {
    Checks(CheckKind, i64),
    Tokens {
        kind: CheckKind,
        input: i64,
        output: i64,
    },
    /// The cost of the billed checks of both kinds.
    Dollars(f64),
    Fallback {
        cause: &'static str,
    },
    Answered {
        cause: &'static str,
        answer: &'static str,
    },
    Finding(String),
    /// A session has gone into the sandbox. `by` names what chose that.
    Sandbox {
        by: &'static str,
    },
}

impl CheckKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::ClaudeCode => "claude_code",
            Self::BuiltIn => "built_in",
        }
    }
}

impl Fact {
    /// Returns `None` if a session in this state gets the server's verdicts, or needs none.
    pub fn fallback(state: &ServerState) -> Option<Self> {
        let cause = match state {
            ServerState::Disabled { reason: DisabledReason::Setting(_) } => "turned_off",
            ServerState::Disabled { .. } => "results_missing",
            ServerState::NoVerdicts { cause: NoVerdict::ReplyCut } => "reply_cut",
            ServerState::NoVerdicts { cause: NoVerdict::IdsRewritten } => "ids_rewritten",
            ServerState::NoVerdicts { cause: NoVerdict::Unreadable } => "unreadable",
            ServerState::NoVerdicts { cause: NoVerdict::Skipped } => "skipped",
            ServerState::NoVerdicts { cause: NoVerdict::Unavailable } => "unavailable",
            ServerState::Enabled | ServerState::NotChecked | ServerState::NotInAutoMode { .. } => {
                return None;
            }
        };
        Some(Self::Fallback { cause })
    }

    pub fn answered(cause: NoticeCause, answer: &Answer) -> Self {
        let cause = match cause {
            NoticeCause::Fallback => "fallback",
            NoticeCause::DailyLimit { .. } => "daily_limit",
            NoticeCause::ClassifierGone => "classifier_gone",
            NoticeCause::RestartNeeded => "restart_needed",
            NoticeCause::Review => "review",
        };
        let answer = match answer {
            Answer::Continue => "continue",
            Answer::ContinueAndStopAsking => "continue_and_stop_asking",
            Answer::TryServerChecks => "try_server_checks",
            Answer::ApproveEach => "approve_each",
            Answer::Sandbox { .. } => "sandbox",
            _ => "cancel",
        };
        Self::Answered { cause, answer }
    }
}
