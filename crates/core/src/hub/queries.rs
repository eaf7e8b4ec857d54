//! What a face can ask of a session's Claude Code.

use holdpoint_agent::query::{self, Query};
use holdpoint_protocol::{McpOrder, McpServer, Message, Result, SessionId};
use serde_json::Value;

use super::Hub;
use crate::session::{Command, check_message};

super::calls::calls! {
    suggest_files(session: SessionId, query: String) -> Vec<String>;
    ask_aside(session: SessionId, question: String) -> String;
    running_output(session: SessionId, id: String) -> String;
    mcp_servers(session: SessionId) -> Vec<McpServer>;
    order_mcp(session: SessionId, server: String, order: McpOrder) -> Option<String>;
}

impl Hub {
    pub(super) async fn query(&self, session: &str, query: Query) -> Result<Value> {
        self.task(session).await?.ask(|reply| Command::Query(query, reply)).await
    }

    pub async fn suggest_files(&self, session: impl Into<SessionId>, query: String) -> Result<Vec<String>> {
        Ok(query::suggested_files(&self.query(&session.into(), Query::Files(query)).await?))
    }

    /// `/btw`: neither the question nor its answer joins the conversation.
    pub async fn ask_aside(&self, session: SessionId, question: String) -> Result<String> {
        let message = Message { text: question, ..Message::default() };
        check_message(&message)?;
        Ok(query::aside(&self.query(&session, Query::Aside(message.text)).await?))
    }

    /// The end of what a background task or a running call has printed, by the id of either.
    pub async fn running_output(&self, session: SessionId, id: String) -> Result<String> {
        Ok(query::output(&self.query(&session, Query::Output(id)).await?))
    }

    pub async fn mcp_servers(&self, session: SessionId) -> Result<Vec<McpServer>> {
        Ok(query::mcp_servers(&self.query(&session, Query::McpServers).await?))
    }

    /// Gives the page to sign in on, if one is needed.
    pub async fn order_mcp(
        &self,
        session: SessionId,
        server: String,
        order: McpOrder,
    ) -> Result<Option<String>> {
        let is_signed_in = matches!(order, McpOrder::FinishSignIn { .. });
        let mut response = self.query(&session, Query::Mcp(server.clone(), order)).await;
        if is_signed_in && response.is_ok() {
            response = self.query(&session, Query::Mcp(server, McpOrder::Reconnect)).await;
        }
        self.mcp_servers(session).await?;
        Ok(query::sign_in_page(&response?))
    }
}
