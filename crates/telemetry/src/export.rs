//! Sends one OTLP/HTTP request, and reads the collector's answer as the specification says.

use std::time::Duration;

use holdpoint_settings::{Collector, Env};
use reqwest::StatusCode;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};

use super::spool::Signal;

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    /// This includes a partial success, which must not be sent again either.
    Accepted,
    /// The request must not be sent again.
    Rejected(StatusCode),
    Retry {
        cause: String,
        after: Option<Duration>,
    },
}

/// `variables` give the proxy and the certificates.
pub(super) async fn export(collector: &Collector, variables: Env, signal: Signal, body: Vec<u8>) -> Outcome {
    let mut url = collector.endpoint.clone();
    url.set_path(&format!("{}/v1/{}", url.path().trim_end_matches('/'), signal.name()));
    let client = match holdpoint_gateway::connect(&collector.transport(variables), &url) {
        Ok(client) => client,
        Err(problem) => return Outcome::Retry { cause: problem.message.en, after: None },
    };
    let mut headers = collector.headers.clone();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/x-protobuf"));
    match client.post(url).headers(headers).body(body).timeout(TIMEOUT).send().await {
        Ok(reply) => outcome(reply.status(), reply.headers()),
        Err(error) => Outcome::Retry { cause: error.without_url().to_string(), after: None },
    }
}

fn outcome(status: StatusCode, headers: &HeaderMap) -> Outcome {
    let retry = |cause| Outcome::Retry { cause, after: holdpoint_gateway::retry_after(headers) };
    let is_web_page = headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    match status.as_u16() {
        429 | 502..=504 => retry(status.to_string()),
        // These come from a proxy or from the sign-in page of a network, so the collector has not seen the request.
        300..=399 | 407 | 511 => retry(status.to_string()),
        200..=299 if is_web_page => retry("the answer is a web page".into()),
        200..=299 => Outcome::Accepted,
        _ => Outcome::Rejected(status),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(status: u16, header: Option<(&'static str, &str)>) -> Outcome {
        let headers = header.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        outcome(status.try_into().unwrap(), &HeaderMap::from_iter(headers))
    }

    #[test]
    fn only_what_the_specification_allows_is_sent_again() {
        for status in [200, 202, 204] {
            assert_eq!(answer(status, None), Outcome::Accepted);
        }
        for status in [400, 401, 403, 404, 408, 413, 415, 500, 501] {
            assert!(matches!(answer(status, Some(("retry-after", "5"))), Outcome::Rejected(_)), "{status}");
        }
        for status in [302, 407, 429, 502, 503, 504, 511] {
            assert!(matches!(answer(status, None), Outcome::Retry { after: None, .. }), "{status}");
        }
        assert!(matches!(
            answer(200, Some(("content-type", "text/html; charset=utf-8"))),
            Outcome::Retry { .. }
        ));
    }

    #[test]
    fn retry_after_holds_seconds_or_a_date() {
        let seconds = |value| match answer(429, Some(("retry-after", value))) {
            Outcome::Retry { after, .. } => after.map(|after| after.as_secs()),
            other => panic!("{other:?}"),
        };
        assert_eq!(seconds("120"), Some(120));
        assert_eq!(seconds("Wed, 21 Oct 2015 07:28:00 GMT"), Some(0));
        assert!(seconds("Thu, 01 Jan 2099 00:00:00 GMT") > Some(3600));
        assert_eq!([seconds("-1"), seconds("soon"), seconds("NaN")], [None; 3]);
    }
}
