//! The lines of `holdpoint audit`.

use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use crate::{Decider, Entry, GatewayKey, Session, SessionId, ToolCard, ToolState};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    pub at: Timestamp,
    pub session: SessionId,
    pub route: Option<GatewayKey>,
    pub tool: String,
    pub subagent: bool,
    /// The name of a [`ToolState`].
    pub outcome: Value,
    pub decided_by: Option<Decider>,
    pub billed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
}

impl Action {
    pub fn new(session: &Session, entry: &Entry, card: &ToolCard) -> Self {
        Self {
            at: entry.at,
            session: session.id.clone(),
            route: card.route.clone().or_else(|| session.server.gateway.clone()),
            tool: card.call.name.clone(),
            subagent: entry.parent.is_some(),
            outcome: serde_json::json!(card.state)["is"].take(),
            decided_by: card.decided_by,
            billed: matches!(card.decided_by, Some(Decider::Fallback | Decider::BuiltIn))
                || (card.state == ToolState::CheckFailed && card.failure.as_ref().is_none_or(|it| it.billed)),
            input: Some(card.call.input.clone()),
        }
    }
}
