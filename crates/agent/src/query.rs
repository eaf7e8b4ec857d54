//! What only a running Claude Code can answer, and how its answers are read.

use std::path::PathBuf;

use holdpoint_protocol::{McpCommand, McpServer, MessageId};
use serde_json::{Value, json};

use super::json::{list, parse, words};

#[derive(Debug)]
pub enum Query {
    Files(String),
    RewindFiles {
        message: MessageId,
        preview: bool,
    },
    /// Rewinds the conversation to before a message. `last` shows that no later message would be lost unseen.
    RewindConversation {
        to: MessageId,
        last: MessageId,
    },
    /// The model answers from the conversation, with no tools, and the conversation stays as it is.
    Aside(String),
    Rules,
    /// Asks for the output of a task, by its id or by the id of the call that runs as one.
    Output(String),
    McpServers,
    Mcp(String, McpCommand),
}

impl Query {
    pub fn needs_rest(&self) -> bool {
        matches!(self, Self::RewindFiles { preview: false, .. } | Self::RewindConversation { .. })
    }

    pub(super) fn request(&self) -> Value {
        match self {
            Self::Files(query) => json!({"subtype": "file_suggestions", "query": query}),
            Self::RewindFiles { message, preview } => {
                json!({"subtype": "rewind_files", "user_message_id": message, "dry_run": preview})
            }
            Self::RewindConversation { to, last } => json!({
                "subtype": "rewind_conversation", "target_message_uuid": to, "last_seen_user_message_uuid": last,
            }),
            Self::Aside(question) => json!({"subtype": "side_question", "question": question}),
            Self::Rules => json!({"subtype": "list_permission_rules"}),
            Self::Output(task) => json!({"subtype": "get_task_output", "task_id": task}),
            Self::McpServers => json!({"subtype": "mcp_status"}),
            Self::Mcp(name, order) => match order {
                McpCommand::Reconnect => json!({"subtype": "mcp_reconnect", "serverName": name}),
                McpCommand::Switch { on } => {
                    json!({"subtype": "mcp_toggle", "serverName": name, "enabled": on})
                }
                McpCommand::SignIn => json!({"subtype": "mcp_authenticate", "serverName": name}),
                McpCommand::FinishSignIn { url } => {
                    json!({"subtype": "mcp_oauth_callback_url", "serverName": name, "callbackUrl": url})
                }
            },
        }
    }
}

pub fn suggested_files(response: &Value) -> Vec<String> {
    list(&response["suggestions"]).map(|suggestion| words(&suggestion["path"])).collect()
}

pub fn rewound_files(response: &Value) -> Result<Vec<PathBuf>, String> {
    if response["canRewind"] == true {
        Ok(parse(&response["filesChanged"]).unwrap_or_default())
    } else {
        Err(words(&response["error"]))
    }
}

/// The error is none if Claude Code does not have that message.
pub fn rewound_conversation(response: &Value) -> Result<(), Option<String>> {
    if response["rewound"] == true {
        return Ok(());
    }
    Err((response["reason"] != "target_not_found").then(|| words(&response["error"])))
}

pub fn aside(response: &Value) -> String {
    words(&response["response"])
}

pub fn output(response: &Value) -> String {
    super::shell::plain(words(&response["output"]).as_bytes())
}

/// Wraps output as Claude Code would in its answer to [`Query::Output`].
pub fn output_response(output: &str) -> Value {
    json!({ "output": output })
}

pub fn mcp_servers(response: &Value) -> Vec<McpServer> {
    parse(&response["mcpServers"]).unwrap_or_default()
}

/// The page to sign in on, if one is needed.
pub fn sign_in_page(response: &Value) -> Option<String> {
    parse(&response["authUrl"])
}
