//! A session's terminal pane.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TerminalProgram {
    Shell,
    /// Claude Code's own sign-in with a subscription.
    SignIn,
    /// Claude Code's own screen for a slash command, such as `/hooks`.
    Command {
        text: String,
    },
    /// The user's editor, where that runs in a terminal.
    Editor {
        path: String,
        line: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TerminalSize {
    pub columns: u16,
    pub rows: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TerminalOutput {
    /// The output, in Base64.
    pub data: String,
    /// Where the next read begins.
    pub next: u64,
    /// This is set once the program has ended and all of its output is read.
    pub exit: Option<u32>,
}
