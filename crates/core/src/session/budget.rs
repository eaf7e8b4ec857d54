//! Follows what the gateway lets the user spend.

use futures_util::FutureExt;
use holdpoint_protocol::{Budget, RateLimit, Result};
use jiff::Timestamp;

use super::host::BudgetSource;
use super::process::Job;
use super::state::State;

/// Claude Code's own gateway names a period only where a limit is set.
pub(super) fn on_rate_limit(state: &mut State, limit: Option<RateLimit>, resets_at: Option<Timestamp>) {
    state.told.rate_limit = limit;
    let running = state.process.running_mut().filter(|running| running.setup.route().gateway_sign_in);
    if let Some((running, resets_at)) = running.zip(resets_at) {
        running.budget_source = BudgetSource::OwnGateway { resets_at };
    }
}

pub(super) fn refresh(state: &mut State) {
    let is_shown = !state.record.is_unattended() && state.record.session.rehearsal.is_none();
    let Some(running) = state.process.running_mut().filter(|_| is_shown) else { return };
    let Some(resolved) = running.setup.confirmed.clone() else { return };
    if running.budget_source != BudgetSource::None && resolved.gateway.is_some() {
        let asked = state.host.budget(running.budget_source, resolved, state.record.session.folder.clone());
        running.jobs.push(asked.map(|(budget_source, budget)| Job::Budget(budget_source, budget)).boxed());
    }
}

pub(super) fn on_answer(state: &mut State, budget_source: BudgetSource, answer: Result<Option<Budget>>) {
    if let Some(running) =
        state.process.running_mut().filter(|running| running.budget_source == BudgetSource::Unknown)
    {
        running.budget_source = budget_source;
    }
    state.told.budget_problem = answer.as_ref().err().map(|problem| problem.message.clone());
    // After a failure, the last known budget stays.
    let Ok(budget) = answer else { return };
    // A shared limit can end before the user's own has.
    let least = if state.told.rate_limit.as_ref().is_some_and(|limit| limit.reached) { 1.0 } else { 0.0 };
    state.told.budget = budget.map(|budget| Budget { used: budget.used.max(least), ..budget });
}

pub(super) fn forget(state: &mut State) {
    (state.told.budget, state.told.budget_problem) = (None, None);
    state.process.running_mut().into_iter().for_each(|running| running.budget_source = BudgetSource::Unknown);
}
