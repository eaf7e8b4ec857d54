//! One line of Claude Code's output.

use serde_json::Value;

/// The longest line that is read. An image or a large file takes a few MiB.
pub const LINE_LIMIT: usize = 64 << 20;

#[derive(Debug, PartialEq)]
pub enum Line {
    Blank,
    Message(Value),
    /// The line is not JSON. `vital` says that it looks like a request or a result, without which the turn would never
    /// end.
    Garbled {
        vital: bool,
    },
}

impl Line {
    pub fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        if text.trim().is_empty() {
            return Self::Blank;
        }
        match serde_json::from_str(&text).or_else(|_| serde_json::from_str(&pair_surrogates(&text))) {
            Ok(message @ Value::Object(_)) => Self::Message(message),
            _ => {
                let vital = [r#""control_request""#, r#""control_response""#, r#""type":"result""#];
                Self::Garbled { vital: vital.iter().any(|mark| text.contains(mark)) }
            }
        }
    }
}

/// Whether the line is a control request, an answer to one, or the withdrawal of one.
pub fn is_control(line: &Value) -> bool {
    line["type"].as_str().is_some_and(|kind| kind.starts_with("control_"))
}

/// Claude Code cuts long output by UTF-16 units, which can leave half of a character as an escape.
pub(super) fn pair_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut whole = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(start) = rest.find('\\') {
        whole.push_str(&rest[..start]);
        rest = &rest[start..];
        let (length, is_whole) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, true),
            (Some(0xD800..=0xDFFF), _) => (6, false),
            _ => (rest.ceil_char_boundary(2), true),
        };
        whole.push_str(if is_whole { &rest[..length] } else { "\\ufffd" });
        rest = &rest[length..];
    }
    whole + rest
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn half_a_character_does_not_cost_the_line() {
        let line = br#"{"cut":"a\ud83d","whole":"\ud83d\ude00","low":"\ude00!","escaped":"\\ud83d"}"#;
        let expected = json!({"cut": "a\u{fffd}", "whole": "😀", "low": "\u{fffd}!", "escaped": "\\ud83d"});
        assert_eq!(Line::parse(line), Line::Message(expected));
    }

    #[test]
    fn a_broken_line_is_vital_only_if_the_turn_depends_on_it() {
        assert_eq!(Line::parse(b" \r"), Line::Blank);
        assert_eq!(Line::parse(b"Welcome to the company shell \\"), Line::Garbled { vital: false });
        assert_eq!(Line::parse(b"[1]"), Line::Garbled { vital: false });
        assert_eq!(Line::parse(br#"{"type":"control_request","req"#), Line::Garbled { vital: true });
    }
}
