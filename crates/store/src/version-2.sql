-- Version 2.

-- A session that is deleted, until its entries and files are erased as well.
CREATE TABLE deletions (
    key INTEGER PRIMARY KEY, -- the key that the session had
    deletion TEXT NOT NULL -- JSON
) STRICT;

-- Deleting a session merges the index itself, in steps. SQLite's own merge would hold up other writers.
INSERT INTO words (words, rank) VALUES ('deletemerge', 0);

-- Version 1 did not overwrite the pages that it freed.
REPLACE INTO remembered VALUES ('free-pages-hold-text', 'true');

-- The queue is listed from this index, so that its texts and images are not read.
DROP INDEX queue_by_session;
CREATE INDEX queue_previews ON queue (session, position, id, substr(text, 1, 300), json_array_length(images));

-- A Continue was a flag. It now names the gateway that it was given for.
UPDATE sessions
SET session = json_set(
    json_remove(session, '$.continued'),
    '$.consent', json_object('gateway', session ->> '$.server.gateway', 'classifier', NULL)
)
WHERE CASE WHEN json_valid(session) THEN session ->> '$.continued' END;
