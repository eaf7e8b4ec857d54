//! Where a session's requests go, and the gateway that this names.

use std::net::Ipv4Addr;

use holdpoint_protocol::GatewayKey;
use ipnet::Ipv4Net;
use url::Url;

use super::env::Env;
use super::providers::{ANTHROPIC_URL, Platform};

/// These variables are in the order in which Claude Code looks at them.
pub(super) const PROXIES: [&str; 6] =
    ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"];

/// These variables decide where requests go and what they carry. A profile sets each of them or clears it.
pub(super) const ROUTE_AND_CREDENTIAL: &[&str] = &[
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_AWS_API_KEY",
    "ANTHROPIC_AWS_BASE_URL",
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_BEDROCK_BASE_URL",
    "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
    "ANTHROPIC_CUSTOM_HEADERS",
    "ANTHROPIC_FOUNDRY_API_KEY",
    "ANTHROPIC_FOUNDRY_AUTH_TOKEN",
    "ANTHROPIC_FOUNDRY_BASE_URL",
    "ANTHROPIC_FOUNDRY_RESOURCE",
    "ANTHROPIC_GOOGLE_CLOUD_BASE_URL",
    "ANTHROPIC_UNIX_SOCKET",
    "ANTHROPIC_VERTEX_BASE_URL",
    "AWS_BEARER_TOKEN_BEDROCK",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "CLAUDE_CODE_SKIP_BEDROCK_AUTH",
    "CLAUDE_CODE_SKIP_FOUNDRY_AUTH",
    "CLAUDE_CODE_SKIP_VERTEX_AUTH",
    "CLAUDE_CODE_USE_ANTHROPIC_AWS",
    "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD",
    "CLAUDE_CODE_USE_BEDROCK",
    "CLAUDE_CODE_USE_FOUNDRY",
    "CLAUDE_CODE_USE_GATEWAY",
    "CLAUDE_CODE_USE_MANTLE",
    "CLAUDE_CODE_USE_VERTEX",
];

/// Besides the proxies, these variables let someone else receive or read a request to the right URL.
pub(super) const TRANSPORT: &[&str] = &[
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_BEDROCK",
    "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    "AWS_REGION",
    "CLAUDE_CODE_API_BASE_URL",
    "CLAUDE_CODE_CERT_STORE",
    "CLAUDE_CODE_HTTPS_PROXY",
    "CLAUDE_CODE_HTTP_PROXY",
    "CLOUD_ML_REGION",
    "NODE_EXTRA_CA_CERTS",
    "NODE_TLS_REJECT_UNAUTHORIZED",
    "NO_PROXY",
    "SSL_CERT_DIR",
    "SSL_CERT_FILE",
    "no_proxy",
];

/// The variables that choose where a request goes, and which credential it carries.
pub(super) fn route_variables() -> impl Iterator<Item = &'static str> {
    ROUTE_AND_CREDENTIAL.iter().chain(&PROXIES).copied()
}

pub(super) struct Route {
    pub platform: &'static Platform,
    pub base_url: String,
    pub proxy: Option<String>,
    pub gateway: Option<GatewayKey>,
}

impl Route {
    pub fn of(env: &Env) -> Self {
        let platform = Platform::of(env);
        let named = env.filled(platform.url_variable).map(tidy_url);
        let base_url = named.unwrap_or_else(|| (platform.default_url)(env));
        let url = Url::parse(&base_url).ok();
        let proxy = url.as_ref().and_then(|url| proxy_for(url, env));
        let is_own = url.as_ref().and_then(Url::host_str).is_some_and(platform.owns);
        let gateway = if is_own { proxy.as_deref() } else { Some(base_url.as_str()) }.and_then(host_and_port);
        Self { platform, base_url, proxy, gateway }
    }

    /// The `host:port` of the gateway, or of the API if none is named.
    pub fn host(&self) -> Option<GatewayKey> {
        self.gateway.clone().or_else(|| host_and_port(&self.base_url))
    }

    /// Whether requests go to Anthropic's own API, with or without a proxy.
    pub fn is_direct(&self) -> bool {
        self.platform.switch.is_none() && host_and_port(&self.base_url) == host_and_port(ANTHROPIC_URL)
    }
}

/// A gateway's key: lower case, with the default port written out and no credentials.
pub fn host_and_port(url: &str) -> Option<GatewayKey> {
    let url = Url::parse(url).ok()?;
    let port = url.port_or_known_default().or(url.scheme().starts_with("socks").then_some(1080))?;
    Some(format!("{}:{port}", url.host_str()?.to_lowercase()).into())
}

pub(super) fn is_web_address(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

/// Claude Code takes the first proxy that is set, whatever the URL's scheme.
pub(super) fn proxy_for(url: &Url, env: &Env) -> Option<String> {
    let proxy = PROXIES.iter().find_map(|name| env.filled(name))?.trim();
    let exceptions =
        ["no_proxy", "NO_PROXY"].map(|name| env.get(name).unwrap_or_default()).join(",").to_lowercase();
    let (host, with_port) = (url.host_str()?, host_and_port(url.as_str())?);
    let excepted = exceptions.split([',', ' ']).filter(|entry| !entry.is_empty()).any(|entry| {
        let domain = entry.trim_start_matches(['*', '.']);
        let covers = |name: &str| name == domain || name.ends_with(&format!(".{domain}"));
        entry == "*" || covers(host) || covers(&with_port) || is_in_network(host, entry)
    });
    (!excepted).then(|| if proxy.contains("://") { proxy.to_owned() } else { format!("http://{proxy}") })
}

/// Whether the host is in a network such as `10.0.0.0/8`.
fn is_in_network(host: &str, network: &str) -> bool {
    matches!((host.parse::<Ipv4Addr>(), network.parse::<Ipv4Net>()), (Ok(host), Ok(network)) if network.contains(&host))
}

pub(super) fn tidy_url(url: &str) -> String {
    url.trim().trim_end_matches('/').to_owned()
}

/// Returns `host:port`, also for a gateway that was written as a URL or without its port.
pub(super) fn gateway_key(written: &str) -> GatewayKey {
    let written = written.trim();
    let url = if written.contains("://") { written.to_owned() } else { format!("https://{written}") };
    host_and_port(&url).unwrap_or_else(|| written.to_lowercase().into())
}

/// Returns `host:port`, or the host alone where no port was written. Such a limit holds on each of the host's ports.
pub(super) fn limit_key(written: &str) -> GatewayKey {
    let address = written.trim().split_once("://").map_or(written.trim(), |(_, address)| address);
    // This scheme has no default port, so the parser keeps a port of 80 or 443.
    let lacks_port = Url::parse(&format!("any://{address}")).is_ok_and(|url| url.port().is_none());
    if lacks_port { without_port(&gateway_key(address)).into() } else { gateway_key(written) }
}

pub(super) fn without_port(address: &str) -> &str {
    address.rsplit_once(':').map_or(address, |(host, _)| host)
}
