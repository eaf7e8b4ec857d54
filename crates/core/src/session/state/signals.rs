//! The inputs that wait for the session's two state machines.

use std::mem;

use holdpoint_gate as gate;

use crate::session::lifecycle;

#[derive(Default)]
pub struct Signals(Vec<Signal>);

pub enum Signal {
    Gate(gate::Input),
    Lifecycle(lifecycle::Input),
}

impl Signals {
    /// Queues a signal. The task delivers it once the current piece of work is done.
    pub fn push(&mut self, signal: impl Into<Signal>) {
        self.0.push(signal.into());
    }

    pub fn take_all(&mut self) -> Vec<Signal> {
        mem::take(&mut self.0)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl From<gate::Input> for Signal {
    fn from(input: gate::Input) -> Self {
        Self::Gate(input)
    }
}

impl From<lifecycle::Input> for Signal {
    fn from(input: lifecycle::Input) -> Self {
        Self::Lifecycle(input)
    }
}
