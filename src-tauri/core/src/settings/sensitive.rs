//! Which values are likely to be secrets, and hiding them.

use url::Url;

use super::Resolved;

const HIDDEN: &str = "[hidden]";
/// Hiding shorter values would shred the text, and would hide nothing worth the name.
const MIN_SECRET_BYTES: usize = 4;
const SECRET_WORDS: &[&str] = &[
    "APIKEY",
    "AUTHORIZATION",
    "COOKIE",
    "CREDENTIAL",
    "KEY",
    "PASS",
    "PASSPHRASE",
    "PASSWD",
    "PASSWORD",
    "PAT",
    "SECRET",
    "TOKEN",
];
/// As a name's last word, these make it something about a secret: `CLAUDE_CODE_API_KEY_HELPER_TTL_MS`.
const ABOUT_WORDS: &[&str] = &["DESCRIPTOR", "DIR", "FILE", "MS", "PATH"];
const SECRET_STARTS: &[&str] = &["Basic ", "Bearer ", "eyJ", "ghp_", "github_pat_", "glpat-", "sk-", "xox"];

/// Judges a variable or a header by its name and its value.
pub(crate) fn is_sensitive(name: &str, value: &str) -> bool {
    let name = name.to_uppercase();
    if name.ends_with("_HEADERS") {
        let mut headers = value.lines().filter_map(|line| line.split_once([':', '=']));
        return headers.any(|(name, value)| is_secret(&name.trim().to_uppercase(), value.trim()));
    }
    is_secret(&name, value)
}

impl Resolved {
    /// For what Claude Code or one of its helpers prints. It also hides what only looks like a secret.
    pub(crate) fn hide_secrets(&self, words: &str) -> String {
        let variables = self.effective.iter().chain(self.process_env.iter());
        let sensitive = variables.filter(|(name, value)| is_sensitive(name, value));
        let secrets: Vec<_> = sensitive.flat_map(|(name, value)| secret_parts(name, value)).collect();
        let mut follows_scheme = false;
        let mut hide_word = |piece: &str| {
            let word = piece.trim_end_matches(is_separator);
            let is_token = word.len() >= 12 && (follows_scheme || SECRET_STARTS.iter().any(|start| word.starts_with(start)));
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
        return values.filter_map(|(_, value)| value.split_whitespace().next_back()).map(str::to_owned).collect();
    }
    let password = Url::parse(value).ok().and_then(|url| url.password().map(str::to_owned));
    vec![password.unwrap_or_else(|| value.trim().to_owned())]
}

pub(crate) fn hide(words: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES).collect();
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(words.to_owned(), |words, secret| words.replace(secret, HIDDEN))
}

fn is_secret(name: &str, value: &str) -> bool {
    let words: Vec<_> = name.split(['_', '-']).collect();
    let by_name = words.iter().any(|word| SECRET_WORDS.contains(word))
        && !words.last().is_some_and(|word| ABOUT_WORDS.contains(word))
        // The path of a file.
        && name != "CLAUDE_CODE_CLIENT_KEY";
    by_name || SECRET_STARTS.iter().any(|start| value.starts_with(start)) || has_credentials(value)
}

pub(super) fn has_credentials(url: &str) -> bool {
    // A proxy is often written without its scheme.
    let has_scheme = url.contains("://");
    let url = if has_scheme { Url::parse(url) } else { Url::parse(&format!("http://{url}")) };
    url.is_ok_and(|url| url.password().is_some() || (has_scheme && !url.username().is_empty()))
}
