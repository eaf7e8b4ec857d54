//! Notes on subagents, and on checks that are billed although server checks work.

use holdpoint_protocol::{Text, text};

pub fn billed_unseen(count: u64) -> Text {
    text!("session-billed-unseen", count)
}
