//! A scripted Messages API with gateway faults, on loopback.
//!
//! It keeps no state for a conversation: each request says by itself which reply is due. Retries,
//! restarts, resumes and any number of sessions therefore share one server.

mod behaviour;
mod checks;
mod control;
mod conversation;
mod demo;
mod ids;
mod log;
mod reply;
mod route;
mod server;
mod shape;
mod wire;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
pub use behaviour::Behaviour;
pub use checks::{BuiltIn, Classifier};
pub use demo::{DEMO_DELETED_FILE, DEMO_FILE};
pub use holdpoint_protocol::Fault;
use holdpoint_protocol::GatewayKey;
pub use log::{Call, Kind, Request, Usage};
pub use reply::Reply;
pub use route::Route;
use server::State;
pub use shape::Shape;
use tokio::net::TcpListener;
use tokio::sync::watch;

/// A running server. Dropping it stops it.
pub struct ScriptedApi {
    address: SocketAddr,
    state: watch::Sender<State>,
}

impl ScriptedApi {
    pub async fn start(behaviour: impl Into<Behaviour>) -> io::Result<Self> {
        let (api, listener) = Self::bind(behaviour.into()).await?;
        tokio::spawn(server::serve(listener, api.state.clone(), Router::new()));
        Ok(api)
    }

    /// Also serves these methods under `/_control/`, and runs until the program ends.
    pub async fn start_with_control(behaviour: Behaviour) -> io::Result<Arc<Self>> {
        let (api, listener) = Self::bind(behaviour).await?;
        let api = Arc::new(api);
        tokio::spawn(server::serve(listener, api.state.clone(), control::routes(api.clone())));
        Ok(api)
    }

    async fn bind(behaviour: Behaviour) -> io::Result<(Self, TcpListener)> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let state = watch::Sender::new(State::new(behaviour));
        Ok((Self { address: listener.local_addr()?, state }, listener))
    }

    /// The value for `ANTHROPIC_BASE_URL`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The variables that send Claude Code here on this route, with no sign-in to a cloud.
    pub fn variables(&self, route: Route) -> Vec<(String, String)> {
        route.variables(&self.url())
    }

    pub fn gateway(&self) -> GatewayKey {
        self.address.to_string().into()
    }

    pub fn set(&self, behaviour: impl Into<Behaviour>) {
        self.state.send_modify(|state| state.behaviour = behaviour.into());
    }

    /// Adds a header to every reply, as a gateway that names itself does.
    pub fn set_header(&self, name: &str, value: &str) {
        self.state.send_modify(|state| state.headers.extend([(name.to_owned(), value.to_owned())]));
    }

    /// Answers 401, or 403 on Bedrock, unless this is the request's `x-api-key`, `api-key`, bearer token or AWS access key.
    pub fn require_key(&self, key: &str) {
        self.state.send_modify(|state| state.key = Some(key.to_owned()));
    }

    /// The replies that follow the newest prompt containing `marker`; past their end it says "Done.".
    /// Of several markers in one prompt the longest wins. A conversation with none gets the demo.
    pub fn script(&self, marker: &str, replies: Vec<Reply>) {
        self.state.send_modify(|state| state.scripts.extend([(marker.to_owned(), replies)]));
    }

    /// Lets the replies that pause at `name` end, now and from now on.
    pub fn release(&self, name: &str) {
        self.state.send_modify(|state| state.released.extend([name.to_owned()]));
    }

    /// How Claude Code's own classifier requests are answered.
    pub fn set_classifier(&self, classifier: Classifier) {
        self.state.send_modify(|state| state.classifier = classifier);
    }

    /// Sets the answer to every request for a title: its text, and a pause or a failure. No script is used up by one.
    pub fn set_title(&self, reply: Reply) {
        self.state.send_modify(|state| state.title = reply);
    }

    /// Queues answers for the built-in classifier, one a request. With none left it allows.
    pub fn queue_built_in(&self, answers: impl IntoIterator<Item = BuiltIn>) {
        self.state.send_modify(|state| state.built_in.extend(answers));
    }

    /// Returns the newest requests, oldest first. One is logged before its reply starts. Questions for the list of
    /// models and for the gateway's health are left out.
    pub fn requests(&self) -> Vec<Request> {
        self.state.borrow().log.requests().cloned().collect()
    }

    /// Keeps only this many requests (1,000 at first), or none.
    pub fn keep_requests(&self, limit: usize) {
        self.state.send_modify(|state| state.log.keep(limit));
    }

    /// All requests of either classifier so far. A block by Claude Code's own takes two.
    pub fn billed_checks(&self) -> usize {
        self.state.borrow().log.billed_checks()
    }

    /// The first logged request that fits, whether it has come already or not.
    pub async fn wait_for(&self, fits: impl Fn(&Request) -> bool) -> Request {
        self.wait_for_nth(1, fits).await
    }

    /// `nth` counts from 1.
    pub async fn wait_for_nth(&self, nth: usize, fits: impl Fn(&Request) -> bool) -> Request {
        let mut changes = self.state.subscribe();
        loop {
            let found = {
                let state = changes.borrow_and_update();
                state.log.requests().filter(|request| fits(request)).nth(nth.saturating_sub(1)).cloned()
            };
            if let Some(request) = found {
                return request;
            }
            // It cannot fail while `self` holds a sender.
            let _ = changes.changed().await;
        }
    }
}

impl Drop for ScriptedApi {
    fn drop(&mut self) {
        self.state.send_modify(|state| state.stopped = true);
    }
}
