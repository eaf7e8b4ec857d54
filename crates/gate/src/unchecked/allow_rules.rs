//! Compares a call with Claude Code's allow rules. A rule in a form that is not known here matches nothing.

/// Whether a rule such as `Bash(npm test:*)`, `Bash(git * main)` or `Bash(make)` covers one simple command.
pub fn cover_command(rules: &[String], command: &str) -> bool {
    contents(rules, "Bash").any(|pattern| match pattern.strip_suffix(":*").or(pattern.strip_suffix(" *")) {
        Some(prefix) if !prefix.contains('*') => {
            command.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        }
        _ => !pattern.ends_with(":*") && !command.contains('\n') && matches_wildcards(pattern, command),
    })
}

/// Whether a rule names this tool of an MCP server, or the whole server.
pub fn cover_mcp_tool(rules: &[String], tool: &str) -> bool {
    let Some((server, _)) = tool.strip_prefix("mcp__").and_then(|rest| rest.split_once("__")) else {
        return false;
    };
    rules
        .iter()
        .any(|rule| [tool, &format!("mcp__{server}"), &format!("mcp__{server}__*")].contains(&rule.as_str()))
}

/// Whether a rule such as `WebFetch(domain:example.com)` names the host of `url`.
pub fn cover_url(rules: &[String], url: &str) -> bool {
    let host = url.strip_prefix("https://").and_then(|rest| rest.split('/').next());
    host.is_some_and(|host| {
        contents(rules, "WebFetch").any(|rule| rule.strip_prefix("domain:") == Some(host))
    })
}

/// What stands in the brackets of a tool's rules.
fn contents<'a>(rules: &'a [String], tool: &'a str) -> impl Iterator<Item = &'a str> {
    let bracketed =
        rules.iter().filter_map(move |rule| rule.strip_prefix(tool)?.strip_prefix('(')?.strip_suffix(')'));
    bracketed.filter(|content| {
        !content.contains('\\') && content.starts_with(|c| c != '*' && c != ':' && c != ' ')
    })
}

fn matches_wildcards(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    between
        .and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}

#[test]
fn a_rule_covers_whole_words_and_nothing_broader() {
    for (rule, command, is_covered) in [
        ("Bash(npm test:*)", "npm test", true),
        ("Bash(npm test:*)", "npm test -- a", true),
        ("Bash(npm test:*)", "npm testx", false),
        ("Bash(cargo *)", "cargo", true),
        ("Bash(make)", "make all", false),
        ("Bash(git * main)", "git push origin main", true),
        ("Bash(git * main)", "git main", false),
        ("Bash(a*b*c)", "a c b", false),
        ("Bash(a*:*)", "ab:c", false),
        ("Bash(*)", "make", false),
        ("Bash(:*)", "", false),
        ("Bash", "make", false),
        ("Read(make)", "make", false),
    ] {
        assert_eq!(cover_command(&[rule.into()], command), is_covered, "{rule} {command}");
    }
    let rules = ["mcp__docs".into(), "mcp__git__log".into(), "WebFetch(domain:example.com)".into()];
    let tools = ["mcp__docs__find", "mcp__git__log", "mcp__git__push", "mcp__docs2__find", "Agent"];
    assert_eq!(tools.map(|tool| cover_mcp_tool(&rules, tool)), [true, true, false, false, false]);
    let urls =
        ["https://example.com/a", "https://example.com.example.org", "https://example.com@example.org"];
    assert_eq!(urls.map(|url| cover_url(&rules, url)), [true, false, false]);
}
