//! Which values are likely to be secrets.

use url::Url;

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
pub const SECRET_STARTS: &[&str] =
    &["Basic ", "Bearer ", "eyJ", "ghp_", "github_pat_", "glpat-", "sk-", "xox"];

/// Judges a variable or a header by its name and its value.
pub fn is_sensitive(name: &str, value: &str) -> bool {
    let name = name.to_uppercase();
    if name.ends_with("_HEADERS") {
        let mut headers = value.lines().filter_map(|line| line.split_once([':', '=']));
        return headers.any(|(name, value)| is_secret(&name.trim().to_uppercase(), value.trim()));
    }
    is_secret(&name, value)
}

fn is_secret(name: &str, value: &str) -> bool {
    let words: Vec<_> = name.split(['_', '-']).collect();
    let by_name = words.iter().any(|word| SECRET_WORDS.contains(word))
        && !words.last().is_some_and(|word| ABOUT_WORDS.contains(word))
        // That variable holds the path of a file.
        && name != "CLAUDE_CODE_CLIENT_KEY";
    by_name || SECRET_STARTS.iter().any(|start| value.starts_with(start)) || has_credentials(value)
}

pub fn has_credentials(url: &str) -> bool {
    // A proxy is often written without its scheme.
    let has_scheme = url.contains("://");
    let url = if has_scheme { Url::parse(url) } else { Url::parse(&format!("http://{url}")) };
    url.is_ok_and(|url| url.password().is_some() || (has_scheme && !url.username().is_empty()))
}
