-- What the commentary calls a fighter, if their player has said.
ALTER TABLE fighters ADD COLUMN short_name TEXT NOT NULL DEFAULT '';
