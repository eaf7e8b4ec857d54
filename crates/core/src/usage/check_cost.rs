//! What one billed check would cost, for the notice.

use holdpoint_agent::Tokens;
use holdpoint_agent::usage::{CLASSIFIER_MODEL, CLASSIFIER_TOKENS};
use holdpoint_protocol::usage::CheckCost;
use holdpoint_protocol::{Result, SessionId};
use holdpoint_store::Store;

use crate::settings::SessionSettings;

/// A check by the built-in classifier sends about this many tokens, for the policy and a short history.
const BUILT_IN_TOKENS: u64 = 3_000;

pub struct CheckCosts {
    pub(crate) store: Store,
    pub(crate) session_settings: SessionSettings,
}

impl CheckCosts {
    pub async fn of(&self, session: &SessionId, built_in: bool) -> Result<CheckCost> {
        let session = self.store.session(session)?;
        let forecast = self.store.forecast()?;
        let own_model = session.model.as_deref().unwrap_or_default();
        if built_in {
            if let Some(average) = forecast.built_in {
                return Ok(CheckCost::Estimated { usd: average.usd });
            }
            let config = self.session_settings.of(&session).await?.config()?;
            let model = config.built_in_classifier.model.as_deref().unwrap_or(own_model);
            return self.estimate_check(model, BUILT_IN_TOKENS);
        }
        match forecast.fallback {
            Some(average) => Ok(CheckCost::Measured { usd: average.usd }),
            // A route that serves models with no known price is unlikely to charge the list price for this one.
            None if self.store.price(own_model)?.is_none() => {
                Ok(CheckCost::Tokens { tokens: CLASSIFIER_TOKENS })
            }
            None => self.estimate_check(CLASSIFIER_MODEL, CLASSIFIER_TOKENS),
        }
    }

    fn estimate_check(&self, model: &str, tokens: u64) -> Result<CheckCost> {
        let sent = Tokens { input: tokens, ..Tokens::default() };
        Ok(match self.store.price(model)? {
            Some(price) => CheckCost::Estimated { usd: sent.cost(price) as f64 / 1e9 },
            None => CheckCost::Tokens { tokens },
        })
    }
}
