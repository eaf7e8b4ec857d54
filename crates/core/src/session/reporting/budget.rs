//! Tracks how much the gateway lets the user spend.

use futures_util::FutureExt;
use holdpoint_protocol::{Budget, Live, RateLimit, Result};
use jiff::Timestamp;

use crate::session::host::BudgetSource;
use crate::session::process::{JobResult, ProcessSlot};
use crate::session::state::State;

/// Claude Code's own gateway names a period only where a limit is set.
pub fn on_rate_limit(
    process: &mut ProcessSlot,
    reported: &mut Live,
    limit: Option<RateLimit>,
    resets_at: Option<Timestamp>,
) {
    reported.rate_limit = limit;
    if let (Some(process), Some(resets_at)) = (process.running_mut(), resets_at)
        && process.route().gateway_sign_in
    {
        process.set_budget_source(BudgetSource::OwnGateway { resets_at });
    }
}

pub fn refresh(state: &State) {
    let session = &state.record.session;
    if state.operator.uses_window()
        && session.rehearsal.is_none()
        && let Some(process) = state.process.running()
        && let Some(route) = process.setup().confirmed_route()
        && process.budget_source() != BudgetSource::None
        && route.gateway.is_some()
    {
        let answer = state.host.budget(process.budget_source(), route, session.folder.clone());
        process.start_job(answer.map(|(source, budget)| JobResult::Budget(source, budget)));
    }
}

pub fn on_answer(
    process: &mut ProcessSlot,
    reported: &mut Live,
    source: BudgetSource,
    answer: Result<Option<Budget>>,
) {
    if let Some(process) = process.running_mut()
        && process.budget_source() == BudgetSource::Unknown
    {
        process.set_budget_source(source);
    }
    reported.budget_problem = answer.as_ref().err().map(|problem| problem.message.clone());
    // After a failure, the last known budget stays.
    let Ok(budget) = answer else { return };
    // A shared limit can be used up before the user's own is.
    let least = if reported.rate_limit.as_ref().is_some_and(|limit| limit.reached) { 1.0 } else { 0.0 };
    reported.budget = budget.map(|budget| Budget { used: budget.used.max(least), ..budget });
}

pub fn forget(process: &mut ProcessSlot, reported: &mut Live) {
    (reported.budget, reported.budget_problem) = (None, None);
    if let Some(process) = process.running_mut() {
        process.set_budget_source(BudgetSource::Unknown);
    }
}
