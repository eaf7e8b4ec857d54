//! Stores what the user has written and Claude Code has not seen yet: the draft and the queue.

use std::collections::BTreeMap;
use std::time::Duration;

use holdpoint_protocol::history::QueuePreview;
use holdpoint_protocol::{Body, Entry, Image, Message, Result, problem};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row};

use super::{Json, Store, entries};

const UNSENT_INPUT: &str = "unsent";

impl Store {
    /// The draft's id is empty, because a message gets one when it is sent.
    pub fn draft(&self, session: &str) -> Result<Message> {
        self.read_in(session, |db, key| {
            db.query_row(
                "SELECT '', coalesce((SELECT text FROM drafts WHERE session = ?1), ''),
                    coalesce((SELECT images FROM draft_images WHERE session = ?1), '[]')",
                [key.0],
                message,
            )
        })
    }

    /// `None` leaves the images as they are.
    pub fn set_draft(&self, session: &str, text: &str, images: Option<&[Image]>) -> Result<()> {
        self.write_in(session, |db, key| {
            db.prepare_cached("REPLACE INTO drafts VALUES (?, ?)")?.execute((key.0, text))?;
            if let Some(images) = images {
                db.execute("REPLACE INTO draft_images VALUES (?, ?)", (key.0, Json(images)))?;
            }
            Ok(())
        })
    }

    /// What the user has typed into fields other than the composer, by the window's name for each field.
    pub fn unsent_input(&self, session: &str) -> Result<BTreeMap<String, String>> {
        Ok(self.session_value(session, UNSENT_INPUT)?.unwrap_or_default())
    }

    pub fn set_unsent_input(&self, session: &str, fields: &BTreeMap<String, String>) -> Result<()> {
        self.set_session_value(session, UNSENT_INPUT, fields)
    }

    pub fn queue(&self, session: &str) -> Result<Vec<Message>> {
        self.read_in(session, |db, key| {
            db.prepare_cached("SELECT id, text, images FROM queue WHERE session = ? ORDER BY position")?
                .query_map([key.0], message)?
                .collect()
        })
    }

    /// Its cost does not grow with the size of the messages.
    pub fn queue_previews(&self, session: &str) -> Result<Vec<QueuePreview>> {
        self.read_in(session, |db, key| {
            db.prepare_cached(
                "SELECT id, substr(text, 1, 300), json_array_length(images)
                    FROM queue INDEXED BY queue_previews WHERE session = ? ORDER BY position",
            )?
            .query_map([key.0], |row| {
                Ok(QueuePreview {
                    id: row.get::<_, String>(0)?.into(),
                    start: row.get(1)?,
                    images: row.get(2)?,
                })
            })?
            .collect()
        })
    }

    pub fn queued_message(&self, session: &str, id: &str) -> Result<Message> {
        let found = self.read_in(session, |db, key| {
            db.prepare_cached("SELECT id, text, images FROM queue WHERE session = ? AND id = ?")?
                .query_row((key.0, id), message)
                .optional()
        })?;
        found.ok_or_else(|| problem!(NotQueued, "not-queued"))
    }

    pub fn enqueue(&self, session: &str, message: &Message) -> Result<()> {
        self.write_in(session, |db, key| {
            super::classifier_history::note_if_typed_ahead(db, session, &message.id)?;
            db.prepare_cached("INSERT INTO queue (session, id, text, images) VALUES (?, ?, ?, ?)")?
                .execute((key.0, message.id.as_str(), &message.text, Json(&message.images)))
                .map(drop)
        })
    }

    pub fn enqueue_first(&self, session: &str, message: &Message) -> Result<()> {
        self.write_in(session, |db, key| {
            db.execute(
                "INSERT INTO queue VALUES ((SELECT min(position) - 1 FROM queue), ?, ?, ?, ?)",
                (key.0, message.id.as_str(), &message.text, Json(&message.images)),
            )
            .map(drop)
        })
    }

    /// Whether the message is queued or was sent.
    pub fn has_message(&self, session: &str, id: &str) -> Result<bool> {
        self.read_in(session, |db, key| {
            db.prepare_cached(
                "SELECT 1 FROM queue WHERE session = ?1 AND id = ?2
                    UNION ALL SELECT 1 FROM entries WHERE session = ?1 AND prompt = ?2 AND line IS NULL",
            )?
            .exists((key.0, id))
        })
    }

    pub fn edit_queued(&self, session: &str, id: &str, text: &str) -> Result<()> {
        was_queued(self.write_in(session, |db, key| {
            db.execute("UPDATE queue SET text = ? WHERE session = ? AND id = ?", (text, key.0, id))
        })?)
    }

    pub fn withdraw(&self, session: &str, id: &str) -> Result<()> {
        was_queued(self.write_in(session, |db, key| {
            db.execute("DELETE FROM queue WHERE session = ? AND id = ?", (key.0, id))
        })?)?;
        // If a reader is in the way, later changes overwrite the message in the journal.
        let _ = self.0.empty_journal(Duration::ZERO);
        Ok(())
    }

    /// Moves the first queued message into the transcript, so that it is always in exactly one of them.
    pub fn dequeue(&self, session: &str) -> Result<Option<Entry>> {
        self.dequeue_one(session, None)
    }

    /// This is like [`Self::dequeue`], for the message with this id if one is named.
    pub fn dequeue_one(&self, session: &str, id: Option<&str>) -> Result<Option<Entry>> {
        self.write_in(session, |db, key| {
            db.prepare_cached(
                "DELETE FROM queue WHERE position =
                    (SELECT min(position) FROM queue WHERE session = ? AND id = coalesce(?, id))
                    RETURNING id, text, images",
            )?
            .query_row((key.0, id), message)
            .optional()?
            .map(|message| entries::insert(db, key, Timestamp::now(), None, Body::User(message), None))
            .transpose()
        })
    }
}

fn message(row: &Row) -> rusqlite::Result<Message> {
    let Json(images) = row.get(2)?;
    Ok(Message { id: row.get::<_, String>(0)?.into(), text: row.get(1)?, images })
}

fn was_queued(changed_rows: usize) -> Result<()> {
    if changed_rows > 0 {
        return Ok(());
    }
    Err(problem!(NotQueued, "not-queued"))
}
