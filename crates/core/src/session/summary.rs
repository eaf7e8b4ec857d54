//! What a turn has taken, for the line that it ends in.

use std::time::Instant;

use holdpoint_protocol::Result;
use holdpoint_protocol::review::TurnSummary;
use holdpoint_protocol::usage::Figures;
use holdpoint_store::Store;

use super::process::now;

pub(super) struct TurnStart {
    at: Instant,
    figures: Figures,
}

impl TurnStart {
    pub fn now(store: &Store, session: &str) -> Result<Self> {
        Ok(Self { at: now(), figures: store.session_figures(session)? })
    }

    /// None for one that asked no model, such as a local command.
    pub fn sum_up(self, store: &Store, session: &str) -> Result<Option<TurnSummary>> {
        let (before, after) = (self.figures, store.session_figures(session)?);
        let dollars =
            |it: &Figures| it.model_cost.usd.unwrap_or_default() + it.fallback_cost.usd.unwrap_or_default();
        let summary = TurnSummary {
            seq: store.last_seq(session)?,
            milliseconds: (now() - self.at).as_millis() as u64,
            files: None,
            cost: Some(dollars(&after) - dollars(&before)).filter(|cost| *cost > 0.0),
            free_checks: (after.server_checks - before.server_checks).max(0),
            billed_checks: (after.fallback_checks - before.fallback_checks).max(0),
        };
        Ok(Some(summary).filter(|_| before != after || !after.model_cost.complete))
    }
}
