//! The calls that the service answers itself. They are declared in `protocol/src/calls/service.rs`.

use std::sync::{Arc, Mutex};

use holdpoint_protocol::calls::{Hello, REVISION, Welcome, WindowKind, WorkInProgress};

use super::answers::Answers;
use super::service::Service;
use crate::lock;

/// What a client has said about itself.
#[derive(Clone, Default)]
pub struct ClientState {
    pub window: Option<WindowKind>,
    /// The answers that are kept for a client that gave its name.
    pub answers: Option<Answers>,
    /// The client has said that work is to go on without it.
    pub keeps_work: bool,
    pub has_hung_up: bool,
}

/// Answers one client.
#[derive(Clone)]
pub struct OwnCalls {
    pub service: Arc<Service>,
    pub number: u64,
    state: Arc<Mutex<ClientState>>,
}

holdpoint_protocol::handle! {
    own: OwnCalls;

    Hello { window, client } => Ok(own.greet(Hello { window, client })),
    Seen { ids } => {
        own.state().answers.iter().for_each(|answers| answers.forget(&ids));
        Ok(())
    },
    HangUp {} => {
        lock(&own.state).has_hung_up = true;
        Ok(())
    },
    SetInView { session, beside } => own.service.hub.views.set(own.number, session.into_iter().chain(beside)),
    GetWorkInProgress {} => Ok(WorkInProgress { working: own.service.hub.working_except(&own.service.detached.all()), keep_running: own.service.keep_running() }),
    KeepWork {} => {
        lock(&own.state).keeps_work = true;
        Ok(())
    },
    CheckVariables { variables } => own.service.hub.settings.check_variables(&variables.into_iter().collect()).await,
    StopService { unless_busy } => Ok(own.stop(unless_busy == Some(true))),
}

impl OwnCalls {
    pub fn new(service: Arc<Service>, number: u64) -> Self {
        Self { service, number, state: Arc::default() }
    }

    pub fn state(&self) -> ClientState {
        lock(&self.state).clone()
    }

    fn greet(&self, hello: Hello) -> Welcome {
        let mut state = lock(&self.state);
        state.window = hello.window;
        state.answers = hello.client.as_deref().map(|client| self.service.answers.of(client));
        self.service.subscribers.introduce(self.number, hello);
        Welcome {
            version: env!("CARGO_PKG_VERSION").into(),
            revision: REVISION,
            run: self.service.run.clone(),
        }
    }

    fn stop(&self, unless_busy: bool) -> bool {
        if unless_busy && self.service.hub.working() > 0 {
            return false;
        }
        self.service.stopping.cancel();
        true
    }
}
