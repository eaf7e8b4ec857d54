//! `holdpoint audit`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU16;
use std::process::ExitCode;

use holdpoint_protocol::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Add each action's input, such as its command
    #[arg(long)]
    commands: bool,
    /// Only the last N days, today included
    #[arg(long, value_name = "N", value_parser = super::arguments::days)]
    days: Option<NonZeroU16>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (hub, _events) = super::open_hub()?;
    let (mut stdout, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    hub.usage.audit(args.days, args.commands, |line| {
        written = writeln!(stdout, "{line}");
        written.is_ok()
    })?;
    super::check_written(written.and_then(|()| stdout.flush())).map(|()| ExitCode::SUCCESS)
}
