//! A probe as a `curl` command. Whatever may be secret is a shell variable.

use std::collections::BTreeSet;

use holdpoint_agent::sample::Sample;
use holdpoint_protocol::doctor::Probe;
use holdpoint_settings::Resolved;

use crate::Client;
use crate::client::API_VERSION;
use crate::tls::{AUTHORITY, CERTIFICATE, KEY, PASSPHRASE, accepts_any_certificate};
use crate::transport::secrets_in;

pub(super) fn command(client: &Client, settings: &Resolved, sample: &Sample, probe: Probe) -> String {
    let mut lines = vec![format!("curl -sS -i -N -g --compressed {}", literal(&shown_url(client)))];
    lines.extend(settings.proxy.as_ref().map(|_| format!("--proxy {}", variable("HTTPS_PROXY"))));
    for (option, name) in
        [("--cacert", AUTHORITY), ("--cert", CERTIFICATE), ("--key", KEY), ("--pass", PASSPHRASE)]
    {
        lines.extend(settings.effective.filled(name).map(|_| format!("{option} {}", variable(name))));
    }
    lines.extend(accepts_any_certificate(&settings.effective).then(|| "--insecure".to_owned()));
    let extra: BTreeSet<_> = client.extra_headers.sent().iter().map(|(name, _)| name.to_string()).collect();
    let credentials = client.credential.variables();
    for (header, start, name) in credentials.filter(|(header, ..)| !extra.contains(*header)) {
        lines.push(format!("-H {}{}", literal(&format!("{header}: {start}")), variable(name)));
    }
    for header in extra {
        let name = header.to_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        lines.push(format!("-H {}{}", literal(&format!("{header}: ")), variable(&format!("HEADER_{name}"))));
    }
    let fixed = [
        ("content-type", "application/json"),
        ("anthropic-version", API_VERSION),
        ("anthropic-beta", &sample.betas),
    ];
    lines.extend(fixed.map(|(header, value)| format!("-H {}", literal(&format!("{header}: {value}")))));
    lines.push(format!("--data-raw {}", literal(&super::probe::body(probe, sample).to_string())));
    lines.join(" \\\n  ")
}

fn shown_url(client: &Client) -> String {
    let secrets = secrets_in(&client.url);
    let is_secret = |part: &str| !part.is_empty() && secrets.iter().any(|secret| secret == part);
    let path: Vec<_> =
        client.url.path().split('/').map(|part| if is_secret(part) { "HIDDEN" } else { part }).collect();
    format!("{}{}?beta=true", client.url.origin().ascii_serialization(), path.join("/"))
}

/// The shell stops with the variable's name if it is not set.
fn variable(name: &str) -> String {
    format!("\"${{{name}:?}}\"")
}

fn literal(words: &str) -> String {
    format!("'{}'", words.replace('\'', r"'\''"))
}
