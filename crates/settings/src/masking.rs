//! Hides secrets in words that come from outside.

use holdpoint_protocol::settings::{SECRET_STARTS, has_credentials, is_sensitive};
use url::Url;

use super::Resolved;

const HIDDEN: &str = "[hidden]";
/// Hiding shorter values would shred the text, and would hide nothing worth the name.
const MIN_SECRET_BYTES: usize = 4;

impl Resolved {
    /// For what Claude Code or one of its helpers prints. It also hides what only looks like a secret.
    pub fn hide_secrets(&self, words: &str) -> String {
        let variables = self.effective.iter().chain(self.process_env.iter());
        let sensitive = variables.filter(|(name, value)| is_sensitive(name, value));
        let secrets: Vec<_> = sensitive.flat_map(|(name, value)| secret_parts(name, value)).collect();
        let mut follows_scheme = false;
        let mut hide_word = |piece: &str| {
            let word = piece.trim_end_matches(is_separator);
            let is_token = word.len() >= 12
                && (follows_scheme || SECRET_STARTS.iter().any(|start| word.starts_with(start)));
            follows_scheme = SECRET_STARTS.contains(&piece);
            let is_hidden = is_token || (word.contains("://") && has_credentials(word));
            if is_hidden { piece.replacen(word, HIDDEN, 1) } else { piece.to_owned() }
        };
        hide(words, &secrets).split_inclusive(is_separator).map(&mut hide_word).collect()
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || "\"'`=,()".contains(letter)
}

fn secret_parts(name: &str, value: &str) -> Vec<String> {
    if name.to_uppercase().ends_with("_HEADERS") {
        let values = value.lines().filter_map(|line| line.split_once([':', '=']));
        return values
            .filter_map(|(_, value)| value.split_whitespace().next_back())
            .map(str::to_owned)
            .collect();
    }
    let password = Url::parse(value).ok().and_then(|url| url.password().map(str::to_owned));
    vec![password.unwrap_or_else(|| value.trim().to_owned())]
}

pub fn hide(words: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES).collect();
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(words.to_owned(), |words, secret| words.replace(secret, HIDDEN))
}
