-- A post for a channel of its own, and when a post that follows the date is next looked at.
ALTER TABLE outbox ADD COLUMN channel_id INTEGER;
ALTER TABLE posts ADD COLUMN again_at INTEGER;
CREATE INDEX posts_by_date ON posts (again_at) WHERE again_at IS NOT NULL;

-- The Discord role that a title's champions wear.
ALTER TABLE titles ADD COLUMN role_id INTEGER;

-- Bookkeeping, by guild, since a role must still be taken back after its league has gone: the roles that the bot
-- has given, and when each guild's are next to be looked at.
CREATE TABLE worn_roles (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    wearer_id INTEGER NOT NULL,
    given_at INTEGER,
    lost_at INTEGER,
    UNIQUE (guild_id, role_id, wearer_id)
);
CREATE TABLE role_rounds (
    id INTEGER PRIMARY KEY, -- the guild's
    due_at INTEGER NOT NULL DEFAULT 0,
    changes INTEGER NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX role_rounds_by_due ON role_rounds (due_at);

-- Whatever moves a belt that has a role, be it play, an undo, a restore or an erasure, makes its guild's round due.
CREATE TRIGGER roles_of_new_titles AFTER INSERT ON titles
WHEN new.role_id IS NOT NULL
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = new.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_changed_titles AFTER UPDATE OF role_id ON titles
WHEN new.role_id IS NOT old.role_id
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = new.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_deleted_titles AFTER DELETE ON titles
WHEN old.role_id IS NOT NULL
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = old.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_new_reigns AFTER INSERT ON reigns
WHEN EXISTS (SELECT 1 FROM titles WHERE id = new.title_id AND role_id IS NOT NULL)
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = new.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_changed_reigns AFTER UPDATE OF ended_on, holder_id, partner_id ON reigns
WHEN EXISTS (SELECT 1 FROM titles WHERE id = new.title_id AND role_id IS NOT NULL)
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = new.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_deleted_reigns AFTER DELETE ON reigns
WHEN EXISTS (SELECT 1 FROM titles WHERE id = old.title_id AND role_id IS NOT NULL)
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = old.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
CREATE TRIGGER roles_of_new_owners AFTER UPDATE OF owner_id ON fighters
WHEN EXISTS (SELECT 1 FROM titles WHERE league_id = new.league_id AND role_id IS NOT NULL)
BEGIN INSERT INTO role_rounds (id) SELECT guild_id FROM leagues WHERE id = new.league_id
      ON CONFLICT (id) DO UPDATE SET due_at = 0, changes = changes + 1; END;
