//! Learns how the installed Claude Code asks for server checks, by letting it ask the scripted API.
//!
//! `safeguards` is a large, versioned object, so a copy written by hand would go stale.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{Result, problem};
use holdpoint_rehearsal::{Behaviour, Kind, Request, ScriptedApi};
use holdpoint_settings::{Env, Launcher, Resolved, SERVER_SWITCH};
use serde::Deserialize;
use serde_json::Value;

const TIMEOUT: Duration = Duration::from_secs(60);

/// The Claude Code that `sample.json` was recorded from. A test compares them.
pub const RECORDED_VERSION: &str = "2.1.358";
const ALIASES: [&str; 6] = ["default", "best", "opus", "opusplan", "sonnet", "haiku"];

#[derive(Debug, Default, PartialEq, Deserialize)]
pub struct Sample {
    /// The model's full id, also where an alias was asked for.
    pub model: String,
    /// The `anthropic-beta` header.
    pub betas: String,
    /// This is `None` if the model has no auto mode. It describes a scratch folder, and nothing of the user's.
    pub safeguards: Option<Value>,
}

/// Returns the recorded sample, for when Claude Code cannot be asked. An alias that no variable explains gets the
/// default model.
pub fn recorded(settings: &Resolved, model: Option<&str>) -> Sample {
    let sample: Sample = serde_json::from_str(include_str!("sample.json")).unwrap_or_default();
    let name = model.or(settings.model.as_deref()).unwrap_or("opus").trim_end_matches("[1m]");
    let meant = settings.effective.filled(&format!("ANTHROPIC_DEFAULT_{}_MODEL", name.to_uppercase()));
    let model = if ALIASES.contains(&name) { meant.unwrap_or(&sample.model) } else { name };
    Sample { model: settings.model_id(model), ..sample }
}

/// Nothing leaves the machine, and none of the user's files or secrets are involved.
pub async fn sample(claude: &Path, settings: &Resolved, model: Option<&str>) -> Result<Sample> {
    // Policy beats the environment, so the request would go to the real API and be billed.
    let mut of_policy = settings.managed["env"].as_object().into_iter().flat_map(|env| env.keys());
    if let Some(name) = of_policy.find(|name| reroutes(name)) {
        return Err(problem!(NoSample, "no-sample", name));
    }
    let request = tokio::time::timeout(TIMEOUT, first_request(claude, settings, model)).await;
    let request = request
        .unwrap_or_else(|late| Err(late.into()))
        .map_err(|cause| problem!(NoSample, "no-sample-made-no-request", cause))?;
    Ok(Sample {
        model: request.body["model"].as_str().unwrap_or_default().to_owned(),
        betas: request.headers.get("anthropic-beta").cloned().unwrap_or_default(),
        safeguards: request.body.get("safeguards").cloned(),
    })
}

async fn first_request(claude: &Path, settings: &Resolved, model: Option<&str>) -> io::Result<Request> {
    let scratch = tempfile::Builder::new().prefix("holdpoint-").tempdir()?;
    std::fs::write(scratch.path().join("settings.json"), settings.model_settings.to_string())?;
    let api = ScriptedApi::start(Behaviour::Hangs).await?;
    let mut variables: Env = settings.effective.iter().filter(|(name, _)| is_passed_on(name)).collect();
    variables.extend(model.or(settings.model.as_deref()).map(|model| ("ANTHROPIC_MODEL", model)));
    let prefix = if settings.provider == Provider::Foundry { "ANTHROPIC_FOUNDRY" } else { "ANTHROPIC" };
    let invocation = Launcher::in_scratch_home(claude, variables, scratch.path())
        .args(["-p", "hi", "--permission-mode", "auto", "--no-session-persistence"])
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .env(SERVER_SWITCH, "1")
        .env(&format!("{prefix}_BASE_URL"), &api.url())
        .env(&format!("{prefix}_API_KEY"), "scripted")
        .prepare()?;
    let mut command = invocation.command();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut process = holdpoint_platform::spawn_supervised(command).await?;
    let request = tokio::select! {
        request = api.wait_for(|request| request.kind == Kind::Model) => request,
        status = process.wait() => return Err(io::Error::other(status?.to_string())),
    };
    process.kill();
    process.wait().await?;
    Ok(request)
}

fn reroutes(name: &str) -> bool {
    name.starts_with("CLAUDE_CODE_USE_")
        || ["_BASE_URL", "_UNIX_SOCKET", "HTTP_PROXY", "HTTPS_PROXY"]
            .iter()
            .any(|end| name.to_uppercase().ends_with(end))
}

/// Whether a program needs this variable to start, or the variable picks the model or the betas.
fn is_passed_on(name: &str) -> bool {
    ["PATH", "SYSTEMROOT", "CLAUDE_CODE_GIT_BASH_PATH", "CLAUDE_CODE_USE_FOUNDRY", "ANTHROPIC_BETAS"]
        .contains(&name)
        || ["ANTHROPIC_DEFAULT_", "ANTHROPIC_CUSTOM_MODEL_"].iter().any(|start| name.starts_with(start))
        || ["CLAUDE_CODE_DISABLE_1M_CONTEXT", "CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP"].contains(&name)
}
