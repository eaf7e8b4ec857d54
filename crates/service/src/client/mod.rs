//! The window's client of the service. It outlasts lost connections, and no call is lost or made twice over one.

mod calls;
mod reconnect;

use std::sync::{Arc, Mutex};

use holdpoint_protocol::calls::Call;
use holdpoint_protocol::{Link, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

use self::calls::Calls;
pub use self::reconnect::Target;
use self::reconnect::{ReconnectCommand, Reconnector};
use super::remote::{Forwards, Questions};
use crate::wire;

pub struct Client {
    reconnect: Mutex<Option<JoinHandle<()>>>,
    calls: Arc<Calls>,
    orders: mpsc::Sender<ReconnectCommand>,
    questions: Questions,
    /// A local service needs no forwarded ports.
    forwards: Option<Forwards>,
    link: watch::Receiver<Link>,
}

impl Client {
    /// Begins to connect. The events are the service's, and `reconnected`.
    pub fn start(target: Target) -> (Self, mpsc::UnboundedReceiver<Box<RawValue>>) {
        let (events, receiver) = mpsc::unbounded_channel();
        let (orders, inbox) = mpsc::channel(1);
        let (link, shown) =
            watch::channel(Link { host: target.host().map(str::to_owned), ..Link::default() });
        let (calls, questions) = (Arc::<Calls>::default(), Questions::new(link.clone()));
        let forwards = match &target {
            Target::Local(_) => None,
            Target::Remote(ssh) => Some(Forwards::new(ssh.clone())),
        };
        let reconnect =
            Reconnector { target, calls: calls.clone(), questions: questions.clone(), link, events, inbox };
        let reconnect = Mutex::new(Some(tokio::spawn(reconnect.run())));
        (Self { reconnect, calls, orders, questions, forwards, link: shown }, receiver)
    }

    /// Passes on a call of the page, unread. It has its place in line from this moment, and waits for a
    /// connection if there is none.
    pub fn forward(&self, name: &str, input: Value) -> impl Future<Output = Result<Box<RawValue>>> + use<> {
        self.calls.add(name, input)
    }

    pub async fn call<C: Call<Output: DeserializeOwned>>(&self, call: C) -> Result<C::Output> {
        wire::parse(self.forward(C::NAME, wire::input_of(&call)?).await?.get().as_bytes())
    }

    pub fn link(&self) -> watch::Receiver<Link> {
        self.link.clone()
    }

    /// Whether something that the user wrote or chose is not known to have arrived.
    pub fn has_unsent(&self) -> bool {
        self.calls.has_unsent()
    }

    /// Ends the connection, and `ssh` with it.
    pub async fn close(&self) {
        if let Some(forwards) = &self.forwards {
            forwards.close();
        }
        let Some(reconnect) = crate::lock(&self.reconnect).take() else { return };
        reconnect.abort();
        let _ = reconnect.await;
    }

    /// Returns the port on this machine that leads to this port of the service's machine.
    pub async fn local_port(&self, port: u16) -> Result<u16> {
        match &self.forwards {
            Some(forwards) => forwards.local_port(port, &self.questions).await,
            None => Ok(port),
        }
    }

    pub fn try_again(&self) {
        let _ = self.orders.try_send(ReconnectCommand::TryAgain);
    }

    pub fn copy_program(&self) {
        let _ = self.orders.try_send(ReconnectCommand::Copy);
    }

    /// An answer of `None` declines the question.
    pub fn answer_ssh(&self, question: &str, answer: Option<String>) {
        self.questions.answer(question, answer);
    }
}
