//! The place for a session's one process, from its preparation to its end.

use std::future::pending;
use std::mem;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join};
use holdpoint_agent::{Control, Ending};
use holdpoint_protocol::Result;
use serde_json::Value;
use tokio::task::{spawn_blocking, yield_now};

use super::requests::Awaited;
use super::running::{Process, ProcessEvent};
use crate::session::host::Prepared;

/// The methods that send something do nothing unless a process runs.
#[derive(Default)]
pub enum ProcessSlot {
    #[default]
    Empty,
    Preparing(BoxFuture<'static, Result<Prepared>>),
    Running(Box<Process>),
    /// The future is done once the process is gone and has released the session's lock.
    Ending(BoxFuture<'static, ()>),
}

impl ProcessSlot {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn running(&self) -> Option<&Process> {
        if let Self::Running(process) = self { Some(process) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Process> {
        if let Self::Running(process) = self { Some(process) } else { None }
    }

    pub fn is_running_and(&self, condition: impl FnOnce(&Process) -> bool) -> bool {
        self.running().is_some_and(condition)
    }

    pub fn has_background_tasks(&self) -> bool {
        self.is_running_and(|process| process.background().has_tasks())
    }

    pub fn has_background_work(&self) -> bool {
        self.is_running_and(|process| !process.background().is_empty())
    }

    pub fn send(&self, message: Value) {
        if let Some(process) = self.running() {
            process.send(message);
        }
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        if let Some(process) = self.running_mut() {
            process.request(control, awaited);
        }
    }

    pub fn ask_for_route(&mut self) {
        if let Some(process) = self.running_mut() {
            process.ask_for_route();
        }
    }

    pub fn resume_user_hooks(&mut self) {
        if let Some(process) = self.running_mut() {
            process.resume_user_hooks();
        }
    }

    pub fn end(&mut self, how: Ending) {
        *self = Self::Ending(match mem::take(self) {
            Self::Running(process) => process.end(how),
            Self::Ending(gone) => gone,
            Self::Empty | Self::Preparing(_) => async {}.boxed(),
        });
    }

    /// Does `work` while the process ends. The slot is empty once both are over.
    pub fn while_ending(&mut self, work: impl FnOnce() + Send + 'static) {
        *self = match mem::take(self) {
            Self::Ending(gone) => {
                let work = async {
                    // Starting a thread takes a moment, so the process is told to end first.
                    yield_now().await;
                    spawn_blocking(work).await
                };
                Self::Ending(join(gone, work).map(drop).boxed())
            }
            other => other,
        };
    }

    pub async fn next_event(&mut self) -> ProcessEvent {
        let event = match self {
            Self::Empty => return pending().await,
            Self::Running(process) => return process.next_event().await,
            Self::Preparing(preparing) => ProcessEvent::Prepared(Box::new(preparing.await)),
            Self::Ending(gone) => gone.map(|()| ProcessEvent::Gone).await,
        };
        *self = Self::Empty;
        event
    }
}
