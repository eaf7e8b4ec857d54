//! Tells the classifier's share of a turn from the model's.
//!
//! Claude Code reports cost by model, not by purpose. Its classifier's replies never show in its
//! output, so the classifier is the model that was sent more tokens than its visible replies explain.

use std::collections::BTreeMap;

use holdpoint_agent::usage::Spending;
use holdpoint_agent::{Tokens, plain_name};

#[derive(Clone, Debug)]
pub struct SeenReply {
    /// The model as the reply names it, which a gateway may have changed.
    pub model: String,
    pub subagent: bool,
    pub tokens: Tokens,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub cost: i64,
    pub measured: bool,
    pub tokens: Tokens,
}

/// The model that Claude Code counts its classifier under, and the classifier's part of that model's cost.
pub fn classifier_share<'a, 'r>(
    turn: &'a Spending,
    replies: impl Iterator<Item = &'r SeenReply>,
    session_model: &str,
) -> Option<(&'a str, Share)> {
    let seen = seen_tokens(turn, replies, session_model);
    let unseen = |name: &str| {
        turn[name].tokens.combine(seen.get(name).copied().unwrap_or_default(), u64::saturating_sub)
    };
    // Haiku does Claude Code's small jobs, such as reading a fetched page, and is no classifier.
    let candidates = turn.keys().filter(|name| unseen(name).sent() > 0 && !name.contains("haiku"));
    let (shared, alone): (Vec<_>, Vec<_>) = candidates.partition(|name| seen.contains_key(name.as_str()));
    let name =
        *if alone.is_empty() { &shared } else { &alone }.iter().max_by_key(|name| unseen(name).sent())?;
    let spent = turn[name];
    let cost =
        (spent.cost as f64 * unseen(name).weight_for(name) / spent.tokens.weight_for(name)).round() as i64;
    Some((name, Share { cost, measured: alone.len() == 1 && !spent.guessed, tokens: unseen(name) }))
}

/// The visible replies' tokens, under the names that `turn` uses.
fn seen_tokens<'a, 'r>(
    turn: &'a Spending,
    replies: impl Iterator<Item = &'r SeenReply>,
    session_model: &str,
) -> BTreeMap<&'a str, Tokens> {
    let mut named: BTreeMap<&str, (Tokens, bool)> = BTreeMap::new();
    for reply in replies {
        let (tokens, main) = named.entry(&reply.model).or_default();
        *tokens = tokens.combine(reply.tokens, u64::saturating_add);
        *main |= !reply.subagent;
    }
    let mut seen = BTreeMap::<_, Tokens>::new();
    for (model, (tokens, main)) in named {
        let likeness = |name: &str| {
            let same_count = turn[name].tokens.sent() == tokens.sent();
            [same_count, main && name == session_model, name == model, name.contains(plain_name(model))]
        };
        if let Some(name) =
            turn.keys().max_by_key(|name| likeness(name)).filter(|name| likeness(name).contains(&true))
        {
            let sum = seen.entry(name.as_str()).or_default();
            *sum = sum.combine(tokens, u64::saturating_add);
        }
    }
    seen
}
