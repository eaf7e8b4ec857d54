//! What the user can ask of a session's Claude Code beside the conversation.

mod permissions;

use holdpoint_agent::query::{self, Query};
use holdpoint_protocol::{McpCommand, McpServer, Message, Result, SessionId};
pub use permissions::PermissionRules;

use crate::hosting::SessionTasks;
use crate::session::check_message;

pub struct Controls {
    pub(crate) tasks: SessionTasks,
}

impl Controls {
    pub async fn suggest_files(&self, session: &SessionId, query: String) -> Result<Vec<String>> {
        Ok(query::suggested_files(&self.tasks.query(session, Query::Files(query)).await?))
    }

    pub async fn ask_aside(&self, session: &SessionId, question: String) -> Result<String> {
        let message = Message { text: question, ..Message::default() };
        check_message(&message)?;
        Ok(query::aside(&self.tasks.query(session, Query::Aside(message.text)).await?))
    }

    pub async fn running_output(&self, session: &SessionId, id: String) -> Result<String> {
        Ok(query::output(&self.tasks.query(session, Query::Output(id)).await?))
    }

    pub async fn mcp_servers(&self, session: &SessionId) -> Result<Vec<McpServer>> {
        Ok(query::mcp_servers(&self.tasks.query(session, Query::McpServers).await?))
    }

    pub async fn control_mcp_server(
        &self,
        session: &SessionId,
        server: String,
        order: McpCommand,
    ) -> Result<Option<String>> {
        let is_signed_in = matches!(order, McpCommand::FinishSignIn { .. });
        let mut response = self.tasks.query(session, Query::Mcp(server.clone(), order)).await;
        if is_signed_in && response.is_ok() {
            response = self.tasks.query(session, Query::Mcp(server, McpCommand::Reconnect)).await;
        }
        self.mcp_servers(session).await?;
        Ok(query::sign_in_page(&response?))
    }
}
