//! The clients that are connected, and the events that each gets. Nothing here waits for a client.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use holdpoint_protocol::calls::{Hello, WindowKind};
use holdpoint_protocol::{Event, SessionId};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_util::sync::CancellationToken;

use super::notifier::Desktop;
use crate::lock;
use crate::notifications::Attention;
use crate::wire::{self, Line};

/// A client that leaves more events than this unread is dropped.
pub(crate) const MOST_UNREAD: usize = 128 << 20;
const MOST_UNSEEN_PROBLEMS: usize = 20;

pub struct Subscribers(Mutex<State>);

struct State {
    subscribers: HashMap<u64, Subscriber>,
    last_number: u64,
    /// This is taken when the service ends.
    desktop: Option<mpsc::UnboundedSender<Desktop>>,
    /// These problems arose while no window was there.
    unseen_problems: Vec<Line>,
    /// The latest notification of each session that still waits for the user.
    calls: HashMap<SessionId, Event>,
}

struct Subscriber {
    outbox: Outbox,
    hello: Hello,
}

pub enum Outgoing {
    Event(Line),
    /// Its permit is a place among the calls that one client can have waiting.
    Answer(Line, Option<OwnedSemaphorePermit>),
    End,
}

#[derive(Clone)]
pub struct Outbox {
    pub lines: mpsc::UnboundedSender<Outgoing>,
    /// The bytes of the events among them.
    pub unread: Arc<AtomicUsize>,
    /// The service has given this connection up.
    pub dropped: CancellationToken,
}

impl Outbox {
    pub fn post(&self, outgoing: Outgoing) {
        let _ = self.lines.send(outgoing);
    }

    fn post_event(&self, line: &Line) {
        if self.unread.fetch_add(line.len(), Ordering::Relaxed) > MOST_UNREAD {
            return self.dropped.cancel();
        }
        self.post(Outgoing::Event(line.clone()));
    }
}

impl Subscribers {
    pub fn new(desktop: mpsc::UnboundedSender<Desktop>) -> Self {
        let (subscribers, unseen_problems, calls) = Default::default();
        Self(Mutex::new(State {
            subscribers,
            last_number: 0,
            desktop: Some(desktop),
            unseen_problems,
            calls,
        }))
    }

    /// Adds a client, and returns its number.
    pub fn join(&self, outbox: Outbox) -> u64 {
        let state = &mut *lock(&self.0);
        state.last_number += 1;
        state.subscribers.insert(state.last_number, Subscriber { outbox, hello: Hello::default() });
        state.last_number
    }

    pub fn introduce(&self, number: u64, hello: Hello) {
        let state = &mut *lock(&self.0);
        // The far end of a cut link can look alive for hours.
        for (_, earlier) in state.subscribers.iter().filter(|(other, _)| **other != number) {
            if hello.client.is_some() && earlier.hello.client == hello.client {
                earlier.outbox.dropped.cancel();
            }
        }
        state.subscribers.entry(number).and_modify(|subscriber| subscriber.hello = hello);
    }

    /// Tells a window what happened for the user while it was away.
    pub fn catch_up(&self, number: u64) {
        let state = &mut *lock(&self.0);
        let Some(subscriber) = state.subscribers.get(&number) else { return };
        if subscriber.hello.window.is_some() {
            state.unseen_problems.drain(..).for_each(|problem| subscriber.outbox.post_event(&problem));
        }
        match subscriber.hello.window {
            Some(WindowKind::Remote) => {
                state.calls.values().for_each(|call| subscriber.outbox.post_event(&wire::event(call)));
            }
            Some(WindowKind::Local) => state.tell_desktop(Desktop::WithdrawAll),
            None => {}
        }
    }

    pub fn leave(&self, number: u64) {
        lock(&self.0).subscribers.remove(&number);
    }

    /// Whether a window of this kind is connected, or with `None` any window.
    pub fn has_window(&self, kind: Option<WindowKind>) -> bool {
        lock(&self.0).has_window(kind)
    }

    /// A window takes its notifications with it, so the service sends them anew.
    pub fn notify_again(&self) {
        let state = lock(&self.0);
        state.calls.values().for_each(|call| state.notify(call));
    }

    pub fn announce(&self, event: Event) {
        let line = wire::event(&event);
        let state = &mut *lock(&self.0);
        state.subscribers.values().for_each(|subscriber| subscriber.outbox.post_event(&line));
        match &event {
            Event::Attention { session, .. } => {
                state.notify(&event);
                state.calls.insert(session.clone(), event);
            }
            Event::Live { live } if live.asks.is_empty() => drop(state.calls.remove(&live.session)),
            Event::Problem { .. }
                if !state.has_window(None) && state.unseen_problems.len() < MOST_UNSEEN_PROBLEMS =>
            {
                state.unseen_problems.push(line);
            }
            _ => {}
        }
    }

    pub fn dismiss_all(&self) {
        let state = &mut *lock(&self.0);
        state.desktop = None;
        state.subscribers.values().for_each(|subscriber| subscriber.outbox.post(Outgoing::End));
    }
}

impl State {
    fn has_window(&self, kind: Option<WindowKind>) -> bool {
        let mut windows = self.subscribers.values().filter_map(|subscriber| subscriber.hello.window);
        windows.any(|window| kind.is_none_or(|kind| kind == window))
    }

    /// A window notifies its own desktop.
    fn notify(&self, call: &Event) {
        if let Event::Attention { session, title, body, urgent } = call.clone()
            && !self.has_window(None)
        {
            self.tell_desktop(Desktop::Notify(Box::new(Attention { session, title, body, urgent })));
        }
    }

    fn tell_desktop(&self, order: Desktop) {
        if let Some(desktop) = &self.desktop {
            let _ = desktop.send(order);
        }
    }
}
