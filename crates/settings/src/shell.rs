//! The variables of the shell that asked for some work.

use std::sync::{Arc, Mutex, PoisonError};

use holdpoint_protocol::Problem;
use tokio::sync::watch;

use crate::env::Env;
use crate::login_shell;

/// Clones follow each other when one is replaced.
#[derive(Clone)]
pub(crate) struct Shell(Arc<Mutex<watch::Receiver<State>>>);

struct State {
    /// The variables as they were given, without the login shell's.
    given: Env,
    variables: Env,
    /// This is false while the login shell is being asked.
    is_complete: bool,
    /// Why the login shell's variables are missing.
    problem: Option<Problem>,
}

impl State {
    fn new(given: Env, is_complete: bool) -> Self {
        Self { variables: given.clone(), given, is_complete, problem: None }
    }
}

impl Shell {
    pub fn new(variables: Env) -> Self {
        Self(Arc::new(Mutex::new(watch::channel(State::new(variables, true)).1)))
    }

    /// A copy that does not follow when this one is replaced.
    pub fn detached(&self) -> Self {
        Self(Arc::new(Mutex::new(self.state())))
    }

    pub fn given(&self) -> Env {
        self.state().borrow().given.clone()
    }

    pub fn variables(&self) -> Env {
        self.state().borrow().variables.clone()
    }

    pub fn problem(&self) -> Option<Problem> {
        self.state().borrow().problem.clone()
    }

    pub async fn complete(&self) -> Env {
        let mut state = self.state();
        // The wait fails only if the login shell's thread has panicked. The given variables count then.
        let _ = state.wait_for(|state| state.is_complete).await;
        state.borrow().variables.clone()
    }

    /// Takes these variables, and adds the login shell's in the background.
    pub fn replace(&self, given: Env) {
        let (sender, state) = watch::channel(State::new(given.clone(), false));
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = state;
        std::thread::spawn(move || {
            let outcome = login_shell::complete(&given);
            sender.send_modify(|state| {
                state.problem = outcome.as_ref().err().cloned();
                state.variables = outcome.unwrap_or(given);
                state.is_complete = true;
            });
        });
    }

    fn state(&self) -> watch::Receiver<State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
