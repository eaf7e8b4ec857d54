//! Brings what `ssh` would ask on a terminal into the window.
//!
//! `ssh` runs the command line as its `SSH_ASKPASS`, and that asks the window over a private socket. An answer
//! travels through pipes alone, and is not kept.

use std::path::Path;
use std::sync::{Arc, Mutex};

use holdpoint_protocol::{Link, Result, SshAnswerKind, SshQuestion, new_id, problem};
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use serde::{Deserialize, Serialize};
use tokio::io::BufReader;
use tokio::sync::{oneshot, watch};

use crate::wire::{self, failed};
use crate::{connection, lock, platform};

/// Names the socket's folder, and tells the command line that `ssh` is its caller.
pub const ASKER: &str = "HOLDPOINT_SSH_ASKER";

#[derive(Serialize, Deserialize)]
struct Asked {
    prompt: String,
    /// The value of `SSH_ASKPASS_PROMPT`.
    hint: Option<String>,
}

/// Asks the window from the helper that `ssh` runs. Returns `None` if the user declines.
pub async fn ask(folder: &Path, prompt: String, hint: Option<String>) -> Result<Option<String>> {
    let mut stream = platform::connect(folder).await.map_err(failed)?;
    connection::write(&mut stream, &wire::line(&Asked { prompt, hint })).await.map_err(failed)?;
    wire::parse(&wire::read(&mut BufReader::new(stream), 1).await?.ok_or_else(wire::lost)?)
}

#[derive(Clone)]
pub struct Questions {
    link: watch::Sender<Link>,
    reply: Arc<Mutex<Option<oneshot::Sender<Option<String>>>>>,
}

impl Questions {
    pub fn new(link: watch::Sender<Link>) -> Self {
        Self { link, reply: Arc::default() }
    }

    /// An answer counts only for the question that it was given to.
    pub fn answer(&self, question: &str, answer: Option<String>) {
        let is_open = self.link.borrow().question.as_ref().is_some_and(|open| open.id == question);
        if let Some(reply) = lock(&self.reply).take_if(|_| is_open) {
            let _ = reply.send(answer);
        }
    }

    pub(super) fn watch(&self) -> watch::Receiver<Link> {
        self.link.subscribe()
    }

    pub(super) fn close(&self) {
        self.link.send_modify(|link| link.question = None);
    }

    /// Returns only when the user declines.
    pub(super) async fn relay(&self, listener: &Listener) -> holdpoint_protocol::Problem {
        while let Ok(stream) = listener.accept().await {
            let is_declined = platform::admit(&stream).is_ok() && self.put(&stream).await == Some(false);
            self.close();
            if is_declined {
                break;
            }
        }
        problem!(SshRefused, "ssh-declined")
    }

    /// Shows one question, and returns whether the user answered. It returns `None` if `ssh` no longer waits.
    async fn put(&self, mut stream: &Stream) -> Option<bool> {
        let mut reader = BufReader::new(stream);
        let Asked { prompt, hint } = wire::parse(&wire::read(&mut reader, 1).await.ok()??).ok()?;
        let wants = match hint.as_deref() {
            Some("none") => SshAnswerKind::Nothing,
            Some("confirm") => SshAnswerKind::YesOrNo,
            // The question about a host key comes with no hint.
            _ if prompt.contains("(yes/no") => SshAnswerKind::YesOrNo,
            _ => SshAnswerKind::Secret,
        };
        let (reply, answer) = oneshot::channel();
        *lock(&self.reply) = Some(reply);
        self.link.send_modify(|link| link.question = Some(SshQuestion { id: new_id(), prompt, wants }));
        let answer = tokio::select! {
            answer = answer => answer.ok()?,
            _ = wire::read(&mut reader, 1) => return None,
        };
        if answer.is_some() {
            connection::write(&mut stream, &wire::line(&answer)).await.ok()?;
        }
        Some(answer.is_some())
    }
}
