//! Merges a batch of transcript lines into their session.
//!
//! Holdpoint's own turns are in those files too. They are told by their prompt: Holdpoint stores a
//! message under the id that it then gives to Claude Code, so a crash cannot part the two.

use holdpoint_agent::transcript::{Batch, Line, Position, Step, TranscriptFile};
use holdpoint_protocol::{Body, Image, Mode, Origin, ServerState, Session, ToolState, text, title_from};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension};

use super::{Imported, Progress};
use crate::entries::{ABANDONED_AFTER, SELECT, from_row};
use crate::{Key, entries, sessions};

pub(super) struct Merge<'a> {
    pub db: &'a Connection,
    pub file: &'a TranscriptFile,
    pub parent: Option<&'a str>,
    pub progress: Progress,
    pub imported: &'a mut Imported,
}

impl Merge<'_> {
    pub(super) fn apply(&mut self, batch: Batch) -> rusqlite::Result<()> {
        if batch.is_first {
            self.progress.own = None;
        }
        self.progress.position = batch.end;
        let key = match sessions::owner(self.db, &self.file.conversation)? {
            Some(known) => known,
            None => self.find_or_create(&batch.lines, batch.is_last && batch.is_first)?,
        };
        let Some(key) = key else { return Ok(()) };
        // A session whose row cannot be read is left as it is.
        let Some(before) = sessions::readable(self.db, key)? else { return Ok(()) };

        let mut session = before.clone();
        for line in batch.lines {
            self.line(key, &mut session, line)?;
        }
        if batch.is_last && Timestamp::now().duration_since(self.file.modified()) > ABANDONED_AFTER {
            self.abandon_calls(key)?;
        }
        self.imported.changed |= session != before;
        sessions::update(self.db, key, |stored| *stored = session).map(drop)
    }

    fn find_or_create(&mut self, lines: &[Line], is_whole: bool) -> rusqlite::Result<Option<Key>> {
        if let Some(line) = lines.iter().find(|line| line.steps == [Step::Cleared])
            && let Some(key) = self.waiting_on(&line.id)?
        {
            // Holdpoint sent this `/clear`, and has yet to learn the new id or has crashed first.
            let conversation = Some(self.file.conversation.clone());
            return sessions::update(self.db, key, |session| session.conversation = conversation)
                .map(|_| Some(key));
        }
        let speaks =
            |line: &&Line| line.steps.iter().any(|step| matches!(step, Step::Prompt(_) | Step::Entry(_)));
        let first = lines.iter().find(speaks);
        let (Some(first), Some(folder)) = (first, lines.iter().find_map(|line| line.folder.clone())) else {
            if first.is_some() || lines.iter().any(Line::is_unreadable) {
                self.imported.problem = Some(self.file.damaged());
            }
            if is_whole {
                // A name can come before the first prompt, and is read again with it.
                self.progress.position = Position::default();
            }
            return Ok(None);
        };
        let at = first.at.unwrap_or(self.file.modified());
        let mut session = Session {
            id: self.file.conversation.as_str().into(),
            conversation: Some(self.file.conversation.clone()),
            origin: Origin::Terminal,
            created_at: at,
            updated_at: at,
            ..Session::new(folder)
        };
        session.server.changed_at = at;
        set_mode(&mut session, Mode::Default);
        self.imported.changed = true;
        sessions::insert(self.db, &session).map(Some)
    }

    /// The session whose latest message is the one that Holdpoint sent as `prompt`.
    fn waiting_on(&self, prompt: &str) -> rusqlite::Result<Option<Key>> {
        self.db
            .prepare_cached(
                "SELECT session FROM entries AS sent WHERE prompt = ? AND line IS NULL
                    AND session IN (SELECT key FROM sessions) AND NOT EXISTS
                    (SELECT 1 FROM entries WHERE session = sent.session AND prompt IS NOT NULL AND id > sent.id)
                    ORDER BY session",
            )?
            .query_row([prompt], |row| row.get(0).map(Key))
            .optional()
    }

    fn line(&mut self, key: Key, session: &mut Session, line: Line) -> rusqlite::Result<()> {
        let is_own = self.is_own(key, &line)?;
        let is_new = !is_own
            && !self
                .db
                .prepare_cached("SELECT 1 FROM entries WHERE session = ? AND line = ?")?
                .exists((key.0, &line.id))?;
        let at =
            line.at.unwrap_or(if line.is_unreadable() { session.updated_at } else { self.file.modified() });
        for step in line.steps {
            match step {
                Step::Titled { title, by_user } => self.retitle(session, &title, by_user, is_own),
                step if is_new => {
                    if matches!(step, Step::Prompt(_)) {
                        self.imported.moved_on = Some((session.id.clone(), at));
                    }
                    let Some(body) = self.step(key, session, step)? else { continue };
                    entries::insert(self.db, key, at, self.parent, body, Some(&line.id))?;
                    session.updated_at = session.updated_at.max(at);
                    self.imported.changed = true;
                }
                _ => {}
            }
        }
        if is_new && self.parent.is_none() {
            session.model = line.model.or(session.model.take());
            session.claude_version = line.version.or(session.claude_version.take());
            line.mode.into_iter().for_each(|mode| set_mode(session, mode));
        }
        Ok(())
    }

    /// The entry to add, if there is one.
    fn step(&mut self, key: Key, session: &mut Session, step: Step) -> rusqlite::Result<Option<Body>> {
        match step {
            Step::Prompt(body) => {
                self.abandon_calls(key)?;
                if let Body::User(message) = &body
                    && session.title.is_empty()
                {
                    self.retitle(session, &message.text, false, false);
                }
                Ok(Some(body))
            }
            Step::Entry(body) => Ok(Some(body)),
            Step::Unreadable => Ok(Some(unreadable_lines())),
            Step::ToolEnded { call, state, output, images } => {
                self.end_call(key, &call, state, &output, &images).map(|()| None)
            }
            Step::Interrupted => self.abandon_calls(key).map(|()| None),
            Step::Cleared | Step::Titled { .. } => Ok(None),
        }
    }

    fn is_own(&mut self, key: Key, line: &Line) -> rusqlite::Result<bool> {
        if self.parent.is_some() {
            return Ok(false);
        }
        if let [Step::Prompt(_) | Step::Cleared] = line.steps[..] {
            let sent_here = self
                .db
                .prepare_cached(
                    "SELECT 1 FROM entries INDEXED BY sent_prompts WHERE prompt = ?1 AND session = ?2 AND line IS NULL
                        UNION ALL SELECT 1 FROM queue WHERE id = ?1 AND session = ?2",
                )?
                .exists((&line.id, key.0))?;
            let own = self.progress.own.get_or_insert_default();
            if sent_here {
                own.insert(line.entrypoint.clone());
            } else {
                own.remove(&line.entrypoint);
            }
        }
        match &self.progress.own {
            // What cannot be read has no entrypoint. A process that is killed leaves such lines.
            Some(own) if line.is_unreadable() => Ok(!own.is_empty()),
            Some(own) => Ok(own.contains(&line.entrypoint)),
            // The file of a fork can begin in the middle of what was copied.
            None => self
                .db
                .prepare_cached("SELECT 1 FROM entries WHERE id = ? AND line IS NULL")?
                .exists([key.row(1)]),
        }
    }

    /// The latest name wins, wherever it was given. Claude Code repeats its own many times.
    fn retitle(&mut self, session: &mut Session, title: &str, by_user: bool, is_inherited: bool) {
        let title = title_from(title);
        let progress = &mut self.progress;
        if title.is_empty() {
            return;
        }
        if by_user {
            if progress.name.replace(title.clone()).as_ref() != Some(&title)
                && !(is_inherited && progress.own.is_none())
            {
                session.title = title;
            }
        } else if session.title.is_empty() || progress.title.as_ref() == Some(&session.title) {
            session.title = progress.title.insert(title).clone();
        }
    }

    fn end_call(
        &mut self,
        key: Key,
        call: &str,
        state: ToolState,
        output: &str,
        images: &[Image],
    ) -> rusqlite::Result<()> {
        if let Some(mut entry) = entries::card(self.db, key, call)?
            && let Body::Tool(card) = &mut entry.body
        {
            card.state = state;
            card.set_output(output);
            card.set_images(images);
            entries::replace(self.db, key, &entry)?;
            self.imported.changed = true;
        }
        Ok(())
    }

    fn abandon_calls(&mut self, key: Key) -> rusqlite::Result<()> {
        let open = self
            .db
            .prepare_cached(&format!(
                "{SELECT} INDEXED BY open_entries WHERE session = ? AND open AND parent IS ? AND line IS NOT NULL"
            ))?
            .query_map((key.0, self.parent), from_row)?
            .collect::<rusqlite::Result<Vec<_>>>()?;
        self.imported.changed |= !open.is_empty();
        open.into_iter().try_for_each(|mut entry| entries::close(self.db, key, &mut entry))
    }
}

/// Holdpoint never skips permissions merely because a terminal did.
fn set_mode(session: &mut Session, mode: Mode) {
    session.mode = match (session.mode, mode) {
        (_, Mode::BypassPermissions) => Mode::Default,
        // Claude Code records the sandbox under this name.
        (Mode::Sandbox, Mode::AcceptEdits) => Mode::Sandbox,
        _ => mode,
    };
    match (session.mode, &session.server.state) {
        (Mode::Auto, ServerState::NotInAutoMode { .. }) => session.server.state = ServerState::NotChecked,
        (Mode::Auto, _) => {}
        _ => session.server.state = ServerState::NotInAutoMode { refused: false },
    }
}

fn unreadable_lines() -> Body {
    let text = text!("store-part-codes-transcript-missing");
    Body::Note { text, warning: true }
}
