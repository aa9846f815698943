-- Shows that repeat or book themselves, the GM's own segments, and the players who have asked to be booked.

ALTER TABLE shows ADD COLUMN repeat TEXT;
ALTER TABLE shows ADD COLUMN anchor_at INTEGER;
ALTER TABLE shows ADD COLUMN books_itself INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shows ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;

ALTER TABLE segments ADD COLUMN part TEXT;
ALTER TABLE segments ADD COLUMN billing TEXT NOT NULL DEFAULT '';
ALTER TABLE segments ADD COLUMN author_id INTEGER;
ALTER TABLE segments ADD COLUMN prose TEXT NOT NULL DEFAULT '';

CREATE TABLE regulars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    user_id INTEGER,
    wanted INTEGER NOT NULL
);
CREATE UNIQUE INDEX regulars_by_league ON regulars (league_id, user_id);
