//! Where a session's requests go, and the gateway that this names.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use super::Env;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    #[default]
    Anthropic,
    Bedrock,
    Vertex,
    Foundry,
}

pub(super) const ANTHROPIC_URL: &str = "https://api.anthropic.com";
/// In the order in which Claude Code looks at them.
pub(super) const PROXIES: [&str; 6] =
    ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"];

impl Provider {
    pub(super) fn of(env: &Env) -> Self {
        let chosen = |provider: &Self| provider.switch().is_some_and(|switch| env.is_on(switch));
        [Self::Bedrock, Self::Foundry, Self::Vertex].into_iter().find(chosen).unwrap_or_default()
    }

    pub(super) fn switch(self) -> Option<&'static str> {
        match self {
            Self::Anthropic => None,
            Self::Bedrock => Some("CLAUDE_CODE_USE_BEDROCK"),
            Self::Vertex => Some("CLAUDE_CODE_USE_VERTEX"),
            Self::Foundry => Some("CLAUDE_CODE_USE_FOUNDRY"),
        }
    }

    pub(super) fn url_variable(self) -> &'static str {
        match self {
            Self::Anthropic => "ANTHROPIC_BASE_URL",
            Self::Bedrock => "ANTHROPIC_BEDROCK_BASE_URL",
            Self::Vertex => "ANTHROPIC_VERTEX_BASE_URL",
            Self::Foundry => "ANTHROPIC_FOUNDRY_BASE_URL",
        }
    }

    fn default_url(self, env: &Env) -> String {
        match self {
            Self::Anthropic => ANTHROPIC_URL.to_owned(),
            Self::Bedrock => {
                format!(
                    "https://bedrock-runtime.{}.amazonaws.com",
                    env.filled("AWS_REGION").unwrap_or("us-east-1")
                )
            }
            Self::Vertex => match env.filled("CLOUD_ML_REGION").unwrap_or("us-east5") {
                "global" => "https://aiplatform.googleapis.com".to_owned(),
                region => format!("https://{region}-aiplatform.googleapis.com"),
            },
            Self::Foundry => {
                let resource = env.filled("ANTHROPIC_FOUNDRY_RESOURCE").unwrap_or("resource");
                format!("https://{resource}.services.ai.azure.com")
            }
        }
    }

    fn owns(self, host: &str) -> bool {
        match self {
            Self::Anthropic => host == "api.anthropic.com",
            // Other hosts of these clouds, such as an API Gateway, are their customers' own.
            Self::Bedrock => {
                host.ends_with(".amazonaws.com")
                    && host.split('.').any(|part| part.starts_with("bedrock-runtime"))
            }
            Self::Vertex => host.ends_with(".googleapis.com") && host.contains("aiplatform."),
            Self::Foundry => host.ends_with(".services.ai.azure.com"),
        }
    }
}

pub(super) struct Route {
    pub provider: Provider,
    pub base_url: String,
    pub proxy: Option<String>,
    pub gateway: Option<String>,
}

impl Route {
    pub fn of(env: &Env) -> Self {
        let provider = Provider::of(env);
        let named = env.filled(provider.url_variable()).map(super::config::tidy_url);
        let base_url = named.unwrap_or_else(|| provider.default_url(env));
        let url = Url::parse(&base_url).ok();
        let proxy = url.as_ref().and_then(|url| proxy_for(url, env));
        let is_own = url.as_ref().and_then(Url::host_str).is_some_and(|host| provider.owns(host));
        let gateway = if is_own { proxy.as_deref() } else { Some(base_url.as_str()) }.and_then(host_and_port);
        Self { provider, base_url, proxy, gateway }
    }

    /// To Anthropic's own API, with or without a proxy.
    pub fn is_direct(&self) -> bool {
        self.provider == Provider::Anthropic && host_and_port(&self.base_url) == host_and_port(ANTHROPIC_URL)
    }
}

/// A gateway's key: lower case, with the default port written out and no credentials.
pub fn host_and_port(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    Some(format!(
        "{}:{}",
        url.host_str()?.to_lowercase(),
        url.port_or_known_default().or(url.scheme().starts_with("socks").then_some(1080))?
    ))
}

pub(super) fn is_web_address(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

/// Claude Code takes the first proxy that is set, whatever the URL's scheme.
fn proxy_for(url: &Url, env: &Env) -> Option<String> {
    let proxy = PROXIES.iter().find_map(|name| env.filled(name))?.trim();
    let exceptions =
        ["no_proxy", "NO_PROXY"].map(|name| env.get(name).unwrap_or_default()).join(",").to_lowercase();
    let (host, with_port) = (url.host_str()?, host_and_port(url.as_str())?);
    let excepted = exceptions.split([',', ' ']).filter(|entry| !entry.is_empty()).any(|entry| {
        let domain = entry.trim_start_matches(['*', '.']);
        let covers = |name: &str| name == domain || name.ends_with(&format!(".{domain}"));
        entry == "*" || covers(host) || covers(&with_port) || is_in_network(host, entry) == Some(true)
    });
    (!excepted).then(|| if proxy.contains("://") { proxy.to_owned() } else { format!("http://{proxy}") })
}

/// For a network such as `10.0.0.0/8`.
fn is_in_network(host: &str, network: &str) -> Option<bool> {
    let (base, bits) = network.split_once('/')?;
    let number = |address: &str| address.parse::<std::net::Ipv4Addr>().ok().map(u32::from);
    Some((number(host)? ^ number(base)?).leading_zeros() >= bits.parse().ok()?)
}
