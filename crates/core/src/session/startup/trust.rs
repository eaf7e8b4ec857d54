//! Keeps a session from using settings of its folder that the user has not accepted.

use holdpoint_agent::HookAnswer;
use holdpoint_protocol::{Result, Session, problem};
use holdpoint_settings::{Settings, TrustQuestion};

use crate::session::lifecycle::Input;
use crate::session::process::Setup;
use crate::session::state::State;

/// Whether a process may start in the session's folder. If not, a person is asked, or a script is refused.
pub fn allows_start(state: &mut State) -> Result<bool> {
    let session = &state.record.session;
    let question =
        state.settings.trust_question(&session.folder).or_else(|| state.host.setup_question(session));
    if let Some(question) = &question
        && !state.operator.can_be_asked()
    {
        return Err(question.problem());
    }
    let is_allowed = question.is_none();
    state.asks.set_trust(question);
    if !is_allowed {
        state.signals.push(Input::Untrusted);
    }
    Ok(is_allowed)
}

/// The changes that a running process could apply.
pub fn changed_settings(settings: &Settings, setup: &Setup, session: &Session) -> Option<TrustQuestion> {
    let has_moved = session.folder != setup.folder();
    match settings.changed_settings(setup.folder()) {
        None if has_moved => settings.changed_settings(&session.folder),
        question => question,
    }
}

/// Claude Code has seen an edit to one of its settings files, and waits before it applies that.
pub fn on_file_changed(state: &mut State, ticket: &str) -> Result<()> {
    let Some(process) = state.process.running() else { return Ok(()) };
    let question = changed_settings(&state.settings, process.setup(), &state.record.session);
    let answer = if question.is_some() { HookAnswer::BlockSettings } else { HookAnswer::Release };
    state.process.send(answer.message(ticket));
    if let Some(question) = question {
        return stop_for(state, &question);
    }
    // The edit may turn on a sandbox, which must be known before the next command.
    state.process.ask_for_route();
    Ok(())
}

/// Ends the process, because it would apply a blocked file along with the next change to any other setting.
///
/// The next start asks the question. A message that was about to go out waits for the answer.
pub fn stop_for(state: &mut State, question: &TrustQuestion) -> Result<()> {
    let (folder, changes) = (question.folder.display(), question.list());
    let stopped = problem!(FolderUntrusted, "folder-settings-changed-in-turn", folder, changes);
    if !state.operator.can_be_asked() {
        return Err(stopped);
    }
    if state.lifecycle.is_in_turn() {
        state.signals.push(Input::Failed);
        state.report_failure(stopped)?;
    } else {
        let is_sending = state.is_sending();
        state.signals.push(Input::Release);
        if is_sending {
            state.signals.push(Input::Send);
        }
    }
    state.signals.push(Input::Wake);
    Ok(())
}
