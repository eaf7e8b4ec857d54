//! Tokens, and what they are likely to cost where Claude Code does not say.

use serde_json::Value;

/// Dollars for a million input tokens and for a million read from the cache, as Claude Code 2.1.358 reports them.
const LIST_PRICES: &[(&str, f64, f64)] = &[
    ("3-5-haiku", 0.8, 0.08),
    ("haiku-4-5", 1.0, 0.1),
    ("haiku-5-5", 0.1, 0.01),
    ("3-5-sonnet", 3.0, 0.3),
    ("3-7-sonnet", 3.0, 0.3),
    ("sonnet-4", 3.0, 0.3),
    ("sonnet-4-0", 3.0, 0.3),
    ("sonnet-4-5", 3.0, 0.3),
    ("sonnet-4-6", 3.0, 0.3),
    ("sonnet-5", 2.0, 0.2),
    ("sonnet-5-5", 2.0, 0.1),
    ("sonnet-5-6", 2.0, 0.1),
    ("opus-4", 15.0, 1.5),
    ("opus-4-5", 5.0, 0.5),
    ("opus-4-6", 5.0, 0.5),
    ("opus-4-7", 5.0, 0.5),
    ("opus-4-8", 5.0, 0.5),
    ("opus-5", 5.0, 0.5),
    ("opus-5-5", 4.0, 0.2),
    ("opus-5-6", 4.0, 0.2),
    ("fable-5", 10.0, 1.0),
    ("fable-5-1", 10.0, 0.25),
    ("fable-5-2", 8.0, 0.2),
    ("mythos-5", 10.0, 1.0),
    ("mythos-5-1", 10.0, 0.25),
    ("mythos-5-2", 8.0, 0.2),
];

/// This model costs five times as much for a request that sends more tokens than this.
const DEARER_WHEN_LONG: (&str, u64) = ("haiku-5-5", 100_000);
const USUAL_CACHE_READ: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    /// The price of an input token, in billionths of a dollar.
    input: f64,
    /// The price of a token that is read from the cache, as a fraction of the input price.
    cache_read: f64,
    dearer_above: Option<u64>,
}

impl Price {
    /// `learned` is what Claude Code last charged this user for an input token, which outranks the list.
    pub fn of(model: &str, learned: Option<f64>) -> Option<Self> {
        let listed = listed(model);
        let (long_model, long) = DEARER_WHEN_LONG;
        let dearer_above = listed.filter(|(name, ..)| *name == long_model).map(|_| long);
        // A turn's sum does not tell which of its requests were long.
        let input =
            learned.filter(|_| dearer_above.is_none()).or(listed.map(|(_, input, _)| input * 1000.0))?;
        Some(Self { input, cache_read: cache_read(model), dearer_above })
    }
}

/// Finds a model's list price, also under a provider's name for it, such as `us.anthropic.claude-opus-4-6-v1:0`.
fn listed(model: &str) -> Option<(&'static str, f64, f64)> {
    let name = model.split_once("claude-")?.1.replace('.', "-");
    let name = plain_name(name.split_once("-v").map_or(&name, |(name, _)| name));
    LIST_PRICES.iter().copied().find(|(listed, ..)| *listed == name)
}

fn cache_read(model: &str) -> f64 {
    listed(model).map_or(USUAL_CACHE_READ, |(_, input, cached)| cached / input)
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
    /// This is far above any real count, and low enough that a gateway's nonsense cannot overflow a sum.
    const LIMIT: u64 = 1 << 36;

    /// Reads the `usage` of a Messages reply.
    pub fn from_usage(usage: &Value) -> Self {
        Self::read(
            usage,
            ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"],
        )
    }

    pub fn read(counts: &Value, keys: [&str; 4]) -> Self {
        let [input, output, cache_read, cache_write] =
            keys.map(|key| (counts[key].as_f64().unwrap_or(0.0) as u64).min(Self::LIMIT));
        Self { input, output, cache_read, cache_write }
    }

    pub fn combine(self, other: Self, each: fn(u64, u64) -> u64) -> Self {
        Self {
            input: each(self.input, other.input),
            output: each(self.output, other.output),
            cache_read: each(self.cache_read, other.cache_read),
            cache_write: each(self.cache_write, other.cache_write),
        }
    }

    /// Takes a later count of the same reply as Claude Code does: a figure replaces the earlier one, unless it is 0.
    pub fn updated(self, later: Self) -> Self {
        self.combine(later, |earlier, later| if later > 0 { later } else { earlier })
    }

    /// Returns all tokens that were sent, cached or not.
    pub fn sent(self) -> u64 {
        self.input + self.cache_read + self.cache_write
    }

    /// How many input tokens would cost the same, at the usual ratios.
    pub fn weight(self) -> f64 {
        self.weigh(USUAL_CACHE_READ)
    }

    /// This is like `weight`, but it uses this model's own price ratios.
    pub fn weight_for(self, model: &str) -> f64 {
        self.weigh(cache_read(model))
    }

    fn weigh(self, cache_read: f64) -> f64 {
        self.input as f64
            + self.output as f64 * 5.0
            + self.cache_read as f64 * cache_read
            + self.cache_write as f64 * 1.25
    }

    /// Returns the cost of one request with these tokens.
    pub fn cost(self, price: Price) -> i64 {
        let factor = if price.dearer_above.is_some_and(|long| self.sent() > long) { 5.0 } else { 1.0 };
        (self.weigh(price.cache_read) * price.input * factor).round() as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_costs_what_claude_code_reports() {
        let cached = |cache_read| Tokens { cache_read, ..Tokens::default() };
        let mixed = Tokens { input: 1000, output: 1000, cache_read: 1000, cache_write: 1000 };
        for (model, tokens, millionths) in [
            ("claude-opus-5", cached(1000), Some(500)),
            ("claude-opus-5-6[1m]", cached(1000), Some(200)),
            ("claude-sonnet-5-6", cached(1000), Some(100)),
            ("claude-fable-5-1", cached(1000), Some(250)),
            ("anthropic/claude-fable-5-2", mixed, Some(58_200)),
            ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", mixed, Some(22_050)),
            ("claude-haiku-5-5", cached(100_000), Some(1000)),
            ("claude-haiku-5-5", cached(130_000), Some(6500)),
            ("claude-opus-9", mixed, None),
            ("llama", mixed, None),
        ] {
            assert_eq!(Price::of(model, None).map(|price| tokens.cost(price) / 1000), millionths, "{model}");
        }
    }

    #[test]
    fn a_price_learned_from_cache_reads_holds_for_fresh_input() {
        let (model, cached) = ("claude-fable-5-2", Tokens { cache_read: 1000, ..Tokens::default() });
        let price = Price::of(model, Some(200_000.0 / cached.weight_for(model))).unwrap();
        assert_eq!(Tokens { input: 1, ..Tokens::default() }.cost(price), 8000);
    }
}
