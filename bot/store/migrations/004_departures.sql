-- Bookkeeping: the guilds that have removed the bot, and when their leagues are to be erased.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, due_at INTEGER NOT NULL);
