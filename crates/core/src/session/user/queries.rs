//! Questions that only a running Claude Code can answer.

use holdpoint_agent::Control;
use holdpoint_agent::query::{Query, output_response};
use serde_json::Value;

use crate::session::command::Reply;
use crate::session::lifecycle::{Input, Phase};
use crate::session::process::Awaited;
use crate::session::state::State;
use crate::session::{other_programs, texts};

/// Answers the query at once if it can, and otherwise keeps it for the next process.
pub fn accept(state: &mut State, query: Query, reply: Reply<Value>) {
    let Query::Output(id) = &query else {
        if let Err(refusal) = other_programs::check_no_script(state) {
            return drop(reply.send(Err(refusal)));
        }
        state.postponed.queries.push((query, reply));
        return state.signals.push(Input::Wake);
    };
    // No process is started for a request for output, because a new process would have none.
    let task = state.process.running().and_then(|process| {
        let in_background = process.background().has_task(id);
        process.subagents().task_for(id).or(in_background.then_some(id))
    });
    match task {
        Some(task) => state.postponed.queries.push((Query::Output(task.to_owned()), reply)),
        None => drop(reply.send(Ok(output_response(&state.shell_command.output_of(id).unwrap_or_default())))),
    }
}

/// Sends Claude Code the queries that have waited for it.
pub fn send_waiting(state: &mut State) {
    match state.lifecycle.phase() {
        Phase::Ready | Phase::Confirming { .. } | Phase::InTurn(_) => {}
        // No process is on its way, and dropping a reply says so.
        Phase::Asleep | Phase::Closed => return state.postponed.queries.clear(),
        _ => return,
    }
    for (query, reply) in std::mem::take(&mut state.postponed.queries) {
        let awaited = match query {
            _ if query.needs_rest() && state.lifecycle.phase() != Phase::Ready => {
                let _ = reply.send(Err(texts::busy()));
                continue;
            }
            Query::McpServers => Awaited::McpServers(Some(reply)),
            Query::Aside(_) => Awaited::SideQuestion(reply),
            _ => Awaited::Query(reply),
        };
        state.process.request(Control::Query(&query), awaited);
    }
}
