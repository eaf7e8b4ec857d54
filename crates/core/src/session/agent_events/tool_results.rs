//! Handles the result of a tool call, and what it changes about the session.

use holdpoint_agent as agent;
use holdpoint_agent::{DecidedBy, ToolEnding, ToolResult, WorktreeMove};
use holdpoint_gate::Checks;
use holdpoint_protocol::{Result, Worktree, problem};

use super::{background, todos};
use crate::session::process::now;
use crate::session::state::State;
use crate::session::state::record::Record;

pub fn on_result(state: &mut State, result: ToolResult) -> Result<()> {
    if let Some(process) = state.process.running_mut() {
        process.calls_mut().result_arrived(&result.call);
    }
    let Some(closed) = state.transcript.close_card(&result, state.lifecycle.is_stopping())? else {
        return Ok(());
    };
    if matches!(result.ending, ToolEnding::Done | ToolEnding::Failed) && !closed.passed_gate {
        return Err(problem!(GateBypassed, "gate-bypassed", tool = closed.call.name));
    }
    let was_spared_wrongly = result.decided_by == Some(DecidedBy::Classifier)
        && state.process.is_running_and(|process| {
            // A subagent's call may have had the server's verdict.
            let has_no_verdict = !closed.nested || *process.setup().checks() != Checks::Server;
            has_no_verdict && process.may_bill_by_itself() && process.calls().was_spared(&result.call)
        });
    if (closed.checked_twice || was_spared_wrongly)
        && let Some(process) = state.process.running_mut()
    {
        process.meter_mut().fallback_check(&closed.call.id, None)?;
        state.record.usage_changed();
    }
    if result.ending != ToolEnding::Done {
        return Ok(());
    }
    background::update(&mut state.process, &mut state.signals, |work| {
        work.schedules_mut().follow(&closed.call, now())
    });
    if closed.nested {
        return Ok(());
    }
    if let Some(change) = agent::todo_change(&closed.call) {
        state.record.update(|session| todos::apply(&mut session.todos, change, result.todo))?;
    }
    match result.moved {
        Some(moved) if moved.is_by(&closed.call) => move_session(&mut state.record, moved),
        _ => Ok(()),
    }
}

/// The model has entered or left a worktree, and its edits and changes are there from now on.
pub fn move_session(
    record: &mut Record,
    WorktreeMove { worktree: path, branch, back_to }: WorktreeMove,
) -> Result<()> {
    record.update(|session| match back_to {
        Some(folder) => {
            session.worktree.take_if(|worktree| worktree.path == path);
            session.folder = folder;
        }
        None => {
            if session.worktree.is_none()
                && let Some(repository) = holdpoint_settings::main_checkout(&path)
            {
                session.worktree = Some(Worktree { path: path.clone(), repository, branch, port: None });
            }
            session.folder = path;
        }
    })
}
