-- Where each side finished, from 1. Older matches knew only their winner.
ALTER TABLE entrants ADD COLUMN place INTEGER;
UPDATE entrants SET place = (
    SELECT 1 + (winner IS NOT NULL AND winner != entrants.side) FROM matches WHERE id = match_id AND status = 'done'
);

-- Who was called out by name, and the condition in which a challenge's card showed each fighter.
ALTER TABLE entrants ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN shown TEXT NOT NULL DEFAULT '';
UPDATE entrants SET named = 1 WHERE NOT agreed;

-- Instants are whole seconds, so this orders the matches that ended in the same one.
ALTER TABLE matches ADD COLUMN ended_nth INTEGER NOT NULL DEFAULT 0;

-- How a fighter stood in the rankings until something changed that on `day`.
CREATE TABLE past_standings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    day TEXT NOT NULL,
    ranked INTEGER NOT NULL,
    fought INTEGER NOT NULL,
    score REAL NOT NULL,
    wins INTEGER NOT NULL,
    key TEXT NOT NULL
);
CREATE INDEX past_standings_by_league ON past_standings (league_id, day);
CREATE INDEX past_standings_by_fighter ON past_standings (fighter_id, day);
