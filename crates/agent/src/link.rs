//! A session's connection to one Claude Code process.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;

use super::process::{Agent, Ending, Heard};

/// A stub stands behind it in the tests of races.
pub trait Link: Send {
    /// Never waits. If the process is gone, [`Heard::Exited`] says so.
    fn send(&self, message: Value);
    /// Nothing is lost if the future is dropped.
    fn hear(&mut self) -> BoxFuture<'_, Heard>;
    /// The future completes once the process is gone. The process ends whether or not it is awaited.
    fn end(self: Box<Self>, how: Ending) -> BoxFuture<'static, ()>;
}

impl Link for Agent {
    fn send(&self, message: Value) {
        Agent::send(self, message);
    }

    fn hear(&mut self) -> BoxFuture<'_, Heard> {
        Agent::hear(self).boxed()
    }

    fn end(self: Box<Self>, how: Ending) -> BoxFuture<'static, ()> {
        Agent::end(*self, how).map(drop).boxed()
    }
}
