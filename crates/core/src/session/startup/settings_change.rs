//! What a session does when Holdpoint's settings change.

use futures_util::FutureExt;
use holdpoint_gate as gate;
use holdpoint_protocol::{Code, NoticeCause, Result};

use crate::session::lifecycle::{Input, Urgency};
use crate::session::process::{JobResult, ProcessSlot};
use crate::session::state::State;

pub fn on_changed(state: &mut State) -> Result<()> {
    // The session's profile may have been renamed.
    state.record.session.profile = state.host.store().session(&state.record.session.id)?.profile;
    state.postponed.settings_comparison = matches!(state.process, ProcessSlot::Preparing(_));
    compare(state);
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

/// Finds out whether the process would now be started with other settings.
pub fn compare(state: &mut State) {
    let is_unused = is_unused(state);
    let Some(process) = state.process.running_mut() else { return };
    let (settings, session) = (state.settings.clone(), state.record.session.clone());
    let launched = process.setup().launched_route();
    let is_stale = async move {
        match settings.session_route(&session).await {
            Ok(resolved) => resolved != *launched,
            // The profile that the process was started with no longer exists.
            Err(problem) => problem.code == Code::UnknownProfile,
        }
    }
    .shared();
    if is_unused {
        // The first message must not overtake the answer, or it would go out with the earlier settings.
        process.pause_until(is_stale.clone().map(drop).boxed());
    }
    process.start_job(is_stale.map(|is_stale| JobResult::ComparedSettings { is_stale }));
}

/// A process that was only started ahead of the first message has nothing to lose.
fn is_unused(state: &State) -> bool {
    state.record.session.conversation.is_none() && !state.lifecycle.is_in_turn()
}

pub fn on_compared(state: &mut State, is_stale: bool) {
    if is_stale && is_unused(state) {
        state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    } else if let Some(process) = state.process.running_mut() {
        process.setup_mut().set_stale(is_stale);
    }
}
