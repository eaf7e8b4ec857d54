-- One row for each session, gateway and local day. It outlives its session. Money is in billionths of a dollar.
CREATE TABLE ledger (
    day TEXT NOT NULL,
    gateway TEXT NOT NULL, -- host:port, or empty if none is named
    session TEXT NOT NULL, -- the session's id
    rehearsal INTEGER NOT NULL,
    model_measured INTEGER NOT NULL,
    model_estimated INTEGER NOT NULL,
    unpriced_replies INTEGER NOT NULL,
    server_checks INTEGER NOT NULL,
    fallback_checks INTEGER NOT NULL,
    fallback_measured INTEGER NOT NULL,
    fallback_measured_checks INTEGER NOT NULL, -- how many checks that sum covers
    fallback_estimated INTEGER NOT NULL,
    fallback_estimated_checks INTEGER NOT NULL,
    built_in_checks INTEGER NOT NULL,
    built_in_estimated INTEGER NOT NULL,
    built_in_estimated_checks INTEGER NOT NULL,
    built_in_input_tokens INTEGER NOT NULL,
    built_in_output_tokens INTEGER NOT NULL,
    PRIMARY KEY (day, gateway, session)
) STRICT, WITHOUT ROWID;
CREATE INDEX ledger_by_session ON ledger (session);

-- What an input token cost when Claude Code last priced the model.
CREATE TABLE prices (
    model TEXT PRIMARY KEY,
    price REAL NOT NULL
) STRICT, WITHOUT ROWID;
