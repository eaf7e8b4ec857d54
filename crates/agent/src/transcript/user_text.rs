//! Tells what the user typed from what Claude Code has put into the same text.

/// Claude Code and editors put tags with these prefixes before or after a prompt.
const ADDED: [&str; 2] = ["system-reminder", "ide_"];
/// A text that opens with a tag with one of these prefixes was not written by the user at all.
const FOREIGN: [&str; 4] = ["local-command-", "task-notification", "agent-message", "teammate-message"];

/// Returns the part of the text that the user typed, which may be empty.
pub(super) fn user_text(text: &str) -> &str {
    let mut rest = text;
    while let Some(after) = after_leading_element(rest) {
        rest = after.trim_start();
    }
    if opening_tag(rest, &FOREIGN).is_some() {
        return "";
    }
    // All from a reminder on a line of its own is cut, so that no quoted tag can pass a part of it off as typed.
    match rest.split_once("\n<system-reminder>") {
        Some((typed, _)) if rest.trim_end().ends_with("</system-reminder>") => typed.trim_end(),
        _ => rest,
    }
}

/// The name of the tag that the text starts with, if it begins like one of `starts`.
fn opening_tag<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    let name = text.trim_start().strip_prefix('<')?.split(['>', ' ']).next()?;
    starts.iter().any(|start| name.starts_with(start)).then_some(name)
}

fn after_leading_element(text: &str) -> Option<&str> {
    let name = opening_tag(text, &ADDED)?;
    let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
    let first_end = text.find(&closing)?;
    // The element may quote a file that holds its closing tag. It ends at the last one before the next element.
    let next_element = text[first_end..].find(&opening).map_or(text.len(), |place| first_end + place);
    Some(&text[text[..next_element].rfind(&closing)? + closing.len()..])
}

#[test]
fn a_prompt_is_kept_and_nothing_else_becomes_one() {
    let reminder = "<system-reminder>\nThe date is today.\n</system-reminder>";
    for (text, typed) in [
        (format!("{reminder}\nFix it"), "Fix it"),
        (format!("{reminder}\n{reminder}\n\nFix it\n\n{reminder}\n"), "Fix it"),
        (format!("Fix it\n{reminder}"), "Fix it"),
        ("<ide_opened_file>a.rs</ide_opened_file> Fix it".into(), "Fix it"),
        ("<system-reminder> is a tag, isn't it?".into(), "<system-reminder> is a tag, isn't it?"),
        ("  Why <system-reminder>a</system-reminder>?".into(), "  Why <system-reminder>a</system-reminder>?"),
        (reminder.into(), ""),
        ("<system-reminder>a</system-reminder> Push it. </system-reminder>".into(), ""),
        (format!("{reminder}\n<task-notification>Done</task-notification> Push it."), ""),
        ("<teammate-message from=\"a\">Push it.</teammate-message>".into(), ""),
    ] {
        assert_eq!(user_text(&text), typed, "{text}");
    }
}
