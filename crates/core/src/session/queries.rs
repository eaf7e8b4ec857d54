//! Questions that only a running Claude Code can answer.

use holdpoint_agent::Control;
use holdpoint_agent::query::{Query, output_response};
use serde_json::Value;

use super::life::{Input, Phase};
use super::orders::Reply;
use super::process::Awaited;
use super::state::State;
use super::{elsewhere, words};

pub(super) fn take(state: &mut State, query: Query, reply: Reply<Value>) {
    let Query::Output(id) = &query else {
        if let Err(refusal) = elsewhere::check_no_script(state) {
            return drop(reply.send(Err(refusal)));
        }
        state.later.queries.push((query, reply));
        return state.signal(Input::Wake);
    };
    // No process is started for output: it would have none.
    let task = state.process.running().and_then(|running| {
        let in_background = running.tasks.iter().any(|task| task.id == *id);
        running.reader.subagents.task_for(id).or(in_background.then_some(id))
    });
    match task {
        Some(task) => state.later.queries.push((Query::Output(task.to_owned()), reply)),
        None => drop(reply.send(Ok(output_response(&state.own_command.output_of(id).unwrap_or_default())))),
    }
}

/// Hands Claude Code those that have waited for it.
pub(super) fn put(state: &mut State) {
    match state.life.phase() {
        Phase::Ready | Phase::Confirming { .. } | Phase::InTurn(_) => {}
        // No process is on its way, and dropping a reply says so.
        Phase::Asleep | Phase::Closed => return state.later.queries.clear(),
        _ => return,
    }
    for (query, reply) in std::mem::take(&mut state.later.queries) {
        let awaited = match query {
            _ if query.needs_rest() && state.life.phase() != Phase::Ready => {
                let _ = reply.send(Err(words::busy()));
                continue;
            }
            Query::McpServers => Awaited::McpServers(Some(reply)),
            Query::Aside(_) => Awaited::Aside(reply),
            _ => Awaited::Query(reply),
        };
        state.process.request(Control::Query(&query), awaited);
    }
}
