//! Hides secrets in text that comes from outside, such as an error or a tool's output.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use holdpoint_protocol::settings::{SECRET_STARTS, has_credentials, is_sensitive};
use url::{Url, form_urlencoded};

use super::Resolved;
use super::profile::HEADERS;
use super::quoted_credentials::{HIDDEN, hide_quoted_credentials};
use super::route::ROUTE_AND_CREDENTIAL;

/// Hiding shorter values would shred the text, and would hide nothing worth the name.
const MIN_SECRET_BYTES: usize = 4;
/// A shorter header value or placeholder key, such as `production`, is too likely to be an ordinary word.
const MIN_TOKEN_BYTES: usize = 12;
/// Gateways often quote only the start or the end of a key. A piece of this length is hidden too.
const MIN_PIECE_BYTES: usize = 16;

impl Resolved {
    /// Hides secrets in errors and warnings from Claude Code, its helpers or a gateway. It also hides what only may be
    /// a secret.
    pub fn hide_secrets(&self, words: &str) -> String {
        let variables = || self.effective.iter().chain(self.process_env.iter());
        let sensitive = variables().filter(|(name, value)| is_sensitive(name, value) && *name != HEADERS);
        let mut secrets = Vec::from_iter(sensitive.flat_map(|(name, value)| secret_parts(name, value)));
        for (name, value) in
            variables().filter(|(name, _)| *name == HEADERS).flat_map(|(_, all)| headers(all))
        {
            let may_be_secret = is_sensitive(name, value) || value.len() >= MIN_TOKEN_BYTES;
            secrets.extend(header_secrets(value).filter(|_| may_be_secret));
        }
        secrets.extend(self.stored_secrets.iter().cloned());
        secrets.extend(self.proxy.iter().chain([&self.base_url]).flat_map(|url| url_secrets(url)));
        let encoded = secrets.iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES).flat_map(|secret| {
            [form_urlencoded::byte_serialize(secret.as_bytes()).collect(), BASE64_STANDARD.encode(secret)]
        });
        let secrets = Vec::from_iter(encoded.chain(secrets.iter().cloned()));
        let words = hide_token_shapes(&hide(words, &secrets));
        // Only Claude Code sees what these commands print.
        let has_unknown_token = self.api_key_helper.is_some() || self.headers_helper.is_some();
        if has_unknown_token { hide_words(&hide_quoted_credentials(&words), is_random) } else { words }
    }

    /// The names of the variables that hold the session's credential, or a secret that Holdpoint keeps.
    pub fn credential_variables(&self) -> Vec<&str> {
        let variables = self.effective.iter().chain(self.process_env.iter());
        let secret = variables.filter(|(name, value)| {
            let is_of_provider =
                ["ANTHROPIC_", "AWS_", "AZURE_", "CLAUDE_"].iter().any(|it| name.starts_with(it));
            *name == HEADERS
                || (is_of_provider && is_sensitive(name, value))
                || self.hide_credentials(value) != *value
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(secret.map(|(name, _)| name)))
    }

    /// Hides only sure secrets, for replies and the output of tools, which must otherwise stay as they are.
    pub fn hide_credentials(&self, words: &str) -> String {
        let of_route = self
            .effective
            .iter()
            .filter(|(name, value)| ROUTE_AND_CREDENTIAL.contains(name) && is_sensitive(name, value));
        let secrets =
            of_route.flat_map(|(name, value)| secret_parts(name, value)).chain(self.stored_secrets.clone());
        hide_whole(words, &Vec::from_iter(secrets.filter(|secret| secret.len() >= MIN_TOKEN_BYTES)))
    }
}

/// Hides what has the shape of a known kind of token, for a text whose secrets are unknown.
pub fn hide_token_shapes(words: &str) -> String {
    let mut follows_scheme = false;
    hide_words(words, |word| {
        let is_token = word.len() >= MIN_TOKEN_BYTES
            && (follows_scheme || SECRET_STARTS.iter().any(|start| word.starts_with(start)));
        follows_scheme = matches!(word, "Basic" | "Bearer");
        is_token || (word.contains("://") && has_credentials(word))
    })
}

fn hide_words(words: &str, mut is_secret: impl FnMut(&str) -> bool) -> String {
    let is_separator = |letter: char| letter.is_whitespace() || "\"'`=,()[]{}<>".contains(letter);
    let hide_word = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        if is_secret(word) { piece.replacen(word, HIDDEN, 1) } else { piece.to_owned() }
    };
    words.split_inclusive(is_separator).map(hide_word).collect()
}

/// Whether this is a long word of letters and digits, other than a path, an address or an id that an error is expected
/// to name.
fn is_random(word: &str) -> bool {
    let is_expected = word.contains("claude-") || word.starts_with(['/', '~']) || word.starts_with("req_");
    word.len() >= MIN_PIECE_BYTES
        && word.contains(|letter: char| letter.is_ascii_digit())
        && word.contains(|letter: char| letter.is_ascii_alphabetic())
        && !word.trim_end_matches(':').contains(':')
        && !is_expected
}

fn headers(lines: &str) -> impl Iterator<Item = (&str, &str)> {
    lines
        .lines()
        .filter_map(|line| line.split_once([':', '=']))
        .map(|(name, value)| (name.trim(), value.trim()))
}

/// The value, and the token in it if a scheme such as `Bearer` comes first.
fn header_secrets(value: &str) -> impl Iterator<Item = String> {
    [value].into_iter().chain(value.split_whitespace().next_back()).map(str::to_owned)
}

fn secret_parts(name: &str, value: &str) -> Vec<String> {
    if name.to_uppercase().ends_with("_HEADERS") {
        let sensitive = headers(value).filter(|(name, value)| is_sensitive(name, value));
        return sensitive.flat_map(|(_, value)| header_secrets(value)).collect();
    }
    if value.contains("://") && has_credentials(value) {
        url_secrets(value)
    } else {
        vec![value.trim().to_owned()]
    }
}

fn url_secrets(url: &str) -> Vec<String> {
    let Ok(url) = Url::parse(url) else { return Vec::new() };
    let of_query = url.query_pairs().filter(|(name, value)| is_sensitive(name, value));
    let mut secrets = Vec::from_iter(of_query.map(|(_, value)| value.into_owned()));
    match url.password() {
        // The second is what a `Basic` header encodes.
        Some(password) => secrets.extend([password.to_owned(), format!("{}:{password}", url.username())]),
        None => secrets.push(url.username().to_owned()),
    }
    secrets
}

/// Hides each secret, and each long piece of one.
pub fn hide(words: &str, secrets: &[String]) -> String {
    let words = hide_whole(words, secrets);
    let pieces: HashSet<&[u8]> =
        secrets.iter().flat_map(|secret| secret.as_bytes().windows(MIN_PIECE_BYTES)).collect();
    let (mut shown, mut hidden_until) = (String::new(), None);
    for (place, letter) in words.char_indices() {
        let was_hidden = hidden_until.is_some_and(|end| place < end);
        if words.as_bytes().get(place..place + MIN_PIECE_BYTES).is_some_and(|piece| pieces.contains(piece)) {
            shown.push_str(if was_hidden { "" } else { HIDDEN });
            hidden_until = Some(place + MIN_PIECE_BYTES);
        } else if !was_hidden {
            shown.push(letter);
        }
    }
    shown
}

fn hide_whole(words: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES).collect();
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(words.to_owned(), |words, secret| words.replace(secret, HIDDEN))
}
