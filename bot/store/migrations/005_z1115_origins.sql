-- Whether a match was played, written by a GM, or imported with a league's past.
ALTER TABLE matches ADD COLUMN origin TEXT NOT NULL DEFAULT 'played';

-- A fighter whom only an imported history names, and the day on which a reign was imported.
ALTER TABLE fighters ADD COLUMN bygone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reigns ADD COLUMN imported_on TEXT;
