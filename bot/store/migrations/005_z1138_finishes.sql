-- The rest of a GM's booking. The intruder is a loose link, since marking them as part of the match would give it away.
ALTER TABLE matches ADD COLUMN booked_finish TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN run_in_id INTEGER;
ALTER TABLE matches ADD COLUMN unmarked INTEGER NOT NULL DEFAULT 0;
