//! The route of a stored session, and the start of a Claude Code on it.

use holdpoint_protocol::{
    DisabledReason, GatewayKey, LastShell, Origin, Result, ServerState, Session, problem,
};

use crate::Settings;
use crate::claude::Launcher;
use crate::env::Env;
use crate::resolved::{Resolved, SERVER_SWITCH};
use crate::route::Route;
use crate::source::Source;

impl Settings {
    /// A session keeps its profile. One from a terminal or a script that has none yet takes its folder's.
    pub fn session_profile(&self, session: &Session) -> Result<Option<String>> {
        let had_no_choice = session.origin == Origin::Terminal || session.is_scripted;
        if session.profile.is_none() && had_no_choice && !session.declines_profile {
            return self.folder_profile(&session.folder);
        }
        Ok(session.profile.clone())
    }

    /// Where a session's requests go. Whatever sends something for a session asks here.
    pub async fn session_route(&self, session: &Session) -> Result<Resolved> {
        let profile = self.session_profile(session)?;
        let mut route = self.resolve(&session.folder, profile.as_deref()).await?;
        if is_off_by_shell(&route) && self.last_shell_of(session).is_some_and(|last| !last.turns_checks_off) {
            // Another shell's switch must not turn the session's free checks into billed ones.
            let mut shell = self.shell();
            shell.insert(SERVER_SWITCH, "1");
            route = self.with_shell(shell).resolve(&session.folder, profile.as_deref()).await?;
        }
        self.check_shell(session, &route).map(|()| route)
    }

    /// Prepares a Claude Code in the session's folder and on its route, if the user trusts that folder as it is.
    pub async fn session_launcher(&self, session: &Session) -> Result<(Launcher, Resolved)> {
        let (claude, route) = (self.claude().await?, self.session_route(session).await?);
        self.check_trust(&session.folder)?;
        Ok((Launcher::in_folder(&claude.path, &route, &session.folder).for_worktree_of(session), route))
    }

    /// The `host:port` that the shell's variables alone would send requests to.
    pub fn shell_host(&self) -> Option<GatewayKey> {
        Route::of(&self.shell()).host()
    }

    /// Whether the shell's own variables name a gateway.
    pub fn shell_names_gateway(&self) -> bool {
        Route::of(&self.shell()).gateway.is_some()
    }

    /// A shell's variables hold secrets and are not stored, so a session can outlast those that gave it its route.
    pub fn check_shell(&self, session: &Session, route: &Resolved) -> Result<()> {
        self.check_shell_host(session, route)?;
        let Some(last) = self.last_shell_of(session).filter(|_| route.profile.is_none()) else {
            return Ok(());
        };
        let present = self.describe_shell(route);
        let shell_has_moved_it = last.config_dir != present.config_dir
            || (last.own_host != present.own_host && present.route_host == present.own_host);
        match last.route_host.zip(present.route_host) {
            Some((before, now))
                if shell_has_moved_it && before != now && session.server.gateway.as_ref() != Some(&now) =>
            {
                Err(problem!(OtherVariables, "other-shell-host", before, now))
            }
            _ => Ok(()),
        }
    }

    /// What to store with a session whose process starts on this route.
    pub fn describe_shell(&self, route: &Resolved) -> LastShell {
        LastShell {
            route_host: route.host(),
            own_host: self.shell_host(),
            config_dir: self.shell().filled("CLAUDE_CONFIG_DIR").map(str::to_owned),
            turns_checks_off: is_off_by_shell(route),
        }
    }

    /// Returns `None` if the present shell may decide anew, as for a session with no message yet.
    fn last_shell_of(&self, session: &Session) -> Option<LastShell> {
        if self.1.shell_counts || (session.conversation.is_none() && session.fork_of.is_none()) {
            return None;
        }
        // A session that an earlier release or a script has hosted has only its status to go by.
        let by_status = || {
            // With no gateway it went to a provider's own host, and the status does not say which.
            let direct = if self.shell_names_gateway() {
                Route::of(&Env::default()).host()
            } else {
                self.shell_host()
            };
            let host = session.server.gateway.clone().or(session.shell_host.clone()).or(direct);
            LastShell {
                route_host: host.clone().filter(|_| !session.declines_profile),
                own_host: host,
                config_dir: self.shell().filled("CLAUDE_CONFIG_DIR").map(str::to_owned),
                turns_checks_off: matches!(
                    session.server.state,
                    ServerState::Disabled { reason: DisabledReason::Setting(_) }
                ),
            }
        };
        let was_hosted = session.claude_version.is_some() && session.origin != Origin::Terminal;
        session.last_shell.clone().or_else(|| was_hosted.then(by_status))
    }

    fn check_shell_host(&self, session: &Session, route: &Resolved) -> Result<()> {
        let Some(now) = self.shell_host() else { return Ok(()) };
        let shell_decides = route.profile.is_none() && route.host().as_ref() == Some(&now);
        let went_there_before = session.server.gateway.as_ref() == Some(&now);
        if !shell_decides || went_there_before {
            return Ok(());
        }
        // The session's gateway may be among the variables that the login shell failed to give.
        if let Some(problem) = self.login_shell_problem()
            && session.server.gateway.is_some()
            && route.gateway.is_none()
            && !session.declines_profile
        {
            return Err(problem);
        }
        match &session.shell_host {
            Some(before) if *before != now => Err(problem!(OtherVariables, "other-shell-host", before, now)),
            _ => Ok(()),
        }
    }
}

fn is_off_by_shell(route: &Resolved) -> bool {
    route.off_switch.as_ref().is_some_and(|switch| switch.source == Source::Shell.describe())
}
