-- The arena's formulas and gear, and what a wrestler's Talent buys, changed under builds that were made for the old ones.
ALTER TABLE fighters ADD COLUMN rebuild_due INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fighters_owed_a_rebuild ON fighters (id) WHERE rebuild_due;

UPDATE fighters SET rebuild_due = 1
WHERE kind = 'player' AND status NOT IN ('dead', 'retired')
  AND league_id IN (SELECT id FROM leagues WHERE game IN ('arena', 'wrestling'));
