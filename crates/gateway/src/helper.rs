//! A command of the user's that prints a secret for a request: `apiKeyHelper` or `customHeadersHelper`.

use std::io;
use std::path::Path;
use std::process::Stdio;

use holdpoint_platform::{Group, shell_command};
use holdpoint_settings::Env;
use tokio::io::AsyncReadExt;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout_at};

const MAX_PRINTED_BYTES: u64 = 64 << 10;

pub(super) struct Helper {
    command: String,
    env: Env,
    printed: watch::Sender<Printed>,
    /// Parallel requests share one run.
    running: Mutex<()>,
}

#[derive(Default)]
struct Printed {
    /// Newest last. A gateway may still quote a refused one.
    values: Vec<String>,
    fresh: bool,
}

impl Helper {
    pub fn new(command: &str, env: &Env) -> Self {
        Self {
            command: command.to_owned(),
            env: env.clone(),
            printed: Default::default(),
            running: Mutex::new(()),
        }
    }

    /// What it printed last, or else what it prints now.
    pub async fn output(&self, folder: &Path, deadline: Instant) -> io::Result<String> {
        timeout_at(deadline, self.kept_or_new(folder))
            .await
            .unwrap_or_else(|_| Err(io::Error::other("timeout")))
    }

    /// Makes the next request run it again.
    pub fn forget(&self) {
        self.printed.send_modify(|printed| printed.fresh = false);
    }

    /// Its last two outputs.
    pub fn printed(&self) -> Vec<String> {
        self.printed.borrow().values.clone()
    }

    async fn kept_or_new(&self, folder: &Path) -> io::Result<String> {
        let _alone = self.running.lock().await;
        if let Printed { values, fresh: true } = &*self.printed.borrow()
            && let Some(value) = values.last()
        {
            return Ok(value.clone());
        }
        let value = self.run(folder).await?;
        self.printed.send_modify(|printed| {
            let values = printed.values.pop().into_iter().chain([value.clone()]).collect();
            *printed = Printed { values, fresh: true };
        });
        Ok(value)
    }

    async fn run(&self, folder: &Path) -> io::Result<String> {
        let mut command = shell_command(&self.command, None);
        command.current_dir(folder).env_clear().envs(self.env.iter());
        // What it says on stderr may hold the secret too.
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut running = Group::spawn(command)?;
        let mut printed = String::new();
        let stdout = running.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        stdout.take(MAX_PRINTED_BYTES).read_to_string(&mut printed).await?;
        let status = running.wait().await?;
        match printed.trim() {
            _ if !status.success() => Err(io::Error::other(status.to_string())),
            "" => Err(io::Error::other("no output")),
            value => Ok(value.to_owned()),
        }
    }
}
