//! The built-in fallback classifier: one small request that allows or blocks a tool call.

mod availability;
pub mod eval;
mod facts;
mod instructions;
mod pool;
mod prompt;
mod record;
mod verdict;

pub use availability::policy_allows;
pub use facts::{Facts, SessionStart};
use holdpoint_agent::Tokens;
use holdpoint_protocol::Problem;
pub use pool::{ClientConfig, ClientPool, Clients};
pub use prompt::{check_additions, system_prompt};
pub use record::{Record, shorten_text};

/// The result of one check, and what it cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub outcome: Outcome,
    /// This is 0 if nothing was sent or the API refused it, and more than 1 if a reply that broke off was asked for again.
    pub billed_requests: u32,
    /// This is None if no reply reported any tokens.
    pub usage: Option<Tokens>,
    /// The model's full id. It is empty if nothing was sent.
    pub model: String,
}

impl Checked {
    pub fn not_sent(outcome: Outcome) -> Self {
        Self { outcome, billed_requests: 0, usage: None, model: String::new() }
    }
}

/// Only `Allow` lets the call run.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Allow {
        reason: String,
    },
    Block {
        reason: String,
    },
    /// There is no verdict. The call was not judged unsafe.
    Failed(Problem),
    /// Nothing was sent, and a person has to decide.
    TooLarge,
}
