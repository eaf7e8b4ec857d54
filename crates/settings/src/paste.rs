//! Variables as people copy them: from a shell, a `.env` file or a JSON file.

use holdpoint_protocol::settings::Variable;
use holdpoint_protocol::{Problem, Result, problem};
use serde_json::{Map, Value};

use super::Stored;
use super::document::syntax;
use super::editing::check_name;
use super::value::Variables;

const MAX_BYTES: usize = 256 << 10;
/// After one of these, the line is read as a POSIX shell reads it.
const POSIX_KEYWORDS: [&str; 5] = ["$ ", "export ", "export\t", "declare -x ", "env "];
const WINDOWS_KEYWORDS: [&str; 3] = ["set ", "$env:", "$Env:"];

/// Of two values for one name the last counts, as in a shell.
pub fn parse_variables(text: &str) -> Result<Vec<Variable>> {
    let (variables, _) = parse(text)?;
    let plain = variables.iter().filter_map(|(name, value)| Some((name, value.plain()?)));
    plain.map(|(name, value)| check_name(name).map(|()| Variable::plain(name, value))).collect()
}

/// Names the keys of a pasted settings file that [`parse_variables`] leaves out, such as `apiKeyHelper`.
pub fn pasted_settings(text: &str) -> Result<Vec<String>> {
    Ok(parse(text)?.1)
}

fn parse(text: &str) -> Result<(Variables, Vec<String>)> {
    if text.len() > MAX_BYTES {
        return Err(problem!(PasteTooLarge, "paste-too-large"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let is_json = ["{", "\"", "//", "/*"].iter().any(|start| text.trim_start().starts_with(start));
    if is_json { from_json(&text) } else { Ok((from_lines(&text)?, Vec::new())) }
}

fn from_json(text: &str) -> Result<(Variables, Vec<String>)> {
    // What was copied from the middle of a file has no braces around it.
    let whole = if text.trim_start().starts_with('"') { format!("{{{text}\n}}") } else { text.to_owned() };
    let value: Value = jsonc_parser::parse_to_serde_value(&whole, &syntax()).map_err(|error| {
        let (line, cause) = (error.line_display(), error.kind());
        problem!(BadPaste, "bad-paste", line, cause)
    })?;
    let no_env = || problem!(BadPaste, "bad-paste-json-no-env");
    let Value::Object(mut keys) = value else { return Err(no_env()) };
    let env = keys.shift_remove("env");
    let (settings, variables): (Map<_, _>, Map<_, _>) =
        keys.into_iter().partition(|(name, _)| env.is_some() || is_setting(name));
    let variables = serde_json::from_value(env.unwrap_or(Value::Object(variables))).map_err(|_| no_env())?;
    Ok((variables, settings.into_iter().map(|(name, _)| name).filter(|name| name != "$schema").collect()))
}

/// Claude Code's settings have names in camel case, and variables do not.
fn is_setting(name: &str) -> bool {
    let is_camel_case =
        name.starts_with(char::is_lowercase) && name.contains(char::is_uppercase) && !name.contains('_');
    is_camel_case || ["$schema", "hooks", "model", "permissions", "sandbox"].contains(&name)
}

fn from_lines(text: &str) -> Result<Variables> {
    let mut variables = Variables::new();
    let (mut rest, mut in_shell) = (text, false);
    loop {
        rest = skip_spaces(rest);
        if let Some(next) = ["\\\n", "&&", ";"].iter().find_map(|joint| rest.strip_prefix(joint)) {
            rest = next;
        } else if rest.starts_with(|c: char| c == '#' || c.is_whitespace()) {
            rest = rest.split_once(['\n', '\r']).unwrap_or_default().1;
            in_shell = false;
        } else if rest.is_empty() {
            return Ok(variables);
        } else {
            in_shell |= POSIX_KEYWORDS.iter().any(|word| rest.starts_with(word));
            let before = &text[..text.len() - rest.len()];
            let (name, value, after) = assignment(rest, in_shell)
                .map_err(|fault| fault.in_line(before.matches('\n').count() + 1))?;
            variables.insert(name.to_owned(), Stored::Plain(value));
            rest = after;
        }
    }
}

/// The name, the value and the text after it.
fn assignment(text: &str, in_shell: bool) -> Result<(&str, String, &str), Fault> {
    let (name, after) = split_name(skip_keywords(text));
    let start =
        skip_spaces(after).strip_prefix('=').filter(|_| !name.is_empty()).ok_or(Fault::NoAssignment)?;
    let mut characters = skip_spaces(start).chars();
    let (value, rest) = match characters.next() {
        Some('"') => double_quoted(characters.as_str())?,
        Some(open @ ('\'' | '“' | '„' | '‘')) => {
            let closes = |c| if open == '\'' { c == open } else { matches!(c, '”' | '“' | '’') };
            let (value, rest) = characters.as_str().split_once(closes).ok_or(Fault::Quotes)?;
            (value.to_owned(), rest)
        }
        _ if in_shell => word(if after.starts_with('=') { start } else { skip_spaces(start) })?,
        _ => bare(start)?,
    };
    if rest.starts_with(|c: char| !c.is_whitespace() && c != ';') && !rest.starts_with("&&") {
        return Err(Fault::Quotes);
    }
    Ok((name, value, rest))
}

fn skip_keywords(text: &str) -> &str {
    let keywords = POSIX_KEYWORDS.iter().chain(&WINDOWS_KEYWORDS);
    keywords.fold(text, |text, word| text.strip_prefix(word).map_or(text, skip_spaces))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() && !matches!(c, '\n' | '\r'))
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

fn double_quoted(text: &str) -> Result<(String, &str), Fault> {
    let (mut value, mut characters) = (String::new(), text.chars());
    loop {
        if expands(characters.as_str()) {
            return Err(Fault::Expansion);
        }
        match characters.next().ok_or(Fault::Quotes)? {
            '"' => return Ok((value, characters.as_str())),
            '\\' if characters.as_str().starts_with(['"', '\\', '$', '`']) => value.extend(characters.next()),
            '\\' if characters.as_str().starts_with('\n') => _ = characters.next(),
            other => value.push(other),
        }
    }
}

/// Reads a shell's unquoted word.
fn word(text: &str) -> Result<(String, &str), Fault> {
    let ends = |(at, c): &(usize, char)| c.is_whitespace() || *c == ';' || text[*at..].starts_with("&&");
    let (value, rest) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
    if value.char_indices().any(|(at, _)| expands(&value[at..])) {
        return Err(Fault::Expansion);
    }
    if value.contains(['\\', '&', '|', '<', '>', '(', ')', '"', '\'']) {
        return Err(Fault::Unquoted);
    }
    Ok((value.to_owned(), rest))
}

/// As in a `.env` file, it may hold spaces. It runs to the end of the line, a comment, or the next command.
fn bare(text: &str) -> Result<(String, &str), Fault> {
    let ends = |(at, c): &(usize, char)| {
        let next = &text[at + c.len_utf8()..];
        let is_command = |next: &str| {
            let (name, after) = split_name(skip_keywords(next));
            let is_usual =
                name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains(char::is_lowercase);
            after.starts_with('=') && (is_usual || name.ends_with("_proxy") || skip_keywords(next) != next)
        };
        match c {
            '\n' | '\r' => true,
            ';' => {
                let next = skip_spaces(next);
                next.is_empty() || next.starts_with(['\n', '#']) || is_command(next) || runs_claude(next)
            }
            '&' => next.starts_with('&'),
            ' ' | '\t' => {
                next.starts_with('#') || next.starts_with("\\\n") || is_command(next) || runs_claude(next)
            }
            _ => false,
        }
    };
    let (value, rest) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
    if value.char_indices().any(|(at, _)| expands(&value[at..])) {
        return Err(Fault::Expansion);
    }
    Ok((value.trim().to_owned(), rest))
}

fn runs_claude(text: &str) -> bool {
    text.strip_prefix("claude").is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
}

fn expands(text: &str) -> bool {
    let refers =
        |after: &str| after.starts_with(|c: char| c.is_ascii_alphanumeric() || "_{('$@*#?!".contains(c));
    text.starts_with('`') || text.strip_prefix('$').is_some_and(refers)
}

enum Fault {
    NoAssignment,
    Quotes,
    Expansion,
    Unquoted,
}

impl Fault {
    fn in_line(self, line: usize) -> Problem {
        match self {
            Self::NoAssignment => problem!(BadPaste, "bad-paste-line-not-set", line),
            Self::Quotes => problem!(BadPaste, "bad-paste-quotes-line-not", line),
            Self::Unquoted => problem!(BadPaste, "bad-paste-value-line-holds", line),
            Self::Expansion => problem!(BadPaste, "bad-paste-line-uses-another", line),
        }
    }
}
