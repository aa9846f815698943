-- Instants are whole seconds since 1970, and dates are a league's own, as YYYY-MM-DD.
-- Every row that belongs to a league names it in league_id, which is how a league is deleted and exported.

-- Bookkeeping. These tables are listed in schema.BOOKKEEPING: they are not journalled, and no key leads from them
-- into game state.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER,
    key TEXT UNIQUE,
    weight TEXT NOT NULL,
    user_id INTEGER,
    user_name TEXT NOT NULL,
    summary TEXT NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    undone_by INTEGER
);
CREATE INDEX actions_by_league ON actions (league_id, id);

-- A change is one row with no col, followed by a row for each column that it overwrote.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    action_id INTEGER NOT NULL,
    tbl TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    op TEXT NOT NULL,
    col TEXT,
    old
);
CREATE INDEX journal_by_action ON journal (action_id);
CREATE INDEX journal_by_row ON journal (tbl, row_id, action_id) WHERE col IS NULL;

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    action_id INTEGER NOT NULL,
    holder TEXT NOT NULL,
    holder_id INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (typeof(amount) = 'integer'),
    cause TEXT NOT NULL,
    memo TEXT NOT NULL,
    day TEXT NOT NULL
);
CREATE INDEX ledger_by_holder ON ledger (holder, holder_id);
CREATE INDEX ledger_by_action ON ledger (action_id);
CREATE INDEX ledger_by_league ON ledger (league_id);
CREATE TRIGGER ledger_keeps_its_amounts BEFORE UPDATE OF amount, holder, holder_id ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    action_id INTEGER,
    lane TEXT NOT NULL,
    place TEXT NOT NULL,
    match_id INTEGER,
    user_id INTEGER,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    problem TEXT NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane, id);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_by_league ON outbox (league_id);

-- Where a card, a prompt or a match's thread is on Discord.
CREATE TABLE placements (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL,
    key TEXT NOT NULL UNIQUE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER
);
CREATE INDEX placements_by_league ON placements (league_id);
CREATE INDEX placements_of_threads ON placements (channel_id) WHERE message_id IS NULL;

CREATE TABLE users (id INTEGER PRIMARY KEY, wants_dms INTEGER NOT NULL);

CREATE TABLE absences (id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER);
CREATE INDEX absences_by_user ON absences (user_id);

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    action_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX inbox_by_user ON inbox (user_id, id);
CREATE INDEX inbox_by_league ON inbox (league_id);
CREATE INDEX inbox_by_age ON inbox (at);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    body TEXT NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (user_id, topic)
);
CREATE INDEX drafts_by_age ON drafts (at);

CREATE TABLE portraits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    image BLOB NOT NULL
);
CREATE INDEX portraits_by_league ON portraits (league_id);

-- Game state. Undo needs AUTOINCREMENT ids here, and no REPLACE or cascading delete.

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL UNIQUE,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    game TEXT NOT NULL,
    seed TEXT NOT NULL,
    day_offset INTEGER NOT NULL,
    paused_at INTEGER,
    created_at INTEGER NOT NULL,
    UNIQUE (guild_id, key)
);

CREATE TABLE settings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (league_id, key)
);

CREATE TABLE schools (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    colour TEXT NOT NULL,
    owner_id INTEGER,
    owner_name TEXT NOT NULL,
    closed INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    last_action INTEGER NOT NULL
);
CREATE INDEX schools_by_league ON schools (league_id);
CREATE UNIQUE INDEX schools_by_name ON schools (league_id, key) WHERE NOT closed;
CREATE INDEX schools_by_owner ON schools (owner_id);

CREATE TABLE fighters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    owner_id INTEGER,
    owner_name TEXT NOT NULL,
    pronouns TEXT NOT NULL,
    portrait_id INTEGER,
    balance INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    fights INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    team TEXT NOT NULL,
    partner_id INTEGER REFERENCES fighters,
    manager_id INTEGER REFERENCES fighters,
    school_id INTEGER REFERENCES schools,
    may_rebuild INTEGER NOT NULL,
    suspended_until TEXT,
    last_fought TEXT,
    kept_up_to TEXT NOT NULL,
    quiet_up_to TEXT,
    due_at INTEGER,
    created_at INTEGER NOT NULL,
    last_action INTEGER NOT NULL,
    author_id INTEGER,
    sheet TEXT NOT NULL,
    story TEXT NOT NULL
);
CREATE INDEX fighters_by_league ON fighters (league_id, key, name, kind, status, owner_id); -- all that autocomplete reads
CREATE UNIQUE INDEX fighters_by_name ON fighters (league_id, key) WHERE status != 'retired';
CREATE INDEX fighters_by_owner ON fighters (owner_id, league_id);
CREATE INDEX fighters_by_due ON fighters (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX fighters_by_partner ON fighters (partner_id) WHERE partner_id IS NOT NULL;
CREATE INDEX fighters_by_manager ON fighters (manager_id) WHERE manager_id IS NOT NULL;
CREATE INDEX fighters_by_school ON fighters (school_id) WHERE school_id IS NOT NULL;

CREATE TABLE titles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    belt TEXT NOT NULL,
    UNIQUE (league_id, key)
);

CREATE TABLE reigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    title_id INTEGER NOT NULL REFERENCES titles,
    holder_id INTEGER NOT NULL REFERENCES fighters,
    partner_id INTEGER REFERENCES fighters,
    awarded INTEGER NOT NULL,
    began_on TEXT NOT NULL,
    ended_on TEXT,
    defences INTEGER NOT NULL
);
CREATE INDEX reigns_by_league ON reigns (league_id, ended_on);
CREATE INDEX reigns_by_title ON reigns (title_id);
CREATE UNIQUE INDEX reigns_in_progress ON reigns (title_id) WHERE ended_on IS NULL;
CREATE INDEX reigns_by_holder ON reigns (holder_id);
CREATE INDEX reigns_by_partner ON reigns (partner_id) WHERE partner_id IS NOT NULL;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    type TEXT NOT NULL,
    status TEXT NOT NULL,
    paused INTEGER NOT NULL,
    maker_id INTEGER,
    booked INTEGER NOT NULL,
    lobby INTEGER NOT NULL,
    minutes INTEGER,
    stamina_a INTEGER,
    stamina_b INTEGER,
    secret INTEGER NOT NULL,
    booked_winner INTEGER,
    title_id INTEGER REFERENCES titles,
    stage TEXT,
    billing TEXT NOT NULL,
    lane TEXT,
    seed TEXT NOT NULL,
    rules INTEGER,
    step INTEGER,
    created_at INTEGER NOT NULL,
    began_at INTEGER,
    asked_at INTEGER,
    deadline INTEGER,
    due_at INTEGER,
    ended_at INTEGER,
    ended_on TEXT,
    winner INTEGER,
    ending TEXT NOT NULL,
    length TEXT NOT NULL,
    counted INTEGER NOT NULL,
    remark TEXT NOT NULL,
    undos TEXT NOT NULL DEFAULT '',
    scene TEXT,
    bout TEXT
);
CREATE INDEX matches_by_league ON matches (league_id, status, id);
CREATE INDEX matches_by_day ON matches (league_id, ended_on) WHERE status = 'done';
CREATE INDEX matches_by_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_by_title ON matches (title_id) WHERE title_id IS NOT NULL;

-- An entrant's seat is their place among the match's entrants, in order of id.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    match_id INTEGER NOT NULL REFERENCES matches,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    side INTEGER NOT NULL,
    agreed INTEGER NOT NULL,
    choice TEXT,
    misses INTEGER NOT NULL,
    on_defaults INTEGER NOT NULL,
    offers_draw INTEGER NOT NULL,
    had_last_word INTEGER NOT NULL,
    result TEXT,
    score_before REAL,
    trainable INTEGER NOT NULL,
    changes TEXT NOT NULL,
    UNIQUE (match_id, fighter_id)
);
CREATE INDEX entrants_by_fighter ON entrants (fighter_id, match_id, result);
CREATE INDEX entrants_by_league ON entrants (league_id);

-- A match's history, in order. Events and state are zlib-compressed JSON.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    seed TEXT NOT NULL,
    deed TEXT NOT NULL,
    ruling TEXT NOT NULL,
    speaker_id INTEGER REFERENCES fighters,
    author_id INTEGER,
    prose TEXT NOT NULL,
    prompts TEXT,
    events BLOB,
    state BLOB,
    UNIQUE (match_id, number)
);
CREATE INDEX steps_by_league ON steps (league_id);
CREATE INDEX steps_by_speaker ON steps (speaker_id) WHERE speaker_id IS NOT NULL;

CREATE TABLE roleplays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    target_id INTEGER REFERENCES fighters,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    author_id INTEGER,
    prose TEXT NOT NULL
);
CREATE INDEX roleplays_by_league ON roleplays (league_id, at);
CREATE INDEX roleplays_by_fighter ON roleplays (fighter_id);
CREATE INDEX roleplays_by_target ON roleplays (target_id) WHERE target_id IS NOT NULL;

-- A question that waits for the GM or, with a judge_id, for one player.
CREATE TABLE petitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    kind TEXT NOT NULL,
    fighter_id INTEGER REFERENCES fighters,
    other_id INTEGER REFERENCES fighters,
    match_id INTEGER REFERENCES matches,
    roleplay_id INTEGER REFERENCES roleplays,
    user_id INTEGER,
    judge_id INTEGER,
    due_at INTEGER,
    outcome TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX petitions_by_league ON petitions (league_id, due_at);
CREATE INDEX petitions_by_due ON petitions (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX petitions_by_fighter ON petitions (fighter_id) WHERE fighter_id IS NOT NULL;
CREATE INDEX petitions_by_other ON petitions (other_id) WHERE other_id IS NOT NULL;
CREATE INDEX petitions_by_match ON petitions (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX petitions_by_roleplay ON petitions (roleplay_id) WHERE roleplay_id IS NOT NULL;
