//! Handles Claude Code's responses to Holdpoint's control requests.

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_agent::query::Query;
use holdpoint_gate::Input;
use holdpoint_protocol::{Body, Mode, Result};
use serde_json::{Value, json};

use crate::session::checks::{modes, sandbox, spared};
use crate::session::process::Awaited;
use crate::session::reporting::title;
use crate::session::startup::confirm;
use crate::session::state::State;
use crate::session::texts;

pub fn on_response(state: &mut State, id: &str, outcome: Result<Value, String>) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some(awaited) = process.close_request(id) else { return Ok(()) };
    match (awaited, outcome) {
        (Awaited::Greeting, Ok(response)) => return confirm::on_greeting(state, response),
        (Awaited::Greeting | Awaited::LockedModel | Awaited::ResumedHooks, Err(error)) => {
            return Err(texts::refused(&error));
        }
        (Awaited::LockedModel, Ok(_)) => confirm::on_locked_model(state),
        (Awaited::PausedHooks(answer), _) => process.send(answer),
        // What an older Claude Code cannot answer stays as Holdpoint resolved it.
        (Awaited::Status, outcome) => {
            process.info_mut().set_status(outcome.unwrap_or_default());
            return confirm::on_answer(state);
        }
        (Awaited::Settings, outcome) => {
            process.info_mut().set_settings(outcome.unwrap_or_default());
            return confirm::on_answer(state);
        }
        (Awaited::OpeningMode(_), Ok(_)) => confirm::on_opening_mode(&mut state.signals, Mode::Auto),
        (Awaited::OpeningMode(before), Err(_)) => confirm::on_opening_mode(&mut state.signals, before),
        (Awaited::Mode(mode), Ok(_)) => state.signals.push(Input::Switched(mode)),
        (Awaited::Mode(wanted), Err(error)) => return modes::on_refused(state, wanted, &error),
        (Awaited::Sandbox(step), outcome) => return sandbox::on_response(state, step, outcome),
        (Awaited::Setting, Err(error)) => {
            state.transcript.add(None, Body::Problem(texts::refused(&error)))?;
        }
        (Awaited::Title, outcome) => return title::on_response(state, &outcome.unwrap_or_default()),
        (Awaited::McpServers(reply), outcome) => {
            state.reported.mcp = outcome.iter().flat_map(agent::query::mcp_servers).collect();
            for error in state.reported.mcp.iter_mut().flat_map(|server| &mut server.error) {
                *error = process.route().hide_secrets(error);
            }
            if let Some(reply) = reply {
                let _ = reply.send(Ok(json!({"mcpServers": state.reported.mcp})));
            }
        }
        (Awaited::Query(reply) | Awaited::SideQuestion(reply), outcome) => {
            let _ = reply.send(outcome.map_err(|error| texts::refused(&error)));
        }
        (Awaited::OwnSandbox { ticket, past_limit }, outcome) => {
            process.sandbox_mut().state = agent::sandbox::SandboxState::read(&outcome.unwrap_or_default());
            process.request(Control::Query(&Query::Rules), Awaited::Rules { ticket, past_limit });
        }
        (Awaited::Rules { ticket, past_limit }, listed) => {
            return spared::spare_or_reserve(state, ticket, past_limit, &listed.unwrap_or_default());
        }
        (Awaited::Setting | Awaited::ResumedHooks | Awaited::Nothing, _) => {}
    }
    Ok(())
}
