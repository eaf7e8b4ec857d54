//! Taking a conversation back to before one of the user's messages, in place or in a fork.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_agent as agent;
use holdpoint_agent::query::{Query, rewound_conversation};
use holdpoint_protocol::history::{Anchor, SentMessage};
use holdpoint_protocol::{
    Body, Cut, Message, MessageId, Problem, Result, Session, SessionId, ToolCard, problem, text,
};
use holdpoint_settings::Home;
use holdpoint_store::Store;

use super::withdraw_undo;
use crate::events::SessionWriter;
use crate::hosting::SessionTasks;
use crate::review::CONVERSATION_ONLY;
use crate::running::RunningSessions;
use crate::session::{claude_files, fork_copy, texts};
use crate::sessions::{self, Forks};
use crate::settings::SessionSettings;
use crate::threads::{in_background, with_store};

#[derive(Clone)]
pub struct ConversationRewind {
    pub(crate) home: Home,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) session_settings: SessionSettings,
    pub(crate) tasks: SessionTasks,
    pub(crate) forks: Forks,
}

impl ConversationRewind {
    pub async fn sent_messages(&self, session: SessionId) -> Result<Vec<SentMessage>> {
        with_store(&self.store, move |store| {
            let (stored, mut sent) = (store.session(&session)?, store.sent_messages(&session)?);
            sent.retain(|message| !stored.is_cut(message.seq));
            Ok(sent)
        })
        .await
    }

    pub async fn rewind(&self, session: &SessionId, message: &MessageId) -> Result<Message> {
        let id = format!("{CONVERSATION_ONLY}{}", uuid::Uuid::new_v4());
        let outcome = self.rewind_as(session, message, &id).await;
        if outcome.is_err() {
            withdraw_undo(&self.writer, session, &id)?;
        }
        outcome
    }

    /// Fails for a message that the conversation cannot go back to, as far as that can be told beforehand.
    pub(super) async fn check(&self, session: &SessionId, message: &MessageId) -> Result<()> {
        self.find_sent(session, message).await?;
        self.transcript_of(&self.store.session(session)?).await?.map(drop).ok_or_else(gone)
    }

    /// `id` names the rewind for its undo.
    pub(super) async fn rewind_as(
        &self,
        session: &SessionId,
        message: &MessageId,
        id: &str,
    ) -> Result<Message> {
        let (from, message, last) = self.find_sent(session, message).await?;
        let cut = Cut { from, to: self.store.last_seq(session)? };
        let stored = self.store.session(session)?;
        let transcript = self.transcript_of(&stored).await?.ok_or_else(gone)?;
        let (commands, path) = (self.commands_sent_with(&stored, from)?, transcript.clone());
        self.prepare_undo(
            &stored,
            id,
            cut.to,
            in_background(move || Ok(agent::count_rewinds(&path))).await?,
        )?;
        if stored.fork_of.is_some() {
            self.begin_fork_earlier(session, transcript, &message.id).await?;
        } else {
            self.copy_for_unstarted_forks(stored, transcript.clone()).await?;
            let query = Query::RewindConversation { to: message.id.clone(), last };
            self.ask_to_rewind(session, transcript, query).await?;
        }
        self.writer.change(session, |session| {
            session.cuts.retain(|earlier| earlier.from < from);
            session.cuts.push(cut);
            (session.unsent_commands, session.context.used, session.unfinished) = (commands, 0, None);
        })?;
        self.writer.add_note(session, text!("session-taken-back"), false)?;
        Ok(message)
    }

    /// Rewinds a fork that has no conversation of its own yet, which only has to begin earlier.
    async fn begin_fork_earlier(
        &self,
        session: &SessionId,
        transcript: PathBuf,
        message: &MessageId,
    ) -> Result<()> {
        let at = self.end_before(transcript, message).await?;
        self.running.release_process(session).await?;
        let changed = self.writer.change(session, |fork| {
            (fork.fork_of, fork.fork_at) = (fork.fork_of.take().filter(|_| at.is_some()), at)
        });
        changed.map(drop)
    }

    /// Returns the user's own commands since the message before the one at `seq`. The model got their output as
    /// part of that message, so it has to go out again with the next one.
    fn commands_sent_with(&self, session: &Session, mut seq: u32) -> Result<Vec<u32>> {
        let mut commands = Vec::new();
        loop {
            let page = self.store.entries(&session.id, None, Anchor::Before { seq }, 100)?;
            for entry in page.entries.iter().rev().filter(|entry| !session.is_cut(entry.seq)) {
                match &entry.body {
                    // A slash command carries no output.
                    Body::User(message) if !message.text.starts_with('/') => return Ok(commands),
                    // One that still runs joins the list when it ends.
                    Body::Tool(card) if card.call.name == ToolCard::OWN_COMMAND && card.since.is_none() => {
                        commands.insert(0, entry.seq)
                    }
                    _ => {}
                }
            }
            match page.entries.first().filter(|_| page.more_before) {
                Some(first) => seq = first.seq,
                None => return Ok(commands),
            }
        }
    }

    async fn ask_to_rewind(&self, session: &SessionId, transcript: PathBuf, query: Query) -> Result<()> {
        let end = || {
            let transcript = transcript.clone();
            in_background(move || Ok(agent::last_message(&transcript)))
        };
        let before = end().await?;
        let outcome = rewound_conversation(&self.tasks.query(session, query).await?);
        outcome.map_err(|error| error.map_or_else(gone, |error| texts::refused(&error)))?;
        // Claude Code answers before it has written this down, and a fork reads what is written.
        for _ in 0..20 {
            if end().await? != before {
                break;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    }

    async fn end_before(&self, transcript: PathBuf, message: &MessageId) -> Result<Option<String>> {
        let message = message.clone();
        in_background(move || agent::message_before(&transcript, &message).ok_or_else(gone)).await
    }

    pub async fn fork_before(&self, session: &SessionId, message: &MessageId) -> Result<Session> {
        let (seq, message, _) = self.find_sent(session, message).await?;
        let original = self.store.session(session)?;
        let at = self.end_before(self.transcript_of(&original).await?.ok_or_else(gone)?, &message.id).await?;
        let mut fork = self.forks.fork_from(original.clone()).await?;
        fork.unsent_commands = self.commands_sent_with(&original, seq)?;
        fork.fork_of = original.conversation.or(original.fork_of).filter(|_| at.is_some());
        fork.fork_at = at;
        fork.cuts.retain(|cut| cut.from < seq);
        fork.context.used = 0;
        let fork = self.forks.begin_fork(session, fork, seq - 1).await?;
        self.store.set_draft(&fork.id, &message.text, Some(&message.images))?;
        Ok(fork)
    }

    /// Returns a sent message's `seq`, the message, and the id of the last message.
    async fn find_sent(&self, session: &SessionId, id: &MessageId) -> Result<(u32, Message, MessageId)> {
        let sent = self.sent_messages(session.clone()).await?;
        let seq = sent.iter().find(|message| message.id == *id).ok_or_else(gone)?.seq;
        match self.store.entry(session, seq)?.map(|entry| entry.body) {
            Some(Body::User(message)) => Ok((seq, message, sent[0].id.clone())),
            _ => Err(gone()),
        }
    }

    /// Returns the session's transcript. For a fork that has not begun, this is its original's.
    pub(super) async fn transcript_of(&self, session: &Session) -> Result<Option<PathBuf>> {
        let Some(conversation) = session.conversation.as_ref().or(session.fork_of.as_ref()) else {
            return Ok(None);
        };
        let copy = fork_copy(&self.home, &session.id);
        if session.conversation.is_none() && copy.is_file() {
            return Ok(Some(copy));
        }
        let env = &self.session_settings.resolve(session).await?.effective;
        Ok(claude_files::restored_transcript(&self.home, env, conversation))
    }

    pub(super) async fn copy_for_unstarted_forks(
        &self,
        original: Session,
        transcript: PathBuf,
    ) -> Result<()> {
        let (home, conversation) = (self.home.clone(), original.conversation.unwrap_or_default());
        with_store(&self.store, move |store| {
            sessions::copy_for_unstarted_forks(&home, &store.sessions()?, &conversation, &transcript)
        })
        .await
    }
}

fn gone() -> Problem {
    problem!(MessageGone, "message-gone")
}
