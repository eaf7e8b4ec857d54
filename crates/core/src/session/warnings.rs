//! Shows Claude Code's warnings: each line once, however often it is repeated, and with no secret.

use holdpoint_agent as agent;
use holdpoint_protocol::{Result, Text, text};
use holdpoint_settings::DIRECT;

use super::life;
use super::orders::Report;
use super::state::State;

/// In bytes.
const LIMIT: usize = 4096;

pub(super) fn of_stderr(state: &mut State, words: &str) -> Result<()> {
    news(state, words).map_or(Ok(()), |news| print_and_show(state, Text::verbatim(news)))
}

/// Plain Claude Code prints these, but not to a host.
pub(super) fn of_settings(state: &mut State, faults: &[String]) -> Result<()> {
    let news = news(state, &faults.join("\n"));
    news.map_or(Ok(()), |faults| print_and_show(state, text!("session-settings-not-loaded", faults)))
}

pub(super) fn of_message(state: &mut State, words: &str) -> Result<()> {
    news(state, words).map_or(Ok(()), |news| state.transcript.note(Text::verbatim(news), true))
}

/// A sign-in command may print a link and a code, and wait until the user has entered it.
pub(super) fn of_sign_in(state: &mut State, output: &str, is_waiting: bool) -> Result<()> {
    if is_waiting {
        state.signal(life::Input::SigningIn);
    }
    let Some(output) = news(state, output) else { return Ok(()) };
    if is_waiting {
        state.record.call_user(text!("session-needs-sign-in"), Text::verbatim(state.record.name()), false);
    }
    state.transcript.note(Text::verbatim(output), true)
}

/// A limit under a mistyped name must not look as if it held.
pub(super) fn of_limits_that_miss(state: &mut State) -> Result<()> {
    let Some(keys) = state.route.limits_that_miss() else { return Ok(()) };
    let key = state.route.gateway().map_or(DIRECT, |gateway| gateway.as_str());
    let warning = text!("daily-limit-misses", key, keys);
    if state.transcript.is_new_warning(&warning.en) { print_and_show(state, warning) } else { Ok(()) }
}

fn print_and_show(state: &mut State, warning: Text) -> Result<()> {
    state.record.report(Report::Stderr(warning.en.clone()));
    state.transcript.note(warning, true)
}

fn news(state: &mut State, words: &str) -> Option<String> {
    let words = fit_to_show(state, words);
    let lines = words.lines().filter(|line| !line.trim().is_empty() && !agent::is_made_good(line));
    let news = Vec::from_iter(lines.filter(|line| state.transcript.is_new_warning(line)));
    (!news.is_empty()).then(|| news.join("\n"))
}

/// The end of a long text says most about a failure.
pub(super) fn fit_to_show(state: &State, words: &str) -> String {
    let Some(running) = state.process.running().filter(|_| !words.is_empty()) else { return String::new() };
    let mut words = running.setup.route().hide_secrets(words);
    words.split_off(words.ceil_char_boundary(words.len().saturating_sub(LIMIT)))
}
