-- Finding and erasing a user reads no whole table.
CREATE INDEX segments_by_author ON segments (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX regulars_by_user ON regulars (user_id);
CREATE INDEX laurels_by_owner ON laurels (owner_id) WHERE owner_id IS NOT NULL;
