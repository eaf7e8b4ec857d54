//! Sends Messages requests the way a session's Claude Code would.

use std::path::{Path, PathBuf};

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{GatewayKey, Problem, Result, problem};
use holdpoint_settings::Resolved;
use reqwest::RequestBuilder;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::credential::Credential;
use super::headers::ExtraHeaders;
use super::quote::{error_words, quote};
use super::{Response, transport};

pub(super) const API_VERSION: &str = "2023-06-01";

pub struct Client {
    http: reqwest::Client,
    pub(super) url: Url,
    pub(super) credential: Credential,
    pub(super) extra_headers: ExtraHeaders,
    /// Where the commands for the credential and the headers run.
    folder: PathBuf,
    /// The secrets that the URLs hold.
    secrets: Vec<String>,
    gateway: GatewayKey,
}

impl Client {
    /// Fails with `gateway_sign_in` or `gateway_provider` where Holdpoint cannot send requests itself.
    pub fn new(settings: &Resolved) -> Result<Self> {
        check_provider(settings)?;
        let credential = Credential::of(settings)?;
        let url = messages_url(settings)?;
        let proxy = settings.proxy.as_deref().and_then(|proxy| Url::parse(proxy).ok());
        let home = settings.effective.home_dir().filter(|home| home.is_dir());
        Ok(Self {
            http: transport::connect(settings, &url)?,
            secrets: [&url].into_iter().chain(&proxy).flat_map(transport::secrets_in).collect(),
            folder: home.unwrap_or_else(std::env::temp_dir),
            gateway: settings.host().unwrap_or_default(),
            url,
            credential,
            extra_headers: ExtraHeaders::of(settings)?,
        })
    }

    /// Checks only for the two failures that [`Self::new`] names. It reads no file.
    pub fn is_possible(settings: &Resolved) -> Result<()> {
        check_provider(settings)?;
        Credential::of(settings).map(drop)
    }

    /// Runs the credential command in this folder, which must be trusted, and not in the user's home.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.folder = folder.to_owned();
        self
    }

    /// Drops what the commands printed, if this status may be about it. Tells whether another try could differ.
    pub(super) fn refresh_after(&self, status: u16) -> bool {
        let credential = status == 401 && self.credential.forget();
        let headers = matches!(status, 401 | 403) && self.extra_headers.forget();
        credential || headers
    }

    pub(super) async fn send_once(
        &self,
        body: &Value,
        betas: &str,
        deadline: Instant,
        bytes: usize,
    ) -> Result<Response> {
        let request = self.http.post(self.url.clone()).json(body).header("anthropic-version", API_VERSION);
        let mut request = self.sign(request, deadline).await?;
        if !betas.is_empty() {
            request = request.header("anthropic-beta", betas);
        }
        self.exchange(request, deadline, bytes).await
    }

    pub(super) async fn get(
        &self,
        url: &Url,
        signed: bool,
        deadline: Instant,
        bytes: usize,
    ) -> Result<Response> {
        let request = self.http.get(url.clone());
        self.exchange(if signed { self.sign(request, deadline).await? } else { request }, deadline, bytes)
            .await
    }

    async fn sign(&self, request: RequestBuilder, deadline: Instant) -> Result<RequestBuilder> {
        let request = request.headers(self.credential.headers(&self.folder, deadline).await?);
        Ok(request.headers(self.extra_headers.current(&self.folder, deadline).await))
    }

    async fn exchange(&self, request: RequestBuilder, deadline: Instant, bytes: usize) -> Result<Response> {
        match timeout_at(deadline, request.send()).await {
            Ok(Ok(reply)) => Ok(Response::read(reply, deadline, bytes).await),
            Ok(Err(error)) => Err(self.unreachable(error)),
            Err(_) => {
                let gateway = &self.gateway;
                Err(problem!(GatewayTimeout, "gateway-timeout", gateway))
            }
        }
    }

    /// What an error reply says, as one short line with no secret.
    pub fn quote(&self, response: &Response) -> String {
        self.clean(&error_words(&response.body))
    }

    pub(super) fn clean(&self, words: &str) -> String {
        quote(
            words,
            &[self.secrets.clone(), self.credential.secrets(), self.extra_headers.secrets()].concat(),
        )
    }

    fn unreachable(&self, error: reqwest::Error) -> Problem {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        let cause = self.clean(&causes.last().map(ToString::to_string).unwrap_or_default());
        let gateway = &self.gateway;
        if cause.contains("invalid peer certificate") {
            return problem!(GatewayCertificate, "gateway-certificate", gateway, cause);
        }
        problem!(GatewayUnreachable, "gateway-unreachable", gateway, cause)
    }
}

/// Refuses the providers that sign their requests, or speak another API.
fn check_provider(settings: &Resolved) -> Result<()> {
    let env = &settings.effective;
    let switches = ["CLAUDE_CODE_USE_ANTHROPIC_AWS", "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"];
    let other = switches.into_iter().find(|name| env.is_on(name));
    let socket = Some("ANTHROPIC_UNIX_SOCKET").filter(|name| env.filled(name).is_some());
    let provider = match (settings.provider, other.or(socket)) {
        (Provider::Bedrock, _) => "Bedrock",
        (Provider::Vertex, _) => "Vertex",
        (_, Some(variable)) => variable,
        _ => return Ok(()),
    };
    Err(problem!(GatewayProvider, "gateway-provider", provider))
}

fn messages_url(settings: &Resolved) -> Result<Url> {
    let is_resource = settings.provider == Provider::Foundry
        && settings.effective.filled("ANTHROPIC_FOUNDRY_BASE_URL").is_none();
    let url =
        format!("{}{}/v1/messages?beta=true", settings.base_url, if is_resource { "/anthropic" } else { "" });
    Url::parse(&url)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| problem!(GatewayUrl, "gateway-url"))
}
