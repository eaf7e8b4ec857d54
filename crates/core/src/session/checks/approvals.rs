//! Asks a person to approve a tool call.

use holdpoint_agent::Permission;
use holdpoint_protocol::{About, Result, ToolState};

use crate::session::state::State;
use crate::session::texts;

pub fn ask(state: &mut State, permission: Permission) -> Result<()> {
    let Some(mut permission) = super::sandbox_calls::prepare_approval(state, permission)? else {
        return Ok(());
    };
    let doubt =
        state.process.running_mut().and_then(|process| process.calls_mut().take_doubt(&permission.call.id));
    if let (Some(doubt), About::Approval { reason, .. }) = (doubt, &mut permission.about) {
        *reason = Some(texts::doubt(doubt));
    }
    state.transcript.change_card(&permission.call.id, |card| card.state = ToolState::Waiting)?;
    state.record.notify(texts::needs_you(&permission.about));
    state.asks.open_approval(permission);
    Ok(())
}
