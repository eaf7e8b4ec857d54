//! A session's loop. It carries what happens to the two machines, and their effects out again.

use std::future::pending;
use std::mem;
use std::panic::AssertUnwindSafe;
use std::time::Instant;

use futures_util::FutureExt;
use holdpoint_agent::{Ending, Said};
use holdpoint_gate as gate;
use holdpoint_protocol::{Code, ConsentBy, Event, Live, Problem, Result};
use tokio::sync::{mpsc, watch};

use super::life::{Input, Phase, Urgency};
use super::orders::{Command, Reply, Report};
use super::process::{Happened, Job, Process, Running, now};
use super::state::{Signal, State};
use super::{
    budget, confirming, elsewhere, failure, handover, intents, listening, modes, observing, own_classifier,
    queries, relaying, rulings, starting, status, steps, words,
};

pub(super) struct Task {
    state: State,
    inbox: mpsc::UnboundedReceiver<Command>,
    published: watch::Sender<Live>,
    /// Answered once the outcome is published, so that the caller never sees the state before it.
    owed: Option<(Reply<()>, Result<()>)>,
    /// Answered once the process is gone.
    releases: Vec<Reply<()>>,
}

impl Task {
    pub fn new(
        state: State,
        inbox: mpsc::UnboundedReceiver<Command>,
        published: watch::Sender<Live>,
    ) -> Self {
        Self { state, inbox, published, owed: None, releases: Vec::new() }
    }

    pub async fn run(mut self) {
        while AssertUnwindSafe(self.serve()).catch_unwind().await.is_err() {
            self.state.process.end(Ending::Busy);
            self.state.process.next().await;
            self.show(Live { session: self.state.record.session.id.clone(), ..Live::default() });
            self.begin_anew();
        }
    }

    /// After a panic no part can be trusted, so all are made again from what is stored.
    fn begin_anew(&mut self) {
        let State { host, settings, record, life, .. } = &mut self.state;
        let is_over = record.is_unattended() || life.is_closing();
        record.report(Report::Problem(words::panicked()));
        let _ = record.reload();
        self.state = State::new(host.clone(), settings.clone(), record.session.clone(), None);
        if let Err(problem) = steps::after_panic(&mut self.state) {
            self.state.host.emit(Event::Problem { problem });
        }
        if is_over {
            self.state.signal(Input::Close);
        }
    }

    async fn serve(&mut self) {
        let mut outcome = Ok(());
        loop {
            if let Err(problem) = self.conclude(outcome) {
                self.fail(problem);
            }
            self.publish();
            if self.state.life.phase() == Phase::Closed {
                return;
            }
            let (deadline, is_closing) = (self.deadline(), self.state.life.is_closing());
            outcome = tokio::select! {
                biased;
                command = self.inbox.recv(), if !is_closing => self.obey(command),
                () = sleep_until(deadline) => self.on_time(),
                ending = self.state.own_command.ended() => self.state.close_own_command(Some(ending)),
                happened = self.state.process.next() => self.on_process(happened).await,
            };
        }
    }

    /// Takes the signals that a piece of work has left to their machines, and stores where that leads.
    fn conclude(&mut self, outcome: Result<()>) -> Result<()> {
        if outcome.is_err() {
            self.state.signals.clear();
        }
        outcome?;
        carry(&mut self.state)?;
        modes::catch_up(&mut self.state)?;
        while relaying::step(&mut self.state)? {
            carry(&mut self.state)?;
        }
        // An answered ask or an ended task may be all that the process's life was waiting for.
        self.state.signal(Input::Tick);
        carry(&mut self.state)?;
        queries::put(&mut self.state);
        rulings::show_notice(&mut self.state)?;
        // Work that closing ends stays on record as cut short.
        if !self.state.life.is_closing() {
            let has_work = self.state.is(Running::has_background_work);
            self.state.record.store_background(has_work)?;
        }
        observing::follow_status(&mut self.state);
        status::store(&mut self.state)
    }

    fn obey(&mut self, command: Option<Command>) -> Result<()> {
        let state = &mut self.state;
        state.route.read_config(&state.settings);
        failure::retry(state);
        match command {
            Some(Command::Tell(intent, reply)) => {
                if matches!(state.process, Process::None)
                    && let Err(problem) = starting::follow_store(state)
                {
                    self.owed = Some((reply, Err(problem)));
                    return Ok(());
                }
                let (answer, outcome) = intents::tell(state, intent);
                self.owed = Some((reply, answer));
                return outcome;
            }
            Some(Command::Send { message, steers, reply }) => {
                self.owed = Some((reply, intents::send(state, message, steers)))
            }
            Some(Command::Renew) => {
                state.process.running_mut().into_iter().for_each(Running::inquire);
                state.signal(Input::Replace(Urgency::AfterBackgroundWork));
            }
            Some(Command::GatewayFailed(gateway)) => {
                if state.route.gateway() == Some(&gateway) {
                    state.signal(gate::Input::GatewayFailed);
                }
            }
            Some(Command::Wake) => state.signal(Input::Wake),
            Some(Command::Query(query, reply)) => queries::take(state, query, reply),
            Some(Command::SettingsChanged) => return confirming::settings_changed(state),
            Some(Command::WentOnInTerminal(at)) => return elsewhere::went_on_in_terminal(state, at),
            Some(Command::FromCaller(line)) => return relaying::take_line(state, line),
            Some(Command::Release(reply)) => {
                self.releases.push(reply);
                state.signal(Input::Release);
            }
            Some(Command::Close(reply)) => {
                self.releases.push(reply);
                state.signal(Input::Close);
                // A failure to store this must not undo the closing.
                let _ = state.close_own_command(None);
            }
            None => state.signal(Input::Close),
        }
        Ok(())
    }

    async fn on_process(&mut self, happened: Happened) -> Result<()> {
        let state = &mut self.state;
        match happened {
            Happened::Prepared(prepared) => return starting::launch(state, (*prepared)?).await,
            Happened::Heard(heard) => {
                return listening::read(state, heard).and_then(|said| hear(state, said));
            }
            Happened::Job(Job::WaitedForHooks(ticket)) => {
                let said =
                    state.process.running_mut().map(|running| running.reader.overtake_user_hooks(&ticket));
                return hear(state, said.unwrap_or_default());
            }
            Happened::Job(Job::FoundClassifier { is_gone }) => own_classifier::found(state, is_gone),
            Happened::Job(Job::WaitedForHandover) => return handover::waited(state),
            Happened::Job(Job::Classified(ticket, checked)) => {
                return rulings::classified(state, ticket, checked);
            }
            Happened::Job(Job::Compared { is_stale }) => confirming::compared(state, is_stale),
            Happened::Job(Job::StatusLine(line)) => state.told.status_line = line,
            Happened::Job(Job::Budget(budget_source, now)) => budget::on_answer(state, budget_source, now),
            Happened::Gone => {
                state.signal(Input::Gone);
                self.answer_releases();
            }
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Instant> {
        let (state, facts) = (&self.state, self.state.life_facts());
        let all = [state.transcript.flush_at(), state.gate.deadline(facts.heard), state.life.deadline(facts)];
        all.into_iter().flatten().chain(failure::retry_at(state)).min()
    }

    fn on_time(&mut self) -> Result<()> {
        let state = &mut self.state;
        if state.gate.deadline(state.life_facts().heard).is_some_and(|deadline| deadline <= now()) {
            state.signal(gate::Input::Silence);
        }
        failure::retry(state);
        state.transcript.flush()
    }

    /// Whatever went wrong, nothing runs on unwatched and the session does not stay at work.
    fn fail(&mut self, problem: Problem) {
        for (_, reply) in self.state.later.queries.drain(..) {
            let _ = reply.send(Err(problem.clone()));
        }
        // The turn that is under way then is another Holdpoint's, and has not failed.
        let is_driven_elsewhere = problem.code == Code::SessionInUse && !self.state.record.is_unattended();
        self.state.signal(if is_driven_elsewhere { Input::Release } else { Input::Failed });
        let _ = self.conclude(Ok(()));
        failure::record(&mut self.state, problem);
    }

    fn publish(&mut self) {
        // A message that goes out in a moment is not shown as queued first.
        if !matches!(self.state.life.phase(), Phase::Confirming { .. }) {
            self.state.outbox.show();
        }
        self.show(self.state.live());
        if let Some((reply, answer)) = self.owed.take() {
            let _ = reply.send(answer);
        }
        if matches!(self.state.process, Process::None) {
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
        self.releases.drain(..).for_each(|reply| drop(reply.send(Ok(()))));
    }
}

fn hear(state: &mut State, said: Vec<Said>) -> Result<()> {
    said.into_iter().try_for_each(|said| listening::on_said(state, said).and_then(|()| carry(state)))
}

/// Each signal is followed to its end before the next, as a call would be. Every effect is carried out even
/// after one has failed, or the machine would be wrong about the world.
fn carry(state: &mut State) -> Result<()> {
    let mut outcome = Ok(());
    for signal in mem::take(&mut state.signals) {
        match signal {
            Signal::Gate(input) => {
                state.route.read_config(&state.settings);
                // Consent is to one classifier, so it ends when the user chooses the other.
                let consent = state
                    .record
                    .session
                    .consent
                    .as_ref()
                    .filter(|_| state.gate.consent() == Some(ConsentBy::Person));
                let is_for_another = consent.is_some_and(|consent| !consent.is_for(state.route.classifier()));
                let mut effects = Vec::new();
                for input in is_for_another.then_some(gate::Input::ConsentEnded).into_iter().chain([input]) {
                    effects.extend(state.gate.step(input, state.gate_facts()));
                }
                for effect in effects {
                    outcome = outcome.and(rulings::carry_out(state, effect)).and(carry(state));
                }
            }
            Signal::Life(input) => {
                for effect in state.life.on(input, state.life_facts()) {
                    outcome = outcome.and(steps::carry_out(state, effect)).and(carry(state));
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
