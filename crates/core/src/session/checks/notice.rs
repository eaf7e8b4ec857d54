//! Shows the notice for the call that the gate holds.

use holdpoint_protocol::{Notice, NoticeCause, Result, ToolState, text};

use crate::session::state::State;
use crate::session::texts;

/// Opens, updates or closes the notice, so that it matches what the gate holds.
pub fn update(state: &mut State) -> Result<()> {
    let limit_is_reached = state.gate.notice().is_some() && state.route.is_at_limit(state.host.store())?;
    let held = state.gate.notice().zip(state.process.running()).and_then(|((ticket, cause), process)| {
        let built_in = match cause {
            NoticeCause::ClassifierGone => state.route.check_built_in_is_allowed(process.route()).is_ok(),
            _ => state.gate_facts().built_in,
        };
        let pending = process.calls().pending(ticket)?;
        let is_deferred = pending.agent.is_none() && state.gate.continue_restarts(built_in);
        let restarts = cause == NoticeCause::RestartNeeded || is_deferred;
        let notice = Notice {
            call: pending.call.clone(),
            gateway: state.route.gateway().cloned(),
            cause,
            built_in: built_in && !pending.kind.ends_subagent(),
            background_tasks: if restarts { process.background().tasks().len() as u32 } else { 0 },
            schedules: if restarts { process.background().schedules().count() } else { 0 },
            forbidden: state.route.forbids_billing(),
            limit_is_reached,
            limit_is_managed: state.route.limit_is_managed(),
            contact: state.route.contact(),
        };
        Some((ticket, notice))
    });
    let shown = held.as_ref().map(|(_, notice)| (notice.call.id.clone(), notice.cause));
    let is_new = state.asks.set_notice(held);
    if is_new && let Some((call, cause)) = shown {
        state.transcript.change_card(&call, |card| card.state = ToolState::Waiting)?;
        let why = texts::why_held(cause, &state.record.name(), state.route.gateway());
        state.record.notify_urgently(text!("session-held"), why);
    }
    Ok(())
}
