-- Where each side finished, from 1. Older matches knew only their winner.
ALTER TABLE entrants ADD COLUMN place INTEGER;
UPDATE entrants SET place = (
    SELECT 1 + (winner IS NOT NULL AND winner != entrants.side) FROM matches WHERE id = match_id AND status = 'done'
);

-- Who was called out by name, and the condition in which a challenge's card showed each fighter.
ALTER TABLE entrants ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN shown TEXT NOT NULL DEFAULT '';
UPDATE entrants SET named = 1 WHERE NOT agreed;

-- Instants are whole seconds, so this orders the matches that ended in the same one.
ALTER TABLE matches ADD COLUMN ended_nth INTEGER NOT NULL DEFAULT 0;

-- How a fighter stood in the rankings until something changed that on `day`.
CREATE TABLE past_standings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    day TEXT NOT NULL,
    ranked INTEGER NOT NULL,
    fought INTEGER NOT NULL,
    score REAL NOT NULL,
    wins INTEGER NOT NULL,
    key TEXT NOT NULL
);
CREATE INDEX past_standings_by_league ON past_standings (league_id, day);
CREATE INDEX past_standings_by_fighter ON past_standings (fighter_id, day);

-- What is on screen, and the rows that it shows. A negative row_id is a league's whole table.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    action_id INTEGER,
    lane TEXT NOT NULL,
    match_id INTEGER,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL UNIQUE,
    leading TEXT NOT NULL,
    digest INTEGER NOT NULL,
    void INTEGER NOT NULL,
    stale INTEGER NOT NULL,
    retry_at INTEGER,
    settled_at INTEGER
);
CREATE INDEX posts_by_action ON posts (league_id, action_id);
CREATE INDEX posts_by_age ON posts (settled_at) WHERE settled_at IS NOT NULL;
CREATE INDEX posts_stale ON posts (league_id) WHERE stale > 0;

CREATE TABLE subjects (
    tbl TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    post_id INTEGER NOT NULL,
    PRIMARY KEY (tbl, row_id, post_id)
) WITHOUT ROWID;
CREATE INDEX subjects_by_post ON subjects (post_id);
CREATE TRIGGER subjects_go_with_posts AFTER DELETE ON posts BEGIN DELETE FROM subjects WHERE post_id = old.id; END;

-- Cards that were already waiting for a press are taken up, to be drawn afresh once.
WITH waiting (key, lane, match_id, kind, body) AS (
    SELECT 'card:' || id, coalesce(lane, 'match:' || id), id, 'MatchCard', json_object('match_id', id)
    FROM matches WHERE status NOT IN ('done', 'cancelled')
    UNION ALL
    SELECT 'turn:' || m.id, coalesce(m.lane, 'match:' || m.id), m.id, 'TurnCall', json_object('match_id', m.id, 'step_id', s.id)
    FROM matches AS m JOIN steps AS s ON s.match_id = m.id AND s.number = m.step WHERE m.status = 'live'
    UNION ALL
    SELECT 'petition:' || id, 'channel:' || league_id, match_id, 'PetitionCard', json_object('petition_id', id)
    FROM petitions WHERE due_at IS NOT NULL
    UNION ALL
    SELECT 'show:' || id, 'show:' || id, NULL, 'ShowCard', json_object('show_id', id)
    FROM shows WHERE status IN ('planned', 'on air')
    UNION ALL
    SELECT 'tournament:' || id, 'tournament:' || id, NULL, 'SignUpCard', json_object('tournament_id', id)
    FROM tournaments WHERE status = 'sign-up'
)
INSERT OR IGNORE INTO posts (league_id, lane, match_id, kind, body, channel_id, message_id, leading, digest, void, stale)
SELECT league_id, lane, match_id, kind, body, channel_id, message_id, '', 0, 0, 1 FROM waiting JOIN placements USING (key);

-- Keys tell more names apart than they did, such as Йен and Иен, and so stay unique.
UPDATE leagues SET key = folded(name) WHERE name GLOB '*[^ -~]*';
UPDATE titles SET key = folded(name) WHERE name GLOB '*[^ -~]*';
UPDATE schools SET key = folded(name) WHERE name GLOB '*[^ -~]*';
UPDATE fighters SET key = folded(name) WHERE name GLOB '*[^ -~]*';

-- What each of the bot's sentences mentions. It is NULL beside those that were written before.
ALTER TABLE actions ADD COLUMN summary_mentions TEXT;
ALTER TABLE inbox ADD COLUMN text_mentions TEXT;
ALTER TABLE matches ADD COLUMN remark_mentions TEXT;
ALTER TABLE matches ADD COLUMN undos_mentions TEXT;
ALTER TABLE steps ADD COLUMN ruling_mentions TEXT;
ALTER TABLE petitions ADD COLUMN outcome_mentions TEXT;
ALTER TABLE outbox ADD COLUMN body_mentions TEXT;
ALTER TABLE posts ADD COLUMN body_mentions TEXT;
CREATE INDEX actions_naming_members ON actions (league_id) WHERE instr(summary_mentions, '"member"');

-- The fighters that an action was about, so that the log finds them under any name.
ALTER TABLE actions ADD COLUMN fighter_ids TEXT NOT NULL DEFAULT '';

-- The cause of the line that an undo reversed. Older lines have it only at the start of their memo.
ALTER TABLE ledger ADD COLUMN reverses TEXT NOT NULL DEFAULT '';
UPDATE ledger SET reverses = 'bid' WHERE cause = 'undo' AND memo LIKE 'bid %';

-- Whether an action gave a result whatever its weight, for the log's filters.
ALTER TABLE actions ADD COLUMN decisive INTEGER NOT NULL DEFAULT 0;
UPDATE actions SET decisive = 1 WHERE weight IN ('result', 'ruling') AND id IN (
    SELECT action_id FROM journal WHERE tbl = 'entrants' AND col = 'result'
);

-- A stratagem that is bought and still unused is sealed.
UPDATE actions SET weight = 'sealed' WHERE weight = 'play' AND id IN (
    SELECT max(action_id) FROM ledger JOIN fighters ON holder = 'fighters' AND fighters.id = holder_id
    WHERE cause = 'stratagem' AND json_extract(sheet, '$.stratagem') IS NOT NULL GROUP BY holder_id
);

-- The versions of a league's world. Bookkeeping: a match that was fought in one outlives any undo.
CREATE TABLE worlds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (league_id, digest)
);

-- Whether a match was played, written by a GM, or imported with a league's past.
ALTER TABLE matches ADD COLUMN origin TEXT NOT NULL DEFAULT 'played';

-- A fighter whom only an imported history names, and the day on which a reign was imported.
ALTER TABLE fighters ADD COLUMN bygone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reigns ADD COLUMN imported_on TEXT;

-- Stables and divisions.

ALTER TABLE fighters ADD COLUMN stable TEXT NOT NULL DEFAULT '';
ALTER TABLE fighters ADD COLUMN divisions TEXT NOT NULL DEFAULT '';
ALTER TABLE titles ADD COLUMN division TEXT NOT NULL DEFAULT '';

-- A tournament of pairs. Each keeps the partner and the name with which it entered.
ALTER TABLE tournaments ADD COLUMN teams INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contestants ADD COLUMN partner_id INTEGER REFERENCES fighters;
ALTER TABLE contestants ADD COLUMN team TEXT NOT NULL DEFAULT '';
CREATE INDEX contestants_by_partner ON contestants (partner_id) WHERE partner_id IS NOT NULL;

-- Matches are made small in the order in which they ended.
CREATE INDEX matches_by_end ON matches (ended_at) WHERE ended_at IS NOT NULL;

-- Shows that repeat or book themselves, the GM's own segments, and the players who have asked to be booked.

ALTER TABLE shows ADD COLUMN repeat TEXT;
ALTER TABLE shows ADD COLUMN anchor_at INTEGER;
ALTER TABLE shows ADD COLUMN books_itself INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shows ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;

ALTER TABLE segments ADD COLUMN part TEXT;
ALTER TABLE segments ADD COLUMN billing TEXT NOT NULL DEFAULT '';
ALTER TABLE segments ADD COLUMN author_id INTEGER;
ALTER TABLE segments ADD COLUMN prose TEXT NOT NULL DEFAULT '';

CREATE TABLE regulars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    user_id INTEGER,
    wanted INTEGER NOT NULL
);
CREATE UNIQUE INDEX regulars_by_league ON regulars (league_id, user_id);

-- What the commentary calls a fighter, if their player has said.
ALTER TABLE fighters ADD COLUMN short_name TEXT NOT NULL DEFAULT '';

-- The rest of a GM's booking. The intruder is a loose link, since marking them as part of the match would give it away.
ALTER TABLE matches ADD COLUMN booked_finish TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN run_in_id INTEGER;
ALTER TABLE matches ADD COLUMN unmarked INTEGER NOT NULL DEFAULT 0;

-- A fighter's entrance and victory line, with a row for each player who has written them. The latest is used.
CREATE TABLE own_words (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    author_id INTEGER NOT NULL,
    entrance TEXT NOT NULL,
    victory TEXT NOT NULL
);
CREATE INDEX own_words_by_league ON own_words (league_id);
CREATE INDEX own_words_by_fighter ON own_words (fighter_id);
CREATE INDEX own_words_by_author ON own_words (author_id);

-- Until when a letter keeps the result that it tells from being looked up.
ALTER TABLE outbox ADD COLUMN untold_until INTEGER;
CREATE INDEX outbox_untold ON outbox (league_id) WHERE untold_until IS NOT NULL;
-- The untold results that a post was drawn without, as the sum of their letters' ids.
ALTER TABLE posts ADD COLUMN veiled INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_veiled ON posts (league_id, veiled) WHERE veiled > 0;

-- A league that was here before seasons has one only when its GM says so.
ALTER TABLE leagues ADD COLUMN predates_seasons INTEGER NOT NULL DEFAULT 0;
UPDATE leagues SET predates_seasons = 1;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    weeks INTEGER,
    began_on TEXT NOT NULL,
    began_at INTEGER NOT NULL,
    began_nth INTEGER NOT NULL,
    last_day TEXT,
    next_at INTEGER,
    ended_on TEXT,
    ended_at INTEGER,
    ended_nth INTEGER NOT NULL,
    results INTEGER NOT NULL,
    UNIQUE (league_id, number)
);
CREATE UNIQUE INDEX seasons_running ON seasons (league_id) WHERE ended_at IS NULL;

-- How a finished season was won. These two tables are off the journal, so they have no foreign keys.
CREATE TABLE laurels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    season_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    holder TEXT NOT NULL,
    detail TEXT NOT NULL,
    points INTEGER NOT NULL,
    match_id INTEGER,
    owner_id INTEGER,
    owner_name TEXT NOT NULL
);
CREATE INDEX laurels_by_league ON laurels (league_id, season_id);

CREATE TABLE picks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    owner_id INTEGER,
    owner_name TEXT NOT NULL,
    fighter_id INTEGER,
    match_id INTEGER,
    pairing_id INTEGER,
    tournament_id INTEGER,
    at INTEGER NOT NULL
);
CREATE INDEX picks_by_league ON picks (league_id);
CREATE INDEX picks_by_owner ON picks (owner_id);
CREATE INDEX picks_by_match ON picks (match_id, owner_id);
CREATE INDEX picks_by_pairing ON picks (pairing_id) WHERE pairing_id IS NOT NULL;
CREATE INDEX picks_by_tournament ON picks (tournament_id) WHERE tournament_id IS NOT NULL;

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

ALTER TABLE matches ADD COLUMN debut INTEGER NOT NULL DEFAULT 0;

-- Moves whose post is a message that the player chose, by the message's channel.
CREATE INDEX steps_quoted ON steps (json_extract(deed, '$.quote.channel_id')) WHERE instr(deed, '"quote"');

-- Rumbles, who has joined one that is open, and the display names that were given to fighters.

ALTER TABLE matches ADD COLUMN rumble INTEGER NOT NULL DEFAULT 0;

ALTER TABLE picks ADD COLUMN rumble_id INTEGER;
CREATE INDEX picks_by_rumble ON picks (rumble_id) WHERE rumble_id IS NOT NULL;

CREATE TABLE rumbles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    maker_id INTEGER,
    due_at INTEGER,
    closed_at INTEGER,
    match_id INTEGER REFERENCES matches,
    last_action INTEGER NOT NULL
);
CREATE INDEX rumbles_by_league ON rumbles (league_id);
CREATE INDEX rumbles_by_maker ON rumbles (maker_id);
CREATE INDEX rumbles_by_match ON rumbles (match_id);
CREATE INDEX rumbles_due ON rumbles (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE rumblers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    rumble_id INTEGER NOT NULL REFERENCES rumbles,
    fighter_id INTEGER NOT NULL REFERENCES fighters
);
CREATE INDEX rumblers_by_league ON rumblers (league_id);
CREATE INDEX rumblers_by_rumble ON rumblers (rumble_id);
CREATE INDEX rumblers_by_fighter ON rumblers (fighter_id);

-- Off the journal, since the log still holds the name after an undo has removed the fighter.
CREATE TABLE namesakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    dealt_id INTEGER,
    name TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX namesakes_by_league ON namesakes (league_id);
CREATE INDEX namesakes_by_user ON namesakes (user_id);

-- Whether a fight night has had its chance of a main event a week ahead, and whether it has put one up.
ALTER TABLE shows ADD COLUMN headlined INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shows ADD COLUMN trailed INTEGER NOT NULL DEFAULT 0;

-- Finding and erasing a user reads no whole table.
CREATE INDEX segments_by_author ON segments (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX regulars_by_user ON regulars (user_id);
CREATE INDEX laurels_by_owner ON laurels (owner_id) WHERE owner_id IS NOT NULL;

-- The arena's formulas and gear, and what a wrestler's Talent buys, changed under builds that were made for the old ones.
ALTER TABLE fighters ADD COLUMN rebuild_due INTEGER NOT NULL DEFAULT 0;
CREATE INDEX fighters_owed_a_rebuild ON fighters (id) WHERE rebuild_due;

UPDATE fighters SET rebuild_due = 1
WHERE kind = 'player' AND status NOT IN ('dead', 'retired')
  AND league_id IN (SELECT id FROM leagues WHERE game IN ('arena', 'wrestling'));

-- What each school earned in each week of a season.
CREATE TABLE renown (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    season_id INTEGER NOT NULL REFERENCES seasons,
    week_id INTEGER NOT NULL REFERENCES weeks,
    school_id INTEGER NOT NULL REFERENCES schools,
    day TEXT NOT NULL,
    fame INTEGER NOT NULL,
    craft INTEGER NOT NULL,
    war INTEGER NOT NULL,
    feasts INTEGER NOT NULL,
    UNIQUE (week_id, school_id)
);
CREATE INDEX renown_by_league ON renown (league_id);
CREATE INDEX renown_by_season ON renown (season_id);
CREATE INDEX renown_by_school ON renown (school_id);

-- The journal is half of a busy league's bytes, so it has no row ids and repeats nothing. An upgrade empties it anyway.
DROP TABLE journal;

-- A row that an action inserted, updated or deleted. `line` counts from 1 in each action, and `op` is a shorthand.Op.
CREATE TABLE journal (
    action_id INTEGER NOT NULL,
    line INTEGER NOT NULL,
    tbl TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    op INTEGER NOT NULL,
    PRIMARY KEY (action_id, line)
) WITHOUT ROWID;
CREATE INDEX journal_by_row ON journal (row_id, action_id); -- few tables share an id, so it does without tbl

-- A value that a line of the journal overwrote. `col` is the column's position, or its name if that is in shorthand.SOUGHT.
CREATE TABLE overwritten (
    action_id INTEGER NOT NULL,
    line INTEGER NOT NULL,
    col NOT NULL,
    old,
    PRIMARY KEY (action_id, line, col)
) WITHOUT ROWID;
CREATE INDEX overwritten_by_user ON overwritten (old) WHERE col IN ('owner_id', 'author_id');
CREATE TRIGGER overwritten_goes_with_its_line AFTER DELETE ON journal
BEGIN DELETE FROM overwritten WHERE action_id = old.action_id AND line = old.line; END;

-- An index ends in the row's id as it is.
DROP INDEX actions_by_league;
CREATE INDEX actions_by_league ON actions (league_id);

-- What still needs a version of a world: a match that was fought in it, or an undo of the last action to replace it.
ALTER TABLE worlds ADD COLUMN fought INTEGER NOT NULL DEFAULT 0;
ALTER TABLE worlds ADD COLUMN action_id INTEGER NOT NULL DEFAULT 0;
UPDATE worlds SET fought = 1;
