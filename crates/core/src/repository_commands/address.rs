//! Finds the address at which a server that has just started answers.

use std::time::Duration;

use holdpoint_agent::Tail;
use tokio::time::sleep;
use url::{Host, Url};

use super::ports;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// This much of the log's end is searched for an address.
const LOG_BYTES: usize = 16 << 10;
const MOST_ADDRESSES: usize = 8;

pub struct Expected {
    /// The port that the server was given. It was free at its start.
    pub port: u16,
    /// These belong to other programs, so they do not count even if the log names them.
    pub taken: Vec<u16>,
    pub url: Option<Url>,
}

impl Expected {
    /// Reports each better address, and returns once the server answers on the port that it was given.
    pub async fn watch(&self, log: &Tail, found: impl Fn(String)) {
        let (mut pause, mut has_address) = (FIRST_PAUSE, false);
        loop {
            let printed = local_addresses(&log.text(LOG_BYTES));
            if ports::answers(self.port).await {
                return found(self.address(self.port, &printed));
            }
            if !has_address && let Some(port) = self.other_port(&printed).await {
                has_address = true;
                found(self.address(port, &printed));
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause + pause / 8);
        }
    }

    /// A server that ignores `PORT` usually prints its address.
    async fn other_port(&self, printed: &[Url]) -> Option<u16> {
        for port in printed.iter().filter_map(Url::port) {
            if !self.taken.contains(&port) && ports::answers(port).await {
                return Some(port);
            }
        }
        None
    }

    fn address(&self, port: u16, printed: &[Url]) -> String {
        let is_secure = printed.iter().any(|url| url.port() == Some(port) && url.scheme() == "https");
        match self.url.clone() {
            Some(mut url) if is_local(&url) => {
                let _ = url.set_port(Some(port));
                url.into()
            }
            Some(url) => url.into(),
            None => format!("{}://localhost:{port}/", if is_secure { "https" } else { "http" }),
        }
    }
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}

fn local_addresses(log: &str) -> Vec<Url> {
    let addresses = log.split_whitespace().filter_map(|word| {
        Url::parse(word[word.find("http")?..].trim_end_matches(['.', ',', ')', '"', '\''])).ok()
    });
    addresses.filter(|url| is_local(url) && url.port().is_some()).take(MOST_ADDRESSES).collect()
}

#[test]
fn a_log_names_its_local_addresses() {
    let log = "Docs: https://example.com:8443/\n Local: http://localhost:5174/\nport 80 (http://0.0.0.0:8000/) http://[::1]:81.";
    assert_eq!(Vec::from_iter(local_addresses(log).iter().filter_map(Url::port)), [5174, 8000, 81]);
}
