//! The end of what a program has printed.

use base64::prelude::*;
use holdpoint_protocol::terminal::TerminalOutput;

/// A reader that falls further behind skips ahead, so a flood costs neither memory nor a slow link's time.
const KEPT: usize = 512 << 10;

#[derive(Default)]
pub struct Screen {
    kept: Vec<u8>,
    /// How much was printed in all.
    end: u64,
    pub exit: Option<u32>,
}

impl Screen {
    pub fn push(&mut self, more: &[u8]) {
        self.kept.extend(more);
        self.end += more.len() as u64;
        if self.kept.len() > 2 * KEPT {
            self.kept.drain(..self.kept.len() - KEPT);
        }
    }

    pub fn has_news(&self, from: u64) -> bool {
        from < self.end || self.exit.is_some()
    }

    pub fn read(&self, from: u64) -> TerminalOutput {
        let unread = self.end.saturating_sub(from).min(self.kept.len().min(KEPT) as u64) as usize;
        let data = BASE64_STANDARD.encode(&self.kept[self.kept.len() - unread..]);
        TerminalOutput { data, next: self.end, exit: self.exit }
    }
}
