-- Where each side finished, from 1. Older matches knew only their winner.
ALTER TABLE entrants ADD COLUMN place INTEGER;
UPDATE entrants SET place = (
    SELECT 1 + (winner IS NOT NULL AND winner != entrants.side) FROM matches WHERE id = match_id AND status = 'done'
);

-- Who was called out by name, and the condition in which a challenge's card showed each fighter.
ALTER TABLE entrants ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN shown TEXT NOT NULL DEFAULT '';
UPDATE entrants SET named = 1 WHERE NOT agreed;
