//! How many values each flag of Claude Code's takes. Only that tells a flag's value from the prompt.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arity {
    Nothing,
    One,
    /// The flag takes the next word, unless that looks like a flag.
    Optional,
    Many,
}

/// Holdpoint's own flags are among them.
const KNOWN: [(Arity, &str); 4] = [
    (
        Arity::Nothing,
        "allow-account-switch allow-dangerously-skip-permissions args-from-env await-initialize ax-screen-reader \
         bare bg brief chrome continue dangerously-skip-permissions desktop disable-slash-commands \
         enable-auth-status enable-auto-mode exclude-dynamic-system-prompt-sections fork-session \
         forward-subagent-text help ide include-hook-events include-partial-messages init init-only maintenance \
         managed-settings-in-initialize no-chrome no-session-persistence print replay-user-messages restricted \
         safe-mode session-mirror strict-mcp-config tmux trust verbose version",
    ),
    (
        Arity::One,
        "advisor agent agents append-subagent-system-prompt append-subagent-system-prompt-file \
         append-system-prompt append-system-prompt-file autocompact debug-file effort environment fallback-model \
         inherit-permission-mode initialize-fields input-format json-schema managed-settings max-budget-usd \
         max-thinking-tokens max-turns model name on-fallback output-format permission-mode \
         permission-prompt-tool permission-prompts plan-mode-instructions plugin-dir plugin-dir-no-mcp plugin-url \
         profile project-config-root remote-control-session-name-prefix resume-drops-turn resume-session-at \
         rewind-files sdk-url session-id setting-sources settings system-prompt system-prompt-file \
         system-prompt-snapshot task-budget thinking thinking-display tree-ready-file workload",
    ),
    (Arity::Optional, "cloud debug from-pr prompt-suggestions remote-control resume teleport worktree"),
    (
        Arity::Many,
        "add-dir allowed-tools betas channels dangerously-load-development-channels disallowed-tools file \
         mcp-config tools",
    ),
];

const ALIASES: [(&str, &str); 15] = [
    ("-V", "--version"),
    ("-c", "--continue"),
    ("-d", "--debug"),
    ("-h", "--help"),
    ("-n", "--name"),
    ("-p", "--print"),
    ("-r", "--resume"),
    ("-v", "--version"),
    ("-w", "--worktree"),
    ("--allowedTools", "--allowed-tools"),
    ("--background", "--bg"),
    ("--disallowedTools", "--disallowed-tools"),
    ("--pool", "--environment"),
    ("--rc", "--remote-control"),
    ("--remote", "--cloud"),
];

pub(super) fn full_name(flag: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| *alias == flag).map_or(flag, |(_, name)| name)
}

pub(super) fn takes(flag: &str) -> Option<Arity> {
    let name = flag.strip_prefix("--")?;
    KNOWN.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|(takes, _)| *takes)
}

/// Reads a flag's arity from `claude --help`, where a line starts as `  -x, --name <value>  What it does`.
pub(super) fn takes_by_help(flag: &str, help: &str) -> Option<Arity> {
    let heads = help.lines().filter(|line| line.starts_with("  -"));
    let mut heads = heads.filter_map(|line| line.trim_start().split("  ").next());
    let head = heads.find(|head| head.split([' ', ',']).any(|name| name == flag))?;
    Some(match head.chars().next_back() {
        _ if head.contains("...") => Arity::Many,
        Some('>') => Arity::One,
        Some(']') => Arity::Optional,
        _ => Arity::Nothing,
    })
}

/// Whether `claude --help` lists this word as a command, in a line such as `  plugin|plugins [options]  What it does`.
pub(super) fn is_command(word: &str, help: &str) -> bool {
    let lines = help.lines().skip_while(|line| *line != "Commands:");
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    !word.is_empty() && names.flat_map(|names| names.split('|')).any(|name| name == word)
}
