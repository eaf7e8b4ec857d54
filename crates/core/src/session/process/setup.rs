//! The program, the route and the settings that a process runs with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdpoint_agent::model_client::ClientRoute;
use holdpoint_gate::Checks;
use holdpoint_protocol::{Mode, Result};
use holdpoint_settings::{Account, Claude, ConfirmedRoute, Resolved, is_server_switch};

pub struct Setup {
    /// Holdpoint resolved this route for the start.
    launched: Arc<Resolved>,
    /// Claude Code last confirmed this route. It is `None` until the first answer.
    confirmed: Option<Arc<ConfirmedRoute>>,
    claude: Claude,
    folder: PathBuf,
    added_folders: Vec<PathBuf>,
    checks: Checks,
    mode: Option<Mode>,
    is_stale: bool,
}

impl Setup {
    pub fn new(
        route: Resolved,
        claude: Claude,
        folder: PathBuf,
        added_folders: Vec<PathBuf>,
        checks: Checks,
        mode: Option<Mode>,
    ) -> Self {
        let launched = Arc::new(route);
        Self { launched, confirmed: None, claude, folder, added_folders, checks, mode, is_stale: false }
    }

    /// Returns the best known route. Code that sends a request or bills a check needs [`Self::confirmed_route`].
    pub fn route(&self) -> &Resolved {
        match &self.confirmed {
            Some(confirmed) => confirmed,
            None => &self.launched,
        }
    }

    pub fn launched_route(&self) -> Arc<Resolved> {
        self.launched.clone()
    }

    pub fn confirmed_route(&self) -> Option<Arc<ConfirmedRoute>> {
        self.confirmed.clone()
    }

    /// Returns the confirmed route for a second process, which sends single requests.
    pub fn client_route(&self) -> Option<ClientRoute> {
        Some(ClientRoute {
            program: self.claude.path.clone(),
            folder: self.folder.clone(),
            confirmed: self.confirmed_route()?,
        })
    }

    /// Corrects the route by Claude Code's own answers, and returns it.
    pub fn confirm_route(&mut self, account: &Account) -> Result<Arc<ConfirmedRoute>> {
        let confirmed = Arc::new(self.launched.confirm(account)?);
        self.confirmed = Some(confirmed.clone());
        Ok(confirmed)
    }

    pub fn claude(&self) -> &Claude {
        &self.claude
    }

    pub(super) fn set_version(&mut self, version: semver::Version) {
        self.claude.version = version;
    }

    /// Returns the folder that the process was started in. The model can move the session to a worktree later.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn added_folders(&self) -> &[PathBuf] {
        &self.added_folders
    }

    pub fn checks(&self) -> &Checks {
        &self.checks
    }

    /// Adopts the kind of checks that the confirmed route implies, and returns whether that is a change.
    pub fn adopt_checks(&mut self, checks: &Checks, is_first_confirmation: bool) -> bool {
        // A running process does not begin to ask for server checks.
        let is_possible = is_first_confirmation || *checks != Checks::Server;
        let changes = self.checks != Checks::Fallback && self.checks != *checks && is_possible;
        if changes {
            self.checks = checks.clone();
        }
        changes
    }

    /// Returns whether `CLAUDE_CODE_AUTO_MODE_SERVER` has been off ever since the process started.
    pub fn started_with_server_switch_off(&self) -> bool {
        match self.checks {
            Checks::Server => false,
            Checks::Fallback => true,
            Checks::TurnedOff(_) => {
                self.launched.off_switch.as_ref().is_some_and(is_server_switch)
                    && self.route().off_switch.as_ref().is_some_and(is_server_switch)
            }
        }
    }

    /// Returns the mode that Holdpoint asked for, or `None` while Claude Code's settings decide.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = Some(mode);
    }

    /// Returns whether Holdpoint's settings have changed since the process started.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn set_stale(&mut self, is_stale: bool) {
        self.is_stale = is_stale;
    }
}
