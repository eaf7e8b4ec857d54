//! Keeps a session from using settings of its folder that the user has not accepted.

use holdpoint_agent::HookAnswer;
use holdpoint_protocol::{Result, Session, problem};
use holdpoint_settings::{Settings, TrustQuestion};

use super::life::Input;
use super::process::Setup;
use super::state::State;

/// Whether a process may start in the session's folder. If not, a person is asked, or a script is refused.
pub(super) fn allows_start(state: &mut State) -> Result<bool> {
    let question = state.settings.trust_question(&state.record.session.folder);
    if let Some(question) = question.as_ref().filter(|_| state.record.is_unattended()) {
        return Err(question.problem());
    }
    let is_allowed = question.is_none();
    state.asks.set_trust(question);
    if !is_allowed {
        state.signal(Input::Untrusted);
    }
    Ok(is_allowed)
}

/// The changes that a running process could apply.
pub(super) fn changed_settings(
    settings: &Settings,
    setup: &Setup,
    session: &Session,
) -> Option<TrustQuestion> {
    let moved_to = Some(&session.folder).filter(|folder| **folder != setup.folder);
    [&setup.folder].into_iter().chain(moved_to).find_map(|folder| settings.changed_settings(folder))
}

/// Claude Code has seen an edit to one of its settings files, and waits before it applies that.
pub(super) fn on_file_changed(state: &mut State, ticket: &str) -> Result<()> {
    let Some(running) = state.process.running() else { return Ok(()) };
    let question = changed_settings(&state.settings, &running.setup, &state.record.session);
    let answer = if question.is_some() { HookAnswer::BlockSettings } else { HookAnswer::Release };
    state.process.send(answer.message(ticket));
    question.map_or(Ok(()), |question| stop_for(state, &question))
}

/// Ends the process, because it would apply a blocked file along with the next change to any other setting.
///
/// The next start asks the question. A message that was about to go out waits for the answer.
pub(super) fn stop_for(state: &mut State, question: &TrustQuestion) -> Result<()> {
    let (folder, changes) = (question.folder.display(), question.list());
    let stopped = problem!(FolderUntrusted, "folder-settings-changed-in-turn", folder, changes);
    if state.record.is_unattended() {
        return Err(stopped);
    }
    if state.life.is_in_turn() {
        state.signal(Input::Failed);
        state.tell_of(stopped)?;
    } else {
        let is_sending = state.life.is_sending(state.life_facts());
        state.signal(Input::Release);
        if is_sending {
            state.signal(Input::Send);
        }
    }
    state.signal(Input::Wake);
    Ok(())
}
