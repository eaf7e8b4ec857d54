//! The one object that a face holds. Each file here adds one feature's calls to it.

mod admin;
mod attachments;
mod budget;
mod calls;
mod changes;
mod check_cost;
mod classifier;
mod doctor;
mod folders;
mod foretelling;
mod fork;
mod history;
mod hosting;
mod import;
mod permissions;
mod queries;
mod rehearsal;
mod resuming;
mod review;
mod rewind;
mod running;
mod sessions;
mod settings;
mod summary;
mod take_back;
mod terminals;
mod turns;
mod unattended;
mod usage;
mod worktrees;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use attachments::ATTACHMENT_LIMIT_MIB;
pub use calls::typescript;
pub use holdpoint_protocol::doctor::DoctorTarget;
use holdpoint_protocol::{Event, Problem, Result};
use holdpoint_settings::{Env, Guard, Home, Settings};
use holdpoint_store::Store;
use holdpoint_telemetry::Telemetry;
use tokio::sync::mpsc;
pub use unattended::{Run, Script, Task};

#[derive(Clone)]
pub struct Hub(Arc<Shared>);

pub struct Shared {
    pub settings: Settings,
    pub store: Store,
    events: mpsc::UnboundedSender<Event>,
    telemetry: Arc<Telemetry>,
    running: running::Running,
    rehearsals: rehearsal::Rehearsals,
    terminals: terminals::Terminals,
    classifier_clients: holdpoint_classifier::Clients,
    damaged_database: Option<Problem>,
    config_watch: Mutex<Option<Guard>>,
}

impl std::ops::Deref for Hub {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Hub {
    /// `shell` is all that the core knows of the process's environment.
    pub fn open(home: Home, shell: Env) -> Result<(Self, mpsc::UnboundedReceiver<Event>)> {
        let (store, damaged_database) = Store::open(&home.data_dir)?;
        let (events, receiver) = mpsc::unbounded_channel();
        let settings = Settings::open(home, shell);
        let (running, rehearsals, terminals, classifier_clients, config_watch) = Default::default();
        Ok((
            Self(Arc::new(Shared {
                telemetry: Telemetry::new(settings.clone()),
                settings,
                store,
                events,
                running,
                rehearsals,
                terminals,
                classifier_clients,
                damaged_database,
                config_watch,
            })),
            receiver,
        ))
    }

    /// Names the database that was set aside when this hub opened.
    pub fn damaged_database(&self) -> Option<&Problem> {
        self.damaged_database.as_ref()
    }

    /// Follows what other programs do to the config and to Claude Code's transcripts.
    pub fn start_watching(&self) {
        let shared = Arc::downgrade(&self.0);
        match self.settings.watch(move || shared.upgrade().map(Self).iter().for_each(Self::settings_changed))
        {
            Ok(guard) => *lock(&self.config_watch) = Some(guard),
            Err(problem) => self.emit(Event::Problem { problem }),
        }
        self.watch_transcripts();
        self.watch_clock();
        self.telemetry.wake();
    }

    pub fn emit(&self, event: Event) {
        // A face that no longer listens is closing.
        let _ = self.events.send(event);
    }
}

/// What these mutexes guard stays whole even if a holder panics.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
