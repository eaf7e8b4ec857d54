//! `holdpoint sessions`

mod in_service;
mod list;
mod terminal;

use std::process::ExitCode;

use holdpoint_protocol::Result;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    list: list::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    InService(in_service::Command),
    /// Continue a session in plain Claude Code, on the session's own route
    Terminal(terminal::Args),
}

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Some(Command::Terminal(args)) => terminal::run(args).await,
        Some(Command::InService(command)) => in_service::run(command).await.map(|()| ExitCode::SUCCESS),
        None => list::run(args.list).await,
    }
}

/// Text from a transcript must not steer the terminal.
fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "\u{fffd}")
}
