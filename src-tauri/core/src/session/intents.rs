//! What a session does when a person tells it something.

use super::actor::Actor;
use super::lifecycle::Recycle;
use super::process::Awaited;
use super::{Reply, limits, words};
use crate::Result;
use crate::agent::Control;
use crate::gate::Input;
use crate::protocol::{Intent, Message};

impl Actor {
    /// A refusal goes back to the caller and leaves the session as it was. Any other error stops it.
    pub fn tell(&mut self, intent: Intent, reply: Reply<()>) -> Result<()> {
        let (answer, outcome) = match self.accept(&intent) {
            Ok(()) => (Ok(()), self.act(intent)),
            Err(refusal) => (Err(refusal), Ok(())),
        };
        self.owed = Some((reply, answer));
        outcome
    }

    /// Checks an intent, and stores what the user wrote.
    fn accept(&mut self, intent: &Intent) -> Result<()> {
        let (store, session) = (&self.hub.store, &self.session.id);
        match intent {
            Intent::Send { text, images } => {
                let message = Message {
                    id: uuid::Uuid::new_v4().to_string(),
                    text: text.clone(),
                    images: images.clone(),
                };
                limits::check_message(&message)?;
                limits::check_queue(store.queue(session)?.len())?;
                store.enqueue(session, &message)
            }
            Intent::EditQueued { id, text } => {
                let queued = store.queue(session)?.into_iter().find(|queued| queued.id == *id);
                limits::check_message(&Message { text: text.clone(), ..queued.unwrap_or_default() })?;
                store.edit_queued(session, id, text)
            }
            Intent::Withdraw { id } => store.withdraw(session, id),
            Intent::Answer { ask, answer } => self.find_ask(ask, answer).map(drop),
            Intent::CycleMode if self.gate.notice().is_some() => Err(words::notice_open()),
            _ => Ok(()),
        }
    }

    fn act(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Send { .. } | Intent::SendQueue => {
                self.sending = true;
                self.advance()?;
                self.sending &= self.show_queue()? > 0;
            }
            Intent::EditQueued { .. } | Intent::Withdraw { .. } => self.sending &= self.show_queue()? > 0,
            Intent::Answer { ask, answer } => {
                let index = self.find_ask(&ask, &answer)?;
                self.answer(index, answer)?;
            }
            Intent::Stop if !self.process.is_ready() => self.give_up()?,
            Intent::Stop => {
                self.sending = false;
                self.feed(Input::Stop)?;
            }
            Intent::StopTask { id } => self.process.request(Control::StopTask(&id), Awaited::Setting),
            Intent::CycleMode => self.cycle_mode()?,
            Intent::SetMode { mode } => self.set_mode(mode)?,
            Intent::SetModel { model } => {
                self.process.request(Control::SetModel(model.as_deref()), Awaited::Setting);
                self.update(|session| session.chosen_model = model)?;
            }
            Intent::SetEffort { effort } => {
                self.process.request(Control::SetEffort(effort.as_deref()), Awaited::Setting);
                self.update(|session| session.effort = effort)?;
            }
            Intent::SetProfile { profile } => self.set_profile(profile)?,
            Intent::UseBilledChecks => {
                self.recycle = self.recycle.max(Recycle::AfterTasks);
                self.feed(Input::UseBilledChecks)?;
            }
            Intent::HoldQueued { .. } => {}
            Intent::LeaveAutoMode => self.set_mode(crate::protocol::Mode::Default)?,
            Intent::TryServerChecks | Intent::ForceServerChecks => self.try_server_checks()?,
            Intent::Restart => self.recycle = Recycle::EvenWithTasks,
        }
        Ok(())
    }

    fn try_server_checks(&mut self) -> Result<()> {
        self.recycle = self.recycle.max(Recycle::AfterTasks);
        self.withdraw_consent()
    }

    pub fn withdraw_consent(&mut self) -> Result<()> {
        self.update(|session| session.continued = false)?;
        self.feed(Input::TryServerChecks)
    }

    fn set_profile(&mut self, profile: Option<String>) -> Result<()> {
        if profile == self.session.profile || self.session.rehearsal.is_some() {
            return Ok(());
        }
        if let Err(problem) = self.settings.remember_profile(&self.session.folder, profile.as_deref()) {
            self.note(problem.message, true)?;
        }
        self.update(|session| session.profile = profile)?;
        self.recycle = Recycle::EvenWithTasks;
        // A Continue was given for another gateway.
        self.try_server_checks()
    }
}
