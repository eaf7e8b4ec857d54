//! A session's connection to one Claude Code process.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;

use super::process::{Agent, AgentOutput, Ending};

/// The tests of races implement this trait with a stub.
pub trait Link: Send {
    /// Never waits. If the process is gone, [`AgentOutput::Exited`] says so.
    fn send(&self, message: Value);
    /// Nothing is lost if the future is dropped.
    fn receive(&mut self) -> BoxFuture<'_, AgentOutput>;
    /// The future completes once the process is gone. The process ends whether or not it is awaited.
    fn end(self: Box<Self>, how: Ending) -> BoxFuture<'static, ()>;
}

impl Link for Agent {
    fn send(&self, message: Value) {
        Agent::send(self, message);
    }

    fn receive(&mut self) -> BoxFuture<'_, AgentOutput> {
        Agent::receive(self).boxed()
    }

    fn end(self: Box<Self>, how: Ending) -> BoxFuture<'static, ()> {
        Agent::end(*self, how).map(drop).boxed()
    }
}
