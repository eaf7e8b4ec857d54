//! Keeps a session on the model that the admin has set, and tells a user who chose another.

use holdpoint_agent::Control;
use holdpoint_protocol::{Result, problem, text};
use holdpoint_settings::{Account, Resolved};

use crate::session::command::Report;
use crate::session::process::Awaited;
use crate::session::state::State;

/// Drops a choice from `--model`, or one that was stored before the admin's.
pub fn before_start(state: &mut State, route: &Resolved) -> Result<()> {
    state.operator.with_caller(|caller| caller.locked_model.clone_from(&route.locked_model));
    let Some(model) = &route.locked_model else { return Ok(()) };
    if state.record.session.chosen_model.as_ref().is_none_or(|chosen| chosen == model) {
        return Ok(());
    }
    state.record.update(|session| session.chosen_model = None)?;
    tell_user(state, model)
}

/// Returns what a choice in the model picker stands for. The default is the admin's model, and another is refused.
pub fn check_choice(state: &State, chosen: Option<&str>) -> Result<Option<String>> {
    let config = state.settings.config()?;
    match config.locked_model(state.settings.session_profile(&state.record.session)?.as_deref()) {
        Some(model) if chosen.is_some_and(|chosen| chosen != model) => {
            Err(problem!(SettingLocked, "model-locked", model))
        }
        locked => Ok(locked.or(chosen).map(str::to_owned)),
    }
}

/// Undoes a command such as `/model` before the next message. `now` then names the earlier model again.
pub fn restore(state: &mut State, before: Option<&Account>, now: &mut Account) -> Result<()> {
    let Some((process, before)) = state.process.running_mut().zip(before) else { return Ok(()) };
    let Some(model) =
        process.setup().launched_route().locked_model.clone().filter(|_| before.model != now.model)
    else {
        return Ok(());
    };
    now.model.clone_from(&before.model);
    process.info_mut().finish_asking(now.clone());
    process.request(Control::SetModel(Some(&model)), Awaited::LockedModel);
    tell_user(state, &model)
}

fn tell_user(state: &mut State, model: &str) -> Result<()> {
    let warning = text!("model-locked", model);
    state.operator.report(Report::Stderr(warning.en.clone()));
    state.transcript.note(warning, true)
}
