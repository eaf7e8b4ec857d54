//! A turn, from its message to its end.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::actor::Actor;
use super::lifecycle::Recycle;
use super::process::Awaited;
use super::{Report, words};
use crate::agent::{self, Control, Outcome};
use crate::gate::{Halt, Input};
use crate::protocol::{Activity, Body, Event, Message, title_from};
use crate::{Problem, Result, Text};

/// After an interrupt, before the process is ended instead.
const TIME_TO_STOP: Duration = Duration::from_secs(15);

pub(super) struct Turn {
    pub activity: Activity,
    /// Set once it was interrupted.
    pub stop_by: Option<Instant>,
    /// A person stopped it, so they need no word that it has ended.
    by_person: bool,
    /// Claude Code has an older turn to end before it begins this one.
    is_behind_leftover: bool,
}

impl Actor {
    pub fn send_next(&mut self) -> Result<()> {
        if self.turn.is_some() || !self.sending {
            return Ok(());
        }
        if !self.session.folder.is_dir() {
            return Err(words::folder_missing(&self.session.folder));
        }
        let Some(message) = self.take_message()? else { return Ok(()) };
        self.update(|session| {
            if session.title.is_empty() {
                session.title = title_from(&message.text);
            }
            session.archived = false;
            session.updated_at = Timestamp::now();
        })?;
        self.process.send(agent::prompt(&message));
        self.begin_turn()
    }

    /// Moves the next message into the transcript.
    fn take_message(&mut self) -> Result<Option<Message>> {
        self.sending = false;
        // What the window has queued is not a script's to send.
        if let Some(unattended) = &mut self.unattended {
            let Some(message) = unattended.prompt.take() else { return Ok(None) };
            self.transcript.add(None, Body::User(message.clone()))?;
            return Ok(Some(message));
        }
        let Some(entry) = self.hub.store.dequeue(&self.session.id)? else { return Ok(None) };
        let message = if let Body::User(message) = &entry.body { Some(message.clone()) } else { None };
        self.transcript.show(entry);
        self.sending = self.show_queue()? > 0;
        Ok(message)
    }

    /// Returns its length.
    pub fn show_queue(&self) -> Result<usize> {
        let queue = self.hub.store.queue(&self.session.id)?;
        let length = queue.len();
        self.hub.emit(Event::Queue { session: self.session.id.clone(), queue });
        Ok(length)
    }

    /// Claude Code also begins turns by itself, when a background task ends.
    pub fn begin_turn(&mut self) -> Result<()> {
        self.turn.get_or_insert(Turn {
            activity: Activity::Working,
            stop_by: None,
            by_person: false,
            is_behind_leftover: false,
        });
        self.feed(Input::TurnBegan)
    }

    pub fn set_activity(&mut self, activity: Activity) {
        if let Some(turn) = &mut self.turn {
            turn.activity = activity;
        }
    }

    pub fn interrupt(&mut self, halt: Halt) -> Result<()> {
        self.sending = false;
        if let Some(turn) = &mut self.turn {
            turn.stop_by = Some(Instant::now() + TIME_TO_STOP);
            turn.by_person = matches!(halt, Halt::Person | Halt::Cancelled);
        }
        // Between two processes there is nothing to interrupt.
        if !self.process.is_ready() {
            return self.give_up();
        }
        self.process.request(Control::Interrupt, Awaited::Nothing);
        match halt {
            Halt::Person => self.note(words::interrupted(), false),
            Halt::Cancelled => {
                // Claude Code may have stopped asking for server checks, and would miss their return.
                self.recycle = self.recycle.max(Recycle::AfterTasks);
                self.note(words::cancelled(), false)
            }
            Halt::NoVerdicts => self.tell_of(words::too_many_without_verdict()),
            Halt::DailyLimit(limit) => self.tell_of(words::daily_limit(limit, self.gateway.as_deref())),
            Halt::ClassifierGone => self.tell_of(words::classifier_gone()),
        }
    }

    /// A process takes up a deferred call by itself, and would go on with a turn that has long been stopped.
    pub fn stop_leftover_turn(&mut self) {
        self.process.request(Control::Interrupt, Awaited::Nothing);
        if let Some(turn) = &mut self.turn {
            turn.is_behind_leftover = true;
        }
    }

    pub fn end_turn(&mut self, outcome: Outcome) -> Result<()> {
        if self.turn.as_mut().is_some_and(|turn| std::mem::take(&mut turn.is_behind_leftover)) {
            return Ok(());
        }
        self.transcript.flush()?;
        self.feed(Input::TurnEnded { deferred: outcome.deferred })?;
        if self.process.running().is_none() {
            // The turn goes on in the next process.
            return Ok(());
        }
        let turn = self.turn.take();
        let has_tasks = !self.live.tasks.is_empty();
        self.transcript.abandon(|parent| parent.is_none() || !has_tasks)?;
        self.close_approvals(|permission| !permission.subagent || !has_tasks);
        self.sending &= !outcome.failed;
        if !outcome.errors.is_empty() && turn.as_ref().is_none_or(|turn| turn.stop_by.is_none()) {
            self.transcript.add(None, Body::Problem(words::turn_failed(&outcome.errors.join("; "))))?;
        }
        self.update(|session| session.updated_at = Timestamp::now())?;
        if !self.sending && turn.is_some_and(|turn| !turn.by_person) {
            self.call_back(if outcome.failed { words::stopped() } else { words::finished() })?;
        }
        Ok(())
    }

    /// Tells a user who looks elsewhere that the session's work has ended.
    pub fn call_back(&mut self, title: Text) -> Result<()> {
        if self.unattended.is_some() || self.hub.is_in_view(&self.session.id) {
            return Ok(());
        }
        self.update(|session| session.unread = true)?;
        self.call_user(title, Text::verbatim(self.name()), false);
        Ok(())
    }

    pub fn call_user(&self, title: Text, body: Text, urgent: bool) {
        if urgent || !self.hub.is_in_view(&self.session.id) {
            self.hub.emit(Event::Attention { session: self.session.id.clone(), title, body, urgent });
        }
    }

    pub fn name(&self) -> String {
        let folder = self.session.folder.file_name().unwrap_or_default().to_string_lossy();
        if self.session.title.is_empty() {
            folder.into_owned()
        } else {
            format!("{folder}: {}", self.session.title)
        }
    }

    pub fn tell_of(&mut self, problem: Problem) -> Result<()> {
        tracing::warn!(session = self.session.id, code = problem.code, "a turn failed");
        self.transcript.add(None, Body::Problem(problem.clone()))?;
        self.report(Report::Problem(problem));
        Ok(())
    }

    pub fn note(&mut self, text: Text, warning: bool) -> Result<()> {
        self.transcript.add(None, Body::Note { text, warning }).map(drop)
    }

    pub fn note_once(&mut self, key: &str, text: Text, warning: bool) -> Result<()> {
        // The cap keeps a flood of different strange lines out of the transcript.
        if self.noted.len() < 32 && self.noted.insert(key.to_owned()) {
            self.note(text, warning)
        } else {
            Ok(())
        }
    }
}
