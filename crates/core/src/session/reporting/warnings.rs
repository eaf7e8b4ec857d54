//! Shows Claude Code's warnings. Each line is shown once, however often it is repeated, and with no secret.

use holdpoint_agent as agent;
use holdpoint_protocol::{Result, Text, text};
use holdpoint_settings::DIRECT;

use crate::session::command::Report;
use crate::session::lifecycle;
use crate::session::process::ProcessSlot;
use crate::session::state::State;
use crate::session::state::operator::Operator;
use crate::session::state::route::Route;
use crate::session::state::transcript::Transcript;

const MAX_BYTES: usize = 4096;

pub fn show_stderr(
    process: &ProcessSlot,
    transcript: &mut Transcript,
    operator: &Operator,
    output: &str,
) -> Result<()> {
    let Some(lines) = new_lines(process, transcript, output) else { return Ok(()) };
    print_and_show(transcript, operator, Text::verbatim(lines))
}

/// Plain Claude Code prints these faults, but a hosted one does not.
pub fn show_settings_faults(
    process: &ProcessSlot,
    transcript: &mut Transcript,
    operator: &Operator,
    faults: &[String],
) -> Result<()> {
    let Some(faults) = new_lines(process, transcript, &faults.join("\n")) else { return Ok(()) };
    print_and_show(transcript, operator, text!("session-settings-not-loaded", faults))
}

pub fn show_message(process: &ProcessSlot, transcript: &mut Transcript, warning: &str) -> Result<()> {
    let Some(lines) = new_lines(process, transcript, warning) else { return Ok(()) };
    transcript.note(Text::verbatim(lines), true)
}

/// A sign-in command may print a link and a code, and wait until the user has entered it.
pub fn show_sign_in(state: &mut State, output: &str, is_waiting: bool) -> Result<()> {
    if is_waiting {
        state.signals.push(lifecycle::Input::SigningIn);
    }
    let Some(output) = new_lines(&state.process, &mut state.transcript, output) else { return Ok(()) };
    if is_waiting {
        state.record.notify(text!("session-needs-sign-in"));
    }
    state.transcript.note(Text::verbatim(output), true)
}

/// Claude Code announces the end of its classifier in every process. The user is told once for each date.
pub fn show_classifier_end(state: &mut State, date: Option<&str>) -> Result<()> {
    const KEY: &str = "announced classifier end";
    let (store, date) = (state.host.store(), date.unwrap_or("none"));
    let is_real_work = state.operator.uses_window() && state.record.session.rehearsal.is_none();
    if !is_real_work || store.recall::<String>(KEY)?.as_deref() == Some(date) {
        return Ok(());
    }
    store.remember(KEY, &date)?;
    state.transcript.note(text!("session-classifier-end-meaning", date = date), false)
}

/// A daily limit under a mistyped name must not look as if it applied.
pub fn show_unmatched_limits(route: &Route, transcript: &mut Transcript, operator: &Operator) -> Result<()> {
    let Some(keys) = route.unmatched_limits() else { return Ok(()) };
    let key = route.gateway().map_or(DIRECT, |gateway| gateway.as_str());
    let warning = text!("daily-limit-misses", key, keys);
    if transcript.is_new_warning(&warning.en) {
        print_and_show(transcript, operator, warning)
    } else {
        Ok(())
    }
}

fn print_and_show(transcript: &mut Transcript, operator: &Operator, warning: Text) -> Result<()> {
    operator.report(Report::Stderr(warning.en.clone()));
    transcript.note(warning, true)
}

fn new_lines(process: &ProcessSlot, transcript: &mut Transcript, output: &str) -> Option<String> {
    let output = redact_and_shorten(process, output);
    let lines =
        output.lines().filter(|line| !line.trim().is_empty() && !agent::is_about_handed_over_rules(line));
    let new = Vec::from_iter(lines.filter(|line| transcript.is_new_warning(line)));
    (!new.is_empty()).then(|| new.join("\n"))
}

/// Hides secrets, and keeps the end of a long text, which says most about a failure.
pub fn redact_and_shorten(process: &ProcessSlot, output: &str) -> String {
    let Some(process) = process.running().filter(|_| !output.is_empty()) else { return String::new() };
    let mut output = process.route().hide_secrets(output);
    output.split_off(output.ceil_char_boundary(output.len().saturating_sub(MAX_BYTES)))
}
