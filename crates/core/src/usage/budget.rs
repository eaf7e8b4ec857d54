//! Asks a gateway for the user's budget.

use std::path::Path;

use holdpoint_gateway::Client;
use holdpoint_protocol::{Budget, Result};
use holdpoint_settings::{ConfirmedRoute, Settings};

use crate::session::BudgetSource;

pub(crate) async fn ask_for_budget(
    settings: &Settings,
    budget_source: BudgetSource,
    resolved: &ConfirmedRoute,
    folder: &Path,
) -> (BudgetSource, Result<Option<Budget>>) {
    if let BudgetSource::OwnGateway { resets_at } = budget_source {
        let Ok(claude) = settings.claude().await else { return (budget_source, Ok(None)) };
        let spend = holdpoint_agent::spend(&claude.path, resolved, folder).await;
        return (budget_source, Ok(spend.map(|(spent, usd)| Budget::new(spent, usd, Some(resets_at)))));
    }
    match Client::new(resolved).map(|client| client.in_folder(folder)) {
        Ok(client) if budget_source == BudgetSource::LiteLlm || client.is_lite_llm().await => {
            (BudgetSource::LiteLlm, client.lite_llm_budget().await)
        }
        _ => (BudgetSource::None, Ok(None)),
    }
}
