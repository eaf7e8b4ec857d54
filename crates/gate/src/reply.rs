//! What a reply says about the calls that it made.

use std::collections::{BTreeMap, BTreeSet};

use holdpoint_protocol::NoVerdict;

/// The server's results, as they came at the end of a reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Results {
    /// The results are missing, `null`, empty or `unsupported`.
    Absent,
    Unusable(NoVerdict),
    /// For each call id, this holds a verdict with a known outcome, or why there is none.
    Available(BTreeMap<String, Result<(), NoVerdict>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ServerResult {
    Verdict,
    Absent,
    NoVerdict(NoVerdict),
    /// The call's request went out in another mode, so nothing was asked of the server.
    NotAsked,
    /// No reply of this process made the call.
    Leftover,
    /// The call was handed to a process with server checks, which can give a verdict only to a new reply.
    Outdated,
}

#[derive(Debug, Default)]
pub(super) struct Reply {
    pub id: Option<String>,
    pub in_auto_mode: bool,
    pub is_one_piece: bool,
    pub calls: BTreeSet<String>,
    pub results: Option<Results>,
}

impl Reply {
    /// Claude Code keeps a reply that was not streamed as one message, and defers no call that shares its message.
    /// 2.1.303 then runs it with a billed check.
    pub fn bars_deferring(&self) -> bool {
        self.is_one_piece && self.calls.len() > 1
    }

    pub fn server_result(&self, call: &str) -> Option<ServerResult> {
        let results = self.results.as_ref().filter(|_| self.calls.contains(call))?;
        Some(match results {
            Results::Absent if self.in_auto_mode => ServerResult::Absent,
            Results::Absent => ServerResult::NotAsked,
            Results::Unusable(cause) => ServerResult::NoVerdict(*cause),
            Results::Available(verdicts) => match verdicts.get(call) {
                Some(Ok(())) => ServerResult::Verdict,
                Some(Err(cause)) => ServerResult::NoVerdict(*cause),
                None => ServerResult::NoVerdict(NoVerdict::IdsRewritten),
            },
        })
    }
}
