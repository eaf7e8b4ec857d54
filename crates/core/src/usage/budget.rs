//! Asks a gateway for the user's budget.

use std::path::Path;

use holdpoint_gateway::Client;
use holdpoint_protocol::Budget;
use holdpoint_settings::{ConfirmedRoute, Settings};

use crate::session::Teller;

pub(crate) async fn ask_for_budget(
    settings: &Settings,
    teller: Teller,
    resolved: &ConfirmedRoute,
    folder: &Path,
) -> (Teller, Option<Budget>) {
    if let Teller::OwnGateway { resets_at } = teller {
        let Ok(claude) = settings.claude().await else { return (teller, None) };
        let spend = holdpoint_agent::spend(&claude.path, resolved, folder).await;
        return (teller, spend.map(|(spent, usd)| Budget::new(spent, usd, Some(resets_at))));
    }
    match Client::new(resolved).map(|client| client.in_folder(folder)) {
        Ok(client) if teller == Teller::LiteLlm || client.is_lite_llm().await => {
            (Teller::LiteLlm, client.lite_llm_budget().await)
        }
        _ => (Teller::Nobody, None),
    }
}
