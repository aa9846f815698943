-- Where each side finished, from 1. Older matches knew only their winner.
ALTER TABLE entrants ADD COLUMN place INTEGER;
UPDATE entrants SET place = (
    SELECT 1 + (winner IS NOT NULL AND winner != entrants.side) FROM matches WHERE id = match_id AND status = 'done'
);
