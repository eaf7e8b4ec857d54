//! Sends a call to the built-in classifier, and gives its verdict to the gate.

use futures_util::FutureExt;
use holdpoint_classifier::{Checked, Outcome};
use holdpoint_gate::{Classification, Input, Ticket};
use holdpoint_protocol::{CheckFailure, Problem, Result, problem};

use crate::session::host::CheckRequest;
use crate::session::process::JobResult;
use crate::session::state::State;

pub fn classify(state: &State, ticket: Ticket) -> Result<()> {
    let Some(process) = state.process.running() else { return Ok(()) };
    let Some(pending) = process.calls().pending(&ticket) else { return Ok(()) };
    let mut session = state.record.session.clone();
    session.server.gateway = state.route.gateway().cloned();
    let route =
        process.setup().client_route().ok_or_else(|| problem!(ClaudeUnresponsive, "claude-unresponsive"))?;
    let checked = state.host.classify(CheckRequest {
        route,
        clients: process.classifier_clients(),
        call: pending.call.clone(),
        cwd: pending.cwd.clone().unwrap_or_else(|| session.folder.clone()),
        session,
    });
    process.start_job(checked.map(|checked| JobResult::Classified(ticket, checked)));
    Ok(())
}

pub fn on_classified(state: &mut State, ticket: Ticket, checked: Checked) -> Result<()> {
    state.record.usage_changed();
    let mut failure = None;
    let (classification, reason) = match checked.outcome {
        Outcome::Allow { reason } => (Classification::Allow, Some(reason)),
        Outcome::Block { reason } => (Classification::Block, Some(reason)),
        Outcome::Failed(Problem { message: cause, .. }) => {
            failure =
                Some(Box::new(CheckFailure { cause: cause.clone(), billed: checked.billed_requests > 0 }));
            (Classification::Failed, Some(cause.en))
        }
        Outcome::TooLarge => (Classification::TooLarge, None),
    };
    if let Some(process) = state.process.running_mut()
        && let Some(pending) = process.calls_mut().pending_mut(&ticket)
    {
        pending.reason = reason;
        state.transcript.change_card(&pending.call.id, |card| card.failure = failure)?;
    }
    state.signals.push(Input::Classified(ticket, classification));
    Ok(())
}
