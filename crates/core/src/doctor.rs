//! Checks a gateway with the doctor, and goes back to server checks once it works.

use std::sync::Arc;

use holdpoint_gateway::{RouteToCheck, can_move_back};
use holdpoint_protocol::doctor::{
    CheckPlan, DoctorProgress, DoctorResult, DoctorTarget, Finding, RemainingBlockers, Remedy, SessionCounts,
};
use holdpoint_protocol::usage::Figures;
use holdpoint_protocol::{Event, Intent, Result, Session, Text, text};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_telemetry::{Fact, Origin, Telemetry};

use crate::events::Events;
use crate::hosting::SessionTasks;
use crate::running::RunningSessions;
use crate::settings::{SessionSettings, SettingsChanges};

pub struct Doctor {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
    pub(crate) session_settings: SessionSettings,
    pub(crate) changes: SettingsChanges,
    pub(crate) tasks: SessionTasks,
    pub(crate) telemetry: Arc<Telemetry>,
}

impl Doctor {
    pub async fn plan_check(&self, target: DoctorTarget) -> Result<CheckPlan> {
        let checked_route = self.route_to_check(target).await?;
        Ok(CheckPlan {
            gateway: checked_route.gateway(),
            named: checked_route.resolved.gateway.is_some(),
            requests: checked_route.most_requests(),
            rehearsal: checked_route.rehearsal.is_some(),
        })
    }

    pub async fn check_gateway(&self, target: DoctorTarget, run: String) -> Result<DoctorResult> {
        let checked_route = self.route_to_check(target).await?;
        let announce =
            |probe| self.events.emit(Event::Doctor { progress: DoctorProgress { run: run.clone(), probe } });
        let mut report = checked_route.examine(&checked_route.settings, &announce).await;
        tracing::info!(
            finding = report.finding.code(),
            requests = report.evidence.len(),
            "checked a gateway"
        );
        report.contact = self.settings.config()?.gateway_contact();
        if checked_route.rehearsal.is_none() {
            let (model, claude_version) = (report.model.clone(), report.claude_version.clone());
            let origin = Origin { gateway: Some(report.gateway.clone()), model, claude_version };
            self.telemetry.record(&origin, &[Fact::Finding(report.finding.code())]);
        }
        holdpoint_gateway::add_sessions(&mut report, &self.sessions_of(&checked_route)?);
        report.cost = Some(describe_cost(&match &checked_route.rehearsal {
            Some(session) => self.store.session_figures(session)?,
            None => self.store.gateway_figures(checked_route.resolved.gateway.as_deref())?,
        }));
        let leftovers = match report.finding {
            Finding::Eligible => checked_route.leftovers(self.movable_sessions(&checked_route)?.len())?,
            _ => RemainingBlockers::default(),
        };
        Ok(DoctorResult { markdown: report.markdown(), report, leftovers })
    }

    pub async fn restore_server_checks(
        &self,
        target: DoctorTarget,
        remedies: Vec<Remedy>,
    ) -> Result<RemainingBlockers> {
        let checked_route = self.route_to_check(target.clone()).await?;
        // The settings change first, so that the sessions start again with the new ones.
        remedies.iter().try_for_each(|remedy| checked_route.change_settings(*remedy))?;
        self.changes.announce();
        let mut movable = self.movable_sessions(&checked_route)?;
        if remedies.contains(&Remedy::MoveSessions) {
            for session in std::mem::take(&mut movable) {
                match self.tasks.tell(&session.id, Intent::TryServerChecks).await {
                    // Its Continue is undone, and its own status says what is still in the way.
                    Err(problem) if problem.code.starts_with("server_checks_") => {}
                    outcome => outcome?,
                }
            }
        }
        self.route_to_check(target).await?.leftovers(movable.len())
    }

    async fn route_to_check(&self, target: DoctorTarget) -> Result<RouteToCheck> {
        let Some(id) = target.session else {
            let folder = target.folder.unwrap_or_else(|| self.settings.home().data_dir.clone());
            let settings = self.settings.clone();
            let profile = settings.profile_for(&folder, target.profile.as_deref())?;
            let resolved = settings.resolve_in_full(&folder, profile.as_deref()).await?;
            let mut checked_route =
                RouteToCheck { settings, resolved, folder, profile, model: None, rehearsal: None };
            if checked_route.resolved.model.is_none() {
                // A gateway may allow few models, and Claude Code's default need not be one of them.
                let answered = self.sessions_of(&checked_route)?.into_iter().find(SessionCounts::counts);
                checked_route.model = answered.and_then(|session| session.chosen_model);
            }
            return Ok(checked_route);
        };
        let session = self.store.session(&id)?;
        Ok(RouteToCheck {
            settings: self.session_settings.of(&session).await?,
            resolved: self.session_settings.route_of(&session).await?,
            profile: self.settings.session_profile(&session)?,
            folder: session.folder,
            model: session.chosen_model.or(session.model),
            rehearsal: session.rehearsal.map(|_| id),
        })
    }

    fn sessions_of(&self, checked_route: &RouteToCheck) -> Result<Vec<Session>> {
        Ok(self
            .store
            .sessions()?
            .into_iter()
            .filter(|session| checked_route.shares_route_with(session))
            .collect())
    }

    fn movable_sessions(&self, checked_route: &RouteToCheck) -> Result<Vec<Session>> {
        let live = self.running.live();
        let has_process = |id: &str| live.iter().any(|live| live.session == id && live.has_process);
        let mut sessions = self.sessions_of(checked_route)?;
        sessions.retain(|session| can_move_back(session, has_process(&session.id)));
        Ok(sessions)
    }
}

fn describe_cost(figures: &Figures) -> Text {
    text!("doctor-cost", checks = figures.fallback_checks, cost = figures.fallback_cost.text())
}
