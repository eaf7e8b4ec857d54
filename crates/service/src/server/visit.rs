//! One client's connection, from the door to what its leaving means for the work.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::{Event, Intent, SessionId};
use holdpoint_core::settings::KeepRunning;
use holdpoint_core::{Result, problem};
use interprocess::local_socket::tokio::Stream;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader, BufWriter};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::answers::{Answers, AnswersByClient};
use super::audience::{Audience, Outbox, Outgoing};
use super::lifetime::Parting;
use crate::platform;
use crate::wire::{self, CALL_LIMIT_MIB, Call, Hello, REVISION, Welcome, Window};

/// With this many answers not yet made or not yet read, a client's further calls wait.
const MOST_CALLS: usize = 256;

pub struct Service {
    hub: Hub,
    pub audience: Audience,
    pub stopping: CancellationToken,
    answers: AnswersByClient,
    run: String,
}

impl Service {
    pub fn new(hub: Hub, audience: Audience, run: String) -> Self {
        Self { hub, audience, stopping: CancellationToken::new(), answers: AnswersByClient::default(), run }
    }
}

struct Visit {
    service: Arc<Service>,
    number: u64,
    outbox: Outbox,
    calls: JoinSet<()>,
    /// Calls that only wait for news, and so end with the connection.
    watches: JoinSet<()>,
    has_spoken: bool,
    window: Option<Window>,
    answers: Option<Answers>,
    /// It has said that work is to go on without it.
    keeps_work: bool,
}

pub async fn receive(service: Arc<Service>, stream: Stream) -> Parting {
    if let Err(problem) = platform::admit(&stream) {
        tracing::warn!(code = %problem.code, "a client was turned away");
        let _ = (&stream).write_all(&wire::farewell(problem)).await;
        return Parting::Silent;
    }
    let (lines, outgoing) = mpsc::unbounded_channel();
    let outbox = Outbox { lines, unread: Arc::default(), dropped: CancellationToken::new() };
    let mut visit = Visit {
        number: service.audience.join(outbox.clone()),
        service,
        outbox: outbox.clone(),
        calls: JoinSet::new(),
        watches: JoinSet::new(),
        has_spoken: false,
        window: None,
        answers: None,
        keeps_work: false,
    };
    let talk = async { tokio::join!(visit.listen(&stream), write(&stream, &outbox, outgoing)) };
    outbox.dropped.run_until_cancelled(talk).await;
    drop(stream);
    let parting = visit.part().await;
    // What it began is finished, and keeps the service alive until then.
    visit.calls.join_all().await;
    parting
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

impl Visit {
    async fn listen(&mut self, stream: &Stream) {
        let stopping = self.service.stopping.clone();
        // A service that stops has last words for its clients, and then ends their connections itself.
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
            let mut call: Call = wire::parse(&line)?;
            drop(line);
            match call.name.as_str() {
                "seen" => {
                    let ids: Vec<u64> = argument(&mut call.input, "ids")?;
                    self.answers.iter().for_each(|answers| answers.forget(&ids));
                }
                "hang_up" => break,
                _ => {
                    let place = places.clone().acquire_owned().await.ok();
                    let (is_hello, is_watch) = (call.name == "hello", call.name == "read_terminal");
                    let (answer, outbox) = (self.answer(call), self.outbox.clone());
                    let tasks = if is_watch { &mut self.watches } else { &mut self.calls };
                    // Begun here, so that calls take effect in the order of their lines.
                    match answer.clone().now_or_never() {
                        Some(line) => outbox.post(Outgoing::Answer(line, place)),
                        None => drop(
                            tasks.spawn(answer.map(move |line| outbox.post(Outgoing::Answer(line, place)))),
                        ),
                    }
                    if is_hello {
                        self.service.audience.catch_up(self.number);
                    }
                    while tasks.try_join_next().is_some() {}
                }
            }
        }
        // A window that has crashed must not wait for its calls before it stops the work.
        while self.window.is_none() && self.calls.join_next().await.is_some() {}
        Ok(())
    }

    fn answer(&mut self, Call { id, name, input }: Call) -> super::answers::Answer {
        let remembered = self.answers.clone().zip(id.as_u64());
        let make = || {
            let outcome =
                self.call(name.clone(), input).unwrap_or_else(|problem| ready(Err(problem)).boxed());
            let answer = async move {
                let outcome = AssertUnwindSafe(outcome).catch_unwind().await;
                let outcome = outcome.unwrap_or_else(|_| Err(problem!(ServiceFailed, "call-panicked")));
                // The name is the client's text, unless a call has it.
                if let Err(problem) = &outcome {
                    let name = Some(name.as_str()).filter(|_| problem.code != holdpoint_core::Code::BadCall);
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

    /// The service's own calls, and then the hub's.
    fn call(&mut self, name: String, mut input: Value) -> Result<BoxFuture<'static, Result<Box<RawValue>>>> {
        let Service { hub, audience, answers, run, stopping } = &*self.service;
        let hub = hub.clone();
        let output = match name.as_str() {
            "hello" => {
                let hello = serde_json::from_value::<Option<Hello>>(input)
                    .map_err(wire::unreadable)?
                    .unwrap_or_default();
                self.window = hello.window;
                self.answers = hello.client.as_deref().map(|client| answers.of(client));
                audience.introduce(self.number, &hello);
                json!(Welcome {
                    version: env!("CARGO_PKG_VERSION").into(),
                    revision: REVISION,
                    run: run.clone()
                })
            }
            "set_in_view" => {
                let shown: [Option<SessionId>; 2] =
                    [argument(&mut input, "session")?, argument(&mut input, "beside")?];
                hub.set_view_of(self.number, shown.into_iter().flatten().collect())?.into()
            }
            "work_in_progress" => json!({"working": hub.working(), "keepRunning": keep_running(&hub)}),
            "keep_work" => {
                self.keeps_work = true;
                Value::Null
            }
            "stop" => {
                let is_spared = input["unlessBusy"] == true && hub.working() > 0;
                if !is_spared {
                    stopping.cancel();
                }
                json!(!is_spared)
            }
            "check_variables" => {
                return Ok(written(check_variables(hub, argument(&mut input, "variables")?)));
            }
            // As a `Value`, the list of all sessions would take ten times its size.
            "snapshot" => return Ok(written(async move { hub.snapshot().await })),
            _ => return Ok(written(async move { hub.call(&name, input).await })),
        };
        Ok(written(ready(Ok(output))))
    }

    async fn part(&self) -> Parting {
        let Service { hub, audience, stopping, .. } = &*self.service;
        audience.leave(self.number);
        let _ = hub.set_view_of(self.number, Vec::new());
        let Some(window) = self.window.filter(|_| !stopping.is_cancelled()) else {
            return if self.has_spoken { Parting::Done } else { Parting::Silent };
        };
        let was_dropped = self.outbox.dropped.is_cancelled();
        let keeps_work = self.keeps_work || was_dropped || keep_running(hub) == KeepRunning::Always;
        if window == Window::Local && !keeps_work && !audience.has_window(Some(Window::Local)) {
            if hub.working() > 0 {
                hub.shutdown().await;
                hub.emit(Event::SessionsChanged);
            }
            return Parting::Quit;
        }
        if !audience.has_window(None) {
            audience.call_again();
            // Nobody is editing a queued message any more.
            for live in hub.live() {
                let _ = hub.tell(live.session, Intent::HoldQueued { id: None }).await;
            }
        }
        if window == Window::Remote && !self.keeps_work { Parting::LostLink } else { Parting::Done }
    }
}

fn argument<T: DeserializeOwned>(input: &mut Value, name: &str) -> Result<T> {
    serde_json::from_value(input.get_mut(name).map(Value::take).unwrap_or_default()).map_err(wire::unreadable)
}

fn keep_running(hub: &Hub) -> KeepRunning {
    hub.settings.config().unwrap_or_default().keep_running
}

fn written<T: serde::Serialize>(
    output: impl Future<Output = Result<T>> + Send + 'static,
) -> BoxFuture<'static, Result<Box<RawValue>>> {
    output.map(|output| serde_json::value::to_raw_value(&output?).map_err(wire::unreadable)).boxed()
}

/// Sessions get the variables that the service started with, so a shell with others must not think that they count.
async fn check_variables(hub: Hub, variables: BTreeMap<String, String>) -> Result<Value> {
    let shell = hub.settings.complete_shell().await;
    let others = variables.iter().filter(|(name, value)| shell.get(name) != Some(value));
    let names = Vec::from_iter(others.map(|(name, _)| name.as_str())).join(", ");
    if names.is_empty() { Ok(Value::Null) } else { Err(problem!(OtherVariables, "other-variables", names)) }
}
