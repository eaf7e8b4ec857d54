//! What LiteLLM tells a key about its own budget.

use std::time::Duration;

use holdpoint_protocol::Budget;
use serde_json::Value;
use tokio::time::Instant;

use super::Client;

const TIME: Duration = Duration::from_secs(10);
const BYTES: usize = 1 << 20;

impl Client {
    /// It asks without a credential, so another gateway is sent none that it would not expect.
    pub async fn is_lite_llm(&self) -> bool {
        let reply =
            self.get(&self.beside_api("health/liveliness"), false, Instant::now() + TIME, BYTES).await;
        reply.is_ok_and(|reply| reply.body == br#""I'm alive!""#)
    }

    pub async fn lite_llm_budget(&self) -> Option<Budget> {
        let reply = self.get(&self.beside_api("key/info"), true, Instant::now() + TIME, BYTES).await.ok()?;
        read(&serde_json::from_slice(&reply.body).ok()?)
    }

    fn beside_api(&self, path: &str) -> url::Url {
        let mut url = self.url.clone();
        let root = self.url.path().trim_end_matches("/v1/messages").trim_end_matches("/anthropic");
        url.set_path(&format!("{root}/{path}"));
        url.set_query(None);
        url
    }
}

fn read(reply: &Value) -> Option<Budget> {
    let key = &reply["info"];
    let terms =
        [key, &key["litellm_budget_table"]].into_iter().find(|terms| terms["max_budget"].is_number())?;
    let (spent, usd) = (key["spend"].as_f64()?, terms["max_budget"].as_f64()?);
    let reset = terms["budget_reset_at"].as_str();
    Some(Budget::new(spent, usd, reset.and_then(|at| at.parse().or_else(|_| format!("{at}Z").parse()).ok())))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_budget_is_the_keys_own_or_that_of_its_tier() {
        let terms = json!({"max_budget": 10, "budget_reset_at": "2027-01-01T00:00:00"});
        let budget = Budget { used: 0.25, usd: 10.0, resets_at: "2027-01-01T00:00:00Z".parse().ok() };
        assert_eq!(read(&json!({"info": {"spend": 2.5, "litellm_budget_table": terms}})), Some(budget));
        assert_eq!(read(&json!({"info": {"spend": 0, "max_budget": 0}})).map(|it| it.used), Some(1.0));
        assert_eq!(read(&json!({"info": {"spend": 2.5, "max_budget": null}})), None);
    }
}
