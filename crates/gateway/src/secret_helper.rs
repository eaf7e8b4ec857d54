//! A command of the user's that prints a secret for a request: `apiKeyHelper` or `customHeadersHelper`.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_platform::{shell_command, spawn_supervised};
use holdpoint_settings::Env;
use tokio::io::AsyncReadExt;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout_at};

const MAX_PRINTED_BYTES: u64 = 64 << 10;
/// Claude Code runs either command again after this long, because a gateway need not answer an expired secret with a 401.
const DEFAULT_LIFETIME: Duration = Duration::from_secs(5 * 60);

pub(super) struct SecretHelper {
    command: String,
    env: Env,
    lifetime: Duration,
    printed: watch::Sender<Printed>,
    /// Parallel requests share one run.
    running: Mutex<()>,
}

#[derive(Default)]
struct Printed {
    /// The newest value is last. A gateway may still quote one that it has refused.
    values: Vec<String>,
    /// When the newest value was printed. It is `None` once that value was refused.
    printed_at: Option<Instant>,
}

impl SecretHelper {
    /// `lifetime_variable` may hold the milliseconds for which an output is used.
    pub fn new(command: &str, env: &Env, lifetime_variable: &str) -> Self {
        let milliseconds = env.get(lifetime_variable).and_then(|value| value.trim().parse().ok());
        Self {
            command: command.to_owned(),
            env: env.clone(),
            lifetime: milliseconds.map_or(DEFAULT_LIFETIME, Duration::from_millis),
            printed: Default::default(),
            running: Mutex::new(()),
        }
    }

    /// Returns its last output while that is fresh, and otherwise runs it.
    pub async fn output(&self, folder: &Path, deadline: Instant) -> io::Result<String> {
        timeout_at(deadline, self.kept_or_new(folder))
            .await
            .unwrap_or_else(|_| Err(io::Error::other("timeout")))
    }

    /// Makes the next request run it again.
    pub fn forget(&self) {
        self.printed.send_modify(|printed| printed.printed_at = None);
    }

    /// Returns its last two outputs.
    pub fn printed(&self) -> Vec<String> {
        self.printed.borrow().values.clone()
    }

    async fn kept_or_new(&self, folder: &Path) -> io::Result<String> {
        let _alone = self.running.lock().await;
        if let Printed { values, printed_at: Some(printed_at) } = &*self.printed.borrow()
            && printed_at.elapsed() < self.lifetime
            && let Some(value) = values.last()
        {
            return Ok(value.clone());
        }
        let value = self.run(folder).await?;
        self.printed.send_modify(|printed| {
            let values = printed.values.pop().into_iter().chain([value.clone()]).collect();
            *printed = Printed { values, printed_at: Some(Instant::now()) };
        });
        Ok(value)
    }

    async fn run(&self, folder: &Path) -> io::Result<String> {
        let mut command = shell_command(&self.command, None);
        command.current_dir(folder).env_clear().envs(self.env.iter());
        // What it says on stderr may hold the secret too.
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut running = spawn_supervised(command).await?;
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_output_is_used_until_its_lifetime_ends() {
        for (milliseconds, second_output) in [("", "x"), ("0", "xx")] {
            let folder = tempfile::tempdir().unwrap();
            let env = Env::from_iter([("PATH", "/usr/bin:/bin"), ("LIFETIME", milliseconds)]);
            let helper = SecretHelper::new("printf x >>runs; cat runs", &env, "LIFETIME");
            let output = || helper.output(folder.path(), Instant::now() + Duration::from_secs(60));
            assert_eq!([output().await.unwrap(), output().await.unwrap()], ["x", second_output]);
        }
    }
}
