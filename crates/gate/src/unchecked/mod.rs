//! Recognises the tool calls that auto mode never sends to a classifier.
//!
//! Calling a checked action unchecked would let it be billed without consent, while the opposite
//! mistake only makes it wait for its reply. So everything here is an allow-list.

mod allow_rules;
mod guarded;
mod paths;
mod programs;
mod shell;
mod spared;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use guarded::{is_left_to_sandbox, overrules_hooks};
use holdpoint_protocol::ToolCall;
use paths::Place;
pub use spared::{Exemptions, is_spared};

/// Whether Claude Code surely decides `call` without a classifier. `cwd` is its current directory.
pub fn is_unchecked(call: &ToolCall, folder: &Path, cwd: &Path) -> bool {
    is_unchecked_with(call, folder, &[], cwd)
}

/// `added` are the folders of `--add-dir`.
pub fn is_unchecked_with(call: &ToolCall, folder: &Path, added: &[PathBuf], cwd: &Path) -> bool {
    let text = |key| call.input[key].as_str();
    let here = |allows: &dyn Fn(&Place) -> bool| {
        Place::new(folder, cwd).is_some_and(|place| allows(&place.with(added)))
    };
    match call.name.as_str() {
        "AskUserQuestion" | "EnterPlanMode" | "ExitPlanMode" | "StructuredOutput" | "TaskCreate"
        | "TaskGet" | "TaskList" | "TaskUpdate" | "TodoWrite" | "ToolSearch" => true,
        "Read" => here(&|place| text("file_path").is_some_and(|path| place.can_read(path))),
        "Edit" | "Write" => here(&|place| text("file_path").is_some_and(|path| place.can_write(path))),
        "NotebookEdit" => here(&|place| text("notebook_path").is_some_and(|path| place.can_write(path))),
        "Grep" => here(&|place| place.can_read(text("path").unwrap_or("."))),
        "Glob" => here(&|place| {
            place.can_read(text("path").unwrap_or(".")) && text("pattern").is_some_and(stays_below)
        }),
        "Bash" => {
            has_only(call, &["command", "description", "timeout"])
                && here(&|place| text("command").is_some_and(|command| only_reads(command, place)))
        }
        _ => false,
    }
}

fn has_only(call: &ToolCall, keys: &[&str]) -> bool {
    call.input.as_object().is_some_and(|input| input.keys().all(|key| keys.contains(&key.as_str())))
}

fn stays_below(pattern: &str) -> bool {
    !pattern.starts_with(['/', '~', '{']) && !pattern.contains("..") && !pattern.contains([':', '\\'])
}

fn only_reads(command: &str, place: &Place) -> bool {
    shell::simple_commands(command).is_some_and(|commands| {
        let skipped = commands.first().is_some_and(|words| programs::stays_here(words, place));
        commands.iter().skip(skipped.into()).all(|words| programs::only_reads(words, place))
    })
}
