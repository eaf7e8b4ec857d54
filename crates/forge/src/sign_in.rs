//! Finds the program that is signed in to a host.
//!
//! Both programs send a token from the user's variables to any host that they are pointed at. So a remote's address
//! alone never chooses one, except for the public hosts.

use holdpoint_protocol::pull_request::ForgeProgram::{self, Gh, Glab};
use holdpoint_protocol::{Code, Result};

use crate::{Programs, failure};

impl Programs {
    /// Returns none if no installed program has anything to do with this host.
    pub async fn program_for(&self, host: &str) -> Result<Option<ForgeProgram>> {
        let by_name = match host.split('.').collect::<Vec<_>>()[..] {
            ["github", ..] | [_, "ghe", "com"] => Some(Gh),
            ["gitlab", ..] => Some(Glab),
            _ => None,
        };
        // `gh api` takes no host with a port.
        let candidates = by_name.map_or(vec![Gh, Glab], |program| vec![program]);
        for program in candidates.into_iter().filter(|program| *program == Glab || !host.contains(':')) {
            match self.is_set_up_for(program, host).await {
                Ok(true) => return Ok(Some(program)),
                Ok(false) if by_name.is_some() => return Err(failure::signed_out(program, host)),
                Err(problem) if problem.code != Code::ForgeProgramMissing => return Err(problem),
                Ok(false) | Err(_) => {}
            }
        }
        Ok(None)
    }

    async fn is_set_up_for(&self, program: ForgeProgram, host: &str) -> Result<bool> {
        let is_named_by = |variable| {
            let value = self.shell.filled(variable).unwrap_or_default();
            value.trim_start_matches("https://").trim_end_matches('/').eq_ignore_ascii_case(host)
        };
        Ok(match program {
            Gh => {
                let user = self.output(Gh, &["config", "get", "--host", host, "user"], "").await?;
                let has_user = user.code == Some(0) && !user.stdout.trim().is_empty();
                has_user || host == "github.com" || is_named_by("GH_HOST")
            }
            Glab => {
                // It describes each host of its config, even one that it cannot reach.
                let status = self.output(Glab, &["auth", "status", "--hostname", host], "").await?;
                let is_described = status.code == Some(0) || status.stderr.contains("API Endpoint");
                is_described || host == "gitlab.com" || is_named_by("GITLAB_HOST")
            }
        })
    }
}
