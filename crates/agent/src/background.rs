//! Follows the schedules and the background commands that a process runs between turns.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use holdpoint_protocol::{Schedule, ToolCall};
use holdpoint_settings::Env;

/// Work that the model has scheduled. It lives in the process, and is not listed among its background tasks.
#[derive(Default)]
pub struct Schedules {
    crons: u32,
    /// The time of the scheduled wakeup. There is at most one, and it fires once.
    wakeup: Option<Instant>,
    pub listed: Vec<Schedule>,
}

impl Schedules {
    pub fn count(&self) -> u32 {
        self.crons + u32::from(self.wakeup.is_some())
    }

    /// Updates the schedules after a tool call that has succeeded.
    pub fn follow(&mut self, call: &ToolCall, now: Instant) {
        match call.name.as_str() {
            "CronCreate" => self.crons += 1,
            "CronDelete" => self.crons = self.crons.saturating_sub(1),
            "ScheduleWakeup" => {
                // Claude Code keeps the delay within these bounds.
                let delay = call.input["delaySeconds"].as_f64().unwrap_or_default().clamp(60.0, 3600.0);
                self.wakeup = (call.input["stop"] != true).then(|| now + Duration::from_secs_f64(delay));
            }
            _ => {}
        }
    }

    /// Adopts Claude Code's own list, which also has the schedules that it took up again on resuming.
    pub fn set(&mut self, listed: Vec<Schedule>) {
        *self = Self { crons: listed.len() as u32, wakeup: None, listed };
    }

    pub fn turn_began(&mut self, now: Instant) {
        self.wakeup.take_if(|due| *due <= now);
    }
}

/// Returns the last 64 KiB of a background command's output.
pub fn task_log(path: &Path) -> io::Result<String> {
    const LIMIT: u64 = 64 << 10;
    // The command could have put a link or a pipe in the file's place.
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(metadata.len().saturating_sub(LIMIT)))?;
    file.take(LIMIT).read_to_end(&mut bytes)?;
    Ok(super::shell::plain(&bytes))
}

/// How long plain `claude -p` waits for background tasks after its last turn.
pub fn background_wait(env: &Env) -> Duration {
    match env.get("CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS").and_then(|millis| millis.trim().parse().ok()) {
        Some(0) => Duration::MAX,
        millis => Duration::from_millis(millis.unwrap_or(600_000)),
    }
}
