//! Collects the figures for a status line from Claude Code's output.

use std::time::Instant;

use serde_json::{Map, Value, json};

use crate::Tokens;
use crate::json::list;

#[derive(Clone, Default)]
pub struct StatusMetrics {
    pub(super) started: Option<Instant>,
    pub(super) cost_usd: f64,
    pub(super) api_milliseconds: u64,
    pub(super) lines_added: usize,
    pub(super) lines_removed: usize,
    /// The usage of the main conversation's newest reply, until the context is compacted or cleared.
    pub(super) last_usage: Option<Tokens>,
    pub(super) fast_mode: bool,
    /// The plan's limits, by the name of their window.
    pub(super) rate_limits: Map<String, Value>,
}

impl StatusMetrics {
    /// Takes every line that Claude Code prints.
    pub fn observe(&mut self, line: &Value) {
        self.started.get_or_insert_with(Instant::now);
        if let Some(state) = line["fast_mode_state"].as_str() {
            self.fast_mode = state == "on";
        }
        let is_main = line["parent_tool_use_id"].is_null();
        match line["type"].as_str().unwrap_or_default() {
            "assistant" if is_main && line["message"]["model"] != "<synthetic>" => {
                self.last_usage = Some(Tokens::from_usage(&line["message"]["usage"]));
            }
            "stream_event" if is_main && line["event"]["type"] == "message_delta" => {
                let at_end = Tokens::from_usage(&line["event"]["usage"]);
                self.last_usage = Some(self.last_usage.unwrap_or_default().combine(at_end, u64::max));
            }
            "user" => self.count_lines(&line["tool_use_result"]),
            "result" => {
                self.cost_usd = line["total_cost_usd"].as_f64().unwrap_or(self.cost_usd);
                self.api_milliseconds = line["duration_api_ms"].as_u64().unwrap_or(self.api_milliseconds);
            }
            "rate_limit_event" => self.keep_rate_limit(&line["rate_limit_info"]),
            "system" if line["subtype"] == "compact_boundary" => self.last_usage = None,
            "conversation_reset" => {
                *self = Self { rate_limits: std::mem::take(&mut self.rate_limits), ..Self::default() };
            }
            _ => {}
        }
    }

    fn count_lines(&mut self, result: &Value) {
        let hunks = list(&result["structuredPatch"]);
        for line in hunks.flat_map(|hunk| list(&hunk["lines"])).filter_map(Value::as_str) {
            self.lines_added += usize::from(line.starts_with('+'));
            self.lines_removed += usize::from(line.starts_with('-'));
        }
        // A new file comes with no patch.
        if result["type"] == "create" {
            self.lines_added += result["content"].as_str().unwrap_or_default().lines().count();
        }
    }

    fn keep_rate_limit(&mut self, limit: &Value) {
        if let (Some(window @ ("five_hour" | "seven_day")), Some(used)) =
            (limit["rateLimitType"].as_str(), limit["utilization"].as_f64())
        {
            let figures = json!({"used_percentage": used * 100.0, "resets_at": limit["resetsAt"]});
            self.rate_limits.insert(window.to_owned(), figures);
        }
    }
}
