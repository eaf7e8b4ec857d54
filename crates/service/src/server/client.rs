//! One client's connection: its calls, and what its leaving means for the work.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::FutureExt;
use holdpoint_protocol::calls::{
    self, Call, HangUp, Hello, ReadTerminal, Seen, SendMessage, Tell, WindowKind,
};
use holdpoint_protocol::settings::KeepRunning;
use holdpoint_protocol::{Code, Event, Intent, Result, problem};
use interprocess::local_socket::tokio::Stream;
use tokio::io::{AsyncWriteExt, BufReader, BufWriter};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::answers::Answer;
use super::lifetime::Disconnect;
use super::own_calls::{ClientState, OwnCalls};
use super::service::Service;
use super::subscribers::{Outbox, Outgoing};
use crate::platform;
use crate::wire::{self, CALL_LIMIT_MIB, CallLine};

/// With this many answers not yet made or not yet read, a client's further calls wait.
const MOST_CALLS: usize = 256;

struct ConnectedClient {
    service: Arc<Service>,
    own: OwnCalls,
    outbox: Outbox,
    calls: JoinSet<()>,
    /// Calls that only wait for news, and so end with the connection.
    watches: JoinSet<()>,
    has_spoken: bool,
}

pub async fn receive(service: Arc<Service>, stream: Stream) -> Disconnect {
    if let Err(problem) = platform::admit(&stream) {
        tracing::warn!(code = %problem.code, "a client was turned away");
        let _ = (&stream).write_all(&wire::farewell(problem)).await;
        return Disconnect::Silent;
    }
    let (lines, outgoing) = mpsc::unbounded_channel();
    let outbox = Outbox { lines, unread: Arc::default(), dropped: CancellationToken::new() };
    let mut client = ConnectedClient {
        own: OwnCalls::new(service.clone(), service.subscribers.join(outbox.clone())),
        service,
        outbox: outbox.clone(),
        calls: JoinSet::new(),
        watches: JoinSet::new(),
        has_spoken: false,
    };
    let talk = async { tokio::join!(client.listen(&stream), write(&stream, &outbox, outgoing)) };
    outbox.dropped.run_until_cancelled(talk).await;
    drop(stream);
    let disconnect = client.leave().await;
    // The calls that the client began are finished, and keep the service alive until then.
    client.calls.join_all().await;
    disconnect
}

async fn write(stream: &Stream, outbox: &Outbox, mut outgoing: mpsc::UnboundedReceiver<Outgoing>) {
    let mut stream = BufWriter::new(stream);
    while let Some(next) = outgoing.recv().await {
        let (line, _permit) = match next {
            Outgoing::Event(line) => {
                outbox.unread.fetch_sub(line.len(), Ordering::Relaxed);
                (line, None)
            }
            Outgoing::Answer(line, permit) => (line, permit),
            Outgoing::End => break,
        };
        if stream.write_all(&line).await.is_err() || (outgoing.is_empty() && stream.flush().await.is_err()) {
            return;
        }
    }
    let _ = stream.flush().await;
}

impl ConnectedClient {
    async fn listen(&mut self, stream: &Stream) {
        let stopping = self.service.stopping.clone();
        // A service that stops sends its clients a last line, and then ends their connections itself.
        let Some(outcome) = stopping.run_until_cancelled(self.take_calls(stream)).await else { return };
        if let Err(problem) = outcome {
            tracing::warn!(code = %problem.code, "a client was dropped");
            self.outbox.post(Outgoing::Answer(wire::farewell(problem), None));
        }
        self.outbox.post(Outgoing::End);
    }

    async fn take_calls(&mut self, stream: &Stream) -> Result<()> {
        let (mut reader, places) =
            (BufReader::with_capacity(64 << 10, stream), Arc::new(Semaphore::new(MOST_CALLS)));
        while let Some(line) = wire::read(&mut reader, CALL_LIMIT_MIB).await? {
            self.has_spoken = true;
            let call: CallLine = wire::parse(&line)?;
            drop(line);
            if matches!(call.name.as_str(), Seen::NAME | HangUp::NAME) {
                calls::service::dispatch(self.own.clone(), &call.name, call.input).await?;
                if self.own.state().has_hung_up {
                    break;
                }
                continue;
            }
            let place = places.clone().acquire_owned().await.ok();
            let (is_hello, is_watch) = (call.name == Hello::NAME, call.name == ReadTerminal::NAME);
            let (answer, outbox) = (self.answer(call), self.outbox.clone());
            let tasks = if is_watch { &mut self.watches } else { &mut self.calls };
            // Each call is begun here, so that calls take effect in the order of their lines.
            match answer.clone().now_or_never() {
                Some(line) => outbox.post(Outgoing::Answer(line, place)),
                None => drop(tasks.spawn(answer.map(move |line| outbox.post(Outgoing::Answer(line, place))))),
            }
            if is_hello {
                self.service.subscribers.catch_up(self.own.number);
            }
            while tasks.try_join_next().is_some() {}
        }
        // A window that has crashed must not wait for its calls before it stops the work.
        while self.own.state().window.is_none() && self.calls.join_next().await.is_some() {}
        Ok(())
    }

    fn answer(&self, CallLine { id, name, input }: CallLine) -> Answer {
        let remembered = self.own.state().answers.zip(id.as_u64());
        let make = || {
            if let (SendMessage::NAME | Tell::NAME, Some(session)) =
                (name.as_str(), input["session"].as_str())
            {
                let is_at_work = self.service.hub.running.live_of(session).is_at_work();
                self.service.detached.note_sender(session.into(), self.own.state().window, is_at_work);
            }
            let output = if calls::service::declares(&name) {
                calls::service::dispatch(self.own.clone(), &name, input)
            } else {
                calls::hub::dispatch(self.service.hub.clone(), &name, input)
            };
            let answer = async move {
                let outcome = AssertUnwindSafe(output).catch_unwind().await;
                let outcome = outcome.unwrap_or_else(|_| Err(problem!(ServiceFailed, "call-panicked")));
                // The name is the client's text, unless a call has it.
                if let Err(problem) = &outcome {
                    let name = Some(name.as_str()).filter(|_| problem.code != Code::BadCall);
                    tracing::warn!(name, code = %problem.code, "call failed");
                }
                wire::answer(&id, &outcome)
            };
            answer.boxed().shared()
        };
        match remembered {
            Some((answers, id)) => answers.get_or_make(id, make),
            None => make(),
        }
    }

    async fn leave(&self) -> Disconnect {
        let Service { hub, subscribers, stopping, .. } = &*self.service;
        let ClientState { window, keeps_work: asked_to_keep_work, .. } = self.own.state();
        subscribers.leave(self.own.number);
        let _ = hub.views.set(self.own.number, []);
        let Some(window) = window.filter(|_| !stopping.is_cancelled()) else {
            return if self.has_spoken { Disconnect::Done } else { Disconnect::Silent };
        };
        let was_dropped = self.outbox.dropped.is_cancelled();
        let keeps_work =
            asked_to_keep_work || was_dropped || self.service.keep_running() == KeepRunning::Always;
        let quits =
            window == WindowKind::Local && !keeps_work && !subscribers.has_window(Some(WindowKind::Local));
        if quits && hub.working() > 0 {
            hub.stop_all_except(&self.service.detached.all()).await;
            hub.events.emit(Event::SessionsChanged);
        }
        // Only work that was not the window's is left, and it may wait for the user.
        if quits && hub.working() == 0 {
            return Disconnect::Quit;
        }
        if !subscribers.has_window(None) {
            subscribers.notify_again();
            // Nobody is editing a queued message any more.
            for live in hub.running.live() {
                let _ = hub.tasks.tell(&live.session, Intent::HoldQueued { id: None }).await;
            }
        }
        if window == WindowKind::Remote && !asked_to_keep_work {
            Disconnect::LostLink
        } else {
            Disconnect::Done
        }
    }
}
