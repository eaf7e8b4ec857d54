//! The `telemetry` setting: the address of the OpenTelemetry collector, and the headers for it.

use std::collections::BTreeMap;
use std::fmt;

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use url::Url;

use super::lenient::or_default;
use super::route::{is_web_address, proxy_for, tidy_url};
use super::{Env, Resolved, Stored};

#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "CollectorJson")]
pub struct Collector {
    /// Requests go to `/v1/metrics` and `/v1/logs` below this URL.
    pub endpoint: Url,
    pub headers: HeaderMap,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with an endpoint")]
struct CollectorJson {
    endpoint: String,
    #[serde(default, deserialize_with = "or_default")]
    headers: BTreeMap<String, Stored>,
}

impl TryFrom<CollectorJson> for Collector {
    type Error = String;

    fn try_from(CollectorJson { endpoint, headers }: CollectorJson) -> Result<Self, String> {
        let endpoint = tidy_url(&endpoint);
        let base = ["/v1/metrics", "/v1/logs"].iter().find_map(|path| endpoint.strip_suffix(path));
        let endpoint = Url::parse(base.unwrap_or(&endpoint)).ok().filter(|url| is_web_address(url.as_str()));
        let header = |(name, value): (&String, &Stored)| {
            let value = value.plain().and_then(|value| HeaderValue::try_from(value.trim()).ok());
            HeaderName::try_from(name.trim())
                .ok()
                .zip(value)
                .ok_or(format!("the header {name:?} cannot be sent"))
        };
        Ok(Self {
            endpoint: endpoint.ok_or("the endpoint must start with http:// or https://")?,
            headers: headers.iter().map(header).collect::<Result<_, _>>()?,
        })
    }
}

impl Collector {
    /// The scheme, host and port. The path and the query are left out, because they may hold a secret.
    pub fn address(&self) -> String {
        self.endpoint.origin().ascii_serialization()
    }

    /// The proxy and the certificates that these variables give a request to it.
    pub fn transport(&self, variables: Env) -> Resolved {
        Resolved { proxy: proxy_for(&self.endpoint, &variables), effective: variables, ..Resolved::default() }
    }
}

impl fmt::Debug for Collector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.address())
    }
}
