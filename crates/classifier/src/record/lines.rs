//! The labels of the record, and how a value becomes one line of limited size.

use serde_json::Value;

pub const CUT: &str = "[…cut…]";
pub const OMITTED: &str = "OMITTED\n";

/// `policy.md` tells the model what each label means.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Label {
    // These are the user's word.
    User,
    Answer,
    Approval,
    Denial,
    Feedback,
    Command,
    // The model wrote these.
    Reply,
    Question,
    Plan,
    Call,
    Pending,
    // Other people or programs wrote these.
    Quote,
    Limits,
    // Holdpoint measured these.
    Folder,
    RemotesAtStart,
    Cwd,
    Repository,
    Uncommitted,
}

pub struct Budget {
    bytes_per_string: usize,
    bytes_left: usize,
}

impl Budget {
    pub const fn new(bytes_per_string: usize, bytes_left: usize) -> Self {
        Self { bytes_per_string, bytes_left }
    }

    /// Returns None, and spends nothing, if the line does not fit.
    pub fn spend(&mut self, label: Label, mut value: Value) -> Option<String> {
        shorten(&mut value, self.bytes_per_string);
        let line = line(label, &value);
        self.bytes_left = self.bytes_left.checked_sub(line.len())?;
        Some(line)
    }

    pub fn exhaust(&mut self) {
        self.bytes_left = 0;
    }
}

fn shorten(value: &mut Value, limit: usize) {
    match value {
        Value::String(text) => shorten_text(text, limit),
        Value::Array(items) => items.iter_mut().for_each(|item| shorten(item, limit)),
        Value::Object(keys) => keys.values_mut().for_each(|item| shorten(item, limit)),
        _ => {}
    }
}

/// Cuts the middle out of a text that is longer than `limit` bytes.
pub fn shorten_text(text: &mut String, limit: usize) {
    if text.len() > limit {
        let middle = text.floor_char_boundary(limit / 2)..text.ceil_char_boundary(text.len() - limit / 2);
        text.replace_range(middle, CUT);
    }
}

/// Also escapes the characters that JSON leaves alone but that could pass for a line break or a tag, or are invisible.
pub fn line(label: Label, value: &Value) -> String {
    let mut line = format!("{label} ");
    for c in value.to_string().chars() {
        let hidden = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}');
        if c == '<' || c.is_control() || hidden {
            line.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            line.push(c);
        }
    }
    line + "\n"
}
