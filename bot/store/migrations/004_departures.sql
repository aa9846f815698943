-- Bookkeeping: the guilds that have removed the bot, and when their leagues are to be erased.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, due_at INTEGER NOT NULL);

-- So that finding or erasing one user's data reads no whole table.
CREATE INDEX actions_by_user ON actions (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX journal_by_user ON journal (old) WHERE col IN ('owner_id', 'author_id');
CREATE INDEX portraits_by_user ON portraits (user_id);
CREATE INDEX fighters_by_author ON fighters (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX matches_by_maker ON matches (maker_id) WHERE maker_id IS NOT NULL;
CREATE INDEX steps_by_author ON steps (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX roleplays_by_author ON roleplays (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX petitions_by_user ON petitions (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX petitions_by_judge ON petitions (judge_id) WHERE judge_id IS NOT NULL;
