-- Rumbles, who has joined one that is open, and the display names that were given to fighters.

ALTER TABLE matches ADD COLUMN rumble INTEGER NOT NULL DEFAULT 0;

ALTER TABLE picks ADD COLUMN rumble_id INTEGER;
CREATE INDEX picks_by_rumble ON picks (rumble_id) WHERE rumble_id IS NOT NULL;

CREATE TABLE rumbles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    maker_id INTEGER,
    due_at INTEGER,
    closed_at INTEGER,
    match_id INTEGER REFERENCES matches,
    last_action INTEGER NOT NULL
);
CREATE INDEX rumbles_by_league ON rumbles (league_id);
CREATE INDEX rumbles_by_maker ON rumbles (maker_id);
CREATE INDEX rumbles_by_match ON rumbles (match_id);
CREATE INDEX rumbles_due ON rumbles (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE rumblers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    rumble_id INTEGER NOT NULL REFERENCES rumbles,
    fighter_id INTEGER NOT NULL REFERENCES fighters
);
CREATE INDEX rumblers_by_league ON rumblers (league_id);
CREATE INDEX rumblers_by_rumble ON rumblers (rumble_id);
CREATE INDEX rumblers_by_fighter ON rumblers (fighter_id);

-- Off the journal, since the log still holds the name after an undo has removed the fighter.
CREATE TABLE namesakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    dealt_id INTEGER,
    name TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX namesakes_by_league ON namesakes (league_id);
CREATE INDEX namesakes_by_user ON namesakes (user_id);
