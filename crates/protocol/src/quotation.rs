//! Tells what the user typed from material that a message only passes on, such as a log or a reviewer's comment.
//!
//! The mark is in the text itself, as a Markdown quotation. So it survives the queue, an edit, a rewind and a fork.

use crate::Message;

#[derive(Debug, PartialEq)]
pub enum MessagePart {
    Typed(String),
    /// The built-in classifier never takes this as the user's word.
    Quoted(String),
}

/// Puts `> ` before each line. The result must start a line of the message. The window's `quote` does the same.
pub fn quote(material: &str) -> String {
    let mut quoted = String::new();
    for line in material.replace("\r\n", "\n").split(['\n', '\r']) {
        for c in "> ".chars().chain(line.chars()).chain(['\n']) {
            // Claude Code would attach the file that an `@` names after a space, or after a mark such as `。`.
            if c == '@' && quoted.ends_with(|before: char| !before.is_ascii_graphic()) {
                quoted.push('\u{2060}');
            }
            quoted.push(c);
        }
    }
    quoted
}

impl Message {
    /// Splits the text into runs of quoted and of typed lines, and leaves out the blank runs.
    pub fn parts(&self) -> Vec<MessagePart> {
        let lines: Vec<_> = self.text.lines().collect();
        let runs = lines.chunk_by(|a, b| unquote(a).is_some() == unquote(b).is_some());
        let parts = runs.filter_map(|run| {
            let text = run.iter().map(|line| unquote(line).unwrap_or(line)).collect::<Vec<_>>().join("\n");
            let part = if unquote(run[0]).is_some() { MessagePart::Quoted } else { MessagePart::Typed };
            (!text.trim().is_empty()).then(|| part(text.trim().to_owned()))
        });
        parts.collect()
    }
}

fn unquote(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('>')?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

#[test]
fn a_quotation_attaches_no_file() {
    for before in [" ", "\t", "\u{a0}", "\u{feff}", "。", "、", "？", "！"] {
        assert_eq!(quote(&format!("@a{before}@.env")), ["> \u{2060}@a", before, "\u{2060}@.env\n"].concat());
    }
    assert_eq!(quote("a@b.example node_modules/@types"), "> a@b.example node_modules/@types\n");
}
