//! Queues the caller's lines that have to wait, within a limit on their size.

use std::collections::VecDeque;

use holdpoint_protocol::{Result, problem};
use serde_json::Value;

const LIMIT_MIB: usize = 64;
/// A line takes about this much memory however short it is.
const SMALLEST_LINE: usize = 4 << 10;

pub(super) struct Waiting {
    pub line: Value,
    size: usize,
}

impl Waiting {
    pub fn new(line: Value) -> Self {
        Self { size: line.to_string().len().max(SMALLEST_LINE), line }
    }

    /// Fails if this line does not fit beside the `bytes` that already wait. A line that waits alone only has to be
    /// within the limit for any line.
    pub fn check_room(&self, bytes: usize) -> Result<()> {
        if bytes == 0 || bytes + self.size <= LIMIT_MIB << 20 {
            return Ok(());
        }
        let lines = (LIMIT_MIB << 20) / SMALLEST_LINE;
        Err(problem!(QueueFull, "input-backlog-full", limit_mib = LIMIT_MIB, lines))
    }
}

#[derive(Default)]
pub(super) struct Backlog {
    lines: VecDeque<Waiting>,
    bytes: usize,
}

impl Backlog {
    pub fn push(&mut self, waiting: Waiting) {
        self.bytes += waiting.size;
        self.lines.push_back(waiting);
    }

    pub fn put_first(&mut self, mut earlier: Self) {
        earlier.lines.append(&mut self.lines);
        *self = Self { lines: earlier.lines, bytes: self.bytes + earlier.bytes };
    }

    pub fn take_first(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Waiting> {
        let index = self.lines().position(is_wanted)?;
        let waiting = self.lines.remove(index)?;
        self.bytes -= waiting.size;
        Some(waiting)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Value> {
        self.lines.iter().map(|waiting| &waiting.line)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
