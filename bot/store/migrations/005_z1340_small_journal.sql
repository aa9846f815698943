-- The journal is half of a busy league's bytes, so it has no row ids and repeats nothing. An upgrade empties it anyway.
DROP TABLE journal;

-- A row that an action inserted, updated or deleted. `line` counts from 1 in each action, and `op` is a shorthand.Op.
CREATE TABLE journal (
    action_id INTEGER NOT NULL,
    line INTEGER NOT NULL,
    tbl TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    op INTEGER NOT NULL,
    PRIMARY KEY (action_id, line)
) WITHOUT ROWID;
CREATE INDEX journal_by_row ON journal (row_id, action_id); -- few tables share an id, so it does without tbl

-- A value that a line of the journal overwrote. `col` is the column's position, or its name if that is in shorthand.SOUGHT.
CREATE TABLE overwritten (
    action_id INTEGER NOT NULL,
    line INTEGER NOT NULL,
    col NOT NULL,
    old,
    PRIMARY KEY (action_id, line, col)
) WITHOUT ROWID;
CREATE INDEX overwritten_by_user ON overwritten (old) WHERE col IN ('owner_id', 'author_id');
CREATE TRIGGER overwritten_goes_with_its_line AFTER DELETE ON journal
BEGIN DELETE FROM overwritten WHERE action_id = old.action_id AND line = old.line; END;

-- An index ends in the row's id as it is.
DROP INDEX actions_by_league;
CREATE INDEX actions_by_league ON actions (league_id);
