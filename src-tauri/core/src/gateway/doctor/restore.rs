//! What still keeps sessions from server checks once their gateway is eligible.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Patient;
use crate::protocol::{DisabledReason, OffSwitch, ServerState, Session};
use crate::settings::{Env, SERVER_SWITCH, Stored};
use crate::{Result, Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    RevokeAcknowledgement,
    AskAgain,
    ClearProfileSwitch,
    ClearEnvSwitch,
    MoveSessions,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Offer {
    pub remedy: Remedy,
    pub label: Text,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Leftovers {
    pub offers: Vec<Offer>,
    /// A setting that only the user can remove.
    pub still_off: Option<Text>,
}

impl Patient {
    /// `sessions`: how many can move back.
    pub fn leftovers(&self, sessions: usize) -> Result<Leftovers> {
        let (config, gateway) = (self.settings.config()?, &self.gateway());
        let name = self.profile.as_deref().unwrap_or_default();
        let of_profile = config.profiles.get(name).and_then(|profile| profile.env.get(SERVER_SWITCH));
        let switches = [
            (
                config.gateways_not_to_ask.contains(gateway),
                Remedy::AskAgain,
                text!("Ask {gateway} for server checks again", "{gateway} wieder um Serverprüfungen bitten"),
            ),
            (
                is_off(of_profile),
                Remedy::ClearProfileSwitch,
                text!(
                    "Remove {SERVER_SWITCH}=0 from the profile “{name}”",
                    "{SERVER_SWITCH}=0 aus dem Profil „{name}“ entfernen"
                ),
            ),
            (
                is_off(config.env.get(SERVER_SWITCH)),
                Remedy::ClearEnvSwitch,
                text!(
                    "Remove {SERVER_SWITCH}=0 from Holdpoint's env, which applies to every gateway",
                    "{SERVER_SWITCH}=0 aus Holdpoints env entfernen, das für alle Gateways gilt"
                ),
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
            text!(
                "Remove the acknowledgement, so that the notice shows if it breaks again",
                "Die Bestätigung entfernen, damit der Hinweis erscheint, falls es wieder ausfällt"
            ),
        );
        let moving = match sessions {
            1 => text!(
                "Move 1 session back to server checks",
                "1 Sitzung wieder auf Serverprüfungen umstellen"
            ),
            _ => text!(
                "Move {sessions} sessions back to server checks",
                "{sessions} Sitzungen wieder auf Serverprüfungen umstellen"
            ),
        };
        let all = [acknowledgement].into_iter().chain(switches).chain([(
            sessions > 0,
            Remedy::MoveSessions,
            moving,
        )]);
        let offers = all.filter_map(|(applies, remedy, label)| applies.then_some(Offer { remedy, label }));
        Ok(Leftovers { offers: offers.collect(), still_off })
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
pub(crate) fn can_move_back(session: &Session, has_process: bool) -> bool {
    match &session.server.state {
        _ if session.continued => !session.archived,
        ServerState::Disabled { reason } => has_process && *reason != DisabledReason::Holding,
        _ => false,
    }
}

fn is_off(value: Option<&Stored>) -> bool {
    let value = value.and_then(Stored::plain).filter(|value| !value.is_empty());
    value.is_some_and(|value| !Env::from_iter([(SERVER_SWITCH, value)]).is_on(SERVER_SWITCH))
}

fn remove_yourself(switch: &OffSwitch) -> Text {
    let OffSwitch { setting, source: Text { en, de } } = switch;
    text!(
        "{setting} in {en} still turns server checks off. Remove it there.",
        "{setting} in {de} schaltet Serverprüfungen weiterhin ab. Entferne es dort."
    )
}
