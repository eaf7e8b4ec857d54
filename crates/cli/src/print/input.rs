//! What comes on stdin: a prompt, or a caller's lines.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::time::Duration;

use holdpoint_agent::{LINE_LIMIT, Line};
use holdpoint_core::session::PROMPT_LIMIT;
use holdpoint_protocol::{Problem, Result, problem};
use serde_json::Value;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::sync::oneshot;

/// With a prompt among the arguments, an open pipe that stays silent this long is taken to be empty.
const STDIN_WAIT: Duration = Duration::from_secs(3);

pub fn whole_prompt(argument: Option<String>) -> Result<String> {
    let piped = if io::stdin().is_terminal() { String::new() } else { read_stdin(argument.is_some())? };
    let parts: Vec<_> = argument.into_iter().chain([piped]).filter(|part| !part.is_empty()).collect();
    if parts.iter().all(|part| part.trim().is_empty()) {
        return Err(problem!(NoPrompt, "no-prompt"));
    }
    Ok(parts.join("\n"))
}

fn read_stdin(is_optional: bool) -> Result<String> {
    let (began, beginning) = mpsc::channel();
    let reading = std::thread::spawn(move || -> io::Result<Vec<u8>> {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        stdin.by_ref().take(1).read_to_end(&mut bytes)?;
        let _ = began.send(());
        // One byte past the limit is enough for the core to refuse it.
        stdin.take(PROMPT_LIMIT as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    });
    if is_optional && beginning.recv_timeout(STDIN_WAIT) == Err(mpsc::RecvTimeoutError::Timeout) {
        eprintln!(
            "Nothing came on stdin in {} s, so it is ignored. To skip the wait, add < /dev/null.",
            STDIN_WAIT.as_secs()
        );
        return Ok(String::new());
    }
    let bytes = reading
        .join()
        .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
        .map_err(|error| problem!(StdinUnreadable, "stdin-unreadable", error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The caller's lines, and why they have ended if that is a fault.
pub fn lines() -> (Receiver<Value>, oneshot::Receiver<Problem>) {
    let ((lines, received), (fault, found)) = (channel(16), oneshot::channel());
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        for number in 1_u64.. {
            match next_line(&mut stdin, number) {
                Ok(None) => return,
                Ok(Some(Line::Message(line))) => drop(lines.blocking_send(line)),
                Ok(Some(_)) => {}
                Err(problem) => return drop(fault.send(problem)),
            }
        }
    });
    (received, found)
}

fn next_line(stdin: &mut impl BufRead, number: u64) -> Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = stdin.take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes);
    match length.map_err(|error| problem!(StdinUnreadable, "stdin-unreadable", error))? {
        0 => return Ok(None),
        1..=LINE_LIMIT => {}
        _ => return Err(problem!(BadInput, "input-line-too-long", number, limit = LINE_LIMIT >> 20)),
    }
    match Line::parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)) {
        Line::Garbled { .. } => Err(problem!(BadInput, "input-line-garbled", number)),
        line => Ok(Some(line)),
    }
}
