//! Fetches what only the window shows: the MCP servers, the status line, and the models and commands on offer.

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_agent::query::Query;
use holdpoint_protocol::{Abilities, Event, Result};

use crate::session::process::{Awaited, JobResult, ProcessSlot};
use crate::session::state::State;
use crate::session::state::operator::Operator;

pub fn refresh_mcp_servers(process: &mut ProcessSlot, operator: &Operator) {
    if operator.uses_window() {
        process.request(Control::Query(&Query::McpServers), Awaited::McpServers(None));
    }
}

pub fn refresh_status_line(state: &State) {
    if state.operator.uses_window()
        && let Some(process) = state.process.running()
        && let (Some(account), Some(route)) = (process.info().account(), process.setup().confirmed_route())
    {
        let session = state.record.session.clone();
        let line = agent::status_line(account.clone(), route, session, state.status_metrics.clone());
        process.start_job(line.map(JobResult::StatusLine));
    }
}

pub fn store_abilities(state: &State, abilities: &Abilities) -> Result<()> {
    if state.operator.uses_window() {
        state.host.store_abilities(&state.record.session, abilities)?;
        // The window reads the abilities again on this event.
        state.host.emit(Event::Live { live: Box::new(state.live()) });
    }
    Ok(())
}
