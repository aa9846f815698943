-- A tournament of pairs. Each keeps the partner and the name with which it entered.
ALTER TABLE tournaments ADD COLUMN teams INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contestants ADD COLUMN partner_id INTEGER REFERENCES fighters;
ALTER TABLE contestants ADD COLUMN team TEXT NOT NULL DEFAULT '';
CREATE INDEX contestants_by_partner ON contestants (partner_id) WHERE partner_id IS NOT NULL;
