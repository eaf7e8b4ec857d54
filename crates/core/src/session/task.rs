//! A session's event loop. It delivers what happens to the two state machines, and carries out their effects.

use std::future::pending;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use holdpoint_agent::{AgentEvent, Ending};
use holdpoint_gate as gate;
use holdpoint_protocol::{Code, ConsentBy, Event, Live, Problem, Result};
use tokio::sync::{mpsc, watch};

use super::agent_events::{dispatch, lines};
use super::checks::{self, built_in, modes, notice, own_classifier};
use super::command::{Command, Reply, Report};
use super::lifecycle::{Input, Phase, Urgency};
use super::process::{JobResult, ProcessEvent, now};
use super::reporting::{budget, server_status, telemetry};
use super::startup::{handover, launch, settings_change};
use super::state::State;
use super::state::signals::Signal;
use super::turns::{end, failure, script_input};
use super::user::{intents, queries};
use super::{lifecycle_effects, other_programs, texts};

/// A panic that comes back each time must not take a whole core.
const PAUSE_AFTER_PANIC: Duration = Duration::from_secs(1);

pub struct Task {
    state: State,
    inbox: mpsc::UnboundedReceiver<Command>,
    published: watch::Sender<Live>,
    /// This is answered once the outcome is published, so that the caller never sees the state before it.
    pending_reply: Option<(Reply<()>, Result<()>)>,
    /// These are answered once the process is gone.
    release_replies: Vec<Reply<()>>,
    /// The last event was a piece of a reply that changed nothing but the transcript's text.
    was_only_text: bool,
}

impl Task {
    pub fn new(
        state: State,
        inbox: mpsc::UnboundedReceiver<Command>,
        published: watch::Sender<Live>,
    ) -> Self {
        Self {
            state,
            inbox,
            published,
            pending_reply: None,
            release_replies: Vec::new(),
            was_only_text: false,
        }
    }

    pub async fn run(mut self) {
        while AssertUnwindSafe(self.serve()).catch_unwind().await.is_err() {
            // Timers panic once the runtime has shut down. It drops this task here, and nothing is recorded.
            tokio::task::yield_now().await;
            self.state.process.end(Ending::Busy);
            self.state.process.next_event().await;
            self.show(Live { session: self.state.record.session.id.clone(), ..Live::default() });
            self.rebuild_state();
            tokio::time::sleep(PAUSE_AFTER_PANIC).await;
        }
    }

    /// After a panic no part can be trusted, so all are made again from what is stored.
    fn rebuild_state(&mut self) {
        let State { host, settings, operator, record, lifecycle, .. } = &mut self.state;
        let is_over = operator.is_script() || lifecycle.is_closing();
        operator.report(Report::Problem(texts::panicked()));
        let _ = record.reload();
        self.state = State::new(host.clone(), settings.clone(), record.session.clone(), None);
        if let Err(problem) = end::after_panic(&mut self.state) {
            self.state.host.emit(Event::Problem { problem });
        }
        if is_over {
            self.state.signals.push(Input::Close);
        }
    }

    async fn serve(&mut self) {
        let mut outcome = Ok(());
        loop {
            if !std::mem::take(&mut self.was_only_text) || outcome.is_err() {
                if let Err(problem) = self.settle(outcome) {
                    self.fail(problem);
                }
                self.publish();
            }
            if self.state.lifecycle.phase() == Phase::Closed {
                return;
            }
            let (deadline, is_closing) = (self.deadline(), self.state.lifecycle.is_closing());
            outcome = tokio::select! {
                biased;
                command = self.inbox.recv(), if !is_closing => self.on_command(command),
                () = sleep_until(deadline) => self.on_time(),
                ending = self.state.shell_command.ended() => self.state.close_shell_command(Some(ending)),
                event = self.state.process.next_event() => self.on_process(event).await,
            };
        }
    }

    /// Delivers the signals that a piece of work has left to their state machines, and stores the outcome.
    fn settle(&mut self, outcome: Result<()>) -> Result<()> {
        if outcome.is_err() {
            self.state.signals.clear();
        }
        outcome?;
        deliver_signals(&mut self.state)?;
        modes::retry_postponed(&mut self.state)?;
        while script_input::relay_step(&mut self.state)? {
            deliver_signals(&mut self.state)?;
        }
        // An answered ask or an ended task may be all that the lifecycle was waiting for.
        self.state.signals.push(Input::Tick);
        deliver_signals(&mut self.state)?;
        checks::sandbox::follow_mode(&mut self.state);
        queries::send_waiting(&mut self.state);
        notice::update(&mut self.state)?;
        // Work that closing ends stays on record as cut short.
        if self.state.operator.uses_window() && !self.state.lifecycle.is_closing() {
            let has_work = self.state.process.has_background_work();
            self.state.record.store_background(has_work)?;
        }
        telemetry::send_fallback(&mut self.state);
        server_status::store(&mut self.state)
    }

    fn on_command(&mut self, command: Option<Command>) -> Result<()> {
        let state = &mut self.state;
        state.route.read_config(&state.settings);
        failure::retry(state);
        match command {
            Some(Command::Intent(intent, reply)) => {
                if state.process.is_empty()
                    && let Err(problem) = launch::reload_from_store(state)
                {
                    self.pending_reply = Some((reply, Err(problem)));
                    return Ok(());
                }
                let (answer, outcome) = intents::on_intent(state, intent);
                self.pending_reply = Some((reply, answer));
                return outcome;
            }
            Some(Command::Send { message, steers, reply }) => {
                self.pending_reply = Some((reply, intents::send(state, message, steers)))
            }
            Some(Command::RenewProcess) => {
                state.process.ask_for_route();
                state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
            }
            Some(Command::GatewayFailed(gateway)) => {
                if state.route.gateway() == Some(&gateway) {
                    state.signals.push(gate::Input::GatewayFailed);
                }
            }
            Some(Command::Wake) => state.signals.push(Input::Wake),
            Some(Command::Query(query, reply)) => queries::accept(state, query, reply),
            Some(Command::GetRoute(reply)) => {
                let route = state.process.running().and_then(|process| process.setup().client_route());
                let _ = reply.send(Ok(route.map(|route| (route, state.route.gateway().cloned()))));
            }
            Some(Command::SettingsChanged) => return settings_change::on_changed(state),
            Some(Command::CheckAbandoned) => return other_programs::close_if_abandoned(state),
            Some(Command::ContinuedInTerminal(at)) => {
                return other_programs::continued_in_terminal(state, at);
            }
            Some(Command::FromCaller(line)) => {
                return state.operator.caller_mut().map_or(Ok(()), |caller| caller.receive_line(line));
            }
            Some(Command::Release(reply)) => {
                self.release_replies.push(reply);
                state.signals.push(Input::Release);
            }
            Some(Command::Close(reply)) => {
                self.release_replies.push(reply);
                state.signals.push(Input::Close);
                // A failure to store this must not undo the closing.
                let _ = state.close_shell_command(None);
            }
            None => state.signals.push(Input::Close),
        }
        Ok(())
    }

    async fn on_process(&mut self, event: ProcessEvent) -> Result<()> {
        let state = &mut self.state;
        match event {
            ProcessEvent::Prepared(prepared) => launch::launch(state, (*prepared)?).await,
            ProcessEvent::Output(output) => {
                let is_piece = output.is_piece_of_reply();
                let events = lines::read(state, output)?;
                self.was_only_text =
                    is_piece && events.iter().all(|event| matches!(event, AgentEvent::Streamed { .. }));
                on_agent_events(state, events)
            }
            ProcessEvent::JobDone(result) => on_job_done(state, result),
            ProcessEvent::Gone => {
                state.signals.push(Input::Gone);
                self.answer_releases();
                Ok(())
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let (state, facts) = (&self.state, self.state.lifecycle_facts());
        let all = [
            state.transcript.flush_at(),
            state.gate.deadline(facts.last_output_at),
            state.lifecycle.deadline(facts),
        ];
        let store_retry = state.unstored_failure.as_ref().map(|failure| failure.retry_at);
        let booking = state.process.running().and_then(|process| process.meter().book_by());
        all.into_iter().chain([store_retry, booking, other_programs::next_look(state)]).flatten().min()
    }

    fn on_time(&mut self) -> Result<()> {
        let state = &mut self.state;
        if state
            .gate
            .deadline(state.lifecycle_facts().last_output_at)
            .is_some_and(|deadline| deadline <= now())
        {
            state.signals.push(gate::Input::Silence);
        }
        other_programs::make_way(state);
        failure::retry(state);
        state.book_estimates()?;
        state.transcript.flush()
    }

    /// Handles any failure so that nothing runs on unwatched, and the session does not stay marked as working.
    fn fail(&mut self, problem: Problem) {
        for (_, reply) in self.state.postponed.queries.drain(..) {
            let _ = reply.send(Err(problem.clone()));
        }
        // The turn that is under way then is another Holdpoint's, and has not failed.
        let is_driven_elsewhere = problem.code == Code::SessionInUse;
        if is_driven_elsewhere && self.state.operator.is_script() {
            self.state.operator.report(Report::Problem(problem));
            self.state.signals.push(Input::Close);
            return drop(self.settle(Ok(())));
        }
        self.state.signals.push(if is_driven_elsewhere { Input::Release } else { Input::Failed });
        let _ = self.settle(Ok(()));
        failure::record(&mut self.state, problem);
    }

    fn publish(&mut self) {
        // A message that goes out in a moment is not shown as queued first.
        if !matches!(self.state.lifecycle.phase(), Phase::Confirming { .. }) {
            self.state.outbox.show();
        }
        self.show(self.state.live());
        if let Some((reply, answer)) = self.pending_reply.take() {
            let _ = reply.send(answer);
        }
        if self.state.process.is_empty() {
            self.answer_releases();
        }
    }

    fn show(&self, live: Live) {
        if *self.published.borrow() != live {
            self.published.send_replace(live.clone());
            self.state.host.emit(Event::Live { live: Box::new(live) });
        }
    }

    fn answer_releases(&mut self) {
        self.release_replies.drain(..).for_each(|reply| drop(reply.send(Ok(()))));
    }
}

fn on_job_done(state: &mut State, result: JobResult) -> Result<()> {
    match result {
        JobResult::ReadTaskLog { call, end } => return state.transcript.end_task(&call, end),
        JobResult::WaitedForHooks(ticket) => {
            let Some(process) = state.process.running_mut() else { return Ok(()) };
            let events = process.reader_mut().overtake_user_hooks(&ticket);
            return on_agent_events(state, events);
        }
        JobResult::FoundClassifier { is_gone } => {
            own_classifier::on_found(&mut state.process, &mut state.signals, is_gone)
        }
        JobResult::MeasuredStart(stored) => return stored,
        JobResult::SurveyedSandbox(survey) => return checks::sandbox::on_surveyed(state, survey),
        JobResult::WaitedForHandover => return handover::on_timeout(state),
        JobResult::Classified(ticket, checked) => return built_in::on_classified(state, ticket, checked),
        JobResult::ComparedSettings { is_stale } => settings_change::on_compared(state, is_stale),
        JobResult::StatusLine(line) => state.reported.status_line = line,
        JobResult::Budget(source, answer) => {
            budget::on_answer(&mut state.process, &mut state.reported, source, answer)
        }
    }
    Ok(())
}

fn on_agent_events(state: &mut State, events: Vec<AgentEvent>) -> Result<()> {
    for event in events {
        dispatch::on_event(state, event)?;
        deliver_signals(state)?;
    }
    Ok(())
}

/// Each signal is followed to its end before the next, as a call would be. Every effect is carried out even
/// after one has failed, or the machine would be wrong about the world.
fn deliver_signals(state: &mut State) -> Result<()> {
    let mut outcome = Ok(());
    for signal in state.signals.take_all() {
        match signal {
            Signal::Gate(input) => {
                state.route.read_config(&state.settings);
                // Consent is to one classifier, so it ends when the user chooses the other.
                let stored = state.record.session.consent.as_ref();
                let is_for_another = state.gate.consent() == Some(ConsentBy::Person)
                    && stored.is_some_and(|consent| !consent.is_for(state.route.classifier()));
                let mut effects = Vec::new();
                if is_for_another {
                    effects = state.gate.step(gate::Input::ConsentEnded, state.gate_facts());
                }
                effects.extend(state.gate.step(input, state.gate_facts()));
                for effect in effects {
                    outcome =
                        outcome.and(checks::effects::carry_out(state, effect)).and(deliver_signals(state));
                }
            }
            Signal::Lifecycle(input) => {
                for effect in state.lifecycle.on(input, state.lifecycle_facts()) {
                    outcome =
                        outcome.and(lifecycle_effects::carry_out(state, effect)).and(deliver_signals(state));
                }
            }
        }
    }
    outcome
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}
