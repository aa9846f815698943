-- Until when a letter keeps the result that it tells from being looked up.
ALTER TABLE outbox ADD COLUMN untold_until INTEGER;
CREATE INDEX outbox_untold ON outbox (league_id) WHERE untold_until IS NOT NULL;
-- The untold results that a post was drawn without, as the sum of their letters' ids.
ALTER TABLE posts ADD COLUMN veiled INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_veiled ON posts (league_id, veiled) WHERE veiled > 0;
