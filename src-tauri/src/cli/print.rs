use std::process::ExitCode;

use holdpoint_core::Result;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args, _prompt: Option<String>, _profile: Option<String>) -> Result<ExitCode> {
    todo!()
}
