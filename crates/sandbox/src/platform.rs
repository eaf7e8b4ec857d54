//! Whether this machine can start a sandbox.

use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_platform::System;
use holdpoint_protocol::{Problem, Result, problem};
use tokio::process::Command;

use crate::Place;

const PATIENCE: Duration = Duration::from_secs(20);

/// Says what to install. `cause` is what Claude Code or the system has said.
pub fn missing_parts(cause: &str) -> Problem {
    match System::THIS {
        System::Linux => problem!(SandboxUnavailable, "sandbox-needs-packages"),
        System::MacOs | System::Windows => problem!(SandboxUnavailable, "sandbox-not-started", cause),
    }
}

/// Claude Code only looks for bubblewrap. Whether the kernel lets it work shows when it runs.
pub(crate) async fn check_start(place: &Place) -> Result<()> {
    match System::THIS {
        System::Linux => {}
        System::MacOs => return Ok(()),
        System::Windows => return Err(problem!(SandboxUnavailable, "sandbox-unsupported")),
    }
    let mut command = Command::new(place.account.policy["sandbox"]["bwrapPath"].as_str().unwrap_or("bwrap"));
    command.args([
        "--unshare-user",
        "--unshare-pid",
        "--unshare-net",
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev",
    ]);
    if place.account.settings["sandbox"]["enableWeakerNestedSandbox"] != true {
        command.args(["--proc", "/proc"]);
    }
    command.args(["/bin/sh", "-c", ":"]).current_dir("/").stdin(Stdio::null()).kill_on_drop(true);
    command.env_clear().envs(place.route.effective.get("PATH").map(|path| ("PATH", path)));
    let cause = match tokio::time::timeout(PATIENCE, command.output()).await {
        Ok(Ok(output)) if output.status.success() => return Ok(()),
        Ok(Ok(output)) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Ok(Err(error)) if error.kind() == ErrorKind::NotFound => {
            return Err(missing_parts(&error.to_string()));
        }
        Ok(Err(error)) => error.to_string(),
        Err(timeout) => timeout.to_string(),
    };
    Err(problem!(SandboxUnavailable, "sandbox-needs-namespaces", cause))
}
