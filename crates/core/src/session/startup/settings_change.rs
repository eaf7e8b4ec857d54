//! What a session does when Holdpoint's settings change.

use holdpoint_gate as gate;
use holdpoint_protocol::{Code, NoticeCause, Result};

use crate::session::life::{Input, Urgency};
use crate::session::process::JobResult;
use crate::session::state::State;

pub fn on_changed(state: &mut State) -> Result<()> {
    // The session's profile may have been renamed.
    state.record.session.profile = state.host.store().session(&state.record.session.id)?.profile;
    if let Some(process) = state.process.running() {
        let (settings, session) = (state.settings.clone(), state.record.session.clone());
        let launched = process.setup().launched_route();
        process.start_job(async move {
            let is_stale = match settings.session_route(&session).await {
                Ok(resolved) => resolved != *launched,
                // The profile that the process was started with no longer exists.
                Err(problem) => problem.code == Code::UnknownProfile,
            };
            JobResult::ComparedSettings { is_stale }
        });
    }
    state.signals.push(gate::Input::RouteUnsure);
    if let Some((_, NoticeCause::DailyLimit { limit })) = state.gate.notice()
        && (state.route.daily_limit() != Some(limit) || !state.route.is_at_limit(state.host.store())?)
    {
        state.signals.push(gate::Input::AtLimit(state.route.is_at_limit(state.host.store())?));
        state.signals.push(gate::Input::LimitChanged);
    }
    state.signals.push(Input::SettingsChanged);
    Ok(())
}

pub fn on_compared(state: &mut State, is_stale: bool) {
    // A process that was only started ahead of the first message has nothing to lose.
    if is_stale && state.record.session.conversation.is_none() && !state.life.is_in_turn() {
        state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    } else if let Some(process) = state.process.running_mut() {
        process.setup_mut().set_stale(is_stale);
    }
}
