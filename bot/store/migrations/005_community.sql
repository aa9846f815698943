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
