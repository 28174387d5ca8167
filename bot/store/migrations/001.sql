CREATE TABLE tables (
    id      TEXT PRIMARY KEY,
    server  INTEGER,
    entries INTEGER NOT NULL DEFAULT 0,  -- the number of its latest journal entry
    pruned  INTEGER NOT NULL DEFAULT 0,  -- entries up to this one can no longer be undone
    size    INTEGER NOT NULL DEFAULT 0,  -- bytes in its open records
    doomed  INTEGER                      -- when it is to be purged, if ever
) WITHOUT ROWID;
CREATE INDEX tables_by_server ON tables (server);
CREATE INDEX tables_by_doom ON tables (doomed) WHERE doomed IS NOT NULL;

CREATE TABLE channels (
    channel  INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX channels_by_table ON channels (table_id);

CREATE TABLE records (
    id       TEXT PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    open     INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- the entry that last wrote it, so even an undo never repeats one
    body     BLOB NOT NULL      -- JSON
);
CREATE INDEX records_by_key ON records (table_id, open, kind, key);
CREATE INDEX records_finished ON records (table_id, revision) WHERE NOT open;
CREATE INDEX seats_by_user ON records (key) WHERE kind = 'Seat';

CREATE TABLE journal (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    body     BLOB NOT NULL,  -- JSON
    UNIQUE (table_id, number)
);
CREATE INDEX journal_by_channel ON journal (table_id, channel, number);

-- Records as they were before an entry that still stands. NULL if the entry made them.
CREATE TABLE images (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    record   TEXT NOT NULL,
    body     BLOB,
    PRIMARY KEY (table_id, number, record)
) WITHOUT ROWID;

CREATE TABLE posts (
    record   TEXT PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    owed     INTEGER NOT NULL,
    stuck    INTEGER NOT NULL,
    watched  INTEGER NOT NULL,
    due      INTEGER,
    deadline INTEGER,
    body     BLOB NOT NULL  -- JSON; the other columns repeat parts of it, for the indexes
) WITHOUT ROWID;
CREATE INDEX posts_by_message ON posts (message);
CREATE INDEX posts_by_channel ON posts (channel, stuck);
CREATE INDEX posts_by_due ON posts (due) WHERE due IS NOT NULL;
CREATE INDEX posts_by_deadline ON posts (deadline) WHERE deadline IS NOT NULL;

-- When the bot was last known to be listening, so that downtime can be given back to whoever was on turn.
CREATE TABLE pulse (alive INTEGER NOT NULL);
INSERT INTO pulse VALUES (0);
