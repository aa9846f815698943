-- Stables and divisions.

ALTER TABLE fighters ADD COLUMN stable TEXT NOT NULL DEFAULT '';
ALTER TABLE fighters ADD COLUMN divisions TEXT NOT NULL DEFAULT '';
ALTER TABLE titles ADD COLUMN division TEXT NOT NULL DEFAULT '';
