-- What still needs a version of a world: a match that was fought in it, or an undo of the last action to replace it.
ALTER TABLE worlds ADD COLUMN fought INTEGER NOT NULL DEFAULT 0;
ALTER TABLE worlds ADD COLUMN action_id INTEGER NOT NULL DEFAULT 0;
UPDATE worlds SET fought = 1;
