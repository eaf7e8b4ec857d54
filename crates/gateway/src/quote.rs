//! Makes a gateway's words safe to show: one short line with no secret.

use serde_json::Value;

const MAX_CHARS: usize = 300;

/// What an error reply says. Gateways wrap errors in shapes of their own.
pub(super) fn error_words(body: &[u8]) -> String {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let places = ["/error/message", "/message", "/detail", "/error"];
    let message = places.iter().find_map(|place| json.pointer(place)?.as_str());
    message.map_or_else(|| String::from_utf8_lossy(body).into_owned(), str::to_owned)
}

pub(super) fn quote(words: &str, secrets: &[String]) -> String {
    let hidden = holdpoint_settings::hide(words, secrets);
    let words = hidden.split(is_blank).filter(|word| !word.is_empty());
    let mut letters = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut line: String = letters.by_ref().take(MAX_CHARS).collect();
    line.extend(letters.next().map(|_| '…'));
    line
}

/// Terminal escapes and direction overrides count as blank too.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_one_plain_line() {
        assert_eq!(quote(" bad\r\n\u{1b}[2Jkey \u{202e}here", &[]), "bad [2Jkey here");
    }

    #[test]
    fn a_secret_is_hidden_even_where_the_cut_would_split_it() {
        let secrets = ["sk-1".to_owned(), "sk-1234567890".to_owned()];
        let line = quote(&format!("{} sk-1234567890 and more", "ä".repeat(291)), &secrets);
        assert!(line.ends_with("ä [hidden]…"), "{line}");
    }

    #[test]
    fn errors_are_read_in_any_shape() {
        for body in [r#"{"error":{"message":"no"}}"#, r#"{"detail":"no"}"#, r#"{"error":"no"}"#, "no"] {
            assert_eq!(error_words(body.as_bytes()), "no");
        }
    }
}
