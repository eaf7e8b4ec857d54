//! What can go wrong in a session, each with its next step.

use std::io;
use std::path::Path;

use holdpoint_agent::{ApiError, ApiErrorKind, LINE_LIMIT};
use holdpoint_protocol::{Code, GatewayKey, OffSwitch, Problem, Text, problem, text};

pub fn folder_missing(folder: &Path) -> Problem {
    let folder = folder.display();
    problem!(FolderMissing, "folder-missing", folder)
}

pub fn in_use() -> Problem {
    problem!(SessionInUse, "session-in-use")
}

pub fn cannot_start(program: &Path, error: &io::Error) -> Problem {
    if holdpoint_platform::is_out_of_resources(error) {
        return problem!(ClaudeNotStarted, "claude-out-of-resources", error);
    }
    let program = program.display();
    problem!(ClaudeNotStarted, "claude-not-started", program, error)
}

pub fn crashed(status: &str, stderr: &str) -> Problem {
    let cause = if stderr.is_empty() { status.to_owned() } else { format!("{status}: {stderr}") };
    problem!(ClaudeCrashed, "claude-crashed", cause)
}

pub fn line_too_long() -> Problem {
    let limit = LINE_LIMIT >> 20;
    problem!(ProtocolLineTooLong, "protocol-line-too-long", limit)
}

pub fn refused(error: &str) -> Problem {
    problem!(ClaudeRefused, "claude-refused", error)
}

pub fn api_error(ApiError { kind, text }: &ApiError, gateway: Option<&GatewayKey>) -> Problem {
    let host = gateway.map_or_else(|| text!("session-api"), |gateway| Text::verbatim(gateway.as_str()));
    match kind {
        ApiErrorKind::SignedOut => problem!(SignedOut, "signed-out"),
        ApiErrorKind::GatewaySignedOut => problem!(GatewaySignIn, "signed-out-of-gateway"),
        ApiErrorKind::Unauthorized => problem!(Unauthorized, "unauthorized", host, text),
        ApiErrorKind::Forbidden => problem!(ApiError, "api-forbidden", host, text),
        ApiErrorKind::BudgetSpent => problem!(BudgetSpent, "budget-used-up", host, text),
        ApiErrorKind::Connection => problem!(ApiUnreachable, "api-unreachable", host, text),
        ApiErrorKind::Refusal => Problem { code: Code::ModelRefused, message: Text::verbatim(text) },
        ApiErrorKind::Other => problem!(ApiError, "api-error", text),
    }
}

pub fn daily_limit(limit: u32, gateway: Option<&GatewayKey>, is_managed: bool) -> Problem {
    match gateway {
        _ if is_managed => problem!(DailyLimit, "daily-limit-managed", limit),
        Some(gateway) => problem!(DailyLimit, "daily-limit", limit, gateway),
        None => problem!(DailyLimit, "daily-limit-direct", limit),
    }
}

/// `may_choose` says that nothing forbids the built-in classifier.
pub fn classifier_gone(may_choose: bool) -> Problem {
    if may_choose {
        problem!(ClassifierGone, "classifier-gone")
    } else {
        problem!(ClassifierGone, "classifier-gone-forbidden")
    }
}

pub fn busy() -> Problem {
    problem!(SessionBusy, "session-busy")
}

pub fn panicked() -> Problem {
    problem!(SessionPanicked, "session-panicked")
}

pub fn not_to_ask(gateway: &str, work: u32) -> Problem {
    if work == 0 {
        return problem!(ServerChecksBlocked, "server-checks-blocked-chose-stop-asking", gateway);
    }
    problem!(ServerChecksBlocked, "server-checks-blocked-chose-stop-asking-free", gateway, work)
}

pub fn turned_off(OffSwitch { setting, source }: &OffSwitch) -> Problem {
    problem!(ServerChecksOff, "server-checks-off", setting, source)
}
