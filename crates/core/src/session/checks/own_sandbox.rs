//! Follows a sandbox that the user has turned on in Claude Code's settings.
//!
//! A process that starts with a sandbox has each command's hosts checked along with the command. One that gets its
//! sandbox later sends each connection to its classifier, which no hook can hold. So it reaches only the hosts that
//! the settings list, until it is replaced.

use holdpoint_protocol::{Result, text};
use holdpoint_settings::Account;

use crate::session::command::Report;
use crate::session::lifecycle::{Input, Urgency};
use crate::session::state::State;

const NOTE: &str = "late-sandbox";

/// Takes Claude Code's settings each time that it has reported them.
pub fn on_settings(state: &mut State, account: &Account, is_first: bool) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let (may_bill, sandbox) = (process.may_bill_by_itself(), process.sandbox_mut());
    sandbox.is_on = account.settings["sandbox"]["enabled"] == true;
    if is_first {
        sandbox.was_on_at_start = sandbox.is_on;
    }
    if !sandbox.is_on || sandbox.was_on_at_start {
        return Ok(());
    }
    sandbox.was_turned_on = true;
    // A request would turn it on just as late in a new process.
    if !may_bill || account.overlay["sandbox"]["enabled"] == true {
        return Ok(());
    }
    state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    let is_at_work = state.lifecycle.is_in_turn() || state.process.has_background_work();
    if !is_at_work || !state.gate.may_be_auto() || state.transcript.has_noted(NOTE) {
        return Ok(());
    }
    let note = text!("sandbox-turned-on-late");
    state.operator.report(Report::Warning(note.en.clone()));
    state.transcript.note_once(NOTE, note, true)
}
