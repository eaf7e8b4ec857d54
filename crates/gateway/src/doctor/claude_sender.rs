//! Sends the probes through Claude Code, where Holdpoint's own client cannot: on a cloud, or with a sign-in.
//!
//! The process is not in auto mode, where it would hide a refusal by asking again without the field. So each
//! probe adds the field itself, and no classifier can be billed.

use std::path::Path;

use holdpoint_agent::model_client::{ClientRoute, Exchange, ModelClient, ReplyTool};
use holdpoint_agent::sample::Sample;
use holdpoint_protocol::doctor::Probe;
use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::{BETAS_SWITCH, Resolved};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::probe::{self, PROMPT};
use super::probe_result::{self, ProbeResult};
use crate::quote::quote;

const SYSTEM_PROMPT: &str = "You are part of a connection test.";
/// Only Claude Code's words tell a stream with no events from a lost connection.
const EMPTY_STREAM: &str = "without receiving any events";
const BETA_PREFIX: &str = "dangerous-tool-use";

pub(super) struct ClaudeSender {
    route: ClientRoute,
    pub model: String,
}

impl ClaudeSender {
    pub async fn new(
        program: &Path,
        resolved: &Resolved,
        trusted: Option<&Path>,
        model: Option<&str>,
    ) -> Result<Self> {
        let (route, has_auto_mode) = ClientRoute::confirm(program, resolved, trusted, model).await?;
        let model = route.confirmed.model.clone().unwrap_or_default();
        if !has_auto_mode {
            return Err(problem!(NoAutoMode, "no-auto-mode", model = quote(&model, &[])));
        }
        Ok(Self { route, model })
    }

    /// Returns what was seen, the HTTP status, and the words that show it.
    pub async fn send(
        &self,
        probe: Probe,
        sample: &Sample,
        deadline: Instant,
    ) -> (ProbeResult, Option<u16>, String) {
        let mut exchange = Exchange::default();
        let asking = async {
            let variables = self.variables(probe, sample);
            let mut client = ModelClient::start(
                &self.route,
                Some(&self.model),
                SYSTEM_PROMPT,
                ReplyTool::Bash,
                &variables,
            )
            .await?;
            client.ask(PROMPT, &mut exchange).await
        };
        let gateway = self.route.confirmed.host().unwrap_or_default();
        match timeout_at(deadline, asking).await {
            Ok(Ok(())) => {}
            Ok(Err(problem)) => return (ProbeResult::NoReply(problem), None, String::new()),
            Err(_) if exchange.replies.is_empty() => {
                return (
                    ProbeResult::NoReply(problem!(GatewayTimeout, "gateway-timeout", gateway)),
                    None,
                    String::new(),
                );
            }
            Err(_) => return (ProbeResult::Endless, Some(200), String::new()),
        }
        let (probe_result, status, words) = match (exchange.replies.last(), exchange.error) {
            (Some(reply), _) if reply.stop_reason.is_some() => {
                let call =
                    reply.calls.iter().find(|call| call.kind == "tool_use").map(|call| call.id.as_str());
                let results = Some(&reply.safeguard_results).filter(|results| !results.is_null());
                let (probe_result, words) = probe_result::whole_reply(call, results);
                (probe_result, Some(200), words)
            }
            (Some(_), _) => (ProbeResult::Cut, Some(200), String::new()),
            (None, Some(error)) => {
                let probe_result = match error.status {
                    Some(300..400) => ProbeResult::Redirect,
                    Some(status) => ProbeResult::Refused(status, probe_result::refusal_cause(&error.words)),
                    None if error.words.contains(EMPTY_STREAM) => ProbeResult::NoStream,
                    None if error.kind.contains("auth") || error.kind.contains("credential") => {
                        ProbeResult::NoReply(problem!(GatewaySignIn, "doctor-no-credential"))
                    }
                    None => ProbeResult::NoReply(problem!(GatewayUnreachable, "doctor-no-reply", gateway)),
                };
                (probe_result, error.status, error.words)
            }
            (None, None) => (ProbeResult::NotAMessage, None, String::new()),
        };
        (probe_result, status, quote(&self.route.confirmed.hide_secrets(&words), &[]))
    }

    fn variables(&self, probe: Probe, sample: &Sample) -> Vec<(&'static str, String)> {
        let (route, env) = (&self.route.confirmed, &self.route.confirmed.effective);
        let of_user = env.get("ANTHROPIC_BETAS").unwrap_or_default().split(',');
        let for_checks = sample.betas.split(',').filter(|beta| beta.trim().starts_with(BETA_PREFIX));
        let betas: Vec<_> =
            of_user.chain(for_checks).map(str::trim).filter(|beta| !beta.is_empty()).collect();

        let of_user = env.get("CLAUDE_CODE_EXTRA_BODY").and_then(|body| serde_json::from_str(body).ok());
        let mut body = Value::Object(of_user.unwrap_or_default());
        if let Some(field) = probe::safeguards(probe, sample) {
            body["safeguards"] = field;
        }
        if route.provider == Provider::Bedrock && env.is_on("CLAUDE_CODE_USE_BEDROCK") {
            body["anthropic_beta"] = json!(betas);
        }
        let mut variables = vec![
            ("ANTHROPIC_BETAS", betas.join(",")),
            ("CLAUDE_CODE_EXTRA_BODY", body.to_string()),
            ("CLAUDE_CODE_MAX_OUTPUT_TOKENS", probe::MAX_TOKENS.to_string()),
            ("CLAUDE_CODE_MAX_RETRIES", "0".to_owned()),
            // After a 400, Claude Code would try again without each of its other betas.
            (BETAS_SWITCH, "1".to_owned()),
        ];
        // Claude Code leaves streaming only after a stream has failed, so this probe is the one that lets it.
        if probe != Probe::NotStreamed {
            variables.push(("CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK", "1".to_owned()));
        }
        variables
    }
}
