-- Matches are made small in the order in which they ended.
CREATE INDEX matches_by_end ON matches (ended_at) WHERE ended_at IS NOT NULL;
