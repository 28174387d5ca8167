-- upgraded() is rules/campaign/formats/, which exports go through too.
UPDATE records SET body = upgraded(body, 1);
UPDATE images SET body = upgraded(body, 1) WHERE body NOT NULL;

-- Format 2 kept part of each character here. The next script joins them again, so nothing is parted.
CREATE TABLE builds (
    id    TEXT PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    build BLOB NOT NULL
);
ALTER TABLE images ADD COLUMN build BLOB;
ALTER TABLE tables ADD COLUMN image_size INTEGER NOT NULL DEFAULT 0;  -- bytes in its before-images

-- What was read in drawing each card that can still change: its table's id, with a record's id or a kind's name.
CREATE TABLE sources (
    source TEXT NOT NULL,
    record TEXT NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (source, record)
) WITHOUT ROWID;
CREATE INDEX sources_by_record ON sources (record);

-- Cards whose sources have changed since they were drawn. Format 1 noted none, so its open cards are drawn again.
CREATE TABLE stale (
    record   TEXT PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    table_id TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO stale SELECT id, table_id FROM posts JOIN records ON id = record WHERE open;

-- The public messages that told of each entry, for as long as it can be undone.
CREATE TABLE notices (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    PRIMARY KEY (table_id, number, message)
) WITHOUT ROWID;

-- Erasures under way, and how far each has got.
CREATE TABLE erasures (
    seat       TEXT PRIMARY KEY,
    table_id   TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    characters TEXT NOT NULL,  -- their ids, with spaces between
    stage      INTEGER NOT NULL DEFAULT 0,
    number     INTEGER NOT NULL DEFAULT 0,
    record     TEXT NOT NULL DEFAULT ''
) WITHOUT ROWID;

-- What each entry can be searched by. The index holds all that a search needs, so it reads no entry in vain.
ALTER TABLE journal ADD COLUMN words TEXT NOT NULL DEFAULT '';
UPDATE journal SET body = upgraded_entry(body, 1);
CREATE INDEX journal_by_words ON journal (table_id, number, channel, words);

-- Secret rolls that have yet to reach a GM by direct message, for as long as they can be undone.
CREATE TABLE undelivered (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     TEXT NOT NULL,
    PRIMARY KEY (table_id, number, seat)
) WITHOUT ROWID;
