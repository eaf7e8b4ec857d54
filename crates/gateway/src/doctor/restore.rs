//! What still keeps sessions from server checks once their gateway is eligible.

use holdpoint_protocol::doctor::{Offer, RemainingBlockers, Remedy};
use holdpoint_protocol::{DisabledReason, OffSwitch, Result, ServerState, Session, Text, text};
use holdpoint_settings::{Env, SERVER_SWITCH, Stored};
use jiff::Timestamp;

use super::RouteToCheck;

impl RouteToCheck {
    /// `sessions` says how many sessions can move back to server checks.
    pub fn leftovers(&self, sessions: usize) -> Result<RemainingBlockers> {
        let (config, gateway) = (self.settings.config()?, &self.gateway());
        let name = self.profile.as_deref().unwrap_or_default();
        let of_profile = config.profiles.get(name).and_then(|profile| profile.env.get(SERVER_SWITCH));
        let switches = [
            (
                config.gateways_not_to_ask.contains(gateway),
                Remedy::AskAgain,
                text!("doctor-ask-server-checks-again", gateway),
            ),
            (
                is_off(of_profile),
                Remedy::ClearProfileSwitch,
                text!("doctor-remove-0-from-profile", server_switch = SERVER_SWITCH, name),
            ),
            (
                is_off(config.env.get(SERVER_SWITCH)),
                Remedy::ClearEnvSwitch,
                text!("doctor-remove-0-from-holdpoints", server_switch = SERVER_SWITCH),
            ),
        ];
        let still_off = self
            .resolved
            .off_switch
            .as_ref()
            .filter(|_| !switches.iter().any(|(applies, ..)| *applies))
            .map(remove_yourself);
        let acknowledgement = (
            self.settings.is_acknowledged(gateway, Timestamp::now()),
            Remedy::RevokeAcknowledgement,
            text!("doctor-remove-acknowledgement-notice-shows"),
        );
        let moving = text!("doctor-move-sessions", sessions);
        let all = [acknowledgement].into_iter().chain(switches).chain([(
            sessions > 0,
            Remedy::MoveSessions,
            moving,
        )]);
        let offers = all.filter_map(|(applies, remedy, label)| applies.then_some(Offer { remedy, label }));
        Ok(RemainingBlockers { offers: offers.collect(), still_off })
    }

    pub fn change_settings(&self, remedy: Remedy) -> Result<()> {
        match (remedy, &self.profile) {
            (Remedy::RevokeAcknowledgement, _) => self.settings.revoke(&self.gateway()),
            (Remedy::AskAgain, _) => self.settings.ask_again(&self.gateway()),
            (Remedy::ClearEnvSwitch, _) => self.settings.set(&["env", SERVER_SWITCH], None),
            (Remedy::ClearProfileSwitch, Some(name)) => {
                self.settings.set(&["profiles", name, "env", SERVER_SWITCH], None)
            }
            (Remedy::ClearProfileSwitch, None) | (Remedy::MoveSessions, _) => Ok(()),
        }
    }
}

/// A session that holds an action stays as it is: its notice is waiting for an answer.
pub fn can_move_back(session: &Session, has_process: bool) -> bool {
    match &session.server.state {
        _ if session.consent.is_some() => !session.archived,
        ServerState::Disabled { reason } => has_process && *reason != DisabledReason::Holding,
        _ => false,
    }
}

fn is_off(value: Option<&Stored>) -> bool {
    let value = value.and_then(Stored::plain).filter(|value| !value.is_empty());
    value.is_some_and(|value| !Env::from_iter([(SERVER_SWITCH, value)]).is_on(SERVER_SWITCH))
}

fn remove_yourself(switch: &OffSwitch) -> Text {
    let OffSwitch { setting, source } = switch;
    text!("doctor-still-turns-server-checks", setting, source)
}
