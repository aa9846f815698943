-- A league that was here before seasons has one only when its GM says so.
ALTER TABLE leagues ADD COLUMN predates_seasons INTEGER NOT NULL DEFAULT 0;
UPDATE leagues SET predates_seasons = 1;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    weeks INTEGER,
    began_on TEXT NOT NULL,
    began_at INTEGER NOT NULL,
    began_nth INTEGER NOT NULL,
    last_day TEXT,
    next_at INTEGER,
    ended_on TEXT,
    ended_at INTEGER,
    ended_nth INTEGER NOT NULL,
    results INTEGER NOT NULL,
    UNIQUE (league_id, number)
);
CREATE UNIQUE INDEX seasons_running ON seasons (league_id) WHERE ended_at IS NULL;

-- How a finished season was won. These two tables are off the journal, so they have no foreign keys.
CREATE TABLE laurels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    season_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    holder TEXT NOT NULL,
    detail TEXT NOT NULL,
    points INTEGER NOT NULL,
    match_id INTEGER,
    owner_id INTEGER,
    owner_name TEXT NOT NULL
);
CREATE INDEX laurels_by_league ON laurels (league_id, season_id);

CREATE TABLE picks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    owner_id INTEGER,
    owner_name TEXT NOT NULL,
    fighter_id INTEGER,
    match_id INTEGER,
    pairing_id INTEGER,
    tournament_id INTEGER,
    at INTEGER NOT NULL
);
CREATE INDEX picks_by_league ON picks (league_id);
CREATE INDEX picks_by_owner ON picks (owner_id);
CREATE INDEX picks_by_match ON picks (match_id, owner_id);
CREATE INDEX picks_by_pairing ON picks (pairing_id) WHERE pairing_id IS NOT NULL;
CREATE INDEX picks_by_tournament ON picks (tournament_id) WHERE tournament_id IS NOT NULL;
