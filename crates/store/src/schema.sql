-- Version 1. A released schema is never edited: later versions add migrations.

CREATE TABLE sessions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    updated_at INTEGER NOT NULL, -- Unix milliseconds
    session TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX sessions_by_recency ON sessions (updated_at);

-- Every id under which Claude Code has kept a session's transcript. The row outlives a deleted
-- session, so that the transcript is not imported again.
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    session INTEGER REFERENCES sessions ON DELETE SET NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX conversations_by_session ON conversations (session);

CREATE TABLE entries (
    -- The session's key * 2^32 + the entry's seq, so that a session is one range here and in `words`.
    id INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    parent TEXT,
    call TEXT, -- a tool card's call id
    prompt TEXT, -- the id of a message that the user wrote
    line TEXT, -- the id of the transcript line that it was imported from
    open INTEGER NOT NULL, -- a tool card that has not ended
    at INTEGER NOT NULL, -- Unix milliseconds
    body TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX entries_by_parent ON entries (session, parent);
CREATE INDEX entries_by_call ON entries (session, call) WHERE call IS NOT NULL;
CREATE INDEX prompt_entries ON entries (session) WHERE prompt IS NOT NULL;
CREATE INDEX sent_prompts ON entries (prompt, session) WHERE prompt IS NOT NULL AND line IS NULL;
CREATE INDEX entries_by_line ON entries (session, line) WHERE line IS NOT NULL;
CREATE INDEX open_entries ON entries (session) WHERE open;

-- Text that has streamed into an entry since its body was written.
CREATE TABLE streamed (
    position INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX streamed_by_entry ON streamed (entry);

-- Rows have their entry's id; seq 0 is the session's title.
CREATE VIRTUAL TABLE words USING fts5 (
    text, content = '', contentless_delete = 1, prefix = '3 4 5', tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, instance);

CREATE TABLE drafts (
    session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;

-- Apart from the text, so that a keystroke does not write them again.
CREATE TABLE draft_images (
    session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    images TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE queue (
    position INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id TEXT NOT NULL,
    text TEXT NOT NULL,
    images TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX queue_by_session ON queue (session);

-- How far each of Claude Code's files has been read.
CREATE TABLE transcripts (
    path TEXT PRIMARY KEY,
    stamp TEXT, -- its size and time, once it has been read to the end
    progress TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;

CREATE TABLE remembered (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;
