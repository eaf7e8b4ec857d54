//! What a session sends to telemetry.

use holdpoint_protocol::usage::Figures;
use holdpoint_protocol::{Result, Session};
use holdpoint_telemetry::{CheckKind, Fact, Origin};

use crate::session::host::Host;
use crate::session::state::State;
use crate::session::state::route::Route;

pub fn send(host: &dyn Host, session: &Session, route: &Route, facts: &[Fact]) {
    if session.rehearsal.is_none() {
        let gateway = route.gateway().cloned();
        let origin =
            Origin { gateway, model: session.model.clone(), claude_version: session.claude_version.clone() };
        host.send_telemetry(&origin, facts);
    }
}

/// Sends a fallback once for each session, and again whenever its cause changes. Only a turn shows a cause.
pub fn send_fallback(state: &mut State) {
    let fallback = Fact::fallback(&state.gate.state());
    if state.lifecycle.is_in_turn() && fallback.is_some() && fallback != state.fallback_in_telemetry {
        send(&*state.host, &state.record.session, &state.route, fallback.as_slice());
        state.fallback_in_telemetry = fallback;
    }
}

/// Sends what the ledger has gained. Call this at the end of a turn or a process, because within a turn the
/// ledger still takes checks and estimates back.
pub fn send_check_counts(state: &mut State) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let now = state.host.store().session_figures(&state.record.session.id)?;
    let before = process.replace_figures_in_telemetry(now);
    let tokens = process.meter_mut().take_check_tokens();
    let gain = |figure: fn(&Figures) -> i64| (figure(&now) - figure(&before)).max(0);
    let dollars = |figures: &Figures| figures.fallback_cost.usd.unwrap_or_default();
    let mut facts = vec![
        Fact::Checks(CheckKind::Server, gain(|it| it.server_checks)),
        Fact::Checks(CheckKind::ClaudeCode, gain(|it| it.fallback_checks - it.built_in_checks)),
        Fact::Checks(CheckKind::BuiltIn, gain(|it| it.built_in_checks)),
        Fact::Tokens {
            kind: CheckKind::ClaudeCode,
            input: tokens.sent() as i64,
            output: tokens.output as i64,
        },
        Fact::Tokens {
            kind: CheckKind::BuiltIn,
            input: gain(|it| it.built_in_input_tokens),
            output: gain(|it| it.built_in_output_tokens),
        },
    ];
    facts.retain(|fact| !matches!(fact, Fact::Checks(_, 0) | Fact::Tokens { input: 0, output: 0, .. }));
    facts.extend(Some(dollars(&now) - dollars(&before)).filter(|usd| *usd > 0.0).map(Fact::Dollars));
    send(&*state.host, &state.record.session, &state.route, &facts);
    Ok(())
}
