-- The versions of a league's world. Bookkeeping: a match that was fought in one outlives any undo.
CREATE TABLE worlds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (league_id, digest)
);
