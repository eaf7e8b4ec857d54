//! A window's end of the service. It outlasts lost connections, and no call is lost or made twice over one.

mod calls;
mod keeper;

use std::sync::{Arc, Mutex};

use holdpoint_core::Result;
use holdpoint_core::protocol::Link;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

use self::calls::Calls;
pub use self::keeper::Target;
use self::keeper::{Keeper, Order};
use super::remote::Questions;

pub struct Client {
    keeper: Mutex<Option<JoinHandle<()>>>,
    calls: Arc<Calls>,
    orders: mpsc::Sender<Order>,
    questions: Questions,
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
        let keeper =
            Keeper { target, calls: calls.clone(), questions: questions.clone(), link, events, inbox };
        let keeper = Mutex::new(Some(tokio::spawn(keeper.run())));
        (Self { keeper, calls, orders, questions, link: shown }, receiver)
    }

    /// It has its place in line from this moment, and waits for a connection if there is none.
    pub fn call(&self, name: &str, input: Value) -> impl Future<Output = Result<Box<RawValue>>> + use<> {
        self.calls.add(name, input)
    }

    pub async fn ask<T: DeserializeOwned>(&self, name: &str, input: Value) -> Result<T> {
        crate::wire::parse(self.call(name, input).await?.get().as_bytes())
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
        let Some(keeper) = crate::lock(&self.keeper).take() else { return };
        keeper.abort();
        let _ = keeper.await;
    }

    pub fn try_again(&self) {
        let _ = self.orders.try_send(Order::TryAgain);
    }

    pub fn copy_program(&self) {
        let _ = self.orders.try_send(Order::Copy);
    }

    /// None declines.
    pub fn answer_ssh(&self, question: &str, answer: Option<String>) {
        self.questions.answer(question, answer);
    }
}
