//! `holdpoint serve`, and the helper through which `ssh` asks the window.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use holdpoint_protocol::{Problem, Result};
use holdpoint_service::{local, remote};
use holdpoint_settings::Env;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// Join stdin and stdout to the service, and start it if none runs
    #[arg(long)]
    stdio: bool,
    /// Stop all sessions and end the service
    #[arg(long)]
    stop: bool,
    /// Be the service. Its first client does this
    #[arg(long, hide = true)]
    run: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let home = super::enter_home()?;
    if args.stdio {
        local::relay(&home, tokio::io::stdin(), tokio::io::stdout()).await?;
    } else if args.stop {
        if !local::stop(&home).await? {
            eprintln!("No service is running.");
        }
    } else {
        let shell = Env::current();
        // It must not keep its starter's folder in use, and a typed path starts at the user's home.
        let _ = env::set_current_dir(shell.home_dir().unwrap_or_else(|| home.data_dir.clone()));
        let tell_starter =
            |problem: Option<&Problem>| drop(super::out(format_args!("{}\n", serde_json::json!(problem))));
        holdpoint_service::serve(home, shell, || tell_starter(None))
            .await
            .inspect_err(|problem| tell_starter(Some(problem)))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub async fn ask_for_ssh(folder: &Path, prompt: String) -> Result<ExitCode> {
    let Some(answer) = remote::ask(folder, prompt, env::var("SSH_ASKPASS_PROMPT").ok()).await? else {
        return Ok(ExitCode::FAILURE);
    };
    super::out(answer + "\n").map(|()| ExitCode::SUCCESS)
}
