//! Handles the events of subagents, and of skills that run as one.

use holdpoint_agent::{Hook, HookAnswer, SubagentEvent};
use holdpoint_gate::CallKind;
use holdpoint_protocol::{Decider, Mode, Result, ToolState};

use super::tool_results;
use crate::session::checks::incoming;
use crate::session::state::State;
use crate::session::turns::after_handover;

pub fn on_event(state: &mut State, event: SubagentEvent) -> Result<()> {
    match event {
        SubagentEvent::SkillTyped(call) => {
            state.transcript.open_card(None, &call)?;
            state.transcript.change_card(&call.id, |card| {
                (card.state, card.decided_by) = (ToolState::Running, Some(Decider::NoCheck));
            })
        }
        SubagentEvent::SkillEnded(result) => {
            state.transcript.close_card(&result, state.lifecycle.is_stopping()).map(drop)
        }
        SubagentEvent::Ended(call) => state.transcript.abandon_cards(|parent| parent == Some(&call)),
        SubagentEvent::Review(hook) if hook.mode == Mode::Auto || state.gate.may_be_auto() => {
            incoming::take_to_gate(state, hook, CallKind::Review)
        }
        SubagentEvent::Review(Hook { ticket, call, agent, .. }) => {
            if let (Some(process), Some(agent)) = (state.process.running_mut(), agent) {
                process.reader_mut().subagents.let_end_unreviewed(&agent);
            }
            on_event(state, SubagentEvent::AfterTool { ticket, call: call.id, result: None })
        }
        SubagentEvent::AfterTool { ticket, call, result } => {
            let remark =
                state.process.running_mut().and_then(|process| process.calls_mut().take_remark(&call));
            let answer = remark.as_deref().map_or(HookAnswer::Release, HookAnswer::Add);
            after_handover::after_call(state, &call, answer.message(&ticket));
            // The result is stored while Claude Code goes on. Its next action still waits for this loop.
            result.map_or(Ok(()), |result| tool_results::on_result(state, result))
        }
    }
}
