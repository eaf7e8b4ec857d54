//! Keeps the status of sessions with no task correct, as acknowledgements come and go and days pass.

use holdpoint_protocol::{GatewayKey, NextCheck, Result, ServerState, Session};
use holdpoint_settings::Settings;
use holdpoint_store::Store;

use super::{RunningSessions, ScriptWatch};
use crate::events::Events;
use crate::session::{Command, Lock, ScriptLock, mark_cut_off, status_at_rest};

#[derive(Clone)]
pub struct IdleStatus {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
    pub(crate) scripts: ScriptWatch,
}

impl IdleStatus {
    /// Closes what an earlier run left open, in the sessions that nobody drives now, and says what their next
    /// checked action would meet. Returns those that have changed.
    pub fn bring_up_to_date(&self, sessions: &mut [Session]) -> Result<Vec<Session>> {
        let unsettled = self.store.unsettled_sessions()?;
        let mut changed = Vec::new();
        for session in sessions {
            let status = status_at_rest(session, &self.settings, &self.store)?;
            let is_due = status != session.server || was_at_work(session) || unsettled.contains(&session.id);
            if !is_due {
                continue;
            }
            if ScriptLock::is_held(self.settings.home(), &session.id) {
                self.scripts.announce_end(&session.id);
            } else if let Some(task) = self.running.get(&session.id) {
                if !task.live().has_process {
                    task.post(Command::CheckAbandoned);
                }
            } else if let Some(_lock) = Lock::try_take(self.settings.home(), &session.id)? {
                self.store.settle(&session.id)?;
                // The program that ran the session may have finished since the list was read.
                if was_at_work(&self.store.session(&session.id)?) {
                    mark_cut_off(&self.store, &session.id)?;
                }
                let status = status_at_rest(&self.store.session(&session.id)?, &self.settings, &self.store)?;
                *session = self.store.update_session(&session.id, |session| session.server = status)?;
                changed.push(session.clone());
            }
        }
        Ok(changed)
    }

    pub fn update_all(&self) -> Result<()> {
        for session in self.bring_up_to_date(&mut self.store.sessions()?)? {
            self.events.session_changed(&session);
        }
        Ok(())
    }

    /// One session has found that server checks fail behind this gateway, so no idle one may go on promising them.
    pub fn on_gateway_failed(&self, gateway: &GatewayKey) {
        self.running.tell_all(|| Command::GatewayFailed(gateway.clone()));
        let (idle_status, gateway) = (self.clone(), gateway.clone());
        tokio::task::spawn_blocking(move || {
            if let Err(problem) = idle_status.mark_idle_sessions(&gateway) {
                tracing::warn!(code = %problem.code, "the status of resting sessions is out of date");
            }
        });
    }

    fn mark_idle_sessions(&self, gateway: &GatewayKey) -> Result<()> {
        let promises_free_checks = |session: &Session| {
            session.server.state == ServerState::Enabled && session.server.gateway.as_ref() == Some(gateway)
        };
        for session in self.store.sessions()?.into_iter().filter(promises_free_checks) {
            if self.running.get(&session.id).is_none() && !was_at_work(&session) {
                self.events.session_changed(&self.store.update_session(&session.id, |session| {
                    (session.server.state, session.server.next) =
                        (ServerState::NotChecked, NextCheck::NotYet);
                })?);
            }
        }
        Ok(())
    }

    /// Makes text that was streaming at a crash searchable, for a client that takes no snapshot.
    pub fn settle_abandoned(&self) -> Result<()> {
        for session in self.store.unsettled_sessions()? {
            if !ScriptLock::is_held(self.settings.home(), &session)
                && let Some(_lock) = Lock::try_take(self.settings.home(), &session)?
            {
                self.store.settle(&session)?;
            }
        }
        Ok(())
    }
}

fn was_at_work(session: &Session) -> bool {
    session.in_turn || session.in_background
}
