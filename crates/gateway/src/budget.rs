//! Asks LiteLLM for the budgets that limit a key.

use std::time::Duration;

use holdpoint_protocol::{Budget, Result, problem};
use jiff::Timestamp;
use serde_json::Value;
use tokio::time::Instant;

use super::{Client, Response};

const TIMEOUT: Duration = Duration::from_secs(10);
/// The reply about a team lists all of its keys and members.
const MAX_BYTES: usize = 16 << 20;

impl Client {
    /// It asks without a credential, so another gateway is sent none that it would not expect.
    pub async fn is_lite_llm(&self) -> bool {
        let url = self.beside_api("health/liveliness");
        let reply = self.get(&url, false, Instant::now() + TIMEOUT, MAX_BYTES).await;
        reply.is_ok_and(|reply| reply.body == br#""I'm alive!""#)
    }

    /// Returns the fullest budget of the key, of its team, or of its user. It is `None` if no budget limits the key.
    pub async fn lite_llm_budget(&self) -> Result<Option<Budget>> {
        let reply = self.ask("key/info", None).await?;
        let key = match reply.status {
            200 => json(&reply)["info"].take(),
            // The master key is not in the database, and without a database there are no budgets.
            404 | 500 => return Ok(None),
            403 => return Err(problem!(BudgetUnknown, "budget-forbidden")),
            status => {
                return Err(problem!(BudgetUnknown, "budget-unknown", status, cause = self.quote(&reply)));
            }
        };
        let mut budgets = key_budgets(&key);
        // A user's own budget does not limit the keys of a team.
        if let Some(team) = key["team_id"].as_str() {
            let reply = json(&self.ask("team/info", Some(("team_id", team))).await?);
            budgets.extend(team_budgets(&reply, &key["user_id"]));
        } else if let Some(user) = key["user_id"].as_str() {
            let reply = json(&self.ask("user/info", Some(("user_id", user))).await?);
            budgets.extend(budget(&reply["user_info"]["spend"], &reply["user_info"], &Value::Null));
        }
        Ok(fullest(budgets))
    }

    async fn ask(&self, path: &str, query: Option<(&str, &str)>) -> Result<Response> {
        let mut url = self.beside_api(path);
        if let Some((name, value)) = query {
            url.query_pairs_mut().append_pair(name, value);
        }
        self.get(&url, true, Instant::now() + TIMEOUT, MAX_BYTES).await
    }

    fn beside_api(&self, path: &str) -> url::Url {
        let mut url = self.url.clone();
        let root = self.url.path().trim_end_matches("/v1/messages").trim_end_matches("/anthropic");
        url.set_path(&format!("{root}/{path}"));
        url.set_query(None);
        url
    }
}

fn json(reply: &Response) -> Value {
    serde_json::from_slice(&reply.body).ok().filter(Value::is_object).unwrap_or_default()
}

/// A key has its own budget or that of its tier, and may have further ones for shorter windows of time.
fn key_budgets(key: &Value) -> Vec<Budget> {
    let own = |terms| budget(&key["spend"], terms, &key["metadata"]);
    let windows = key["budget_limits"].as_array().into_iter().flatten().filter_map(|window| {
        let usage = &key["budget_limits_usage"][window["budget_duration"].as_str()?];
        budget(&usage["current_spend"], window, &Value::Null)
    });
    own(key).or_else(|| own(&key["litellm_budget_table"])).into_iter().chain(windows).collect()
}

/// The budget of the whole team, and that of this member in it.
fn team_budgets(reply: &Value, user: &Value) -> Vec<Budget> {
    let team = &reply["team_info"];
    let mut members = reply["team_memberships"].as_array().into_iter().flatten();
    let of_member = members.find(|member| member["user_id"] == *user).and_then(|member| {
        let terms = &member["litellm_budget_table"];
        budget(&member["spend"], terms, terms)
    });
    budget(&team["spend"], team, &Value::Null).into_iter().chain(of_member).collect()
}

/// `raise` may hold a temporary increase of the budget.
fn budget(spent: &Value, terms: &Value, raise: &Value) -> Option<Budget> {
    let is_raised = time(&raise["temp_budget_expiry"]).is_some_and(|end| end > Timestamp::now());
    let increase = raise["temp_budget_increase"].as_f64().filter(|_| is_raised).unwrap_or_default();
    let resets_at = time(&terms["budget_reset_at"]).or(time(&terms["reset_at"]));
    Some(Budget::new(spent.as_f64()?, terms["max_budget"].as_f64()? + increase, resets_at))
}

/// Among budgets that are equally full, the smallest will end first.
fn fullest(budgets: Vec<Budget>) -> Option<Budget> {
    budgets
        .into_iter()
        .max_by(|one, other| one.used.total_cmp(&other.used).then(other.usd.total_cmp(&one.usd)))
}

/// A time without an offset is in UTC.
fn time(value: &Value) -> Option<Timestamp> {
    let text = value.as_str()?;
    text.parse().or_else(|_| format!("{text}Z").parse()).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_fullest_budget_of_a_key_counts() {
        let raise = |expiry| json!({"temp_budget_increase": 10, "temp_budget_expiry": expiry});
        let tier = json!({"max_budget": 20});
        let windows = json!([{"budget_duration": "1d", "max_budget": 2}]);
        let in_window = |spent: f64| {
            let usage = json!({"1d": {"current_spend": spent}});
            json!({"spend": 5, "max_budget": 10, "budget_limits": windows, "budget_limits_usage": usage})
        };
        for (key, expected) in [
            (json!({"spend": 5, "max_budget": null}), None),
            (json!({"spend": 0, "max_budget": 0}), Some((1.0, 0.0))),
            (json!({"spend": 5, "litellm_budget_table": tier}), Some((0.25, 20.0))),
            (json!({"spend": 5, "max_budget": 10, "litellm_budget_table": tier}), Some((0.5, 10.0))),
            (
                json!({"spend": 5, "max_budget": 10, "metadata": raise("2099-01-01T00:00:00")}),
                Some((0.25, 20.0)),
            ),
            (
                json!({"spend": 5, "max_budget": 10, "metadata": raise("2020-01-01T00:00:00Z")}),
                Some((0.5, 10.0)),
            ),
            (in_window(0.5), Some((0.5, 10.0))),
            (in_window(1.5), Some((0.75, 2.0))),
        ] {
            assert_eq!(fullest(key_budgets(&key)).map(|budget| (budget.used, budget.usd)), expected, "{key}");
        }
    }
}
