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
    /// Returns the finding's name in JSON.
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn hop(self) -> Option<Hop> {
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

    pub fn summary(self) -> Text {
        match self {
            Self::Eligible => {
                text!("doctor-summary-eligible")
            }
            Self::FieldDropped => text!("doctor-summary-field-dropped"),
            Self::BetaDropped => {
                text!("doctor-summary-beta-dropped")
            }
            Self::FieldRejected => text!("doctor-summary-field-rejected"),
            Self::ResultsDropped => text!("doctor-summary-results-dropped"),
            Self::IdsRewritten => {
                text!("doctor-summary-ids-rewritten")
            }
            Self::ResultsUnreadable => {
                text!("doctor-summary-results-unreadable")
            }
            Self::StreamCut => {
                text!("doctor-summary-stream-cut")
            }
            Self::Unsupported => text!("doctor-summary-unsupported"),
            Self::Unauthorized => text!("doctor-summary-unauthorized"),
            Self::Unreachable => text!("doctor-summary-unreachable"),
            Self::Inconclusive => {
                text!("doctor-summary-inconclusive")
            }
        }
    }

    /// What to do, whatever the product.
    pub fn fix(self) -> Option<Text> {
        Some(match self {
            Self::Eligible | Self::Inconclusive | Self::Unreachable => return None,
            Self::FieldDropped | Self::FieldRejected => text!("doctor-fix-field-rejected"),
            Self::BetaDropped => text!("doctor-fix-beta-dropped"),
            Self::ResultsDropped | Self::ResultsUnreadable => text!("doctor-fix-results-unreadable"),
            Self::IdsRewritten => text!("doctor-fix-ids-rewritten"),
            Self::StreamCut => text!("doctor-fix-stream-cut"),
            Self::Unsupported => text!("doctor-fix-unsupported"),
            Self::Unauthorized => text!("doctor-fix-unauthorized"),
        })
    }
}
