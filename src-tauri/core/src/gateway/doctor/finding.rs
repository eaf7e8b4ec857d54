//! The doctor's findings, and what each means.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Eligible,
    FieldDropped,
    BetaDropped,
    FieldRejected,
    ResultsDropped,
    IdsRewritten,
    ResultsUnreadable,
    StreamCut,
    Unsupported,
    Unauthorized,
    Unreachable,
    Inconclusive,
}

/// A place on the way from Holdpoint to the API and back, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hop {
    ToGateway,
    ToApi,
    Api,
    /// Whether the API's reply was already broken when it reached the gateway cannot be seen.
    Back,
}

impl Finding {
    /// Its name in JSON.
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub(super) fn hop(self) -> Option<Hop> {
        match self {
            Self::Eligible | Self::Inconclusive => None,
            Self::Unauthorized | Self::Unreachable => Some(Hop::ToGateway),
            Self::FieldDropped | Self::BetaDropped | Self::FieldRejected => Some(Hop::ToApi),
            Self::Unsupported => Some(Hop::Api),
            Self::ResultsDropped | Self::IdsRewritten | Self::ResultsUnreadable | Self::StreamCut => {
                Some(Hop::Back)
            }
        }
    }

    pub(super) fn summary(self) -> Text {
        match self {
            Self::Eligible => {
                text!("Server checks work on this route", "Serverprüfungen funktionieren auf diesem Weg")
            }
            Self::FieldDropped => text!(
                "The gateway drops the request for server checks",
                "Das Gateway verwirft die Anforderung der Serverprüfungen"
            ),
            Self::BetaDropped => {
                text!("The gateway drops the beta header", "Das Gateway verwirft den Beta-Header")
            }
            Self::FieldRejected => text!(
                "The gateway refuses requests that ask for server checks",
                "Das Gateway lehnt Anfragen ab, die Serverprüfungen anfordern"
            ),
            Self::ResultsDropped => text!(
                "The gateway drops the verdicts from replies",
                "Das Gateway entfernt die Prüfergebnisse aus den Antworten"
            ),
            Self::IdsRewritten => {
                text!(
                    "The gateway rewrites tool-use ids",
                    "Das Gateway schreibt die IDs der Werkzeugaufrufe um"
                )
            }
            Self::ResultsUnreadable => {
                text!("The verdicts arrive unreadable", "Die Prüfergebnisse kommen unlesbar an")
            }
            Self::StreamCut => {
                text!(
                    "Replies break off before their verdicts",
                    "Antworten brechen vor den Prüfergebnissen ab"
                )
            }
            Self::Unsupported => text!(
                "The platform has no server checks yet",
                "Die Plattform bietet noch keine Serverprüfungen"
            ),
            Self::Unauthorized => text!("The credential was refused", "Die Zugangsdaten wurden abgelehnt"),
            Self::Unreachable => text!("The API cannot be reached", "Die API ist nicht erreichbar"),
            Self::Inconclusive => {
                text!("The evidence does not decide", "Die Belege reichen für keinen Befund")
            }
        }
    }

    /// What to do, whatever the product.
    pub(super) fn fix(self) -> Option<Text> {
        Some(match self {
            Self::Eligible | Self::Inconclusive | Self::Unreachable => return None,
            Self::FieldDropped | Self::FieldRejected => text!(
                "Forward request bodies as they are, with unknown fields such as `safeguards`, and the `anthropic-beta` header too.",
                "Leite den Inhalt von Anfragen unverändert weiter, samt unbekannten Feldern wie `safeguards`, und auch den Header `anthropic-beta`."
            ),
            Self::BetaDropped => text!(
                "Forward the `anthropic-beta` request header as it is, with values that the gateway does not know.",
                "Leite den Anfrage-Header `anthropic-beta` unverändert weiter, samt Werten, die das Gateway nicht kennt."
            ),
            Self::ResultsDropped | Self::ResultsUnreadable => text!(
                "Return replies and stream events unchanged and with every key. The verdicts are `safeguard_results` in the `message_delta` event.",
                "Gib Antworten und Stream-Ereignisse unverändert und mit allen Schlüsseln zurück. Die Prüfergebnisse stehen als `safeguard_results` im Ereignis `message_delta`."
            ),
            Self::IdsRewritten => text!(
                "Leave the `id` of each `tool_use` block alone: verdicts are matched to calls by it.",
                "Lass die `id` jedes `tool_use`-Blocks unverändert: Über sie finden Prüfergebnisse zu ihren Aufrufen."
            ),
            Self::StreamCut => text!(
                "Keep a stream open until its `message_stop` event. The verdicts come last and can follow a pause, so look at idle timeouts too.",
                "Halte einen Stream bis zum Ereignis `message_stop` offen. Die Prüfergebnisse kommen zuletzt, manchmal nach einer Pause; prüfe also auch die Leerlauf-Timeouts."
            ),
            Self::Unsupported => text!(
                "Ask the provider's support when server checks reach this platform, region or credential. Until then auto mode works with billed checks.",
                "Frage den Support des Anbieters, wann Serverprüfungen diese Plattform, Region oder diese Zugangsdaten erreichen. Bis dahin arbeitet der Auto-Modus mit kostenpflichtigen Prüfungen."
            ),
            Self::Unauthorized => text!(
                "Check the key or token, the extra headers, and that they may use this model. Then check again.",
                "Prüfe den Schlüssel oder das Token, die zusätzlichen Header und ob sie dieses Modell nutzen dürfen. Prüfe danach erneut."
            ),
        })
    }
}
