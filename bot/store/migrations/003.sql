-- upgraded() and parted_from() are rules/campaign/upgrades.py, which exports go through too.
INSERT INTO records
SELECT json_extract(value, '$.id'), table_id, 'StandingOrder', records.id, 1, revision, CAST(value AS BLOB)
FROM records, json_each(parted_from(body, 2)) WHERE kind = 'Bid';
UPDATE records SET body = upgraded(body, 2);
UPDATE images SET body = upgraded(body, 2) WHERE body NOT NULL;

-- An entry that only changed a standing order is emptied, and no longer stands in the way of an undo.
DELETE FROM images WHERE (table_id, number) IN (
    SELECT table_id, number FROM journal WHERE instr(words, 'changes their standing order.')
    AND json_extract(CAST(entry_in_format_3(body) AS TEXT), '$.events') = '[]'
);
UPDATE journal SET body = entry_in_format_3(body), words = index_text(entry_in_format_3(body))
WHERE instr(words, 'changes their standing order.');

-- Set while an import is being copied in.
ALTER TABLE tables ADD COLUMN arriving INTEGER NOT NULL DEFAULT 0;

-- About how many bytes of disk each table's log takes. An entry's words are in an index too.
ALTER TABLE tables ADD COLUMN log_size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN size INTEGER AS (length(body) + 2 * length(CAST(words AS BLOB)) + 128);
CREATE TRIGGER entry_added AFTER INSERT ON journal BEGIN
    UPDATE tables SET log_size = log_size + new.size WHERE id = new.table_id;
END;
CREATE TRIGGER entry_changed AFTER UPDATE ON journal BEGIN
    UPDATE tables SET log_size = log_size + new.size - old.size WHERE id = new.table_id;
END;

-- About how many each server's tables take, closed ones too. One that is being purged counts for nothing.
CREATE TABLE servers (
    server INTEGER PRIMARY KEY,
    size   INTEGER NOT NULL
);
ALTER TABLE tables ADD COLUMN charge INTEGER AS (iif(doomed IS 0, 0, size + image_size + log_size + 4096));
INSERT INTO servers SELECT server, sum(charge) FROM tables WHERE server NOT NULL GROUP BY server;
CREATE TRIGGER table_changed AFTER UPDATE ON tables BEGIN
    UPDATE servers SET size = size - old.charge WHERE server = old.server;
    DELETE FROM servers WHERE server = old.server AND size = 0;
    INSERT INTO servers SELECT new.server, new.charge WHERE new.server NOT NULL AND new.charge
    ON CONFLICT (server) DO UPDATE SET size = size + excluded.size;
END;

UPDATE tables SET
    log_size = (SELECT coalesce(sum(journal.size), 0) FROM journal WHERE table_id = tables.id),
    image_size = (
        SELECT coalesce(sum(length(body) + coalesce(length(build), 0)), 0) FROM images WHERE table_id = tables.id
    ),
    size = (
        SELECT coalesce(sum(length(body) + coalesce(length(build), 0)), 0)
        FROM records LEFT JOIN builds USING (id) WHERE table_id = tables.id AND open
    );
