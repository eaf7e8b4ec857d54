//! The route of a stored session, and the start of a Claude Code on it.

use holdpoint_protocol::{GatewayKey, Origin, Result, Session, problem};

use crate::Settings;
use crate::claude::Launcher;
use crate::resolved::Resolved;
use crate::route::Route;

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
        let route = self.resolve(&session.folder, self.session_profile(session)?.as_deref()).await?;
        self.check_shell(session, &route).map(|()| route)
    }

    /// Prepares a Claude Code in the session's folder and on its route, if the user trusts that folder as it is.
    pub async fn session_launcher(&self, session: &Session) -> Result<(Launcher, Resolved)> {
        let (claude, route) = (self.claude().await?, self.session_route(session).await?);
        self.check_trust(&session.folder)?;
        Ok((Launcher::in_folder(&claude.path, &route, &session.folder), route))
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
