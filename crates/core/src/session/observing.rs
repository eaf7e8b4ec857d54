//! What a session tells telemetry.

use holdpoint_protocol::Result;
use holdpoint_protocol::usage::Figures;
use holdpoint_telemetry::{CheckKind, Fact, Origin};

use super::state::State;

pub(super) fn tell(state: &State, facts: &[Fact]) {
    let session = &state.record.session;
    if session.rehearsal.is_none() {
        let gateway = state.route.gateway().cloned();
        let origin =
            Origin { gateway, model: session.model.clone(), claude_version: session.claude_version.clone() };
        state.host.observe(&origin, facts);
    }
}

/// Once a session, and again whenever the cause changes. Only a turn shows a cause.
pub(super) fn follow_status(state: &mut State) {
    let fallback = Fact::fallback(&state.gate.state());
    if state.life.is_in_turn() && fallback.is_some() && fallback != state.observed_fallback {
        tell(state, fallback.as_slice());
        state.observed_fallback = fallback;
    }
}

/// Tells what the ledger has gained. Within a turn it still takes checks and estimates back, so this is for the end of
/// one, or of its process.
pub(super) fn count_checks(state: &mut State) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let now = state.host.store().session_figures(&state.record.session.id)?;
    let (before, tokens) = (std::mem::replace(&mut running.counted, now), running.meter.take_check_tokens());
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
    tell(state, &facts);
    Ok(())
}
