//! Connects as a session does: through its proxy, and with its certificates.

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Resolved;
use reqwest::{Proxy, redirect};
use url::Url;

use super::tls;

const MAX_REDIRECTS: usize = 3;

pub fn connect(settings: &Resolved, url: &Url) -> Result<reqwest::Client> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no further tools")]
    let provider = rustls::crypto::ring::default_provider();
    // This fails only if it was done before.
    let _ = provider.clone().install_default();
    let origin = url.origin();
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("holdpoint/", env!("CARGO_PKG_VERSION")))
        .no_proxy()
        .referer(false)
        .redirect(redirect::Policy::custom(move |next| {
            let stays = next.url().origin() == origin && next.previous().len() <= MAX_REDIRECTS;
            if stays { next.follow() } else { next.stop() }
        }));
    if let Some(proxy) = &settings.proxy {
        builder = builder.proxy(Proxy::all(proxy).map_err(|_| problem!(GatewayProxy, "gateway-proxy"))?);
    } else if url.scheme() == "http" {
        // The system's authorities are slow to load, and a bare container has none.
        return builder.tls_certs_only([]).build().map_err(tls::failed);
    }
    builder
        .tls_backend_preconfigured(tls::config(&settings.effective, provider.into())?)
        .build()
        .map_err(tls::failed)
}

/// A URL's user and password, and whatever in its path is long enough to be a token.
pub(super) fn secrets_in(url: &Url) -> Vec<String> {
    let is_token = |part: &&str| part.len() >= 20 && part.contains(|letter: char| letter.is_ascii_digit());
    let tokens = url.path().split('/').filter(is_token);
    let values = url.query_pairs().filter(|(name, _)| name != "beta").map(|(_, value)| value.into_owned());
    tokens.chain([url.username()]).chain(url.password()).map(str::to_owned).chain(values).collect()
}
