//! `holdpoint sessions terminal`, which is the command that *Continue in terminal* copies.

use std::ffi::OsString;
use std::process::ExitCode;

use holdpoint_agent::terminal::resume_arguments;
use holdpoint_platform::run_in_foreground;
use holdpoint_protocol::{Result, Session, problem};

use crate::claude::not_started;
use holdpoint_settings::RunFlags;

#[derive(clap::Args)]
pub struct Args {
    /// The session to continue
    #[arg(long, value_name = "ID")]
    resume: String,
    /// Refuse to start if this shell's variables would send the conversation to another host
    #[arg(long, value_name = "HOST:PORT")]
    host: Option<String>,
    /// Trust the session's folder, and accept its settings as they are now
    #[arg(long)]
    trust: bool,
    /// Further arguments for Claude Code
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (hub, _events) = crate::open_hub()?;
    let (settings, session) = (hub.settings.clone(), hub.store.session(&args.resume)?);
    drop(hub);
    // `--host` says what this shell has to lead to.
    let session = Session { shell_host: session.shell_host.filter(|_| args.host.is_none()), ..session };
    let settings = settings.with(RunFlags { shell_counts: args.host.is_some(), ..RunFlags::default() });
    let resume = resume_arguments(&session)?;
    if args.trust {
        settings.trust(&session.folder)?;
    }
    let (launcher, route) = settings.session_launcher(&session).await?;
    let now = route.host().unwrap_or_default();
    if let Some(before) = args.host.filter(|host| host != now.as_str()) {
        return Err(problem!(OtherVariables, "other-terminal-host", before, now));
    }
    // Its settings file lasts only as long as this process, which therefore waits for Claude Code.
    let invocation = launcher.args(resume).args(args.arguments).prepare().map_err(not_started)?;
    run_in_foreground(invocation.command()).await.map_err(not_started)
}
