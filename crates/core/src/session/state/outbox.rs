//! The messages that wait for their turn. They are stored before anything else happens to them.

use std::sync::Arc;

use holdpoint_protocol::history::QueuePreview;
use holdpoint_protocol::{Entry, Event, Message, MessageId, Result, SessionId, new_id, problem};

use crate::session::host::Host;
use crate::session::limits;

pub struct Outbox {
    host: Arc<dyn Host>,
    session: SessionId,
    /// The id of the message that goes next.
    first: Option<MessageId>,
    being_edited: Option<MessageId>,
    /// This is the queue's length, if the window has not been told of a change yet.
    unshown: Option<u32>,
    /// These messages are still queued, and Claude Code has them until it starts on them or drops them.
    handed: Vec<MessageId>,
}

impl Outbox {
    pub fn new(host: Arc<dyn Host>, session: SessionId) -> Self {
        Self { host, session, first: None, being_edited: None, unshown: None, handed: Vec::new() }
    }

    pub fn has_message(&self) -> bool {
        self.first.is_some() && self.first != self.being_edited && self.handed.is_empty()
    }

    pub fn add(&mut self, message: &Message) -> Result<()> {
        limits::check_message(message)?;
        limits::check_queue(self.queue()?.len())?;
        self.host.store().enqueue(&self.session, message)?;
        self.refresh()
    }

    /// Queues a message of Holdpoint's that finishes earlier work, and so goes ahead of what the user has queued since.
    pub fn add_first_once(&mut self, text: &str) -> Result<()> {
        if self.queue()?.iter().all(|queued| queued.start != text) {
            let message = Message { id: new_id(), text: text.to_owned(), images: Vec::new() };
            self.host.store().enqueue_first(&self.session, &message)?;
        }
        self.refresh()
    }

    pub fn edit(&mut self, id: &str, text: String) -> Result<()> {
        self.check_is_ours(id)?;
        let edited = Message { text, ..self.host.store().queued_message(&self.session, id)? };
        limits::check_message(&edited)?;
        self.host.store().edit_queued(&self.session, id, &edited.text)?;
        self.let_go(id)
    }

    pub fn withdraw(&mut self, id: &str) -> Result<()> {
        self.check_is_ours(id)?;
        self.host.store().withdraw(&self.session, id)?;
        self.let_go(id)
    }

    fn check_is_ours(&self, id: &str) -> Result<()> {
        if self.handed.iter().any(|handed| *handed == id) {
            Err(problem!(NotQueued, "not-queued"))
        } else {
            Ok(())
        }
    }

    /// Hands over those of these messages that are queued, in their order, up to one that is being edited.
    pub fn hand_over(&mut self, steering: &[MessageId]) -> Result<Vec<Message>> {
        let due = self.queue()?.into_iter().filter(|message| steering.contains(&message.id));
        let due = due.take_while(|message| Some(&message.id) != self.being_edited.as_ref());
        let due = due.map(|preview| self.host.store().queued_message(&self.session, &preview.id));
        let due = due.collect::<Result<Vec<_>>>()?;
        self.handed.extend(due.iter().map(|message| message.id.clone()));
        Ok(due)
    }

    pub fn handed(&self) -> &[MessageId] {
        &self.handed
    }

    /// Takes back all messages that were handed over, because the process that had them is gone.
    pub fn take_back_handed(&mut self) {
        self.handed.clear();
    }

    /// Takes back one message. Returns false if Claude Code did not have it.
    pub fn take_back(&mut self, id: &MessageId) -> bool {
        self.handed.extract_if(.., |handed| handed == id).count() > 0
    }

    /// Moves this message into the transcript, if it is still queued.
    pub fn dequeue(&mut self, id: &MessageId) -> Result<Option<Entry>> {
        let entry = self.host.store().dequeue_one(&self.session, Some(id))?;
        self.refresh().map(|()| entry)
    }

    pub fn hold(&mut self, id: Option<MessageId>) {
        self.being_edited = id;
    }

    fn let_go(&mut self, id: &str) -> Result<()> {
        self.being_edited.take_if(|held| *held == id);
        self.refresh()
    }

    /// Moves the next message into the transcript.
    pub fn take(&mut self) -> Result<Option<Entry>> {
        let entry = self.host.store().dequeue(&self.session)?;
        self.refresh().map(|()| entry)
    }

    pub fn queue(&self) -> Result<Vec<QueuePreview>> {
        self.host.store().queue_previews(&self.session)
    }

    pub fn refresh(&mut self) -> Result<()> {
        let queue = self.queue()?;
        (self.first, self.unshown) =
            (queue.first().map(|message| message.id.clone()), Some(queue.len() as u32));
        Ok(())
    }

    pub fn show(&mut self) {
        if let Some(length) = self.unshown.take() {
            self.host.emit(Event::Queue { session: self.session.clone(), length });
        }
    }
}
