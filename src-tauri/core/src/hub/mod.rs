//! The one object that a face holds. Each file here adds one feature's calls to it.

mod calls;
mod changes;
mod classifier;
mod doctor;
mod history;
mod import;
mod sessions;
mod settings;
mod usage;

use std::sync::Arc;

use tokio::sync::mpsc;

pub use calls::typescript;

use crate::protocol::Event;
use crate::settings::Settings;
use crate::store::Store;

#[derive(Clone)]
pub struct Hub(Arc<Shared>);

pub struct Shared {
    pub settings: Settings,
    pub store: Store,
    events: mpsc::UnboundedSender<Event>,
}

impl std::ops::Deref for Hub {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Hub {
    pub fn new(settings: Settings, store: Store) -> (Self, mpsc::UnboundedReceiver<Event>) {
        let (events, receiver) = mpsc::unbounded_channel();
        (Self(Arc::new(Shared { settings, store, events })), receiver)
    }

    pub fn emit(&self, event: Event) {
        // A face that no longer listens is closing.
        let _ = self.events.send(event);
    }
}
