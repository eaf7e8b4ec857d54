//! The flags of `-p` that Holdpoint itself reads.

use clap::ValueEnum;
use holdpoint_protocol::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// How the result is printed; stream-json needs --verbose
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    pub output_format: Format,
    /// With json or stream-json, print every message of the turn
    #[arg(long)]
    pub verbose: bool,
    /// [default: the session's, else the one of Claude Code's settings, else auto unless a program hosts the run]
    #[arg(long, value_enum, value_name = "MODE")]
    pub permission_mode: Option<PermissionMode>,
    /// A model's alias or full name
    #[arg(long)]
    pub model: Option<String>,
    /// Go on with this session, whether Holdpoint or plain Claude Code made it
    #[arg(short, long, value_name = "SESSION_ID")]
    pub resume: Option<String>,
    /// Trust the folder, and accept its settings as they are now
    #[arg(long)]
    pub trust: bool,
    /// What to do where a check would be billed; fail exits with 3, sandbox is free, and built-in uses Holdpoint's classifier
    #[arg(long, value_enum, default_value_t, value_name = "WHAT")]
    pub on_fallback: OnFallback,
    /// With stream-json, stdin holds one message a line, as the Agent SDK writes them
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    pub input_format: InputFormat,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum OnFallback {
    #[default]
    Continue,
    Fail,
    Sandbox,
    BuiltIn,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum InputFormat {
    #[default]
    Text,
    StreamJson,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    StreamJson,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "camelCase")]
pub enum PermissionMode {
    Auto,
    #[value(alias = "manual")]
    Default,
    AcceptEdits,
    Plan,
    DontAsk,
    BypassPermissions,
    Sandbox,
}

impl From<PermissionMode> for Mode {
    fn from(mode: PermissionMode) -> Self {
        match mode {
            PermissionMode::Auto => Self::Auto,
            PermissionMode::Default => Self::Default,
            PermissionMode::AcceptEdits => Self::AcceptEdits,
            PermissionMode::Plan => Self::Plan,
            PermissionMode::Sandbox => Self::Sandbox,
            PermissionMode::DontAsk => Self::DontAsk,
            PermissionMode::BypassPermissions => Self::BypassPermissions,
        }
    }
}
