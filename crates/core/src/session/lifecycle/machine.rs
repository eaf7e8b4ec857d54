//! The state machine: how each input changes the phase of a session's process.

use std::mem;
use std::time::{Duration, Instant};

use holdpoint_agent::Ending;

use super::signals::*;

/// Start-up hooks and MCP servers can be slow.
pub const TIME_TO_ANSWER: Duration = Duration::from_secs(120);
/// The user may have to enter a code in a browser.
pub const TIME_TO_SIGN_IN: Duration = Duration::from_secs(15 * 60);
/// After an interrupt, the turn has this long to stop before the process is ended instead.
pub const TIME_TO_STOP: Duration = Duration::from_secs(15);
/// After this long with nothing to do, a session gives up its process.
pub const REST_AFTER: Duration = Duration::from_secs(3 * 60);

#[derive(Debug, Default)]
pub struct Lifecycle {
    phase: Phase,
    pending: PendingRequests,
}

/// A turn outlasts its process only in a handover, which is why the phases between two processes can hold one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Asleep,
    Untrusted(Option<Turn>),
    /// This can wait for a locked keyring, so it has no deadline.
    Preparing(Option<Turn>),
    Greeting {
        by: Instant,
        turn: Option<Turn>,
    },
    Ready,
    /// A message waits for Claude Code to say where it would go.
    Confirming {
        by: Instant,
    },
    InTurn(Turn),
    Ending(Option<Turn>),
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    began: Began,
    /// This is set once the turn was interrupted.
    stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Began {
    WithMessage,
    /// Claude Code has a leftover turn to end before it takes up the message.
    BehindLeftover,
    /// Claude Code began the turn by itself, as when a background task ends.
    ByItself,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    by: Instant,
    by_person: bool,
}

/// What is to happen as soon as the phase allows.
#[derive(Debug, Default)]
struct PendingRequests {
    process: bool,
    send: bool,
    replace: Option<Urgency>,
    close: bool,
}

impl Turn {
    fn new(began: Began) -> Self {
        Self { began, stop: None }
    }
}

impl Lifecycle {
    /// The effects are to be carried out in order.
    pub fn on(&mut self, input: Input, facts: Facts) -> Vec<Effect> {
        let mut effects = Vec::new();
        let is_confirmed = input == Input::Confirmed;
        self.record(input, facts, &mut effects);
        self.settle(is_confirmed, facts, &mut effects);
        effects
    }

    fn record(&mut self, input: Input, facts: Facts, effects: &mut Vec<Effect>) {
        let stop = |by_person| Some(Stop { by: facts.now + TIME_TO_STOP, by_person });
        match (input, &mut self.phase) {
            (_, Phase::Closed) => {}
            (Input::Wake, _) => self.pending.process = true,
            (Input::Send, _) => self.pending.send = true,
            (Input::Replace(urgency), _) => self.pending.replace = self.pending.replace.max(Some(urgency)),
            (Input::Stop, Phase::Ready | Phase::Confirming { .. } | Phase::InTurn(_)) => {
                self.pending.send = false
            }
            (Input::Stop | Input::Release, _) => self.give_up(TurnEnd::Stopped, effects),
            (Input::Close, _) => self.close(effects),
            (Input::Failed, _) => {
                if self.turn().is_none() && self.is_sending(facts) {
                    effects.push(Effect::TurnOver(TurnEnd::Failed));
                }
                self.give_up(TurnEnd::Failed, effects);
                self.pending.close |= facts.unattended.is_some();
            }
            (Input::SettingsChanged, &mut Phase::Untrusted(turn)) => self.start(turn, effects),
            (Input::Tick, _) => self.tick(facts, effects),

            (Input::Untrusted, &mut Phase::Preparing(turn)) => self.phase = Phase::Untrusted(turn),
            (Input::Spawned, &mut Phase::Preparing(turn)) => {
                self.phase = Phase::Greeting { by: facts.now + TIME_TO_ANSWER, turn }
            }
            (Input::SigningIn, Phase::Greeting { by, .. } | Phase::Confirming { by }) => {
                *by = facts.now + TIME_TO_SIGN_IN
            }
            (Input::Confirmed, &mut Phase::Greeting { turn, .. }) => {
                self.phase = turn.map_or(Phase::Ready, Phase::InTurn)
            }
            (Input::Confirmed, Phase::Confirming { .. }) | (Input::NothingToSend, Phase::InTurn(_)) => {
                self.phase = Phase::Ready
            }
            (Input::Gone, Phase::Ending(None)) => self.phase = Phase::Asleep,
            (Input::Gone, &mut Phase::Ending(turn)) => self.start(turn, effects),

            (Input::TurnBegan, _) => self.begin_by_itself(),
            (Input::TurnEnded { failed }, _) => self.end_turn(failed, effects),
            (Input::Idle, Phase::Ready) if facts.unattended.is_some() && !facts.has_tasks => {
                self.pending.close |= !facts.has_message && !facts.has_unstarted && !facts.expects_more
            }
            (Input::Exited(_), Phase::Ready | Phase::Confirming { .. }) if is_free(facts) => {
                self.rest(facts, effects)
            }
            (Input::Exited(problem), _) => effects.push(Effect::Fail(problem)),

            (Input::Interrupt { by_person }, Phase::InTurn(turn)) => {
                (turn.stop, self.pending.send) = (stop(by_person), false);
                effects.push(Effect::Interrupt);
            }
            // Between two processes there is nothing to interrupt.
            (Input::Interrupt { by_person }, _) => {
                self.give_up(if by_person { TurnEnd::Stopped } else { TurnEnd::Failed }, effects)
            }
            (Input::HandOver, &mut (Phase::InTurn(turn) | Phase::Greeting { turn: Some(turn), .. })) => {
                self.end(Some(turn), Ending::Idle, effects)
            }
            (Input::Leftover, _) => {
                self.begin_by_itself();
                match self.running_turn() {
                    Some(turn) if turn.began == Began::ByItself => turn.stop = stop(true),
                    Some(turn) => turn.began = Began::BehindLeftover,
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// Does whatever has become possible.
    fn settle(&mut self, is_confirmed: bool, facts: Facts, effects: &mut Vec<Effect>) {
        if matches!(self.phase, Phase::Ready | Phase::Confirming { .. } | Phase::InTurn(_)) {
            self.pending.process = false;
        }
        let is_sending = self.is_sending(facts);
        let is_replaced = match self.pending.replace {
            Some(Urgency::Now) => !facts.has_asks && !facts.has_unstarted,
            Some(Urgency::AfterBackgroundWork) => is_free(facts),
            None => is_free(facts) && facts.is_outdated,
        };
        match self.phase {
            Phase::Asleep if self.pending.close => self.phase = Phase::Closed,
            Phase::Ready if self.pending.close => self.end(None, Ending::Idle, effects),
            Phase::Asleep
                if is_sending || self.pending.process || self.pending.replace == Some(Urgency::Now) =>
            {
                self.start(None, effects)
            }
            // The process would start with the earlier settings.
            Phase::Preparing(turn) if self.pending.replace.is_some() => {
                self.pending.process = true;
                self.end(turn, Ending::Idle, effects);
            }
            Phase::Ready if is_replaced => self.end(None, Ending::Idle, effects),
            Phase::Ready if is_sending && is_confirmed => {
                // A script's message may be cancelled or passed over, so Claude Code says when its turn begins.
                if facts.unattended.is_none() {
                    self.phase = Phase::InTurn(Turn::new(Began::WithMessage));
                }
                effects.push(Effect::SendNext);
            }
            Phase::Ready if is_sending => {
                self.phase = Phase::Confirming { by: facts.now + TIME_TO_ANSWER };
                effects.push(Effect::Confirm);
            }
            _ => {}
        }
    }

    fn start(&mut self, turn: Option<Turn>, effects: &mut Vec<Effect>) {
        (self.phase, self.pending.replace) = (Phase::Preparing(turn), None);
        effects.push(Effect::Start);
    }

    fn end(&mut self, turn: Option<Turn>, how: Ending, effects: &mut Vec<Effect>) {
        self.phase = Phase::Ending(turn);
        effects.push(Effect::End(how));
    }

    fn rest(&mut self, facts: Facts, effects: &mut Vec<Effect>) {
        self.pending.close |= facts.unattended.is_some();
        self.end(None, Ending::Idle, effects);
    }

    fn close(&mut self, effects: &mut Vec<Effect>) {
        self.give_up(TurnEnd::CutOff, effects);
        self.pending.close = true;
    }

    /// Ends the process and the turn. What is queued stays queued.
    fn give_up(&mut self, end: TurnEnd, effects: &mut Vec<Effect>) {
        let turn = self.turn();
        self.pending = PendingRequests { close: self.pending.close, ..PendingRequests::default() };
        match self.phase {
            Phase::Asleep | Phase::Closed => {}
            Phase::Ending(_) => self.phase = Phase::Ending(None),
            Phase::Ready | Phase::Confirming { .. } => self.end(None, Ending::Idle, effects),
            _ => self.end(None, Ending::Busy, effects),
        }
        effects.extend(turn.map(|_| Effect::TurnOver(end)));
    }

    fn begin_by_itself(&mut self) {
        let turn = Turn::new(Began::ByItself);
        match &mut self.phase {
            Phase::Ready | Phase::Confirming { .. } => self.phase = Phase::InTurn(turn),
            Phase::Greeting { turn: none @ None, .. } => *none = Some(turn),
            _ => {}
        }
    }

    fn end_turn(&mut self, failed: bool, effects: &mut Vec<Effect>) {
        let Some(turn) = self.running_turn() else { return };
        if mem::replace(&mut turn.began, Began::WithMessage) == Began::BehindLeftover {
            return;
        }
        let end = match turn.stop {
            Some(Stop { by_person: true, .. }) => TurnEnd::Stopped,
            _ if failed => TurnEnd::Failed,
            _ => TurnEnd::Finished,
        };
        self.pending.send &= end != TurnEnd::Failed;
        match &mut self.phase {
            Phase::Greeting { turn, .. } => *turn = None,
            phase => *phase = Phase::Ready,
        }
        effects.push(Effect::TurnOver(end));
    }

    fn tick(&mut self, facts: Facts, effects: &mut Vec<Effect>) {
        match self.phase {
            _ if self.deadline(facts).is_none_or(|deadline| facts.now < deadline) => {}
            Phase::Ready => self.rest(facts, effects),
            _ => effects.push(Effect::Hung),
        }
    }

    /// When to send [`Input::Tick`].
    pub fn deadline(&self, facts: Facts) -> Option<Instant> {
        match self.phase {
            Phase::Greeting { by, .. } | Phase::Confirming { by } => Some(by),
            Phase::InTurn(turn) => turn.stop.map(|stop| stop.by),
            Phase::Ready if facts.expects_more => None,
            Phase::Ready if is_free(facts) => Some(facts.last_output_at + REST_AFTER),
            Phase::Ready => facts.unattended.and_then(|wait| facts.last_output_at.checked_add(wait)),
            _ => None,
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_in_turn(&self) -> bool {
        self.turn().is_some()
    }

    /// Whether a message will go out with no further word from the user.
    pub fn is_sending(&self, facts: Facts) -> bool {
        self.pending.send && facts.has_message
    }

    pub fn is_stopping(&self) -> bool {
        self.turn().is_some_and(|turn| turn.stop.is_some())
    }

    /// Whether the next end of a turn is that of a leftover one, ahead of the user's.
    pub fn is_behind_leftover(&self) -> bool {
        self.turn().is_some_and(|turn| turn.began == Began::BehindLeftover)
    }

    pub fn is_closing(&self) -> bool {
        self.pending.close
    }

    fn turn(&self) -> Option<Turn> {
        match self.phase {
            Phase::InTurn(turn) => Some(turn),
            Phase::Untrusted(turn)
            | Phase::Preparing(turn)
            | Phase::Greeting { turn, .. }
            | Phase::Ending(turn) => turn,
            Phase::Asleep | Phase::Ready | Phase::Confirming { .. } | Phase::Closed => None,
        }
    }

    /// The turn, if the current process works on it.
    fn running_turn(&mut self) -> Option<&mut Turn> {
        match &mut self.phase {
            Phase::InTurn(turn) | Phase::Greeting { turn: Some(turn), .. } => Some(turn),
            _ => None,
        }
    }
}

/// Whether the process could end without ending anything else.
fn is_free(facts: Facts) -> bool {
    !(facts.has_tasks || facts.has_schedules || facts.has_asks || facts.has_unstarted)
}
