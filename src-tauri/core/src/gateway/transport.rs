//! A session's proxy, certificates and extra headers.

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, Identity, Proxy, redirect};
use url::Url;

use crate::settings::{Env, Resolved};
use crate::{Problem, Result, problem};

pub(super) const AUTHORITY: &str = "NODE_EXTRA_CA_CERTS";
pub(super) const CERTIFICATE: &str = "CLAUDE_CODE_CLIENT_CERT";
pub(super) const KEY: &str = "CLAUDE_CODE_CLIENT_KEY";
const MAX_REDIRECTS: usize = 3;

pub(super) fn connect(settings: &Resolved, url: &Url) -> Result<reqwest::Client> {
    // It fails only if it was done before.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no further tools")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let env = &settings.effective;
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
        builder = builder.proxy(Proxy::all(proxy).map_err(|_| {
            problem!(
                "gateway_proxy",
                "The proxy variable is not a URL. Write it like http://proxy.example.com:8080.",
                "Die Proxy-Variable ist keine URL. Schreib sie wie http://proxy.example.com:8080."
            )
        })?);
    } else if url.scheme() == "http" {
        // The system's authorities are slow to load, and a bare container has none.
        builder = builder.tls_certs_only([]);
        return builder.build().map_err(tls_failed);
    }
    if let Some(pem) = read(env, AUTHORITY)? {
        let found = Certificate::from_pem_bundle(&pem).ok().filter(|found| !found.is_empty());
        builder = builder.tls_certs_merge(found.ok_or_else(|| not_pem(AUTHORITY))?);
    }
    if let (Some(certificate), Some(key)) = (read(env, CERTIFICATE)?, read(env, KEY)?) {
        let identity = Identity::from_pem(&[certificate, key].join(&b'\n'));
        builder = builder.identity(identity.map_err(|_| not_pem(&format!("{CERTIFICATE} / {KEY}")))?);
    }
    builder.tls_danger_accept_invalid_certs(accepts_any_certificate(env)).build().map_err(tls_failed)
}

/// The user's own choice, which their sessions follow too.
pub(super) fn accepts_any_certificate(env: &Env) -> bool {
    env.get("NODE_TLS_REJECT_UNAUTHORIZED") == Some("0")
}

fn read(env: &Env, variable: &str) -> Result<Option<Vec<u8>>> {
    let Some(path) = env.filled(variable) else { return Ok(None) };
    std::fs::read(path).map(Some).map_err(|cause| {
        problem!(
            "gateway_tls",
            "The file that {variable} names cannot be read ({cause}). Correct its path.",
            "Die Datei, die {variable} nennt, lässt sich nicht lesen ({cause}). Korrigiere ihren Pfad."
        )
    })
}

fn not_pem(variable: &str) -> Problem {
    problem!(
        "gateway_tls",
        "Holdpoint cannot use the file of {variable}. It must be in PEM format, with no passphrase.",
        "Holdpoint kann die Datei von {variable} nicht verwenden. Sie muss im PEM-Format sein, ohne Passphrase."
    )
}

fn tls_failed(error: reqwest::Error) -> Problem {
    let cause = std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default();
    problem!(
        "gateway_tls",
        "TLS could not be set up ({cause}). Check the system's certificates, {AUTHORITY}, {CERTIFICATE} and {KEY}.",
        "TLS ließ sich nicht einrichten ({cause}). Prüfe die Zertifikate des Systems, {AUTHORITY}, {CERTIFICATE} und {KEY}."
    )
}

/// As in Claude Code, a line with no colon is passed over, and the beta header cannot be replaced.
pub(super) fn extra_headers(env: &Env) -> Result<HeaderMap> {
    let lines = env.get("ANTHROPIC_CUSTOM_HEADERS").unwrap_or_default().lines();
    let mut headers = HeaderMap::new();
    for (name, value) in lines.filter_map(|line| line.split_once(':')) {
        let (name, value) = header(name, value)?;
        headers.insert(name, value);
    }
    headers.remove("anthropic-beta");
    Ok(headers)
}

/// The message names neither part, since a mistyped line may have its secret in either.
pub(super) fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue)> {
    let (Ok(name), Ok(mut value)) = (HeaderName::try_from(name.trim()), HeaderValue::try_from(value.trim()))
    else {
        return Err(problem!(
            "bad_header",
            "The credential or an extra header cannot be sent. Each must be one line, and a header's name has no spaces.",
            "Die Zugangsdaten oder ein zusätzlicher Header lassen sich nicht senden. Jeder Wert muss eine Zeile sein, und der Name eines Headers hat keine Leerzeichen."
        ));
    };
    value.set_sensitive(true);
    Ok((name, value))
}

/// A URL's user and password, and whatever in its path is long enough to be a token.
pub(super) fn secrets_in(url: &Url) -> Vec<String> {
    let is_token = |part: &&str| part.len() >= 20 && part.contains(|letter: char| letter.is_ascii_digit());
    let tokens = url.path().split('/').filter(is_token);
    let values = url.query_pairs().filter(|(name, _)| name != "beta").map(|(_, value)| value.into_owned());
    tokens.chain([url.username()]).chain(url.password()).map(str::to_owned).chain(values).collect()
}
