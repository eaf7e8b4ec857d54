//! A second Claude Code that sends single model requests for Holdpoint.
//!
//! It works with every provider, credential and sign-in that a session works with, and Holdpoint sees no token.

mod exchange;
mod route;

use std::time::Duration;

pub use exchange::{ApiError, Call, Exchange, Reply};
use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::{Account, Launcher, Resolved};
pub use route::ClientRoute;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::line::Line;
use crate::process::{Agent, AgentOutput};
use crate::request::{Control, HookAnswer};

/// The name of the tool that [`ReplyTool::StructuredOutput`] gives the model.
pub const STRUCTURED_OUTPUT: &str = "StructuredOutput";

const START_LIMIT: Duration = Duration::from_secs(60);
const CLEAR_LIMIT: Duration = Duration::from_secs(10);
const MAX_QUOTED_CHARS: usize = 300;

const VARIABLES: [(&str, &str); 7] = [
    // Without this, Claude Code would read and send a file that the message names with `@`.
    ("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1"),
    ("CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO", "1"),
    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    // The user's own effort could spend all output tokens on thinking.
    ("CLAUDE_CODE_EFFORT_LEVEL", "medium"),
    ("CLAUDE_CODE_MAX_OUTPUT_TOKENS", "2048"),
    ("CLAUDE_CODE_MAX_RETRIES", "2"),
    ("CLAUDE_CODE_RETRY_WATCHDOG", ""),
];

/// The one tool that the model is offered.
pub enum ReplyTool {
    /// The model answers with an object of this JSON schema.
    StructuredOutput(Value),
    /// The model can call Bash. Every call is denied.
    Bash,
}

/// Dropping it ends the process.
pub struct ModelClient {
    agent: Agent,
    route: Resolved,
    model: String,
    /// The process has been told to forget the last exchange, and has not confirmed that yet.
    is_clearing: bool,
}

impl ModelClient {
    /// Fails, with nothing sent, unless the process confirms that it is on `route`.
    pub async fn start(
        route: &ClientRoute,
        model: Option<&str>,
        system_prompt: &str,
        tool: ReplyTool,
        variables: &[(&str, String)],
    ) -> Result<Self> {
        let mut launcher = Launcher::beside_session(&route.program, &route.confirmed, &route.folder)
            .args(["--include-partial-messages", "--permission-mode=dontAsk", "--max-turns=1"])
            .args(model.map(|model| format!("--model={model}")));
        for (name, value) in
            VARIABLES.into_iter().chain(variables.iter().map(|(name, value)| (*name, &**value)))
        {
            launcher = launcher.pin(name, value);
        }
        let mut initialize = json!({"subtype": "initialize", "systemPrompt": [system_prompt]});
        launcher = match tool {
            ReplyTool::StructuredOutput(schema) => {
                launcher.args(["--tools=".to_owned(), format!("--json-schema={schema}")])
            }
            ReplyTool::Bash => {
                initialize["hooks"] = json!({"PreToolUse": [{"hookCallbackIds": ["deny"]}]});
                launcher.args(["--tools=Bash"])
            }
        };
        let (mut client, greeting, account) = Self::open(launcher, &route.confirmed, &initialize).await?;
        if initialize.get("hooks").is_some() && crate::greeting(&greeting).hook_refused {
            return Err(problem!(HookRefused, "hook-refused"));
        }
        let reported = route.confirmed.confirm(&account)?;
        route::check_same_destination(&route.confirmed, &reported)?;
        client.model = account.model.unwrap_or_default();
        Ok(client)
    }

    /// Starts the process. Returns it with its answer to `initialize`, and with what it says of its route.
    async fn open(
        launcher: Launcher,
        route: &Resolved,
        initialize: &Value,
    ) -> Result<(Self, Value, Account)> {
        let launcher = launcher
            .args(["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"])
            .args(["--safe-mode", "--no-session-persistence"])
            // A session's model could otherwise write to this process with `SendMessage`.
            .setting("crossSessionInbound", json!("refuse"));
        let agent = Agent::spawn(launcher).await.map_err(|error| failed(&error.to_string()))?;
        let mut client = Self { agent, route: route.clone(), model: String::new(), is_clearing: false };
        let answers = timeout(START_LIMIT, async {
            let greeting = client.request(Control::Raw(initialize)).await?;
            let (status, settings) =
                (client.request(Control::GetStatus).await?, client.request(Control::GetSettings).await?);
            Result::Ok((Account::read(&greeting, &status, &settings), greeting))
        });
        let (account, greeting) = answers.await.map_err(|_| too_slow(START_LIMIT))??;
        Ok((client, greeting, account))
    }

    /// The full id of the model that it asks.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// Waits until the process has forgotten the last exchange.
    pub async fn wait_until_ready(&mut self) -> Result<()> {
        let cleared = async {
            while self.is_clearing {
                self.is_clearing = self.next_message().await?["type"] != "result";
            }
            // This fails if the process has ended since.
            self.request(Control::GetStatus).await.map(drop)
        };
        timeout(CLEAR_LIMIT, cleared).await.map_err(|_| too_slow(CLEAR_LIMIT))?
    }

    /// Sends one message. If the future is dropped, `exchange` keeps what has come, and the client must be dropped too.
    pub async fn ask(&mut self, message: &str, exchange: &mut Exchange) -> Result<()> {
        if self.is_clearing {
            self.wait_until_ready().await?;
        }
        // `client_composed` keeps Claude Code from reading a slash command or a file's name in the text.
        self.agent.send(
            json!({"type": "user", "client_composed": true, "message": {"role": "user", "content": message}}),
        );
        exchange.awaits_reply = true;
        loop {
            let message = self.next_message().await?;
            if message["request"]["subtype"] == "hook_callback" {
                let ticket = crate::json::words(&message["request_id"]);
                self.agent.send(HookAnswer::Deny("This call is never run.").message(&ticket));
            }
            exchange.observe(&message);
            if message["type"] == "result" {
                break;
            }
        }
        if let Some(error) = &mut exchange.error {
            error.words = self.quote(&error.words);
        }
        self.agent.send(json!({"type": "user", "message": {"role": "user", "content": "/clear"}}));
        self.is_clearing = true;
        Ok(())
    }

    async fn request(&mut self, control: Control<'_>) -> Result<Value> {
        self.agent.send(control.message("client"));
        loop {
            let mut message = self.next_message().await?;
            let response = &mut message["response"];
            match response["subtype"].as_str() {
                Some("success") => return Ok(response["response"].take()),
                Some(_) => return Err(failed(&self.quote(&crate::json::words(&response["error"])))),
                None => {}
            }
        }
    }

    async fn next_message(&mut self) -> Result<Value> {
        let mut warning = String::new();
        loop {
            match self.agent.receive().await {
                AgentOutput::Line(Line::Message(message)) => return Ok(message),
                AgentOutput::Line(Line::Blank | Line::Garbled { vital: false }) => {}
                AgentOutput::Stderr(words) => warning = words,
                AgentOutput::Line(Line::Garbled { vital: true }) | AgentOutput::TooLong => {
                    return Err(problem!(ModelClientFailed, "model-client-unreadable"));
                }
                AgentOutput::Exited { status, stderr, .. } => {
                    return Err(failed(&self.quote(&format!("{status} {warning} {stderr}"))));
                }
            }
        }
    }

    /// Makes words from outside one short line with no secret in it.
    fn quote(&self, words: &str) -> String {
        let hidden = self.route.hide_secrets(words).replace(char::is_control, " ");
        hidden.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_QUOTED_CHARS).collect()
    }
}

fn failed(cause: &str) -> Problem {
    problem!(ModelClientFailed, "model-client-failed", cause)
}

fn too_slow(limit: Duration) -> Problem {
    problem!(ModelClientFailed, "model-client-slow", seconds = limit.as_secs())
}
