-- Each character is whole again. An image with no build had the next one that was replaced, or else today's.
UPDATE images SET body = joined(body, coalesce(
    build,
    (
        SELECT build FROM images AS later WHERE later.table_id = images.table_id AND later.number > images.number
        AND later.record = images.record AND later.build NOT NULL ORDER BY later.number LIMIT 1
    ),
    (SELECT build FROM builds WHERE id = record)
)) WHERE json_extract(CAST(body AS TEXT), '$.is') = 'Character';
UPDATE records SET body = joined(body, (SELECT build FROM builds WHERE builds.id = records.id)) WHERE kind = 'Character';
ALTER TABLE images DROP COLUMN build;
DROP TABLE builds;

-- upgraded() and parted_from() are rules/campaign/formats/, which exports go through too.
INSERT INTO records
SELECT json_extract(value, '$.id'), table_id, 'StandingOrder', records.id, 1, revision, CAST(value AS BLOB)
FROM records, json_each(parted_from(body, 2)) WHERE kind = 'Bid';
UPDATE records SET body = upgraded(body, 2);
UPDATE images SET body = upgraded(body, 2) WHERE body NOT NULL;

-- An entry that only changed a standing order is emptied, and no longer stands in the way of an undo.
DELETE FROM images WHERE (table_id, number) IN (
    SELECT table_id, number FROM journal WHERE instr(words, 'changes their standing order.')
    AND json_extract(CAST(upgraded_entry(body, 2) AS TEXT), '$.events') = '[]'
);
UPDATE journal SET body = upgraded_entry(body, 2);
UPDATE journal SET words = index_text(body);

-- An erasure that was under way starts again, since it now goes by other keys.
UPDATE erasures SET stage = 0, number = 0, record = '';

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

-- Each table's `size` and `image_size` are kept up in the same way.
CREATE TRIGGER record_added AFTER INSERT ON records WHEN new.open BEGIN
    UPDATE tables SET size = size + length(new.body) WHERE id = new.table_id;
END;
CREATE TRIGGER record_changed AFTER UPDATE ON records
WHEN new.open * length(new.body) != old.open * length(old.body) BEGIN
    UPDATE tables SET size = size + new.open * length(new.body) - old.open * length(old.body) WHERE id = new.table_id;
END;
CREATE TRIGGER record_deleted AFTER DELETE ON records WHEN old.open BEGIN
    UPDATE tables SET size = size - length(old.body) WHERE id = old.table_id;
END;
CREATE TRIGGER image_added AFTER INSERT ON images WHEN new.body NOT NULL BEGIN
    UPDATE tables SET image_size = image_size + length(new.body) WHERE id = new.table_id;
END;
CREATE TRIGGER image_changed AFTER UPDATE ON images WHEN new.body NOT NULL BEGIN
    UPDATE tables SET image_size = image_size + length(new.body) - length(old.body) WHERE id = new.table_id;
END;
CREATE TRIGGER image_deleted AFTER DELETE ON images WHEN old.body NOT NULL BEGIN
    UPDATE tables SET image_size = image_size - length(old.body) WHERE id = old.table_id;
END;

UPDATE tables SET
    log_size = (SELECT coalesce(sum(journal.size), 0) FROM journal WHERE table_id = tables.id),
    image_size = (SELECT coalesce(sum(length(body)), 0) FROM images WHERE table_id = tables.id),
    size = (SELECT coalesce(sum(length(body)), 0) FROM records WHERE table_id = tables.id AND open);

-- Cards in play are drawn again, since their controls and reactions have changed.
INSERT OR IGNORE INTO stale SELECT id, table_id FROM posts JOIN records ON id = record WHERE open;
