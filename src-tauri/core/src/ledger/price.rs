//! Tokens, and what they are likely to cost where Claude Code does not say.

use serde_json::Value;

/// Dollars for a million input tokens, as Claude Code 2.1.358 has them. They serve only until it has
/// priced the model for this user.
const LIST_PRICES: [(&str, f64); 13] = [
    ("claude-haiku-4-5", 1.0),
    ("claude-haiku-5-5", 0.1),
    ("claude-sonnet-4-5", 3.0),
    ("claude-sonnet-4-6", 3.0),
    ("claude-sonnet-5", 2.0),
    ("claude-sonnet-5-5", 2.0),
    ("claude-sonnet-5-6", 2.0),
    ("claude-opus-4-6", 5.0),
    ("claude-opus-4-7", 5.0),
    ("claude-opus-4-8", 5.0),
    ("claude-opus-5", 5.0),
    ("claude-opus-5-5", 4.0),
    ("claude-opus-5-6", 4.0),
];

/// An input token's price, in billionths of a dollar.
pub fn list_price(model: &str) -> Option<f64> {
    LIST_PRICES.iter().find(|(name, _)| *name == plain_name(model)).map(|(_, price)| price * 1000.0)
}

/// A model's name without its context size (`[1m]`) and its date.
pub fn plain_name(model: &str) -> &str {
    let name = model.split_once('[').map_or(model, |(name, _)| name);
    match name.rsplit_once(['-', '@']) {
        Some((name, date)) if date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit()) => name,
        _ => name,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
    pub cache_read: u64,
    pub cache_write: u64,
}

impl Tokens {
    /// Far above any real count, and low enough that a gateway's nonsense cannot overflow a sum.
    const LIMIT: u64 = 1 << 36;

    /// Reads the `usage` of a Messages reply.
    pub fn from_usage(usage: &Value) -> Self {
        Self::read(
            usage,
            ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"],
        )
    }

    pub(crate) fn read(counts: &Value, keys: [&str; 4]) -> Self {
        let [input, output, cache_read, cache_write] =
            keys.map(|key| counts[key].as_u64().unwrap_or(0).min(Self::LIMIT));
        Self { input, output, cache_read, cache_write }
    }

    pub(crate) fn combine(self, other: Self, each: fn(u64, u64) -> u64) -> Self {
        Self {
            input: each(self.input, other.input),
            output: each(self.output, other.output),
            cache_read: each(self.cache_read, other.cache_read),
            cache_write: each(self.cache_write, other.cache_write),
        }
    }

    /// Everything that was sent, cached or not.
    pub(crate) fn sent(self) -> u64 {
        self.input + self.cache_read + self.cache_write
    }

    /// How many input tokens would cost the same, at the usual ratios.
    pub(crate) fn weight(self) -> f64 {
        self.input as f64
            + self.output as f64 * 5.0
            + self.cache_read as f64 * 0.1
            + self.cache_write as f64 * 1.25
    }

    pub(crate) fn cost(self, price: f64) -> i64 {
        (self.weight() * price).round() as i64
    }
}
