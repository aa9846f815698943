-- Whether a fight night has had its chance of a main event a week ahead, and whether it has put one up.
ALTER TABLE shows ADD COLUMN headlined INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shows ADD COLUMN trailed INTEGER NOT NULL DEFAULT 0;
