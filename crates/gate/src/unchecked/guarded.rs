//! Recognises the calls that auto mode checks whatever a hook answers, and the commands that it leaves to a sandbox.

use std::path::Path;

use holdpoint_protocol::ToolCall;

use super::spared::{WRITERS, is_among};
use super::{has_only, shell};

/// Claude Code surely guards these folders and files.
const GUARDED_NAMES: &str = ".git .husky .idea .vscode .bash_profile .bashrc .claude.json .gitconfig .gitmodules \
    .mcp.json .profile .ripgreprc .zprofile .zshrc";
/// It guards these below `.claude`, which also holds plans and worktrees.
const GUARDED_SETTINGS: &str = "hooks settings.json settings.local.json";

/// Whether Claude Code takes the call to a classifier even after a hook's `allow` or `ask`.
pub fn overrules_hooks(call: &ToolCall, has_sandbox: bool) -> bool {
    let input = &call.input;
    let names_guarded = |key: &str| input[key].as_str().is_some_and(is_guarded);
    match call.name.as_str() {
        "Edit" | "Write" => names_guarded("file_path"),
        "NotebookEdit" => names_guarded("notebook_path"),
        "Bash" | "Monitor" | "PowerShell" => {
            let names_hosts = input["allowed_domains"].as_array().is_some_and(|hosts| !hosts.is_empty());
            let leaves = has_sandbox && input["dangerouslyDisableSandbox"] == true;
            names_hosts || leaves || input["command"].as_str().is_some_and(writes_guarded_path)
        }
        _ => false,
    }
}

fn writes_guarded_path(source: &str) -> bool {
    let Some(script) = shell::parse(source) else { return false };
    let targets = script.commands.iter().flat_map(|command| match command.words.as_deref() {
        Some([program, .., target]) if program == "cp" => std::slice::from_ref(target),
        // It looks at no path of `ln`.
        Some([program, operands @ ..]) if is_among(WRITERS, program) && program != "ln" => operands,
        _ => &[],
    });
    script.written.iter().chain(targets).any(|path| is_guarded(path))
}

fn is_guarded(path: &str) -> bool {
    let names = Vec::from_iter(Path::new(path).iter().map(|name| name.to_string_lossy().to_lowercase()));
    names.iter().any(|name| is_among(GUARDED_NAMES, name))
        || names.windows(2).any(|pair| pair[0] == ".claude" && is_among(GUARDED_SETTINGS, &pair[1]))
}

/// Whether a Claude Code that runs sandboxed commands with no check is likely to do so with this one.
///
/// It makes exceptions for what sets a variable, runs other commands from its arguments, or removes files blindly.
pub fn is_left_to_sandbox(call: &ToolCall) -> bool {
    let is_plain = has_only(call, &["command", "description", "timeout", "run_in_background"]);
    let Some(source) = call.input["command"].as_str().filter(|_| call.name == "Bash" && is_plain) else {
        return false;
    };
    let words =
        Vec::from_iter(source.split(|letter: char| letter.is_whitespace() || ";&|()`".contains(letter)));
    let names = |programs| words.iter().any(|word| is_among(programs, word));
    let sets_variable = words.iter().filter_map(|word| word.split_once('=')).any(|(name, _)| {
        !name.starts_with('-') && !name.is_empty() && !shell::HARMLESS_VARIABLES.contains(&name)
    });
    let leads_far =
        |word: &&str| word.starts_with(['/', '~']) || word.contains(['$', '*']) || word.contains("..");
    let removes_blindly = names("rm rmdir") && (names("cd pushd popd .") || words.iter().any(leads_far));
    !(sets_variable
        || removes_blindly
        || names("eval exec find jq source xargs")
        || ["<<", "${", "/dev/tcp", "/dev/udp", "/proc/"].iter().any(|part| source.contains(part)))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn call(name: &str, input: Value) -> ToolCall {
        ToolCall { id: String::new(), name: name.to_owned(), input }
    }

    #[test]
    fn hosts_the_way_out_of_a_sandbox_and_guarded_paths_overrule_a_hook() {
        for (name, input, overrules) in [
            ("Bash", json!({"command": "make", "allowed_domains": ["example.com"]}), [true, true]),
            ("Bash", json!({"command": "make", "allowed_domains": []}), [false, false]),
            ("Bash", json!({"command": "make", "dangerouslyDisableSandbox": true}), [false, true]),
            ("Bash", json!({"command": "echo a >> .bashrc"}), [true, true]),
            ("Bash", json!({"command": "make && cp a .git/hooks/b"}), [true, true]),
            ("Bash", json!({"command": "cp .git/config a"}), [false, false]),
            ("Write", json!({"file_path": "/shop/.claude/settings.json"}), [true, true]),
            ("Edit", json!({"file_path": "/shop/.claude/worktrees/a/settings.json"}), [false, false]),
            ("Read", json!({"file_path": "/shop/.git/config"}), [false, false]),
        ] {
            let call = call(name, input);
            assert_eq!([false, true].map(|sandbox| overrules_hooks(&call, sandbox)), overrules, "{call:?}");
        }
    }

    #[test]
    fn a_sandbox_is_left_all_but_the_commands_that_could_hide_something() {
        let is_left = |command: &str| is_left_to_sandbox(&call("Bash", json!({"command": command})));
        for command in
            ["npm test", "CI=1 make --jobs=2 > ../out", "echo $(date)", "rm -rf out", "cd a && make"]
        {
            assert!(is_left(command), "{command}");
        }
        for command in ["A=1 make", "make A=1", "cd a && rm b", "rm -rf ~", "find . -delete", "cat <<A\nb\nA"]
        {
            assert!(!is_left(command), "{command}");
        }
    }
}
