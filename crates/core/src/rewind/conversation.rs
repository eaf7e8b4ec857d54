//! Taking a conversation back to before one of the user's messages, in place or in a fork.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_agent as agent;
use holdpoint_agent::query::{Query, rewound_conversation};
use holdpoint_protocol::history::SentMessage;
use holdpoint_protocol::{Body, Cut, Message, MessageId, Problem, Result, Session, SessionId, problem, text};
use holdpoint_settings::Home;
use holdpoint_store::Store;

use crate::events::SessionWriter;
use crate::hosting::SessionTasks;
use crate::running::RunningSessions;
use crate::session::{claude_files, fork_copy, words};
use crate::sessions::{self, Forks};
use crate::settings::SessionSettings;
use crate::threads::{in_background, with_store};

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
        let (from, message, last) = self.find_sent(session, message).await?;
        let cut = Cut { from, to: self.store.last_seq(session)? };
        let stored = self.store.session(session)?;
        let transcript = self.transcript_of(&stored).await?.ok_or_else(gone)?;
        if stored.fork_of.is_some() {
            // It has no conversation of its own yet, so it only has to begin earlier.
            let at = self.end_before(transcript, &message.id).await?;
            self.running.release_process(session).await?;
            self.writer.change(session, |fork| {
                (fork.fork_of, fork.fork_at) = (fork.fork_of.take().filter(|_| at.is_some()), at)
            })?;
        } else {
            self.copy_for_unstarted_forks(stored, transcript.clone()).await?;
            self.ask_to_rewind(
                session,
                transcript,
                Query::RewindConversation { to: message.id.clone(), last },
            )
            .await?;
        }
        self.writer.change(session, |session| {
            session.cuts.retain(|earlier| earlier.from < from);
            session.cuts.push(cut);
            session.unsent_commands.retain(|seq| *seq < from);
            (session.context.used, session.unfinished) = (0, None);
        })?;
        self.writer.add_note(session, text!("session-taken-back"), false)?;
        Ok(message)
    }

    async fn ask_to_rewind(&self, session: &SessionId, transcript: PathBuf, query: Query) -> Result<()> {
        let end = || {
            let transcript = transcript.clone();
            in_background(move || Ok(agent::last_message(&transcript)))
        };
        let before = end().await?;
        let outcome = rewound_conversation(&self.tasks.query(session, query).await?);
        outcome.map_err(|error| error.map_or_else(gone, |error| words::refused(&error)))?;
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
        fork.fork_of = original.conversation.or(original.fork_of).filter(|_| at.is_some());
        fork.fork_at = at;
        fork.cuts.retain(|cut| cut.from < seq);
        (fork.unsent_commands, fork.context.used) = (Vec::new(), 0);
        let fork = self.forks.begin_fork(session, fork, seq - 1).await?;
        self.store.set_draft(&fork.id, &message.text, Some(&message.images))?;
        Ok(fork)
    }

    /// Its `seq`, the message, and the id of the last one.
    async fn find_sent(&self, session: &SessionId, id: &MessageId) -> Result<(u32, Message, MessageId)> {
        let sent = self.sent_messages(session.clone()).await?;
        let seq = sent.iter().find(|message| message.id == *id).ok_or_else(gone)?.seq;
        match self.store.entry(session, seq)?.map(|entry| entry.body) {
            Some(Body::User(message)) => Ok((seq, message, sent[0].id.clone())),
            _ => Err(gone()),
        }
    }

    /// For a fork that has not begun, its original's.
    async fn transcript_of(&self, session: &Session) -> Result<Option<PathBuf>> {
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

    async fn copy_for_unstarted_forks(&self, original: Session, transcript: PathBuf) -> Result<()> {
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
